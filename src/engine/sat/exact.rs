//! Routes of one exact length: the edge model, with a cardinality constraint for each phase.
//!
//! T fixes how many nodes a route visits, and with two colours how many of each. A model with
//! those counts and no subtour is a route of T steps.

use super::relaxation::Relaxation;
use crate::budget::{Context, Stop};
use crate::cnf::{Formula, Parked};
use crate::graph::{Graph, Node, Route};
use crate::tuning::Tuning;

pub(super) struct Exact<'b> {
    steps: usize,
    pub relaxation: Relaxation<'b>,
}

impl<'b> Exact<'b> {
    /// About how many clauses the formula has. The totalizers grow with the square of the cells.
    fn size(graph: &Graph, steps: usize) -> usize {
        let counts =
            graph.count_by_phase(graph.nodes()).into_iter().zip(graph.needed_by_phase(steps));
        let totalizer = |(cells, needed): (usize, usize)| {
            cells.saturating_mul(4 * needed.min(cells.saturating_sub(needed)))
        };
        counts
            .map(totalizer)
            .fold((16 * graph.len()).max(8 * graph.edges().len()), usize::saturating_add)
    }

    /// Whether a time slice of `work` pays for building the formula.
    pub fn is_worth_building(graph: &Graph, steps: usize, work: u64, tuning: &Tuning) -> bool {
        let cost = (Exact::size(graph, steps) as u64).saturating_mul(tuning.exact_work_per_clause);
        work >= cost.min(tuning.exact_longest_wait)
    }

    pub fn new(graph: &'b Graph, steps: usize, context: Context<'b>) -> Result<Self, Stop> {
        // Fail now if even the bare clauses cannot fit.
        context.budget.lease(Exact::size(graph, steps).saturating_mul(16))?;
        let mut relaxation = Relaxation::new(graph, Some(steps), context)?;
        relaxation.links.count(steps, &mut relaxation.solver.formula)?;
        Ok(Exact { steps, relaxation })
    }

    /// Goes on with a formula that has no blocking clauses.
    pub fn resume(graph: &'b Graph, steps: usize, formula: Parked, context: Context<'b>) -> Self {
        Exact { steps, relaxation: Relaxation::resume(graph, formula, context) }
    }

    pub fn into_formula(self) -> Formula<'b> {
        self.relaxation.solver.formula
    }

    /// A route of the length that has not been blocked. It may be called again after a stop.
    pub fn next_route(&mut self) -> Result<Option<Route>, Stop> {
        let (graph, steps) = (self.relaxation.links.graph, self.steps);
        self.relaxation.next_route(&[], |route| route.len() == steps + 1 && graph.obeys(route))
    }

    pub fn block(&mut self, route: &[Node]) -> Result<(), Stop> {
        self.relaxation.block(route, None)
    }
}
