//! Deciding lengths outright by the exact edge formula. It is complete, but slow on large mazes.

use super::Exact;
use crate::answer::Method;
use crate::budget::Stop;
use crate::engine::known::{Goal, Known, Turns};
use crate::filter;
use crate::graph::{Chain, Chains};

const NAME: &str = "exact edge formula";

/// While the longest length is not settled, only so many get a turn. Growth may yet find the rest.
const EARLY_LENGTHS: usize = 4;

/// A turn of the formula. Says whether it has shown that its graph has no such route.
fn refutes(exact: &mut Exact, work: u64, known: &mut Known) -> Result<bool, Stop> {
    let (graph, searched) = (exact.graph(), known.budget.turn(work, || exact.search())?);
    if let Some(Some(route)) = &searched {
        known.add_path(known.checked(graph, route), Method::Edge);
    }
    Ok(searched == Some(None))
}

/// For the one length of a case. The formula keeps its cuts between turns.
#[derive(Default)]
pub(crate) struct OneLength<'b>(Option<Exact<'b>>);

impl<'b> Turns<'b> for OneLength<'b> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn has_work(&self, known: &Known) -> bool {
        matches!(known.goal, Goal::Length(_))
    }

    fn take_turn(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (graph, steps) = (&known.chain.graph, known.open().greatest().expect("T is open"));
        let work = effort.saturating_mul(graph.len() as u64);
        if self.0.is_none() && Exact::is_worth_building(graph, steps, work) {
            self.0 = Some(Exact::new(graph, steps, known.budget)?);
        }
        if let Some(exact) = &mut self.0
            && refutes(exact, work, known)?
        {
            known.rule_out(steps);
        }
        Ok(())
    }
}

/// For the lengths that growth has passed over: each is a case of its own, with the pre-filter.
pub(crate) struct EachLength;

impl<'b> Turns<'b> for EachLength {
    fn name(&self) -> &'static str {
        NAME
    }

    fn has_work(&self, known: &Known) -> bool {
        known.goal == Goal::EveryLength
            && known.open().iter().next().is_some_and(|steps| steps < known.at_least())
    }

    fn take_turn(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let budget = known.budget;
        let work = effort.saturating_mul(known.chain.graph.len() as u64);
        let most = if known.wants_longer() { EARLY_LENGTHS } else { usize::MAX };
        let mut lengths = known.open().clone();
        lengths.remove_above(known.at_least());
        for steps in lengths.iter().take(most) {
            budget.check()?;
            let task = known.puzzle.with_steps(known.chain.graph.path_steps(steps));
            let mut is_refuted = true;
            for Chain { graph, .. } in filter::run(task, budget)?.iter().flat_map(Chains::iter) {
                is_refuted &= known.open().contains(steps)
                    && Exact::is_worth_building(graph, steps, work)
                    && refutes(&mut Exact::new(graph, steps, budget)?, work, known)?;
            }
            if is_refuted {
                known.rule_out(steps);
            }
        }
        Ok(())
    }
}
