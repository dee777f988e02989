//! How an answer is written: as a word, with its moves, or as JSON.

use std::fmt::Display;
use std::time::Instant;

use serde_json::json;
use tempter::{Answer, Clue, Conflict, Outcome, Path, Position, Puzzle};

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
pub struct Said {
    pub outcome: Outcome,
    pub has_free_start: bool,
    pub conflict: Option<Conflict>,
    /// `seconds` runs from here until the answer is printed.
    pub started: Instant,
}

impl Said {
    pub fn of(outcome: Outcome, puzzle: &Puzzle, started: Instant) -> Said {
        let has_free_start = puzzle.start().is_none();
        Said { outcome, has_free_start, conflict: None, started }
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

/// A clue under the key that has it in a puzzle's JSON.
fn in_json(clue: &Clue) -> serde_json::Value {
    let cell = |at: Position| [at.row, at.column];
    match *clue {
        Clue::Visit(at) => json!({"visit": cell(at)}),
        Clue::Waypoint(at) => json!({"order": cell(at)}),
        Clue::At(second, at) => json!({"at": (second, at.row, at.column)}),
        Clue::Fence(one, other) => json!({"fences": [cell(one), cell(other)]}),
        other => json!(other.to_string()),
    }
}

impl Format {
    pub fn answer(self, said: &Said, report: &mut Report) {
        let Said { outcome, has_free_start, conflict, started } = said;
        let answer = &outcome.answer;
        let (reason, stopped) = match answer {
            Answer::Yes(_) => (None, None),
            Answer::No(reason) => (Some(reason), None),
            Answer::Unknown(cause) => (None, Some(*cause)),
        };
        if self.json {
            let why = reason.map(ToString::to_string).or(stopped.map(|cause| cause.to_string()));
            let mut line = json::Line::new(report)
                .with("answer", answer.to_string())
                .with_text("decided_by", outcome.decided_by)
                .with("reason", why)
                .with_path(answer.path());
            if let Some(reason) = reason {
                line = line.with("rule", reason.rule());
            }
            if let Some(Conflict { clues, is_minimal, .. }) = conflict {
                line = line
                    .with("conflict", json::List(|| clues.iter().map(in_json)))
                    .with("minimal", is_minimal);
            }
            line.finish(started.elapsed());
        } else {
            self.line(answer, answer.path(), *has_free_start, report);
        }
        report.end(stopped);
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
