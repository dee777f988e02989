//! The time, memory and threads that a request may take.

use crate::budget::Limits;
use crate::values::{Amount, Bytes, Seconds};

const DEFAULT_MEMORY: usize = 2_000_000_000;
/// More threads than this are surely a slip.
const MOST_THREADS: usize = 1024;

/// The options for [`Limits`].
#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Resources"))]
#[serde(default)]
pub struct Resources {
    /// Give up on a case after this long, encoding included
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS"))]
    pub timeout: Option<Seconds>,

    /// Memory for the whole process, such as 500MB or 8GB. The default is 2GB
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE"))]
    pub memory: Option<Bytes>,

    /// Threads to use; a hard case gets those that are idle. The command has one for each core
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "N"))]
    pub jobs: Option<Amount>,
}

impl Resources {
    /// The limit on memory.
    pub fn bytes(&self) -> usize {
        self.memory.map_or(DEFAULT_MEMORY, |Bytes(bytes)| bytes)
    }

    /// The threads. Without `jobs` there is one.
    pub fn threads(&self) -> usize {
        self.jobs.map_or(1, |Amount(jobs)| jobs.min(MOST_THREADS))
    }

    /// Limits in which memory is the library's own estimate.
    pub fn limits(&self) -> Limits {
        let limits = Limits::default().memory(self.bytes()).threads(self.threads());
        self.timeout.into_iter().fold(limits, |limits, Seconds(timeout)| limits.timeout(timeout))
    }
}
