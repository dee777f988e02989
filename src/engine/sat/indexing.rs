//! The time-indexed formula as a method of the portfolio. It sees the order of a route directly, where
//! the edge model learns of it only through labels.

use crate::answer::Method;
use crate::budget::{Slice, Stop};
use crate::cnf::AtMostOne;
use crate::engine::known::Known;
use crate::engine::schedule::Strategy;
use crate::graph::Chain;
use crate::model::time::TimeModel;
use crate::solver;

pub(crate) struct TimeIndexed;

impl<'b> Strategy<Known<'b>> for TimeIndexed {
    fn name(&self) -> &'static str {
        "time-indexed formula"
    }

    fn has_work(&self, known: &Known) -> bool {
        !known.open().is_empty()
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn run_slice(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (Chain { graph, blocks, .. }, budget) = (known.chain, known.budget);
        let steps = known.open().greatest().expect("there is work");
        let solve = || {
            let model = TimeModel::strengthened(
                graph,
                blocks,
                graph.path_steps(steps),
                AtMostOne::Grouped,
                budget,
            )?;
            let Some(model) = model else { return Ok(None) };
            let found = solver::solve(&model.formula, &model.decision_order(), budget)?;
            Ok(found.map(|assignment| model.decode(&assignment).1))
        };
        let work = effort.saturating_mul(budget.tuning().time_share * graph.len() as u64);
        match budget.slice(work, solve)? {
            Slice::Finished(Some(route)) => {
                known.add_path(known.checked(graph, &route), Method::Time)
            }
            Slice::Finished(None) => known.rule_out(steps, Method::Time),
            Slice::Preempted => {}
        }
        Ok(())
    }
}
