//! Deciding lengths outright by the exact edge formula. It is complete, but slow on large mazes.

use super::Exact;
use crate::answer::Method;
use crate::budget::Stop;
use crate::engine::known::{Goal, Known, Turns};
use crate::filter;
use crate::graph::Graph;
use crate::maze::Case;
use crate::reason::Reason;

const NAME: &str = "exact edge formula";

/// The formula waits until a turn is worth this much work for each of its clauses...
const WORK_PER_CLAUSE: u64 = 8;
/// ... or this much in all, so that one too large for memory is found out in time.
const LONGEST_WAIT: u64 = 1 << 30;

/// While the longest length is not settled, only so many get a turn. Growth may yet find the rest.
const EARLY_LENGTHS: usize = 4;

fn is_worth_building(graph: &Graph, steps: usize, work: u64) -> bool {
    work >= (Exact::size(graph, steps) as u64).saturating_mul(WORK_PER_CLAUSE).min(LONGEST_WAIT)
}

/// A turn of the formula, on a graph that holds every path of the length.
fn decide(exact: &mut Exact, work: u64, known: &mut Known) -> Result<(), Stop> {
    let steps = exact.steps();
    match known.budget.turn(work, || exact.search())? {
        Some(Some(route)) => {
            known.add_path(exact.graph().path(known.maze, steps as u64, &route), Method::Edge);
        }
        Some(None) => {
            known.rule_out(steps, Reason::Unsatisfiable { steps: steps as u64 }, Method::Edge);
        }
        None => {}
    }
    Ok(())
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
        if self.0.is_none() && is_worth_building(graph, steps, work) {
            self.0 = Some(Exact::new(graph, steps, known.budget)?);
        }
        self.0.as_mut().map_or(Ok(()), |exact| decide(exact, work, known))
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
            match filter::run(&Case { maze: known.maze.clone(), steps: steps as u64 }, budget)? {
                Err(reason) => known.rule_out(steps, reason, Method::Filter),
                Ok((chain, _graphs)) if is_worth_building(&chain.graph, steps, work) => {
                    decide(&mut Exact::new(&chain.graph, steps, budget)?, work, known)?;
                }
                Ok(_) => {}
            }
        }
        Ok(())
    }
}
