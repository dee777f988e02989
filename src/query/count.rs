//! How many paths have exactly T steps, at most T, or any number.

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::BigUint;

use super::censuses::{self, Keeping, Lengths};
use crate::answer::Cause;
use crate::budget::{Context, Limits, Stop};
use crate::maze::{Board, Puzzle, Task};

/// A number of paths, of any size. Prints in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// Its share of a total that is no smaller. It is 0 only for no paths, and 1 only for all of them.
    pub fn share_of(&self, total: &Count) -> f64 {
        let dropped = total.0.bits().saturating_sub(64);
        let [part, whole] =
            [self, total].map(|it| u64::try_from(&it.0 >> dropped).unwrap_or(u64::MAX));
        match self {
            Count(count) if *count == BigUint::ZERO => 0.0,
            _ if self == total => 1.0,
            _ => (part as f64 / whole as f64).clamp(f64::MIN_POSITIVE, 1.0_f64.next_down()),
        }
    }

    /// In full if that is short, and else as in `about 1.23e45`.
    pub(crate) fn abridged(&self) -> String {
        match self.to_string() {
            digits if digits.len() <= 20 => digits,
            digits => format!("about {}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1),
        }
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

/// How many paths take each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CountsByCell {
    /// The number of all paths.
    pub total: Count,
    /// For each cell in reading order, walls included, or for each node of a graph.
    pub by_cell: Vec<Count>,
    pub(crate) board: Board,
    pub(crate) columns: usize,
}

impl Task<'_> {
    /// Counts the paths.
    ///
    /// # Errors
    /// When a limit is reached. Unless T is small, memory grows about threefold with each cell of the
    /// maze's shorter side; for wider mazes there is [`Task::paths`].
    pub fn count(self, limits: &Limits) -> Result<Count, Cause> {
        self.puzzle.counts(Lengths::Exactly(self.steps), Keeping::Total, limits).map(|it| it.total)
    }

    /// Counts the paths of each length up to T.
    ///
    /// # Errors
    /// When a limit is reached.
    pub fn count_at_most(self, limits: &Limits) -> Result<Counts, Cause> {
        self.puzzle.counts(Lengths::AtMost(self.steps), Keeping::ByLength, limits)
    }
}

impl Puzzle {
    /// Counts the paths of every length, as [`Task::count`] does those of one.
    ///
    /// # Errors
    /// When a limit is reached.
    pub fn count_all(&self, limits: &Limits) -> Result<Counts, Cause> {
        self.counts(Lengths::Any, Keeping::ByLength, limits)
    }

    /// The total of [`Puzzle::count_all`]. On a wide maze it takes a small part of the time and memory.
    ///
    /// # Errors
    /// When a limit is reached.
    pub fn count_total(&self, limits: &Limits) -> Result<Count, Cause> {
        self.counts(Lengths::Any, Keeping::Total, limits).map(|counts| counts.total)
    }

    /// Counts the paths of these lengths that take each cell.
    ///
    /// # Errors
    /// When a limit is reached. It takes what [`Task::count`] takes, a few times over.
    pub fn count_by_cell(&self, lengths: Lengths, limits: &Limits) -> Result<CountsByCell, Cause> {
        limits.run(|context| by_cell(self, lengths, context)).map_err(Stop::cause)
    }

    fn counts(&self, lengths: Lengths, keeping: Keeping, limits: &Limits) -> Result<Counts, Cause> {
        let counts = limits.run(|it| by_length(self, lengths, keeping, it)).map_err(Stop::cause)?;
        let total = Count(counts.values().sum());
        let some = counts.into_iter().filter(|(_, count)| *count != BigUint::ZERO);
        Ok(Counts { by_length: some.map(|(steps, count)| (steps, Count(count))).collect(), total })
    }
}

fn by_length(
    puzzle: &Puzzle,
    lengths: Lengths,
    keeping: Keeping,
    context: Context,
) -> Result<BTreeMap<u64, BigUint>, Stop> {
    let mut counts = BTreeMap::new();
    censuses::for_each(puzzle, lengths, keeping, context, &mut |census| {
        for (steps, count) in census.counts.iter().flatten() {
            *counts.entry(census.chain.graph.path_steps(*steps)).or_default() += count;
        }
        Ok(())
    })?;
    Ok(counts)
}

fn by_cell(puzzle: &Puzzle, lengths: Lengths, context: Context) -> Result<CountsByCell, Stop> {
    let (mut total, mut by_cell) = (BigUint::ZERO, vec![BigUint::ZERO; puzzle.cells()]);
    censuses::for_each(puzzle, lengths, Keeping::Routes, context, &mut |census| {
        let (graph, own) = (&census.chain.graph, census.total());
        if own != BigUint::ZERO {
            let through = census.counted()?.by_node()?;
            graph
                .cells()
                .for_each(|node| by_cell[puzzle.index(graph.position(node))] += &through[node]);
        }
        total += own;
        Ok(())
    })?;
    let (total, by_cell) = (Count(total), by_cell.into_iter().map(Count).collect());
    Ok(CountsByCell { total, by_cell, board: puzzle.board().clone(), columns: puzzle.columns() })
}
