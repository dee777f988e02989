//! Refuting one length by the edge model alone, with the notes that a proof needs.
//!
//! The usual portfolio adds up the bounds of many formulas, one for each part and worker. A proof
//! follows a single formula for the whole chain, so it has a portfolio of its own.

use super::cores::{Bounded, Cores, Objective};
use super::exact::Exact;
use super::tiles::Tiles;
use crate::budget::{Context, Stop};
use crate::cnf::Formula;
use crate::engine::local;
use crate::engine::schedule::{self, Knowledge, Portfolio, Strategy};
use crate::graph::{Graph, Route};

pub(crate) struct Refutation<'b> {
    pub formula: Formula<'b>,
    /// How its cores bring the bound below the length. Without this the formula has no model.
    pub bounded: Option<Bounded>,
}

/// Cores refute a length above that of the longest route, and the exact formula any other.
///
/// # Panics
/// If a route has that length.
pub(crate) fn refute<'b>(
    graph: &'b Graph,
    steps: usize,
    context: Context<'b>,
) -> Result<Refutation<'b>, Stop> {
    let context = context.with_notes();
    // A long route guides the solver, and may show at once that no bound will do.
    let (mut best, tuning) = (graph.shortest_route(), context.tuning);
    let grow = || local::lengthen(graph, &mut best, steps + 2, tuning.cold_passes, 0, context);
    context.budget.slice(tuning.first_effort / 2 * graph.len() as u64, grow)?;

    let mut all = [Case { graph, steps, context, best, refutation: None }];
    let by_cores = |objective| Box::new(ByCores { objective, cores: None }) as _;
    let portfolio = |_: &Case| -> Portfolio<Case> { Objective::ALL.map(by_cores).into() };
    schedule::run(&mut all, portfolio, context)?;
    let [Case { refutation, .. }] = all;
    refutation.map(Ok).unwrap_or_else(|| {
        let mut exact = Exact::new(graph, steps, context)?;
        assert!(exact.next_route()?.is_none(), "a length that was ruled out has a route");
        Ok(Refutation { formula: exact.into_formula(), bounded: None })
    })
}

struct Case<'b> {
    graph: &'b Graph,
    steps: usize,
    context: Context<'b>,
    /// The longest route found.
    best: Route,
    refutation: Option<Refutation<'b>>,
}

impl Knowledge for Case<'_> {
    /// No bound can refute a length below that of a route.
    fn is_enough(&self) -> bool {
        self.refutation.is_some() || self.best.len() > self.steps
    }

    fn progress(&self) -> [usize; 3] {
        [self.refutation.iter().len(), 0, 0]
    }
}

struct ByCores<'b> {
    objective: Objective,
    cores: Option<Cores<'b>>,
}

impl<'b> Strategy<Case<'b>> for ByCores<'b> {
    fn name(&self) -> &'static str {
        "cores for a proof"
    }

    fn has_work(&self, _: &Case) -> bool {
        true
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn run_slice(&mut self, case: &mut Case<'b>, effort: u64) -> Result<(), Stop> {
        let Case { graph, steps, context, .. } = *case;
        let begin = || {
            let mut cores = Cores::new(graph, self.objective, context)?;
            let mut tiles = Tiles::over(graph, context.tuning);
            while cores.bound() >= steps && tiles.solve_next(&mut cores, context)? {}
            Ok(cores)
        };
        let mut cores = self.cores.take().map_or_else(begin, Ok)?;
        let work = effort.saturating_mul(context.tuning.proof_share * graph.len() as u64);
        context.budget.slice(work, || {
            while cores.bound() >= steps && !case.is_enough() {
                let longer = cores.step(&case.best)?.filter(|route| route.len() > case.best.len());
                longer.into_iter().for_each(|route| case.best = route);
            }
            Ok(())
        })?;
        if cores.bound() < steps {
            let (formula, bounded) = cores.into_proof();
            case.refutation = Some(Refutation { formula, bounded: Some(bounded) });
        } else {
            self.cores = Some(cores);
        }
        Ok(())
    }
}
