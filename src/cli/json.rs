//! One JSON object on a line, with its keys in the order given.

use std::fmt::Display;
use std::time::Duration;

use serde::{Serialize, Serializer};
use tempter::{Cause, Path};

use crate::report::Report;

pub struct Line<'r, 's>(&'r mut Report<'s>);

impl<'r, 's> Line<'r, 's> {
    /// Begins the object with `case`.
    pub fn new(report: &'r mut Report<'s>) -> Self {
        let number = report.number;
        report.print(format_args!("{{\"case\":{number}"));
        Line(report)
    }

    pub fn with(self, key: &'static str, value: impl Serialize) -> Self {
        self.0.print(format_args!(",\"{key}\":"));
        serde_json::to_writer(&mut *self.0, &value).expect("a report takes all that it is given");
        self
    }

    /// A string, or null.
    pub fn with_text(self, key: &'static str, value: Option<impl Display>) -> Self {
        self.with(key, value.map(Text))
    }

    /// The keys `moves` and `path`.
    pub fn with_path(self, path: Option<&Path>) -> Self {
        let cells = path.map(|path| List(move || path.positions().map(|at| [at.row, at.column])));
        self.with_text("moves", path).with("path", cells)
    }

    /// The keys `complete` and `reason`, for a result that a limit may have cut short.
    pub fn with_ending(self, stopped: Option<Cause>) -> Self {
        self.with("complete", stopped.is_none()).with_text("reason", stopped)
    }

    /// Ends the object with any `stats`, and `seconds`.
    pub fn finish(mut self, elapsed: Duration) {
        if let Some(stats) = self.0.stats.take() {
            self = self.with("stats", stats.rows());
        }
        self.0.print(format_args!(",\"seconds\":{:.6}}}\n", elapsed.as_secs_f64()));
    }
}

/// A string that is written as it is made.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// An array that is written as it is made.
pub struct List<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
