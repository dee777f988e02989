//! How an answer is written: as a word, with its moves, or as JSON.

use std::fmt::Display;
use std::time::Instant;

use serde::Serialize;
use tempter::{Answer, Path, Position, Puzzle};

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

/// A path's moves, after its first cell if the start is free.
pub struct Moves<'p>(pub &'p Path, pub bool);

impl Display for Moves<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Moves(path, has_free_start), Position { row, column }) = (self, self.0.start());
        if *has_free_start { write!(f, "{row},{column} {path}") } else { path.fmt(f) }
    }
}

impl Format {
    /// `json` is all that `--json` says of the answer, and its `seconds` run from `started`.
    pub fn answer(
        self,
        (answer, json): (&Answer, impl Serialize),
        puzzle: &Puzzle,
        started: Instant,
        report: &mut Report,
    ) {
        match self.json {
            true => json::print(json, started.elapsed(), report),
            false => self.line(answer, answer.path(), puzzle.start().is_none(), report),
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
