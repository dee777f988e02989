//! A problem setter's files, from the smallest mazes to the largest: what each holds, and its name.

use std::path::{Path, PathBuf};

use tempter::generate::{JUDGE_SIDES, Plan};

/// The longest side in the first file. With 2, a file would have little but repeats.
const FIRST_SIDE: usize = 3;

/// So many cases by one plan. A file has one part for each of its sizes.
#[derive(Clone, Copy)]
pub struct Part {
    pub plan: Plan,
    pub cases: usize,
}

impl Part {
    /// This part at each size, or as it is if there are none.
    pub fn at_each(self, sizes: &[(usize, usize)]) -> Vec<Part> {
        let at = |&(rows, columns): &_| Part { plan: self.plan.size(rows, columns), ..self };
        if sizes.is_empty() { vec![self] } else { sizes.iter().map(at).collect() }
    }
}

/// Files whose longest side grows evenly, up to the judge's limit in the last.
pub fn by_side(part: Part, files: usize) -> Vec<Vec<Part>> {
    let most = *JUDGE_SIDES.end();
    let side = |files_after: usize| most - files_after * (most + 1 - FIRST_SIDE) / files;
    let file = |files_after| vec![Part { plan: part.plan.longest_side(side(files_after)), ..part }];
    (0..files).rev().map(file).collect()
}

/// Files that share these sizes out, the smallest first. Each file gets at least one.
pub fn by_size(part: Part, mut sizes: Vec<(usize, usize)>, files: usize) -> Vec<Vec<Part>> {
    sizes.sort_by_key(|(rows, columns)| rows * columns);
    let first = |file: usize| file * sizes.len() / files;
    (0..files).map(|it| part.at_each(&sizes[first(it)..first(it + 1).max(first(it) + 1)])).collect()
}

/// Numbers are padded with zeros, so that the names sort in order.
pub fn file_name(folder: &Path, number: usize, files: usize, extension: &str) -> PathBuf {
    let width = files.to_string().len().max(2);
    folder.join(format!("{number:0width$}.{extension}"))
}
