//! Paths at random.

use serde::Deserialize;

use crate::budget::Limits;
use crate::json::Completion;
use crate::maze::{Path, Task};
use crate::values::{Amount, Whole, fresh_seed};

/// The request for paths of exactly T steps, each drawn with the same probability.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "What to draw"))]
#[serde(default, deny_unknown_fields)]
pub struct Sample {
    /// How many paths. They are drawn independently, so one may come twice [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub count: Option<Amount>,

    /// The same seed gives the same paths. The default is a new one
    #[cfg_attr(feature = "cli", arg(long))]
    pub seed: Option<Whole>,
}

impl Sample {
    /// The paths, or none if the answer is NO.
    pub fn answer(&self, task: Task, limits: &Limits) -> Completion<Vec<Path>> {
        let count = self.count.map_or(1, |Amount(count)| count);
        Completion(task.sample(count, self.seed.map_or_else(fresh_seed, |it| it.0), limits))
    }
}
