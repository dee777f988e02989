//! What one case has to say. Long output is passed on in pieces, so it takes no memory.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tempter::Cause;

use crate::stats::Stats;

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
    /// When the case's pictures must be done.
    deadline: Option<Instant>,
    pass_on: &'s dyn Fn(Vec<u8>),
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
            deadline: None,
            pass_on,
        }
    }

    /// Starts the case's clock.
    pub fn within(self, timeout: Option<Duration>) -> Self {
        let time = timeout.map(|timeout| timeout.saturating_add(timeout.min(MOST_TIME_TO_DRAW)));
        Report { deadline: time.and_then(|time| Instant::now().checked_add(time)), ..self }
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

    pub fn remark(&mut self, text: impl Display) {
        self.remarks.push(format!("case {}: {text}", self.number));
    }

    /// Gives any stats that the JSON has not taken.
    pub fn remark_on_stats(&mut self) {
        for row in self.stats.take().iter().flat_map(|stats| stats.rows()) {
            self.remark(row);
        }
    }

    /// If the case was `stopped`, says why.
    pub fn end(&mut self, stopped: Option<Cause>) {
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
