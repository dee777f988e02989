//! The greatest feasible T.

use crate::answer::Cause;
use crate::budget::{Budget, Limits, Stop};
use crate::engine::bounds::Bounds;
use crate::engine::portfolio::{LocalSearch, efforts};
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
    let Some(chain) = Chain::of(&Graph::of(maze)) else {
        return Ok(Longest { path: None, at_most: 0, stopped: None });
    };
    let mut bounds = Bounds::new(&chain, &chain.shortest_route(), LocalSearch::On, budget);
    let mut result = Ok(());
    for effort in efforts() {
        if result.is_err() || bounds.is_settled() {
            break;
        }
        result = budget.timed("core-guided bound", || bounds.tighten(effort, None));
    }
    Ok(Longest {
        path: Some(chain.graph.path(maze, bounds.at_least() as u64, &bounds.route())),
        at_most: bounds.at_most() as u64,
        stopped: result.err().filter(|_| !bounds.is_settled()).map(Stop::cause),
    })
}
