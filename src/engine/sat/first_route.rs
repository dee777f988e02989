//! Some route of any length. Where clues ask for cells, a shortest route seldom is one.

use super::relaxation::Relaxation;
use crate::answer::Method;
use crate::budget::Stop;
use crate::engine::known::{Known, Turns};

#[derive(Default)]
pub(crate) struct FirstRoute<'b>(Option<Relaxation<'b>>);

impl<'b> Turns<'b> for FirstRoute<'b> {
    fn name(&self) -> &'static str {
        "first route"
    }

    fn has_work(&self, known: &Known) -> bool {
        !known.has_route()
    }

    fn take_turn(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (graph, budget) = (&known.chain.graph, known.budget);
        let mut relaxation =
            self.0.take().map_or_else(|| Relaxation::new(graph, None, budget), Ok)?;
        let search = || {
            while let Some(model) = relaxation.solver.model(&[])? {
                if let Some(route) = relaxation.extract(&model)? {
                    return Ok(Some(route));
                }
            }
            Ok(None)
        };
        match budget.turn(effort.saturating_mul(super::SHARE * graph.len() as u64), search)? {
            Some(Some(route)) => known.add_route(&route, Method::Edge),
            Some(None) => known.add_no_route(),
            None => self.0 = Some(relaxation),
        }
        Ok(())
    }
}
