//! Portfolio workers that close in on the longest crossing of a part, side by side.
//!
//! In a time slice each worker starts from what was known before the slice, and sees nothing of the
//! others. So idle threads can run them at once, and the result is the same as on one thread.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::incumbent::{Finding, Incumbent, is_large};
use super::known::{Known, Scope};
use super::sat::{CoreGuided, Lns};
use super::schedule::Strategy;
use crate::answer::Method;
use crate::budget::{Context, Lease, Stop, Tell};
use crate::graph::Graph;

/// A method that needs only one part's graph, best crossing and bound.
enum Worker {
    Windows(Box<Lns>),
    /// It lowers the bound, and so is sure to settle the part in the end.
    Bound(Box<CoreGuided>),
}

fn team_for(part: &Graph, known: &Known) -> Vec<Worker> {
    let (scope, tuning) = (known.scope, known.context.tuning);
    let has_lns = scope == Scope::All && is_large(part, tuning) && !part.has_sequence_rules();
    // Windows seldom improve on the route of a beam sweep.
    let has_lns = has_lns && known.finder() != Method::Sweep;
    let windows = (has_lns && tuning.lns).then(|| Worker::Windows(Box::new(Lns::new(tuning))));
    windows.into_iter().chain([Worker::Bound(Box::default())]).collect()
}

/// Passes a time slice on to the workers of each unsettled part.
#[derive(Default)]
pub(super) struct SideBySide<'b> {
    teams: FxHashMap<usize, (Vec<Worker>, Lease<'b>)>,
    /// True once some part has no worker left that lowers its bound.
    has_lost_a_bound: bool,
}

impl<'b> Strategy<Known<'b>> for SideBySide<'b> {
    fn name(&self) -> &'static str {
        "core-guided bound"
    }

    fn has_work(&self, known: &Known) -> bool {
        known.has_route() && known.wants_longer()
    }

    fn is_complete(&self) -> bool {
        !self.has_lost_a_bound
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
    fn work_on(&mut self, part: usize, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (graph, context, scope) = (known.chain.part_graph(part), known.context, known.scope);
        let new = || (team_for(graph, known), context.budget.empty_lease());
        let (team, mut lease) = self.teams.remove(&part).unwrap_or_else(new);
        let (best, at_most) = (known.part(part).best.clone(), known.part(part).at_most);
        let run = |mut worker: Worker, context: Context, tell: Tell<Finding>| {
            let mut part = Incumbent { graph, context, scope, best: best.clone(), at_most, tell };
            match &mut worker {
                Worker::Windows(windows) => windows.run_slice(&mut part, effort)?,
                Worker::Bound(bound) => bound.run_slice(&mut part, effort)?,
            }
            Ok(worker)
        };
        let results = context.share_out(team, run, |finding| {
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

        // A worker that ran out of memory is dropped. The bound, if it is left, comes last.
        let team: Vec<Worker> = results.into_iter().flatten().collect();
        match team.last() {
            Some(Worker::Bound(bound)) => lease.grow_to(bound.bytes())?,
            _ => self.has_lost_a_bound = true,
        }
        self.teams.insert(part, (team, lease));
        Ok(())
    }
}
