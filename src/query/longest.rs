//! The greatest feasible T.

use crate::answer::Cause;
use crate::budget::{Budget, Limits, Stop};
use crate::engine::known::{Goal, Known, LocalSearch};
use crate::engine::schedule;
use crate::graph::{Chain, Graph};
use crate::maze::{Maze, Path};

/// The longest path, or how near the search came.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Longest {
    /// The longest path found. If the search was not stopped, `None` means that there is no path.
    pub path: Option<Path>,
    /// No path has more steps than this.
    pub at_most: u64,
    /// The limit that cut the search short, if one did.
    pub stopped: Option<Cause>,
}

/// Finds a longest path, by local search from below and unsatisfiable cores from above.
pub fn longest(maze: &Maze, limits: &Limits) -> Longest {
    limits.run(|budget| {
        let at_most = maze.free_cells() as u64 - 1;
        let unknown = |stop: Stop| Longest { path: None, at_most, stopped: Some(stop.cause()) };
        search(maze, budget).unwrap_or_else(unknown)
    })
}

fn search(maze: &Maze, budget: &Budget) -> Result<Longest, Stop> {
    let _graphs = Graph::lease(maze, budget)?;
    let Some(chain) = Chain::of_maze(maze, budget)? else {
        return Ok(Longest { path: None, at_most: 0, stopped: None });
    };
    let mut known = Known::new(maze, &chain, Goal::Longest, LocalSearch::On, budget);
    let stopped = schedule::run(&mut known).err().map(Stop::cause);
    Ok(Longest { path: Some(known.longest_path()), at_most: known.at_most() as u64, stopped })
}
