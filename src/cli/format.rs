//! How an answer is written: as a word, with its moves, or as JSON.

use std::fmt::Display;
use std::time::Duration;

use tempter::{Answer, Outcome, Path};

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

impl Format {
    pub fn answer(self, outcome: &Outcome, elapsed: Duration, report: &mut Report) {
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
            line.finish(elapsed);
        } else {
            self.line(answer, answer.path(), report);
        }
        report.end(stopped);
    }

    /// A line of plain output, with the moves if they are wanted.
    pub fn line(self, result: impl Display, path: Option<&Path>, report: &mut Report) {
        match path.filter(|_| self.path) {
            Some(path) => report.print(format_args!("{result} {path}\n")),
            None => report.print(format_args!("{result}\n")),
        }
    }
}
