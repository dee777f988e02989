//! varisat on the edge model: [`Exact`] for one length, [`Cores`] for the longest.

mod cores;
mod exact;

pub(crate) use cores::{Cores, Objective};
pub(crate) use exact::Exact;

use super::cover::Cover;
use crate::budget::{Budget, Stop};
use crate::cnf::{Assignment, Formula};
use crate::graph::{Graph, Route};
use crate::model::edge::Links;
use crate::solver::Incremental;

/// The edge model in a solver, with the cuts that have been needed so far.
struct Relaxation<'b> {
    links: Links,
    solver: Incremental<'b>,
}

impl<'b> Relaxation<'b> {
    fn new(graph: &Graph, budget: &'b Budget<'b>) -> Result<Self, Stop> {
        let mut formula = Formula::new(budget);
        let links = Links::encode(graph, &mut formula)?;
        Ok(Relaxation { links, solver: Incremental::new(formula, budget) })
    }

    /// The path in a model, with as many of its cycles merged in as can be. Any that stay loose
    /// are cut off for later solves, so a path that falls short always means progress.
    fn extract(&mut self, graph: &Graph, model: &Assignment) -> Result<Route, Stop> {
        let mut cover = Cover::decode(graph, &self.links, model);
        cover.merge_cycles();
        let mut pieces = cover.pieces();
        for cycle in &pieces[1..] {
            self.links.cut(graph, &cover.with_its_gaps(cycle), &mut self.solver.formula)?;
        }
        Ok(pieces.swap_remove(0))
    }
}
