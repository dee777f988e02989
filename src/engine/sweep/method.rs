//! The sweep as a method: if it gets across the maze, it has every length at once.

use crate::budget::Stop;
use crate::engine::known::{Goal, Known, Turns};

/// A sweep that is cut short starts again, so its turns are this many times as long as growth's.
const SHARE: u64 = 16;

pub(crate) struct Sweeping;

impl<'b> Turns<'b> for Sweeping {
    fn name(&self) -> &'static str {
        "frontier sweep"
    }

    fn has_work(&self, known: &Known) -> bool {
        known.goal == Goal::EveryLength && !known.chain.graph.has_sequence_rules()
    }

    fn take_turn(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (chain, budget) = (known.chain, known.budget);
        let work = effort.saturating_mul(SHARE * chain.graph.len() as u64);
        if let Some(counts) = budget.turn(work, || super::count(chain, None, budget))? {
            known.add_every_length(counts.into_iter().map(|(steps, _)| steps).collect());
        }
        Ok(())
    }
}
