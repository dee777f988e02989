//! Paths of one exact length: the edge model with both colour counts. This method is complete.

use rustc_hash::FxHashSet;

use super::relaxation::Relaxation;
use crate::budget::{Budget, Stop};
use crate::cnf::Formula;
use crate::graph::{Graph, Node, Route, colours};

/// The formula waits until a turn is worth this much work for each of its clauses...
const WORK_PER_CLAUSE: u64 = 8;
/// ... or this much in all, so that one too large for memory is found out in time.
const LONGEST_WAIT: u64 = 1 << 30;

pub(crate) struct Exact<'b> {
    steps: usize,
    relaxation: Relaxation<'b>,
    excluded: FxHashSet<Route>,
}

impl<'b> Exact<'b> {
    /// About how many clauses the formula has. The counters grow with the square of the cells.
    fn size(graph: &Graph, steps: usize) -> usize {
        let counts = colours::count(graph, graph.nodes()).into_iter().zip(colours::needed(steps));
        let counter = |(cells, needed): (usize, usize)| {
            cells.saturating_mul(4 * needed.min(cells.saturating_sub(needed)))
        };
        counts.map(counter).fold(16 * graph.len(), usize::saturating_add)
    }

    /// Whether a turn of `work` pays for building the formula.
    pub fn is_worth_building(graph: &Graph, steps: usize, work: u64) -> bool {
        work >= (Exact::size(graph, steps) as u64).saturating_mul(WORK_PER_CLAUSE).min(LONGEST_WAIT)
    }

    pub fn new(graph: &'b Graph, steps: usize, budget: &'b Budget<'b>) -> Result<Self, Stop> {
        // Fail now if even the bare clauses cannot fit.
        budget.lease(Exact::size(graph, steps).saturating_mul(16))?;
        let mut relaxation = Relaxation::new(graph, Some(steps), budget)?;
        relaxation.links.count(steps, &mut relaxation.solver.formula)?;
        Ok(Exact { steps, relaxation, excluded: FxHashSet::default() })
    }

    pub fn graph(&self) -> &'b Graph {
        self.relaxation.links.graph
    }

    /// A route of the length that has not been excluded. It may be called again after a stop.
    pub fn search(&mut self) -> Result<Option<Route>, Stop> {
        while let Some(model) = self.relaxation.solver.model(&[])? {
            let Exact { steps, relaxation, excluded, .. } = self;
            let graph = relaxation.links.graph;
            let is_wanted = |route: &[Node]| {
                route.len() == *steps + 1 && graph.obeys(route) && !excluded.contains(route)
            };
            if let Some(route) = relaxation.extract_if(&model, is_wanted)? {
                return Ok(Some(route));
            }
        }
        Ok(None)
    }

    pub(super) fn into_formula(self) -> Formula<'b> {
        self.relaxation.solver.formula
    }

    /// Rules out one route.
    pub fn exclude(&mut self, route: &[Node]) -> Result<(), Stop> {
        let Relaxation { links, solver } = &mut self.relaxation;
        solver.formula.add(links.other_than(route));
        self.excluded.insert(route.to_vec());
        solver.formula.checkpoint()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::testing::graph_of;
    use crate::testing::{all_paths, corridor_mazes, random_mazes};

    #[test]
    fn the_formula_alone_decides_as_exhaustive_search_does() {
        for maze in random_mazes(9, 400, 5).chain(corridor_mazes(10, 60)) {
            let (graph, paths) = (graph_of(&maze), all_paths(&maze));
            for steps in (maze.start().distance(maze.door()) % 2..graph.len()).step_by(2) {
                let found =
                    Limits::default().run(|budget| Exact::new(&graph, steps, budget)?.search());
                let exists = paths.iter().any(|path| path.len() == steps + 1);
                assert_eq!(found.unwrap().is_some(), exists, "T = {steps}\n{maze}");
            }
        }
    }
}
