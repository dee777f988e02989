//! What one case has to say. Long output is passed on in pieces, so it takes no memory.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::value::RawValue;
use tempter::{Cause, Completion, request};

use crate::stats::{Row, Stats};

/// Output up to this size waits for its turn without holding up the worker.
const PIECE: usize = 1 << 17;

/// How far a picture may go past the time-out, so that a case that took all its time still gets one.
const MOST_TIME_TO_DRAW: Duration = Duration::from_millis(500);

pub struct Report<'s> {
    pub number: usize,
    /// The output that has not been passed on.
    pub output: Vec<u8>,
    /// Lines for standard error.
    pub remarks: Vec<String>,
    pub is_incomplete: bool,
    /// Whether Ctrl-C cut the case short.
    pub is_cancelled: bool,
    pub stats: Option<Arc<Stats>>,
    started: Instant,
    /// The time up to [`Report::end`], which leaves out the pictures that follow it.
    took: Option<Duration>,
    /// When the case's pictures must be done.
    deadline: Option<Instant>,
    pass_on: &'s dyn Fn(Vec<u8>),
}

/// A result as one line of JSON: the library's object, between the case's number and its time.
#[derive(Serialize)]
struct Line<T> {
    case: usize,
    #[serde(flatten)]
    result: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Vec<Row>>,
    /// Always with six decimals, where a float would get an exponent.
    seconds: Box<RawValue>,
}

impl<'s> Report<'s> {
    pub fn new(number: usize, pass_on: &'s dyn Fn(Vec<u8>)) -> Self {
        Report {
            number,
            output: Vec::new(),
            remarks: Vec::new(),
            is_incomplete: false,
            is_cancelled: false,
            stats: None,
            started: Instant::now(),
            took: None,
            deadline: None,
            pass_on,
        }
    }

    /// Sets the deadline for the case's pictures.
    pub fn within(self, timeout: Option<Duration>) -> Self {
        let time = timeout.map(|timeout| timeout.saturating_add(timeout.min(MOST_TIME_TO_DRAW)));
        Report { deadline: time.and_then(|time| self.started.checked_add(time)), ..self }
    }

    /// Whether a picture can be written whole before the deadline. If not, the case is incomplete.
    ///
    /// Half a picture is of no use, and a whole one may not fit in memory. So it is first drawn for
    /// nobody, in at most half of the time that is left.
    pub fn has_time_for(&mut self, picture: impl Display) -> bool {
        let Some(deadline) = self.deadline else { return true };
        let now = Instant::now();
        let until = now + deadline.saturating_duration_since(now) / 2;
        let has_time =
            fmt::write(&mut DryRun { until, bytes: 0 }, format_args!("{picture}")).is_ok();
        if !has_time {
            self.remark("it is not drawn, as the time limit was reached");
            self.is_incomplete = true;
        }
        has_time
    }

    pub fn print(&mut self, text: impl Display) {
        write!(self, "{text}").expect("a report takes all that it is given");
    }

    pub fn print_json(&mut self, result: impl Serialize) {
        let seconds = self.took.unwrap_or_else(|| self.started.elapsed()).as_secs_f64();
        let seconds = RawValue::from_string(format!("{seconds:.6}")).expect("it is a number");
        let stats = self.stats.take().map(|stats| stats.rows());
        let line = Line { case: self.number, result, stats, seconds };
        serde_json::to_writer(&mut *self, &line).expect("a report takes all that it is given");
        self.print('\n');
    }

    /// Ends the case with a result, as JSON or by `in_words`. A limit makes it UNKNOWN.
    pub fn conclude<T>(
        &mut self,
        result: Result<T, impl Into<request::Error>>,
        is_json: bool,
        in_words: impl FnOnce(&T, &mut Self),
    ) -> anyhow::Result<()>
    where
        Completion<T>: Serialize,
    {
        let completion = match result.map_err(Into::into) {
            Err(request::Error::Stopped(cause)) => Completion(Err(cause)),
            result => Completion(Ok(result?)),
        };
        match &completion.0 {
            _ if is_json => self.print_json(&completion),
            Ok(result) => in_words(result, self),
            Err(_) => self.print("UNKNOWN\n"),
        }
        self.end(completion.stopped());
        Ok(())
    }

    pub fn remark(&mut self, text: impl Display) {
        self.remarks.push(format!("case {}: {text}", self.number));
    }

    /// Gives any stats that the JSON has not taken.
    pub fn remark_on_stats(&mut self) {
        for row in self.stats.take().iter().flat_map(|stats| stats.rows()) {
            self.remark(row);
        }
    }

    /// Stops the clock. If the case was `stopped`, says why.
    pub fn end(&mut self, stopped: Option<Cause>) {
        self.took = Some(self.started.elapsed());
        if let Some(cause) = stopped {
            let advice = if cause == Cause::Memory { " (see --memory)" } else { "" };
            self.remark(format_args!("{cause}{advice}"));
            self.is_incomplete = true;
            self.is_cancelled = cause == Cause::Cancelled;
        }
    }
}

impl Write for Report<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.output.len() >= PIECE {
            (self.pass_on)(std::mem::take(&mut self.output));
        }
        self.output.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Throws text away, and looks at the clock after each `PIECE` of it. So a small picture always passes.
struct DryRun {
    until: Instant,
    bytes: usize,
}

impl fmt::Write for DryRun {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.bytes += text.len();
        let is_due = self.bytes >= PIECE;
        self.bytes %= PIECE;
        if is_due && Instant::now() >= self.until { Err(fmt::Error) } else { Ok(()) }
    }
}
