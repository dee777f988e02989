//! One JSON object on a line, with its keys in the order given.

use std::time::Duration;

use serde::Serialize;
use tempter::{Cause, Path};

pub struct Line(Vec<u8>);

impl Line {
    pub fn for_case(number: usize) -> Line {
        Line(format!("{{\"case\":{number}").into_bytes())
    }

    pub fn with(mut self, key: &'static str, value: impl Serialize) -> Line {
        self.0.extend_from_slice(format!(",\"{key}\":").as_bytes());
        serde_json::to_writer(&mut self.0, &value).expect("plain data can be written to memory");
        self
    }

    /// A string, or null.
    pub fn with_text(self, key: &'static str, value: Option<impl ToString>) -> Line {
        self.with(key, value.map(|value| value.to_string()))
    }

    /// The keys `moves` and `path`.
    pub fn with_path(self, path: Option<&Path>) -> Line {
        let cells =
            |path: &Path| path.positions().map(|at| [at.row, at.column]).collect::<Vec<_>>();
        self.with_text("moves", path).with("path", path.map(cells))
    }

    /// The keys `complete` and `reason`, for a result that a limit may have cut short.
    pub fn with_ending(self, stopped: Option<Cause>) -> Line {
        self.with("complete", stopped.is_none()).with_text("reason", stopped)
    }

    /// Ends the object with `seconds`.
    pub fn finish(self, elapsed: Duration) -> String {
        let text = String::from_utf8(self.0).expect("JSON is UTF-8");
        text + &format!(",\"seconds\":{:.6}}}\n", elapsed.as_secs_f64())
    }
}
