//! The flags for time, memory and threads.

use std::num::NonZeroUsize;
use std::time::Duration;

use tempter::Limits;

use crate::{allocator, interrupt};

pub const DEFAULT_MEMORY: usize = 2_000_000_000;

/// The library leaves an eighth of the memory to us. Each further thread takes about a megabyte
/// of it, so one for this much memory keeps them to half of that.
const MEMORY_PER_THREAD: usize = 16_000_000;
/// The output that waits for its turn gets one part in this many of the memory, up to a limit.
const OUTPUT_PARTS: usize = 64;
const MOST_OUTPUT: usize = 8 << 20;
/// What a case may take for each cell before any solver runs, and then for its picture.
const BYTES_PER_CELL: usize = 160;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Resources")]
pub struct ResourceArgs {
    /// Give up on a case after this long, encoding included
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,

    /// Memory for the whole process, such as 500MB or 8GB [default: 2GB]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<usize>,

    /// Threads to use; a hard case gets those that are idle [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Show on standard error what was tried, and for how long
    #[arg(short, long)]
    pub verbose: bool,

    /// Give each method's variables, clauses, solves, cuts, cores and time, for each case
    #[arg(long)]
    pub stats: bool,
}

impl ResourceArgs {
    pub fn limits(&self) -> Limits {
        let limits = limits_within(self.memory()).threads(self.threads());
        self.timeout.into_iter().fold(limits, Limits::timeout)
    }

    pub fn threads(&self) -> usize {
        const MOST: usize = 1024;
        let threads = self.jobs.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get).min(MOST).min(1 + self.memory() / MEMORY_PER_THREAD)
    }

    /// Further mazes wait their turn unread, as they would only hold memory without working.
    pub fn most_cells_at_once(&self) -> usize {
        self.memory() / BYTES_PER_CELL
    }

    pub fn most_output_held(&self) -> usize {
        MOST_OUTPUT.min(self.memory() / OUTPUT_PARTS)
    }

    fn memory(&self) -> usize {
        self.memory.unwrap_or(DEFAULT_MEMORY)
    }
}

/// Limits that heed Ctrl-C, and this much memory.
pub fn limits_within(memory: usize) -> Limits {
    allocator::fit_within(memory);
    Limits::default().memory(memory).cancel_on(interrupt::flag())
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds above 0, such as 0.5 or 10")
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size such as 500MB, 8GB or 1.5GiB (a bare number is MB)";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit.to_ascii_lowercase().as_str() {
        "b" => 1.0,
        "k" | "kb" => 1e3,
        "" | "m" | "mb" => 1e6,
        "g" | "gb" => 1e9,
        "t" | "tb" => 1e12,
        "kib" => 1024_f64,
        "mib" => 1024_f64.powi(2),
        "gib" => 1024_f64.powi(3),
        _ => return Err(EXPECTED),
    };
    let bytes = number.trim().parse::<f64>().map_err(|_| EXPECTED)? * unit;
    if bytes >= 1.0 { Ok(bytes as usize) } else { Err(EXPECTED) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_times_are_read_or_refused() {
        assert_eq!(bytes("2GB"), Ok(DEFAULT_MEMORY));
        assert_eq!(bytes("1.5 GiB"), Ok(3 << 29));
        assert_eq!(bytes("500"), Ok(500_000_000));
        assert_eq!(seconds("0.25"), Ok(Duration::from_millis(250)));
        for bad in ["", "0", "-1", "nan", "inf", "1 parsec"] {
            assert!(bytes(bad).is_err() && seconds(bad).is_err(), "{bad}");
        }
    }
}
