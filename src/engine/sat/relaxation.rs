//! The edge model in a solver, with the cuts that have been needed so far.

use crate::budget::{Budget, Stop};
use crate::cnf::{Assignment, Formula};
use crate::graph::{Graph, Node, Route};
use crate::model::edge::Links;
use crate::model::time::Walk;
use crate::solver::Incremental;

/// A route is given seconds to its end if that is no more than this past the last timed cell. It
/// lets each cell ask for a second, which decides Numbrix; on a long tail it only costs variables.
const SHORT_TAIL: usize = 64;

pub(super) struct Relaxation<'b> {
    pub links: Links<'b>,
    pub solver: Incremental<'b>,
}

impl<'b> Relaxation<'b> {
    /// `steps` is the length that the caller will ask for, if it is only one.
    pub fn new(
        graph: &'b Graph,
        steps: Option<usize>,
        budget: &'b Budget<'b>,
    ) -> Result<Self, Stop> {
        let mut formula = Formula::new(budget);
        let links = Links::encode_contracted(graph, &mut formula)?;
        if let Some(&(last, _)) = graph.timed().last() {
            let whole = steps.filter(|&steps| steps <= last + SHORT_TAIL.max(last));
            Walk::along(links, whole, &mut formula)?;
        }
        Ok(Relaxation { links, solver: Incremental::new(formula, budget) })
    }

    /// The route in a model, with as many of its cycles merged in as can be, if it obeys the rules.
    pub fn extract(&mut self, model: &Assignment) -> Result<Option<Route>, Stop> {
        let graph = self.links.graph;
        self.extract_if(model, |route| graph.obeys(route))
    }

    /// The same, if it `is_wanted`, as every solution must be.
    pub fn extract_if(
        &mut self,
        model: &Assignment,
        is_wanted: impl Fn(&[Node]) -> bool,
    ) -> Result<Option<Route>, Stop> {
        Ok(self.pieces_if(model, is_wanted)?.map(|mut pieces| pieces.swap_remove(0)))
    }

    /// That route, and then the cycles that stay loose. They are cut off for later solves, so a route
    /// that falls short or is refused means progress.
    pub fn pieces_if(
        &mut self,
        model: &Assignment,
        is_wanted: impl Fn(&[Node]) -> bool,
    ) -> Result<Option<Vec<Route>>, Stop> {
        let mut cover = self.links.decode(model);
        cover.merge_cycles();
        let mut pieces = cover.pieces();
        let is_wanted = is_wanted(&pieces[0]);
        if !is_wanted && (pieces.len() == 1 || !self.links.graph.waypoints().is_empty()) {
            // Merging may have spoilt it, so the model is refuted as it was.
            cover = self.links.decode(model);
            pieces = cover.pieces();
            let is_mended = self.links.mend_order(&pieces[0], &mut self.solver.formula)?;
            assert!(is_mended || pieces.len() > 1, "any other model is a solution");
        }
        for cycle in &pieces[1..] {
            self.links.cut(&cover.with_its_gaps(cycle), &mut self.solver.formula)?;
        }
        Ok(is_wanted.then_some(pieces))
    }
}
