//! How many paths have exactly T steps, and how many have each length.

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::BigUint;

use crate::answer::Cause;
use crate::budget::{Budget, Limits, Stop};
use crate::engine::census::{Census, Wanted};
use crate::engine::{portfolios, schedule};
use crate::filter;
use crate::graph::Chains;
use crate::maze::{Puzzle, Task};

/// A number of paths, of any size. Prints in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The numbers of paths of all lengths.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Each T that has a path, with how many.
    pub by_length: BTreeMap<u64, Count>,
    /// Their sum.
    pub total: Count,
}

impl Task<'_> {
    /// Counts the paths. With an order or timed cells they are listed one by one, which suits only few.
    ///
    /// # Errors
    /// When a limit is reached. Memory grows about threefold with each cell of the maze's shorter
    /// side; for wider mazes there is [`Task::paths`].
    pub fn count(self, limits: &Limits) -> Result<Count, Cause> {
        limits.run(|budget| of_one_length(self, budget)).map(Count).map_err(Stop::cause)
    }
}

impl Puzzle {
    /// Counts the paths of every length, as [`Task::count`] does those of one.
    ///
    /// # Errors
    /// When a limit is reached.
    pub fn count_all(&self, limits: &Limits) -> Result<Counts, Cause> {
        let counts = limits.run(|budget| of_each_length(self, budget)).map_err(Stop::cause)?;
        let total = Count(counts.values().sum());
        let some = counts.into_iter().filter(|(_, count)| *count != BigUint::ZERO);
        Ok(Counts { by_length: some.map(|(steps, count)| (steps, Count(count))).collect(), total })
    }
}

fn of_one_length(task: Task, budget: &Budget) -> Result<BigUint, Stop> {
    let Ok(chains) = filter::run(task, budget)? else { return Ok(BigUint::ZERO) };
    Ok(by_length(task.puzzle, &chains.with_timed_ends(task), Some(task.steps), budget)?
        .into_values()
        .sum())
}

fn of_each_length(puzzle: &Puzzle, budget: &Budget) -> Result<BTreeMap<u64, BigUint>, Stop> {
    let chains = Chains::of(puzzle, None, budget)?;
    if chains.iter().any(|chain| chain.graph.has_sequence_rules()) {
        drop(chains);
        let count = |steps| {
            budget.check()?;
            Ok((steps, of_one_length(puzzle.with_steps(steps), budget)?))
        };
        return (0..puzzle.most_cells() as u64).map(count).collect();
    }
    by_length(puzzle, &chains, None, budget)
}

fn by_length(
    puzzle: &Puzzle,
    chains: &Chains,
    steps: Option<u64>,
    budget: &Budget,
) -> Result<BTreeMap<u64, BigUint>, Stop> {
    let mut counts = BTreeMap::<u64, BigUint>::new();
    // Every colouring must be counted to its end, so one after another needs the least memory.
    for chain in chains.iter() {
        let mut census = [Census::new(puzzle, chain, steps, Wanted::Count, budget)];
        schedule::run(&mut census, portfolios::for_census, budget)?;
        for (steps, count) in census[0].counts.take().expect("the count is finished") {
            *counts.entry(chain.graph.path_steps(steps)).or_default() += count;
        }
    }
    Ok(counts)
}
