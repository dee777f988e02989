//! How an answer is written: as a word, with its moves, or as JSON.

use std::time::Duration;

use tempter::{Answer, Outcome};

use crate::batch::Report;
use crate::json;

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

impl Format {
    pub fn report(self, number: usize, outcome: &Outcome, elapsed: Duration) -> Report {
        let answer = &outcome.answer;
        let (reason, stopped) = match answer {
            Answer::Yes(_) => (None, None),
            Answer::No(reason) => (Some(reason), None),
            Answer::Unknown(cause) => (None, Some(*cause)),
        };
        let output = if self.json {
            let why = reason.map(ToString::to_string).or(stopped.map(|cause| cause.to_string()));
            let mut line = json::Line::for_case(number)
                .with("answer", answer.to_string())
                .with_text("decided_by", outcome.decided_by)
                .with("reason", why)
                .with_path(answer.path());
            if let Some(reason) = reason {
                line = line.with("rule", reason.rule());
            }
            line.finish(elapsed)
        } else {
            self.line(answer, answer.path())
        };
        Report::new(number, output, stopped)
    }

    /// A line of plain output, with the moves if they are wanted.
    pub fn line(self, result: impl std::fmt::Display, path: Option<&tempter::Path>) -> String {
        match path.filter(|_| self.path) {
            Some(path) => format!("{result} {path}\n"),
            None => format!("{result}\n"),
        }
    }
}
