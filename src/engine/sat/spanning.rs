//! A route through every node: the Hamiltonian problem, by lazy cut-set constraints and merged subtours, as in
//! Ohashi, Soh and others (SAT 2025).
//!
//! It takes many short solves, which gain from each other's learnt clauses. So a time slice ends between two
//! of them where it can, and the solver lives on.

use super::exact::Exact;
use crate::answer::Method;
use crate::budget::Stop;
use crate::engine::known::Known;
use crate::engine::schedule::Strategy;

#[derive(Default)]
pub(crate) struct Spanning<'b>(Option<Exact<'b>>);

impl<'b> Strategy<Known<'b>> for Spanning<'b> {
    fn name(&self) -> &'static str {
        "spanning formula"
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn run_slice(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (graph, context, tuning) = (&known.chain.graph, known.context, known.context.tuning);
        let Exact { relaxation, .. } = match &mut self.0 {
            Some(exact) => exact,
            none => none.insert(Exact::new(graph, graph.len() - 1, context)?),
        };
        let work = effort.saturating_mul(tuning.spanning_share * graph.len() as u64);
        let until = context.budget.work().saturating_add(work);
        let solve = || {
            while !known.open().is_empty() && context.budget.work() < until {
                let Some(model) = relaxation.solver.model(&[])? else {
                    known.rule_out(graph.len() - 1, Method::Edge);
                    break;
                };
                let is_whole = |route: &[_]| route.len() == graph.len() && graph.obeys(route);
                if let Some(pieces) = relaxation.refine(&model, is_whole)? {
                    known.add_path(known.checked(graph, &pieces[0]), Method::Edge);
                }
                context.budget.spend(graph.edges().len())?;
            }
            Ok(())
        };
        context.budget.slice(work.saturating_mul(tuning.solver_grace), solve).map(drop)
    }
}
