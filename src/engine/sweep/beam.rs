//! A sweep that keeps only the states with the longest beginnings: a beam search, or *restricted* decision diagram
//! (Bergman et al., 2014). It proves nothing, but finds a long crossing where an exact sweep has too many states.

use super::layer::Keeping;
use super::plan::Plan;
use super::reach;
use crate::answer::{Cause, Method};
use crate::budget::Stop;
use crate::engine::known::Known;
use crate::engine::schedule::Strategy;
use crate::graph::Graph;
use crate::tuning::Tuning;

#[derive(Default)]
pub(crate) struct Beam {
    /// The least effort for which it runs again. After a run that gains nothing, there is none.
    next_effort: u64,
}

impl<'b> Strategy<Known<'b>> for Beam {
    fn name(&self) -> &'static str {
        "beam sweep"
    }

    fn has_work(&self, known: &Known) -> bool {
        let is_large = known.chain.graph.len() >= known.context.tuning.beam_nodes;
        is_large && self.next_effort < u64::MAX && known.has_route() && known.wants_longer()
    }

    fn run_slice(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (chain, context, tuning) = (known.chain, known.context, known.context.tuning);
        if effort < self.next_effort {
            return Ok(());
        }
        self.next_effort = u64::MAX;
        for part in known.unsettled_parts() {
            let graph = chain.part_graph(part);
            if !known.wants_longer_in(part) || !suits(graph, tuning) {
                continue;
            }
            let plan = match Plan::within(graph, None, tuning.beam_frontier, context) {
                Err(Stop::Limit(Cause::TooWide)) => continue,
                plan => plan?,
            };
            let states = effort.saturating_mul(graph.len() as u64) / tuning.beam_effort;
            let width = usize::try_from(states / plan.stages.len() as u64).unwrap_or(usize::MAX);
            let (best, wanted) = (known.part(part).at_least(), graph.phase(graph.door()));
            let wanted = wanted..=known.part(part).at_most;
            let mut sweep = reach::start(plan, wanted, Keeping::Beam(width.max(1)), context);
            if let Some(steps) = sweep.lengths()?.greatest().filter(|&steps| steps > best) {
                known.add_crossing(part, sweep.routes(steps, 1)?.swap_remove(0), Method::Sweep);
                self.next_effort = effort.saturating_mul(tuning.beam_widening);
            }
        }
        Ok(())
    }
}

/// In open ground the beam fills with variants of one state, and all of them may lead nowhere.
fn suits(part: &Graph, tuning: &Tuning) -> bool {
    let junctions = part.nodes().filter(|&node| part.degree(node) > 2).count();
    let has_corridors = tuning.beam_cells_per_junction * junctions <= part.len();
    part.len() >= tuning.beam_nodes && (has_corridors || part.on_grid().is_none())
}
