//! What one case has to say. Long output is passed on in pieces, so it takes no memory.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use tempter::Cause;

use crate::stats::Stats;

/// Output up to this size waits for its turn without holding up the worker.
const PIECE: usize = 1 << 17;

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
            pass_on,
        }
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
