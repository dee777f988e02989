//! How many paths have exactly T steps.

use std::fmt;

use num_bigint::BigUint;

use crate::answer::Cause;
use crate::budget::{Budget, Limits, Stop};
use crate::engine::sweep;
use crate::filter;
use crate::maze::Case;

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

/// Counts the paths of exactly T steps by a frontier sweep.
///
/// # Errors
/// When a limit is reached. Memory grows about threefold with each cell of the maze's shorter
/// side; for wider mazes there is [`paths`](crate::paths).
pub fn count(case: &Case, limits: &Limits) -> Result<Count, Cause> {
    limits.run(|budget| sum(case, budget)).map(Count).map_err(Stop::cause)
}

fn sum(case: &Case, budget: &Budget) -> Result<BigUint, Stop> {
    let Ok((chain, _graphs)) = filter::run(case, budget)? else { return Ok(BigUint::ZERO) };
    let steps = Some(case.steps as usize);
    let by_length = budget.timed("frontier sweep", || sweep::count(&chain, steps, budget))?;
    Ok(by_length.into_iter().map(|(_, count)| count).sum())
}
