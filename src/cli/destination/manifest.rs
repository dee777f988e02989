//! The list of the formulas that a run has written.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempter::Task;
use tempter::dimacs::{Content, Written};

use crate::files::{self, MANIFEST_HEADER};
use crate::folder::Series;
use crate::terminal;

/// By the number of the case: its rows, columns and T, and what was written. A graph is one row of nodes.
#[derive(Default)]
pub struct Manifest(BTreeMap<usize, ([u64; 3], Written)>);

impl Manifest {
    pub fn record(&mut self, number: usize, Task { puzzle, steps }: Task, written: Written) {
        self.0.insert(number, ([puzzle.rows() as u64, puzzle.columns() as u64, steps], written));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn say_contradictions(&self) {
        let written = &self.0;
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

    /// `answers` is a file with a line for each case of the input, of which there are `cases` if that is known.
    pub fn to_csv(
        &self,
        (series, encoding): (Series, &str),
        answers: Option<&Path>,
        cases: Option<usize>,
    ) -> Result<String> {
        let answers =
            answers.map(|path| Ok::<_, anyhow::Error>((path, read_answers(path)?))).transpose()?;
        if let Some(((path, all), cases)) = answers.as_ref().zip(cases) {
            let (name, lines) = (path.display(), all.len());
            ensure!(
                lines <= cases,
                "{name} has more answers than the input has cases: {lines} for {cases}"
            );
        }
        let mut csv = format!("{MANIFEST_HEADER}\n");
        for (&number, ([rows, columns, steps], written)) in &self.0 {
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
            let (file, Written { variables, clauses, .. }) = (series.name(&[number]), written);
            csv += &format!(
                "{file},{rows},{columns},{steps},{encoding},{variables},{clauses},{answer}\n"
            );
        }
        Ok(csv)
    }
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
