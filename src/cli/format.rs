//! How an answer is written: as a word, with its moves, or as JSON.

use std::fmt::Display;
use std::time::Instant;

use serde::Serialize;
use tempter::{Answer, Conflict, Outcome, Path, Position, Puzzle};

use crate::json;
use crate::report::Report;

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Output")]
pub struct Format {
    /// Add the moves of each path, as U, D, L and R
    #[arg(long)]
    pub path: bool,

    /// Print a JSON object for each case
    #[arg(long)]
    pub json: bool,
}

/// An outcome, with all that is printed beside it.
#[derive(Serialize)]
pub struct Said {
    #[serde(flatten)]
    pub outcome: Outcome,
    #[serde(skip)]
    pub has_free_start: bool,
    #[serde(flatten)]
    pub conflict: Option<Conflict>,
    /// The at-most-one encoding that a decoded formula records.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amo: Option<&'static str>,
    /// `seconds` runs from here until the answer is printed.
    #[serde(skip)]
    pub started: Instant,
}

impl Said {
    pub fn of(outcome: Outcome, puzzle: &Puzzle, started: Instant) -> Said {
        let has_free_start = puzzle.start().is_none();
        Said { outcome, has_free_start, conflict: None, amo: None, started }
    }
}

/// A path's moves, after its first cell if the start is free.
pub struct Moves<'p>(pub &'p Path, pub bool);

impl Display for Moves<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Moves(path, has_free_start), Position { row, column }) = (self, self.0.start());
        if *has_free_start { write!(f, "{row},{column} {path}") } else { path.fmt(f) }
    }
}

impl Format {
    pub fn answer(self, said: &Said, report: &mut Report) {
        let answer = &said.outcome.answer;
        match self.json {
            true => json::print(said, said.started.elapsed(), report),
            false => self.line(answer, answer.path(), said.has_free_start, report),
        }
        report.end(if let Answer::Unknown(cause) = answer { Some(*cause) } else { None });
    }

    /// A line of plain output, with the moves if they are wanted.
    pub fn line(
        self,
        result: impl Display,
        path: Option<&Path>,
        has_free_start: bool,
        report: &mut Report,
    ) {
        match path.filter(|_| self.path) {
            Some(path) => report.print(format_args!("{result} {}\n", Moves(path, has_free_start))),
            None => report.print(format_args!("{result}\n")),
        }
    }
}
