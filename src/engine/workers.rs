//! Portfolio workers that close in on the longest crossing of a part, side by side.
//!
//! In a time slice each worker starts from what was known before the slice, and sees nothing of the
//! others. So idle threads can run them at once, and the result is the same as on one thread.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::known::{Known, Scope};
use super::schedule::Strategy;
use crate::answer::Method;
use crate::budget::{Context, Jobs, Lease, Stop, Tell};
use crate::graph::{Graph, Route};
use crate::tuning::Tuning;

/// A method that needs only one part's graph, best crossing and bound.
pub(super) trait Worker: Send {
    /// Whether it lowers the bound, and so is sure to settle the part in the end.
    fn is_complete(&self) -> bool;

    /// The memory that it holds between time slices.
    fn bytes(&self) -> usize;

    fn run_slice(&mut self, part: &mut Incumbent, effort: u64) -> Result<(), Stop>;
}

type Team = Vec<Box<dyn Worker>>;

enum Finding {
    Bound(usize),
    Crossing(Route),
}

/// One worker's view of a part: its best crossing so far, and the bound on its length.
pub(super) struct Incumbent<'s, 't> {
    pub graph: &'s Graph,
    pub context: Context<'s>,
    pub best: Route,
    pub at_most: usize,
    tell: Tell<'t, Finding>,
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

    pub fn add_bound(&mut self, bound: usize) -> Result<(), Stop> {
        if bound >= self.at_most {
            return Ok(());
        }
        self.at_most = bound;
        (self.tell)(Finding::Bound(bound))
    }
}

/// Passes a time slice on to the workers of each unsettled part.
pub(super) struct SideBySide<'b> {
    new_team: fn(&Graph, Scope, &Tuning) -> Team,
    teams: FxHashMap<usize, (Team, Lease<'b>)>,
    /// False once some part has no complete worker left.
    is_complete: bool,
}

impl<'b> Strategy<Known<'b>> for SideBySide<'b> {
    fn name(&self) -> &'static str {
        "core-guided bound"
    }

    fn has_work(&self, known: &Known) -> bool {
        known.has_route() && known.wants_longer()
    }

    fn is_complete(&self) -> bool {
        self.is_complete
    }

    fn run_slice(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        self.teams.retain(|&part, _| known.wants_longer_in(part));
        for part in known.unsettled_parts() {
            if known.wants_longer_in(part) {
                self.work_on(part, known, effort)?;
            }
        }
        Ok(())
    }
}

impl<'b> SideBySide<'b> {
    pub fn new(new_team: fn(&Graph, Scope, &Tuning) -> Team) -> Self {
        SideBySide { new_team, teams: FxHashMap::default(), is_complete: true }
    }

    fn work_on(&mut self, part: usize, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (graph, context) = (known.chain.part_graph(part), known.context);
        let new =
            || ((self.new_team)(graph, known.scope, context.tuning), context.budget.empty_lease());
        let (team, mut lease) = self.teams.remove(&part).unwrap_or_else(new);
        let (best, at_most) = (known.part(part).best.clone(), known.part(part).at_most);
        let run = |mut worker: Box<dyn Worker>, context: Context, tell: Tell<Finding>| {
            let mut part = Incumbent { graph, context, best: best.clone(), at_most, tell };
            worker.run_slice(&mut part, effort).map(|()| worker)
        };
        let jobs = if is_large(graph, context.tuning) { Jobs::Long } else { Jobs::Short };
        let results = context.share_out(team, jobs, run, |finding| {
            match finding {
                Finding::Bound(bound) => known.add_bound(part, bound),
                Finding::Crossing(route) => known.add_crossing(part, route, Method::Edge),
            }
            match known.wants_longer_in(part) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        })?;
        let Some(results) = results else { return Ok(()) };

        // A worker that ran out of memory is dropped.
        let team: Team = results.into_iter().flatten().collect();
        self.is_complete &= team.iter().any(|worker| worker.is_complete());
        lease.grow_to(team.iter().map(|worker| worker.bytes()).sum())?;
        self.teams.insert(part, (team, lease));
        Ok(())
    }
}

pub(super) fn is_large(part: &Graph, tuning: &Tuning) -> bool {
    part.edges().len() >= tuning.large_part_edges
}
