//! How many paths have exactly T steps, at most T, or any number.

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::BigUint;

use crate::answer::Cause;
use crate::budget::{Context, Limits, Stop};
use crate::engine::census::{Census, Wanted};
use crate::engine::{portfolios, schedule};
use crate::filter::{self, Split};
use crate::graph::Chain;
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
    /// Counts the paths.
    ///
    /// # Errors
    /// When a limit is reached. Unless T is small, memory grows about threefold with each cell of the
    /// maze's shorter side; for wider mazes there is [`Task::paths`].
    pub fn count(self, limits: &Limits) -> Result<Count, Cause> {
        limits.run(|context| of_one_length(self, context)).map(Count).map_err(Stop::cause)
    }

    /// Counts the paths of each length up to T.
    ///
    /// # Errors
    /// When a limit is reached.
    pub fn count_at_most(self, limits: &Limits) -> Result<Counts, Cause> {
        self.puzzle.counts(Some(self.steps), Wanted::CountUpTo, limits)
    }
}

impl Puzzle {
    /// Counts the paths of every length, as [`Task::count`] does those of one.
    ///
    /// # Errors
    /// When a limit is reached.
    pub fn count_all(&self, limits: &Limits) -> Result<Counts, Cause> {
        self.counts(None, Wanted::Count, limits)
    }

    /// The total of [`Puzzle::count_all`]. On a wide maze it takes a small part of the time and memory.
    ///
    /// # Errors
    /// When a limit is reached.
    pub fn count_total(&self, limits: &Limits) -> Result<Count, Cause> {
        self.counts(None, Wanted::Total, limits).map(|counts| counts.total)
    }

    fn counts(&self, most: Option<u64>, wanted: Wanted, limits: &Limits) -> Result<Counts, Cause> {
        let counts =
            limits.run(|it| of_each_length(self, most, wanted, it)).map_err(Stop::cause)?;
        let total = Count(counts.values().sum());
        let some = counts.into_iter().filter(|(_, count)| *count != BigUint::ZERO);
        Ok(Counts { by_length: some.map(|(steps, count)| (steps, Count(count))).collect(), total })
    }
}

type ByLength = BTreeMap<u64, BigUint>;

fn of_one_length(task @ Task { puzzle, steps }: Task, context: Context) -> Result<BigUint, Stop> {
    let Ok(mut split) = filter::run(task, context)? else { return Ok(BigUint::ZERO) };
    let mut counts = ByLength::new();
    while let Some(chains) = split.next()? {
        for chain in chains.with_timed_ends(task).iter() {
            add(&mut counts, puzzle, chain, Some(steps), Wanted::Count, context)?;
        }
    }
    Ok(counts.into_values().sum())
}

fn of_each_length(
    puzzle: &Puzzle,
    most: Option<u64>,
    wanted: Wanted,
    context: Context,
) -> Result<ByLength, Stop> {
    let mut split = match most {
        Some(steps) => Split::within(puzzle.with_steps(steps), context)?,
        None => Split::unfiltered(puzzle, None, context)?,
    };
    let mut counts = ByLength::new();
    while let Some(chains) = split.next()? {
        if chains.iter().any(|chain| chain.graph.has_sequence_rules()) {
            drop(chains);
            return length_by_length(puzzle, most, context);
        }
        chains
            .iter()
            .try_for_each(|chain| add(&mut counts, puzzle, chain, most, wanted, context))?;
    }
    Ok(counts)
}

fn length_by_length(
    puzzle: &Puzzle,
    most: Option<u64>,
    context: Context,
) -> Result<ByLength, Stop> {
    let count = |steps| {
        context.budget.check()?;
        Ok((steps, of_one_length(puzzle.with_steps(steps), context)?))
    };
    (0..=most.unwrap_or(u64::MAX).min(puzzle.most_steps() as u64)).map(count).collect()
}

/// Every chain must be counted to its end, so one after another needs the least memory.
fn add(
    counts: &mut ByLength,
    puzzle: &Puzzle,
    chain @ Chain { graph, .. }: &Chain,
    steps: Option<u64>,
    wanted: Wanted,
    context: Context,
) -> Result<(), Stop> {
    // With two colours all routes of a chain have one parity, which an upper limit may lack.
    let fitting = |steps: u64| steps - u64::from(!graph.fits_period(graph.route_steps(steps)));
    let mut census = [Census::new(puzzle, chain, steps.map(fitting), wanted, context)];
    schedule::run(&mut census, portfolios::for_census, context)?;
    for (steps, count) in census[0].counts.take().expect("the count is finished") {
        *counts.entry(graph.path_steps(steps)).or_default() += count;
    }
    Ok(())
}
