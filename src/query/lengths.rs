//! Every feasible T.

use crate::answer::Cause;
use crate::budget::{Budget, Limits, Stop};
use crate::engine::known::{Goal, Known, LocalSearch};
use crate::engine::schedule;
use crate::graph::{Chain, Graph};
use crate::length_set::LengthSet;
use crate::maze::Maze;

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

/// The same as sets, which for a large maze take far less memory than lists.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spectrum {
    /// The lengths that have a path.
    pub feasible: LengthSet,
    /// The lengths that a limit left open.
    pub undecided: LengthSet,
    /// That limit, if there are any.
    pub stopped: Option<Cause>,
}

/// Finds every T for which the maze is YES.
pub fn lengths(maze: &Maze, limits: &Limits) -> Lengths {
    let Spectrum { feasible, undecided, stopped } = spectrum(maze, limits);
    let list = |set: LengthSet| set.iter().map(|steps| steps as u64).collect();
    Lengths { feasible: list(feasible), undecided: list(undecided), stopped }
}

/// Like [`lengths`], as sets.
pub fn spectrum(maze: &Maze, limits: &Limits) -> Spectrum {
    limits.run(|budget| {
        search(maze, budget).unwrap_or_else(|stop| {
            let candidates = (maze.start().distance(maze.door())..maze.free_cells()).step_by(2);
            Spectrum::new(LengthSet::default(), candidates.collect(), Some(stop))
        })
    })
}

fn search(maze: &Maze, budget: &Budget) -> Result<Spectrum, Stop> {
    let _graphs = Graph::lease(maze, budget)?;
    let Some(chain) = Chain::of_maze(maze, budget)? else { return Ok(Spectrum::default()) };
    let mut known = Known::new(maze, &chain, Goal::EveryLength, LocalSearch::On, budget);
    let stopped = schedule::run(&mut known).err();
    Ok(Spectrum::new(known.feasible().clone(), known.open().clone(), stopped))
}

impl Spectrum {
    fn new(feasible: LengthSet, undecided: LengthSet, stop: Option<Stop>) -> Spectrum {
        let stopped = stop.filter(|_| !undecided.is_empty()).map(Stop::cause);
        Spectrum { feasible, undecided, stopped }
    }
}
