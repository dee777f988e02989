//! The edge model in an incremental solver, with lazy subtour elimination (CEGAR).
//!
//! A model is a route plus any subtours. Each subtour that cannot be merged into the route gets a
//! cut-set constraint, and the solver is asked again. Every such clause holds for every route.

use rustc_hash::FxHashSet;

use crate::budget::{Context, Stop};
use crate::cnf::{Assignment, Formula, Lit, Parked};
use crate::graph::{Graph, Node, Route};
use crate::model::edge::Links;
use crate::model::time::Walk;
use crate::solver::Incremental;

pub(super) struct Relaxation<'b> {
    pub links: Links<'b>,
    pub solver: Incremental<'b>,
    /// Merging subtours can turn a new model into a route that has a blocking clause already.
    blocked: FxHashSet<Route>,
}

impl<'b> Relaxation<'b> {
    /// `steps` is the length that the caller will ask for, if it is only one.
    pub fn new(graph: &'b Graph, steps: Option<usize>, context: Context<'b>) -> Result<Self, Stop> {
        let mut formula = Formula::new(context);
        let links = Links::encode_contracted(graph, &mut formula)?;
        if let Some(&(last, _)) = graph.timed().last() {
            let whole = steps.filter(|&steps| steps <= last + context.tuning.timed_tail.max(last));
            Walk::along(links, whole, &mut formula)?;
        }
        let solver = Incremental::new(formula);
        Ok(Relaxation { links, solver, blocked: FxHashSet::default() })
    }

    /// Goes on with the clauses of an earlier time slice, none of which blocks a route.
    pub fn resume(graph: &'b Graph, formula: Parked, context: Context<'b>) -> Self {
        let solver = Incremental::new(formula.resume(context));
        Relaxation { links: Links::contracted(graph), solver, blocked: FxHashSet::default() }
    }

    /// Solves until a model gives a route that `is_wanted` and not blocked, or no model is left.
    /// Every model without a subtour must be wanted, unless it has waypoints out of order.
    pub fn next_route(
        &mut self,
        assumptions: &[Lit],
        is_wanted: impl Fn(&[Node]) -> bool,
    ) -> Result<Option<Route>, Stop> {
        while let Some(model) = self.solver.model(assumptions)? {
            if let Some(mut pieces) = self.refine(&model, &is_wanted)? {
                return Ok(Some(pieces.swap_remove(0)));
            }
        }
        Ok(None)
    }

    /// Adds the blocking clause of a route. With a `selector` it holds only while that is assumed.
    pub fn block(&mut self, route: &[Node], selector: Option<Lit>) -> Result<(), Stop> {
        if !self.blocked.contains(route) {
            self.blocked.insert(route.to_vec());
            self.solver.formula.add(self.links.other_than(route).chain(selector.map(|it| !it)));
        }
        self.solver.formula.checkpoint()
    }

    /// Lifts all blocking clauses, which must have this selector.
    pub fn unblock(&mut self, selector: Lit) {
        self.solver.formula.add([!selector]);
        self.blocked.clear();
    }

    /// Merges what subtours it can into a model's route, and cuts off the rest. Gives the route and
    /// then those subtours, if the route `is_wanted` and not blocked. If not, the model is ruled out.
    pub fn refine(
        &mut self,
        model: &Assignment,
        is_wanted: impl Fn(&[Node]) -> bool,
    ) -> Result<Option<Vec<Route>>, Stop> {
        let mut cover = self.links.decode(model);
        cover.merge_cycles();
        let mut pieces = cover.pieces();
        let is_wanted = is_wanted(&pieces[0]) && !self.blocked.contains(&pieces[0]);
        if !is_wanted && (pieces.len() == 1 || !self.links.graph.waypoints().is_empty()) {
            // Merging may be what spoilt the route, so the model is refuted as it was.
            cover = self.links.decode(model);
            pieces = cover.pieces();
            let is_mended = self.links.mend_order(&pieces[0], &mut self.solver.formula)?;
            assert!(is_mended || pieces.len() > 1, "any other model is a solution");
        }
        for subtour in &pieces[1..] {
            self.links.cut(&cover.with_its_gaps(subtour), &mut self.solver.formula)?;
        }
        Ok(is_wanted.then_some(pieces))
    }
}
