//! The flags for time, memory and threads.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::time::Duration;

use tempter::Limits;

use crate::{allocator, interrupt, values};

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
    #[command(flatten)]
    pub allowance: Allowance,

    /// Give each method's variables, clauses, solves, cuts, cores and time, for each case
    #[arg(long)]
    pub stats: bool,
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Resources")]
pub struct Allowance {
    /// Give up on a case after this long, encoding included
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub timeout: Option<Duration>,

    /// Memory for the whole process, such as 500MB or 8GB [default: 2GB]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<usize>,

    /// Threads to use; a hard case gets those that are idle [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Show on standard error what was tried, and for how long
    #[arg(short, long)]
    pub verbose: bool,

    /// Change rows of the search's tuning, as in `tiles=0,tile_side=8`. It is no stable interface
    #[arg(long, hide = true, value_name = "SETTINGS", value_parser = settings)]
    tune: Option<String>,

    /// Made once, so that the reader and all questions share one account of memory.
    #[arg(skip)]
    limits: OnceLock<Limits>,
}

impl Allowance {
    pub fn limits(&self) -> Limits {
        let limits = self.limits.get_or_init(|| {
            let limits = limits_within(self.memory()).threads(self.threads());
            limits.tune(self.tune.as_deref().unwrap_or("")).expect("the flag's parser has tried it")
        });
        let limits = limits.clone();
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
    let limits = Limits::default().memory(memory).measure(allocator::resident, allocator::trim);
    limits.cancel_on(interrupt::flag())
}

fn settings(text: &str) -> Result<String, String> {
    Limits::default().tune(text).map(|_| text.into())
}
