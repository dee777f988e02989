//! A problem setter's files, from the smallest mazes to the largest: what each holds, and its name.

use std::path::{Path, PathBuf};

use tempter::generate::Plan;
use tempter::request::{Part, Size};

/// The longest side in the first file. With 2, a file would have little but repeats.
const FIRST_SIDE: usize = 3;

/// Files whose longest sides grow evenly, up to the plan's own in the last.
pub fn by_side(part: Part, files: usize) -> Vec<Vec<Part>> {
    let Size(rows, columns) = part.plan.largest;
    let file = |files_after: usize| {
        let side = |most: usize| most - files_after * (most + 1 - FIRST_SIDE) / files;
        vec![Part { plan: Plan { largest: Size(side(rows), side(columns)), ..part.plan }, ..part }]
    };
    (0..files).rev().map(file).collect()
}

/// Files that share these sizes out, the smallest first. Each file gets at least one.
pub fn by_size(part: Part, mut sizes: Vec<Size>, files: usize) -> Vec<Vec<Part>> {
    sizes.sort_by_key(|Size(rows, columns)| rows * columns);
    let first = |file: usize| file * sizes.len() / files;
    (0..files).map(|it| part.at_each(&sizes[first(it)..first(it + 1).max(first(it) + 1)])).collect()
}

/// Numbers are padded with zeros, so that the names sort in order.
pub fn file_name(folder: &Path, number: usize, files: usize, extension: &str) -> PathBuf {
    let width = files.to_string().len().max(2);
    folder.join(format!("{number:0width$}.{extension}"))
}
