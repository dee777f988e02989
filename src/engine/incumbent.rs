//! One worker's view of a part: its best crossing so far, and the bound on its length.

use super::known::Scope;
use super::local;
use crate::budget::{Context, Stop, Tell};
use crate::graph::{Graph, Route};
use crate::tuning::Tuning;

pub(super) enum Finding {
    Bound(usize),
    Crossing(Route),
}

pub(crate) struct Incumbent<'s, 't> {
    pub graph: &'s Graph,
    pub context: Context<'s>,
    /// Whether local search may improve the routes of the solver's models.
    pub scope: Scope,
    pub best: Route,
    pub at_most: usize,
    pub(super) tell: Tell<'t, Finding>,
}

impl Incumbent<'_, '_> {
    pub fn is_open(&self) -> bool {
        self.best.len() - 1 < self.at_most
    }

    /// A route as long as the best replaces it, so that the search moves along a plateau.
    pub fn add_route(&mut self, route: Route) -> Result<(), Stop> {
        if route.len() < self.best.len() {
            return Ok(());
        }
        self.best.clone_from(&route);
        (self.tell)(Finding::Crossing(route))
    }

    /// Adds a route after local search has lengthened it. A stop keeps what was gained.
    pub fn add_lengthened(&mut self, mut route: Route) -> Result<(), Stop> {
        let Incumbent { graph, context, at_most, .. } = *self;
        let result = local::lengthen(graph, &mut route, at_most, 0, context.budget.work(), context);
        self.add_route(route).and(result)
    }

    pub fn add_bound(&mut self, bound: usize) -> Result<(), Stop> {
        if bound >= self.at_most {
            return Ok(());
        }
        self.at_most = bound;
        (self.tell)(Finding::Bound(bound))
    }
}

pub(super) fn is_large(part: &Graph, tuning: &Tuning) -> bool {
    part.edges().len() >= tuning.large_part_edges
}
