//! Making the crossing of each part as long as local search can.

use super::growth::Growth;
use super::holes;
use crate::answer::Method;
use crate::budget::{Context, Stop};
use crate::engine::known::Known;
use crate::engine::schedule::Strategy;
use crate::graph::{Graph, Route};

#[derive(Default)]
pub(crate) struct Lengthening {
    /// Seeds the search, so that it does not repeat itself.
    slices: u64,
}

impl<'b> Strategy<Known<'b>> for Lengthening {
    fn name(&self) -> &'static str {
        "lengthening"
    }

    fn has_work(&self, known: &Known) -> bool {
        known.has_route() && known.wants_longer()
    }

    fn run_slice(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        for part in known.unsettled_parts() {
            if !known.wants_longer() {
                break;
            }
            let (graph, context) = (known.chain.part_graph(part), known.context);
            let (mut route, most) = (known.part(part).best.clone(), known.part(part).at_most);
            let work = effort.saturating_mul(graph.len() as u64);
            let result = context.budget.slice(work, || {
                lengthen(graph, &mut route, most, context.tuning.cold_passes, self.slices, context)
            });
            known.add_crossing(part, route, Method::Growth);
            result?;
        }
        self.slices += 1;
        Ok(())
    }
}

/// Grows a route towards `most_steps`, and then fills its holes. A stop keeps what was gained.
pub(crate) fn lengthen(
    graph: &Graph,
    route: &mut Route,
    most_steps: usize,
    patience: usize,
    seed: u64,
    context: Context,
) -> Result<(), Stop> {
    let mut growth = Growth::new(graph, route.clone(), seed);
    let reached = growth.reach(graph, most_steps, patience, context);
    *route = growth.route();
    reached?;
    if let Some(graph) = graph.two_coloured().filter(|_| context.tuning.hole_filling) {
        holes::fill(graph, route, most_steps, context)?;
    }
    Ok(())
}
