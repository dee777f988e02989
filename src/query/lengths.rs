//! Every feasible T.

use crate::answer::Cause;
use crate::budget::{Budget, Limits, Stop};
use crate::engine::known::{Goal, Known, LengthSet, LocalSearch};
use crate::engine::schedule;
use crate::graph::{Chain, Graph};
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

/// Finds every T for which the maze is YES.
pub fn lengths(maze: &Maze, limits: &Limits) -> Lengths {
    limits.run(|budget| {
        search(maze, budget).unwrap_or_else(|stop| {
            let candidates = (maze.start().distance(maze.door())..maze.free_cells()).step_by(2);
            Lengths::new(&LengthSet::default(), &candidates.collect(), Some(stop))
        })
    })
}

fn search(maze: &Maze, budget: &Budget) -> Result<Lengths, Stop> {
    let _graphs = Graph::lease(maze, budget)?;
    let Some(chain) = Chain::of(&Graph::of(maze)) else {
        return Ok(Lengths::new(&LengthSet::default(), &LengthSet::default(), None));
    };
    let mut known = Known::new(maze, &chain, Goal::EveryLength, LocalSearch::On, budget);
    let stopped = schedule::run(&mut known).err();
    Ok(Lengths::new(known.feasible(), known.open(), stopped))
}

impl Lengths {
    fn new(feasible: &LengthSet, open: &LengthSet, stop: Option<Stop>) -> Lengths {
        let list = |set: &LengthSet| set.iter().map(|steps| steps as u64).collect();
        let stopped = stop.filter(|_| !open.is_empty()).map(Stop::cause);
        Lengths { feasible: list(feasible), undecided: list(open), stopped }
    }
}
