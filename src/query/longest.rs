//! The greatest feasible T.

use crate::answer::Cause;
use crate::budget::{Context, Limits, Stop};
use crate::engine::known::{Goal, Known, Scope};
use crate::engine::{portfolios, schedule};
use crate::graph::Chains;
use crate::maze::{Path, Puzzle};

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

impl Puzzle {
    /// Finds a longest path, by local search from below and unsatisfiable cores from above. The
    /// puzzle's own length is not looked at.
    pub fn longest(&self, limits: &Limits) -> Longest {
        limits.run(|context| {
            let at_most = self.most_cells().saturating_sub(1) as u64;
            let unknown = |stop: Stop| Longest { path: None, at_most, stopped: Some(stop.cause()) };
            search(self, context).unwrap_or_else(unknown)
        })
    }
}

fn search(puzzle: &Puzzle, context: Context) -> Result<Longest, Stop> {
    let chains = Chains::of(puzzle, None, context.budget)?;
    let start = |chain| Known::new(puzzle, chain, Goal::Longest, Scope::All, context);
    let mut all: Vec<Known> = chains.iter().map(start).collect();
    let stopped = schedule::run(&mut all, portfolios::for_lengths, context).err().map(Stop::cause);
    let path = all.iter().max_by_key(|known| known.at_least()).and_then(Known::longest_path);
    let at_most = all.iter().map(|known| known.chain.graph.path_steps(known.at_most())).max();
    Ok(Longest { path, at_most: at_most.unwrap_or(0), stopped })
}
