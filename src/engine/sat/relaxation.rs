//! The edge model in a solver, with the cuts that have been needed so far.

use crate::budget::{Budget, Stop};
use crate::cnf::{Assignment, Formula};
use crate::graph::{Graph, Route};
use crate::model::edge::Links;
use crate::solver::Incremental;

pub(super) struct Relaxation<'b> {
    pub links: Links<'b>,
    pub solver: Incremental<'b>,
}

impl<'b> Relaxation<'b> {
    pub fn new(graph: &'b Graph, budget: &'b Budget<'b>) -> Result<Self, Stop> {
        let mut formula = Formula::new(budget);
        let links = Links::encode(graph, &mut formula)?;
        Ok(Relaxation { links, solver: Incremental::new(formula, budget) })
    }

    /// The path in a model, with as many of its cycles merged in as can be. Any that stay loose
    /// are cut off for later solves, so a path that falls short always means progress.
    pub fn extract(&mut self, model: &Assignment) -> Result<Route, Stop> {
        let mut cover = self.links.decode(model);
        cover.merge_cycles();
        let mut pieces = cover.pieces();
        for cycle in &pieces[1..] {
            self.links.cut(&cover.with_its_gaps(cycle), &mut self.solver.formula)?;
        }
        Ok(pieces.swap_remove(0))
    }
}
