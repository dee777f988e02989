//! Deciding open lengths by the exact edge formula. It is complete, but slow on large mazes.

use rustc_hash::FxHashMap;

use super::exact::Exact;
use crate::answer::Method;
use crate::budget::{Lease, Slice, Stop};
use crate::cnf::Parked;
use crate::engine::known::{Goal, Known};
use crate::engine::schedule::Strategy;
use crate::filter;
use crate::graph::{Chain, Chains};

/// How far the formula for one length in one colouring has got.
#[derive(Default)]
enum Attempt<'b> {
    #[default]
    Unbuilt,
    /// It keeps its cut-set constraints for the next time slice.
    Preempted {
        formula: Parked,
        _lease: Lease<'b>,
    },
    Refuted,
}

#[derive(Default)]
pub(crate) struct Deciding<'b> {
    /// For a few open lengths, an attempt for each of their chains.
    attempts: FxHashMap<usize, Vec<Attempt<'b>>>,
}

impl<'b> Strategy<Known<'b>> for Deciding<'b> {
    fn name(&self) -> &'static str {
        "exact edge formula"
    }

    fn has_work(&self, known: &Known) -> bool {
        due_lengths(known).next().is_some()
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn run_slice(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (context, whole) = (known.context, known.chain);
        let (work, few) =
            (effort.saturating_mul(whole.graph.len() as u64), context.tuning.exact_lengths);
        let most = if known.wants_longer() { few } else { usize::MAX };
        self.attempts.retain(|&steps, _| known.open().contains(steps));
        for steps in Vec::from_iter(due_lengths(known).take(most)) {
            context.budget.check()?;
            // One of many lengths is a case of its own, whose maze the pre-filter makes smaller.
            let task = known.puzzle.with_steps(whole.graph.path_steps(steps));
            // That would give all chains of a loop, of which this is only one.
            let is_one_of_many = known.goal == Goal::EveryLength && !whole.graph.is_loop();
            let filtered =
                is_one_of_many.then(|| filter::for_one_formula(task, context)).transpose()?;
            let chains: Vec<&Chain> = match &filtered {
                Some(verdict) => verdict.iter().flat_map(Chains::iter).collect(),
                None => vec![whole],
            };
            let mut attempts = self.attempts.remove(&steps).unwrap_or_default();
            attempts.resize_with(chains.len(), Attempt::default);
            for (chain, attempt) in chains.into_iter().zip(&mut attempts) {
                if known.open().contains(steps) {
                    *attempt = go_on(std::mem::take(attempt), chain, steps, work, known)?;
                }
            }
            if attempts.iter().all(|attempt| matches!(attempt, Attempt::Refuted)) {
                known.rule_out(steps, Method::Edge);
            } else if known.open().contains(steps) && self.attempts.len() < few {
                self.attempts.insert(steps, attempts);
            }
        }
        Ok(())
    }
}

/// The one length of a case. Of many lengths, those that growth has passed over.
fn due_lengths(known: &Known) -> impl Iterator<Item = usize> {
    let is_one = matches!(known.goal, Goal::Length(_));
    known.open().iter().take_while(move |&steps| is_one || steps < known.at_least())
}

fn go_on<'b>(
    attempt: Attempt<'b>,
    Chain { graph, .. }: &Chain,
    steps: usize,
    work: u64,
    known: &mut Known<'b>,
) -> Result<Attempt<'b>, Stop> {
    let context = known.context;
    let mut exact = match attempt {
        Attempt::Preempted { formula, .. } => Exact::resume(graph, steps, formula, context),
        Attempt::Unbuilt if Exact::is_worth_building(graph, steps, work, context.tuning) => {
            Exact::new(graph, steps, context)?
        }
        other => return Ok(other),
    };
    Ok(match context.budget.slice(work, || exact.next_route())? {
        Slice::Finished(Some(route)) => {
            known.add_path(known.checked(graph, &route), Method::Edge);
            Attempt::Unbuilt
        }
        Slice::Finished(None) => Attempt::Refuted,
        Slice::Preempted => {
            let formula = exact.into_formula().park();
            let lease = context.budget.lease(formula.bytes())?;
            Attempt::Preempted { formula, _lease: lease }
        }
    })
}
