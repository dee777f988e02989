//! Some route of any length. Where clues ask for cells, a shortest route seldom obeys them.

use super::relaxation::Relaxation;
use crate::answer::Method;
use crate::budget::{Slice, Stop};
use crate::engine::known::Known;
use crate::engine::schedule::Strategy;

#[derive(Default)]
pub(crate) struct FirstRoute<'b>(Option<Relaxation<'b>>);

impl<'b> Strategy<Known<'b>> for FirstRoute<'b> {
    fn name(&self) -> &'static str {
        "first route"
    }

    fn has_work(&self, known: &Known) -> bool {
        !known.has_route()
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn run_slice(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (graph, context) = (&known.chain.graph, known.context);
        let mut relaxation =
            self.0.take().map_or_else(|| Relaxation::new(graph, None, context), Ok)?;
        let work = effort.saturating_mul(context.tuning.solver_share * graph.len() as u64);
        let search = || relaxation.next_route(&[], |route| graph.obeys(route));
        match context.budget.slice(work, search)? {
            Slice::Finished(Some(route)) => known.add_route(&route, Method::Edge),
            Slice::Finished(None) => known.add_no_route(),
            Slice::Preempted => self.0 = Some(relaxation),
        }
        Ok(())
    }
}
