//! A folder with a file for each case: its manifest, and what the user should hear of it at the end.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempter::Task;
use tempter::dimacs::{Content, Written};

use crate::files::{self, Target};
use crate::terminal;

/// The comments of an exported file that state its case, and those that come before or among them.
const CASE_KEYS: [&str; 4] = ["steps:", "row:", "puzzle:", "fence:"];
const OTHER_KEYS: [&str; 5] = ["#variable=", "format:", "description:", "options:", "amo:"];

pub struct Folder {
    path: PathBuf,
    extension: &'static str,
    /// By the number of the case: its rows, columns and T, and what was written.
    written: Mutex<BTreeMap<usize, ([u64; 3], Written)>>,
    replaced: AtomicUsize,
}

impl Folder {
    pub fn create(path: &Path, extension: &'static str) -> Result<Folder> {
        files::create_folder(path)?;
        let (written, replaced) = Default::default();
        Ok(Folder { path: path.into(), extension, written, replaced })
    }

    /// Lets `write` make a case's file, and notices if that held another case before.
    pub fn with_file<T>(&self, number: usize, write: impl FnOnce(&Path) -> T) -> T {
        let file = files::case_file(&self.path, number, self.extension);
        let (before, result) = (case_in(&file), write(&file));
        self.replaced.fetch_add(usize::from(before.is_some() && before != case_in(&file)), Relaxed);
        result
    }

    pub fn record(&self, number: usize, Task { puzzle, steps }: Task, written: Written) {
        let size = [puzzle.rows() as u64, puzzle.columns() as u64, steps];
        self.written.lock().unwrap().insert(number, (size, written));
    }

    pub fn say_summary(&self) {
        if let replaced @ 1.. = self.replaced.load(Relaxed) {
            let files = if replaced == 1 { "file" } else { "files" };
            let folder = self.path.display();
            terminal::say(format_args!("replaced {replaced} {files} of another input in {folder}"));
        }
        let written = self.written.lock().unwrap();
        let mut bare = written.iter().filter(|(_, (_, it))| it.content != Content::Encoded);
        if let Some((first, _)) = bare.next() {
            terminal::say(format_args!(
                "a bare contradiction stands for {} of {} cases, first for case {first}, as the \
                 pre-filter or the encoder's pruning says NO: use --plain for real formulas, or take \
                 cases from `gen --kind hard`",
                1 + bare.count(),
                written.len(),
            ));
        }
    }

    /// Writes `manifest.csv`. `answers` is a file with a line for each case of the input.
    pub fn write_manifest(&self, encoding: &str, answers: Option<&Path>) -> Result<()> {
        let answers =
            answers.map(|path| Ok::<_, anyhow::Error>((path, read_answers(path)?))).transpose()?;
        let mut csv = String::from("file,rows,columns,T,encoding,variables,clauses,answer\n");
        for (number, ([rows, columns, steps], written)) in &*self.written.lock().unwrap() {
            let answer = match &answers {
                Some((path, all)) => *all.get(number - 1).with_context(|| {
                    format!("{} has no answer for case {number}", path.display())
                })?,
                None => "",
            };
            let is_refuted = written.content != Content::Encoded;
            ensure!(
                answer != "YES" || !is_refuted,
                "case {number} has no path, but its answer is YES"
            );
            let (extension, Written { variables, clauses, .. }) = (self.extension, written);
            csv += &format!(
                "case-{number}.{extension},{rows},{columns},{steps},{encoding},{variables},{clauses},{answer}\n"
            );
        }
        Target::open(&self.path.join("manifest.csv"))?.print(&mut io::stdout(), csv)
    }
}

/// The comments in which an exported file states its case. `None` if there is no such file.
fn case_in(file: &Path) -> Option<String> {
    let lines = files::open(Some(file).filter(|file| file.is_file())?).ok()?.lines();
    let has_key = |line: &str, keys: &[&str]| keys.contains(&line.split(' ').nth(1).unwrap_or(""));
    let head = lines.map_while(Result::ok);
    let head = head.take_while(|line| has_key(line, &CASE_KEYS) || has_key(line, &OTHER_KEYS));
    Some(head.filter(|line| has_key(line, &CASE_KEYS)).collect())
}

/// The first word of each line, so that `solve --path` can have written them.
fn read_answers(path: &Path) -> Result<Vec<&'static str>> {
    let (mut text, name) = (String::new(), path.display());
    let mut reader = DecodeReaderBytesBuilder::new().strip_bom(true).build(files::open(path)?);
    reader.read_to_string(&mut text).with_context(|| format!("cannot read {name}"))?;
    let words =
        (1..).zip(text.lines()).filter_map(|(n, it)| Some((n, it.split_whitespace().next()?)));
    let answer = |(line, word): (usize, &str)| match word.to_ascii_uppercase().as_str() {
        "YES" => Ok("YES"),
        "NO" => Ok("NO"),
        "UNKNOWN" => Ok(""),
        _ => bail!("{name}, line {line}: expected YES, NO or UNKNOWN"),
    };
    words.map(answer).collect()
}
