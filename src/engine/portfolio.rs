//! The methods for large mazes take turns, each with twice the work of its last turn.
//!
//! Growth finds paths well below the longest. The bounds refute what is above it, and give paths
//! near it. The exact formula can decide anything, but is slow on large mazes.

use super::bounds::Bounds;
use super::edge::Exact;
use super::growth::Growth;
use crate::answer::{Cause, Method, Outcome};
use crate::budget::{Budget, Stop};
use crate::graph::{Chain, Route};
use crate::maze::Case;
use crate::reason::Reason;

/// Whether paths may be grown by local changes, or must come from the solver.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LocalSearch {
    On,
    Off,
}

/// The work for each cell in each round. It doubles without end, so a complete method finishes.
pub(crate) fn efforts() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(256), |&effort: &u64| Some(effort.saturating_mul(2)))
}

/// The exact formula waits until a turn is worth this much work for each of its clauses...
const WORK_PER_CLAUSE: u64 = 8;
/// ... or this much in all, so that one too large for memory is found out in time.
const LONGEST_WAIT: u64 = 1 << 30;

pub(super) fn decide(
    case: &Case,
    chain: &Chain,
    local_search: LocalSearch,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    let graph = &chain.graph;
    // Without the pre-filter: a solver is very slow to see parity, and T may be past any count.
    if graph.colour(graph.door()) as u64 != case.steps % 2 {
        return Ok(Outcome::no(Reason::Parity { steps: case.steps }, Method::Edge));
    }
    let steps = case.steps.min(graph.len() as u64) as usize;
    let growth = Growth::new(graph, chain.shortest_route(), 0);
    let mut methods =
        Methods { case, chain, steps, local_search, budget, growth, bounds: None, exact: None };
    let (mut bounds_fit, mut exact_fits) = (true, true);
    for effort in efforts() {
        if let Some(outcome) = methods.grow(effort)? {
            return Ok(outcome);
        }
        if let Some(outcome) = while_it_fits(&mut bounds_fit, || methods.bound(effort))? {
            return Ok(outcome);
        }
        if let Some(outcome) = while_it_fits(&mut exact_fits, || methods.solve_exactly(effort))? {
            return Ok(outcome);
        }
        if !exact_fits && (!bounds_fit || methods.longer_route().is_some()) {
            break;
        }
    }
    Err(Stop::MEMORY)
}

/// Gives a method its turn, unless it has outgrown its room: then the others go on without it.
pub(crate) fn while_it_fits<T>(
    fits: &mut bool,
    turn: impl FnOnce() -> Result<Option<T>, Stop>,
) -> Result<Option<T>, Stop> {
    match fits.then(turn).unwrap_or(Ok(None)) {
        Err(Stop::Limit(Cause::Memory | Cause::TooWide)) => {
            *fits = false;
            Ok(None)
        }
        result => result,
    }
}

struct Methods<'b> {
    case: &'b Case,
    chain: &'b Chain,
    steps: usize,
    local_search: LocalSearch,
    budget: &'b Budget<'b>,
    growth: Growth,
    bounds: Option<Bounds<'b>>,
    exact: Option<Exact<'b>>,
}

impl Methods<'_> {
    fn grow(&mut self, effort: u64) -> Result<Option<Outcome>, Stop> {
        if self.local_search == LocalSearch::Off {
            return Ok(None);
        }
        self.budget.timed("growth", || {
            let reached =
                self.growth.try_for(&self.chain.graph, self.steps, effort, self.budget)?;
            Ok(reached.map(|route| self.yes(&route, Method::Growth)))
        })
    }

    fn bound(&mut self, effort: u64) -> Result<Option<Outcome>, Stop> {
        let Methods { chain, steps, local_search, budget, .. } = *self;
        let start = || Bounds::new(chain, &self.growth.route(), local_search, budget);
        let bounds = self.bounds.get_or_insert_with(start);
        budget.timed("core-guided bound", || bounds.tighten(effort, Some(steps)))?;
        let at_most = bounds.at_most();
        if at_most < steps {
            let reason = Reason::Bound { steps: self.case.steps, at_most };
            return Ok(Some(Outcome::no(reason, Method::Edge)));
        }
        let is_grown = local_search == LocalSearch::On && !bounds.used_solver();
        let method = if is_grown { Method::Growth } else { Method::Edge };
        let Some(longer) = self.longer_route() else { return Ok(None) };
        let shortened = budget.timed("shortening", || {
            Growth::new(&chain.graph, longer, effort).try_for(&chain.graph, steps, effort, budget)
        })?;
        Ok(shortened.map(|route| self.yes(&route, method)))
    }

    /// A route of at least T steps, if the bounds have found one.
    fn longer_route(&self) -> Option<Route> {
        self.bounds.as_ref().filter(|bounds| bounds.at_least() >= self.steps).map(Bounds::route)
    }

    fn solve_exactly(&mut self, effort: u64) -> Result<Option<Outcome>, Stop> {
        let Methods { chain: Chain { graph, .. }, steps, budget, .. } = *self;
        let work = effort.saturating_mul(graph.len() as u64);
        let clauses = Exact::size(graph, steps) as u64;
        if work < clauses.saturating_mul(WORK_PER_CLAUSE).min(LONGEST_WAIT) {
            return Ok(None);
        }
        budget.timed("exact edge formula", || {
            let mut exact =
                self.exact.take().map_or_else(|| Exact::new(graph, steps, budget), Ok)?;
            let found = budget.turn(work, || exact.search())?;
            self.exact = Some(exact);
            Ok(found.map(|route| match route {
                Some(route) => self.yes(&route, Method::Edge),
                None => Outcome::no(Reason::Unsatisfiable { steps: self.case.steps }, Method::Edge),
            }))
        })
    }

    fn yes(&self, route: &Route, method: Method) -> Outcome {
        Outcome::yes(self.chain.graph.path(&self.case.maze, self.case.steps, route), method)
    }
}
