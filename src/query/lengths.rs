//! Every feasible T.
//!
//! A narrow maze is swept. On a wide one, growth collects most lengths, the bounds cut off the
//! top, and each length that is left is decided as a case of its own. The two ways take turns.

use std::collections::BTreeSet;

use super::sweep;
use crate::answer::{Answer, Cause};
use crate::budget::{Budget, Limits, Stop};
use crate::engine::bounds::Bounds;
use crate::engine::growth::Growth;
use crate::engine::portfolio::{LocalSearch, efforts, while_it_fits};
use crate::engine::{self, Options};
use crate::graph::{Chain, Graph, Route};
use crate::maze::{Case, Maze};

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
        let candidates = (maze.start().distance(maze.door())..maze.free_cells()).step_by(2);
        let mut known = Known { maze, feasible: BTreeSet::new(), open: candidates.collect() };
        let stopped = known.complete(budget).err().filter(|_| !known.open.is_empty());
        let list = |set: BTreeSet<usize>| set.into_iter().map(|steps| steps as u64).collect();
        let (feasible, undecided) = (list(known.feasible), list(known.open));
        Lengths { feasible, undecided, stopped: stopped.map(Stop::cause) }
    })
}

struct Known<'m> {
    maze: &'m Maze,
    feasible: BTreeSet<usize>,
    open: BTreeSet<usize>,
}

impl Known<'_> {
    fn complete(&mut self, budget: &Budget) -> Result<(), Stop> {
        let _graphs = Graph::lease(self.maze, budget)?;
        let Some(chain) = Chain::of(&Graph::of(self.maze)) else {
            self.open.clear();
            return Ok(());
        };
        let (graph, shortest) = (&chain.graph, chain.shortest_route());
        let mut bounds = Bounds::new(&chain, &shortest, LocalSearch::On, budget);
        self.open.retain(|steps| (bounds.at_least()..=bounds.at_most()).contains(steps));
        let (mut sweep_fits, mut bounds_fit) = (true, true);
        for effort in efforts() {
            let work = effort.saturating_mul(4 * graph.len() as u64);
            let sweep = || budget.turn(work, || sweep::count(&chain, None, budget));
            let swept = while_it_fits(&mut sweep_fits, || budget.timed("frontier sweep", sweep))?;
            if let Some(counts) = swept {
                self.feasible = counts.into_iter().map(|(steps, _)| steps).collect();
                self.open.clear();
                break;
            }
            budget.timed("growth", || self.collect(graph, shortest.clone(), effort, budget))?;
            let mut tighten = || budget.timed("core-guided bound", || bounds.tighten(effort, None));
            let tightened = while_it_fits(&mut bounds_fit, || tighten().map(Some));
            self.open.retain(|&steps| steps <= bounds.at_most());
            tightened?;
            budget.timed("shortening", || self.collect(graph, bounds.route(), effort, budget))?;
            if bounds.is_settled() || !bounds_fit {
                self.decide_each(work, budget)?;
            }
            if self.open.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Changes a route to one open length after another, nearest first, while that is easy.
    fn collect(
        &mut self,
        graph: &Graph,
        route: Route,
        effort: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut targets: Vec<usize> = self.open.iter().copied().collect();
        targets.sort_by_key(|steps| steps.abs_diff(route.len() - 1));
        let mut growth = Growth::new(graph, route, effort);
        let mut misses = 0;
        for steps in targets {
            if let Some(route) = growth.try_for(graph, steps, effort, budget)? {
                graph.path(self.maze, steps as u64, &route);
                budget.check()?;
                self.open.remove(&steps);
                self.feasible.insert(steps);
            } else if misses == 8 {
                break;
            } else {
                misses += 1;
            }
        }
        Ok(())
    }

    fn decide_each(&mut self, work: u64, budget: &Budget) -> Result<(), Stop> {
        for steps in self.open.clone() {
            let case = Case { maze: self.maze.clone(), steps: steps as u64 };
            let decide = || engine::decide(&case, Options::default(), budget);
            budget.check()?;
            if let Some(outcome) = budget.turn(work, decide)? {
                self.open.remove(&steps);
                self.feasible.extend(matches!(outcome.answer, Answer::Yes(_)).then_some(steps));
            }
        }
        Ok(())
    }
}
