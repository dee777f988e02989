//! Steering a route to each open length: up from the shortest, and down from the longest.

use super::growth::Growth;
use crate::answer::Method;
use crate::budget::Stop;
use crate::engine::known::{Goal, Known};
use crate::engine::schedule::Strategy;

/// Up from the shortest route. It is the fastest way to a length well below the longest.
#[derive(Default)]
pub(crate) struct Growing {
    /// A search for a single length goes on from where its last time slice ended.
    unfinished: Option<Growth>,
}

impl<'b> Strategy<Known<'b>> for Growing {
    fn name(&self) -> &'static str {
        "growth"
    }

    fn has_work(&self, known: &Known) -> bool {
        known.has_route() && !known.open().is_empty()
    }

    fn run_slice(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let afresh = || Growth::new(&known.chain.graph, known.first.clone(), effort);
        let mut growth = self.unfinished.take().unwrap_or_else(afresh);
        let lengths = known.open().clone();
        let steered = steer(&mut growth, lengths.iter(), Method::Growth, known, effort);
        if known.wants_longer() {
            known.add_route(&growth.route(), Method::Growth);
        }
        self.unfinished = matches!(known.goal, Goal::Length(_)).then_some(growth);
        steered
    }
}

/// Down from the longest route found, which is easier than up when T is near it.
pub(crate) struct Shortening;

impl<'b> Strategy<Known<'b>> for Shortening {
    fn name(&self) -> &'static str {
        "shortening"
    }

    fn has_work(&self, known: &Known) -> bool {
        known.open().iter().next().is_some_and(|steps| steps < known.at_least())
    }

    fn run_slice(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let mut growth = Growth::new(&known.chain.graph, known.longest_route(), effort);
        let mut lengths = known.open().clone();
        lengths.remove_above(known.at_least());
        steer(&mut growth, lengths.iter().rev(), known.finder(), known, effort)
    }
}

/// Changes the route to one length after another, while that is easy.
fn steer(
    growth: &mut Growth,
    lengths: impl Iterator<Item = usize>,
    finder: Method,
    known: &mut Known,
    effort: u64,
) -> Result<(), Stop> {
    let (graph, context) = (&known.chain.graph, known.context);
    let mut misses = 0;
    for steps in lengths {
        match growth.try_for(graph, steps, effort, context)? {
            Some(route) => known.add_path(known.checked(graph, &route), finder),
            None if misses == context.tuning.growth_misses => break,
            None => misses += 1,
        }
        context.budget.check()?;
    }
    Ok(())
}
