//! The flags for time, memory and threads.

use std::sync::OnceLock;
use std::time::Duration;

use tempter::Limits;
use tempter::request::{Amount, Resources, Seconds};

use crate::{allocator, interrupt};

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
    #[command(flatten)]
    resources: Resources,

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
            let limits =
                process_limits(Resources { jobs: Some(Amount(self.threads())), ..self.resources });
            limits.tune(self.tune.as_deref().unwrap_or("")).expect("the flag's parser has tried it")
        });
        limits.clone()
    }

    pub fn timeout(&self) -> Option<Duration> {
        self.resources.timeout.map(|Seconds(timeout)| timeout)
    }

    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().ok().map(|cores| Amount(cores.get()));
        let resources = Resources { jobs: self.resources.jobs.or_else(cores), ..self.resources };
        resources.threads().min(1 + resources.bytes() / MEMORY_PER_THREAD)
    }

    /// Further mazes wait their turn unread, as they would only hold memory without working.
    pub fn most_cells_at_once(&self) -> usize {
        self.resources.bytes() / BYTES_PER_CELL
    }

    pub fn most_output_held(&self) -> usize {
        MOST_OUTPUT.min(self.resources.bytes() / OUTPUT_PARTS)
    }
}

/// Limits that heed Ctrl-C, and in which memory is that of the whole process.
pub fn process_limits(resources: Resources) -> Limits {
    allocator::fit_within(resources.bytes());
    resources.limits().measure(allocator::resident, allocator::trim).cancel_on(interrupt::flag())
}

fn settings(text: &str) -> Result<String, String> {
    Limits::default().tune(text).map(|_| text.into())
}
