//! How an answer is written: as a word, with its moves, or as JSON.

use std::fmt::Display;

use serde::Serialize;
use tempter::{Answer, Cause, Path, Position, Puzzle};

use crate::report::Report;

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Output")]
pub struct Format {
    /// Add the moves of each path, as U, D, L and R. For other moves, add its cells or nodes
    #[arg(long)]
    pub path: bool,

    /// Print a JSON object for each case
    #[arg(long)]
    pub json: bool,
}

/// A path's moves, after its first cell if the start is free. Or its cells, where the moves have no letters.
pub fn print_moves(path: &Path, puzzle: &Puzzle, report: &mut Report) {
    let Position { row, column } = path.start();
    match puzzle.start().is_none() && path.has_four_moves() {
        false => report.print(format_args!(" {path}")),
        true => report.print(format_args!(" {row},{column} {path}")),
    }
}

/// The limit that left the case UNKNOWN, if any.
pub fn stopped(answer: &Answer) -> Option<Cause> {
    if let Answer::Unknown(cause) = answer { Some(*cause) } else { None }
}

impl Format {
    /// `json` is all that `--json` says of the answer.
    pub fn answer(self, answer: &Answer, json: impl Serialize, of: &Puzzle, report: &mut Report) {
        match self.json {
            true => report.print_json(json),
            false => self.line(answer, answer.path(), of, report),
        }
    }

    /// A line of plain output, with the moves if they are wanted.
    pub fn line(self, result: impl Display, path: Option<&Path>, of: &Puzzle, report: &mut Report) {
        report.print(result);
        path.filter(|_| self.path).inspect(|path| print_moves(path, of, report));
        report.print('\n');
    }
}
