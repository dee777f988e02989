//! Functions on a [`Case`] or a [`Maze`]. Each only calls a method of [`Task`] or of `Puzzle`, which new
//! code should use: those take every rule.

use crate::answer::{Cause, Outcome};
use crate::budget::Limits;
use crate::engine::Options;
use crate::length_set::LengthSet;
use crate::maze::{Case, Maze, Position, Task};
use crate::query::{Count, Longest, Paths, Spectrum};
use crate::reason::Reason;

/// [`Task::solve`] with the default options and no limits.
pub fn solve(case: &Case) -> Outcome {
    solve_with(case, Options::default(), &Limits::default())
}

/// See [`Task::solve`].
pub fn solve_with(case: &Case, options: Options, limits: &Limits) -> Outcome {
    Task::from(case).solve(options, limits)
}

/// See [`Task::prefilter`].
pub fn prefilter(case: &Case) -> Option<Reason> {
    Task::from(case).prefilter()
}

/// The free cells that are neither dead ends nor too far out of the way for T, in no set order.
///
/// No path of T steps uses any other cell. The counts in a [`Reason`] are of these cells.
pub fn usable_cells(case: &Case) -> Vec<Position> {
    Task::from(case).usable_cells()
}

/// See [`Task::count`].
///
/// # Errors
/// When a limit is reached.
pub fn count(case: &Case, limits: &Limits) -> Result<Count, Cause> {
    Task::from(case).count(limits)
}

/// See [`Task::paths`].
pub fn paths(case: &Case, limit: usize, limits: &Limits) -> Paths {
    Task::from(case).paths(limit, limits)
}

/// See [`Puzzle::longest`](crate::Puzzle::longest).
pub fn longest(maze: &Maze, limits: &Limits) -> Longest {
    maze.as_ref().longest(limits)
}

/// Which lengths a maze's paths have. A length in neither list has no path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lengths {
    /// The lengths that have a path, in rising order.
    pub feasible: Vec<u64>,
    /// The lengths that a limit left open, in rising order.
    pub undecided: Vec<u64>,
    /// That limit, if there are any.
    pub stopped: Option<Cause>,
}

/// [`Puzzle::lengths`](crate::Puzzle::lengths), with lists in place of sets.
pub fn lengths(maze: &Maze, limits: &Limits) -> Lengths {
    let Spectrum { feasible, undecided, stopped } = maze.as_ref().lengths(limits);
    let list = |set: LengthSet| set.iter().map(|steps| steps as u64).collect();
    Lengths { feasible: list(feasible), undecided: list(undecided), stopped }
}
