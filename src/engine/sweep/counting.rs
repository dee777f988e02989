//! Counting by the sweep: the counts of the parts, convolved along the chain.

use super::counts::{self, ByLength};
use super::plan::Plan;
use crate::answer::Cause;
use crate::budget::Stop;
use crate::engine::census::Census;
use crate::engine::schedule::Strategy;
use crate::graph::Spans;

pub(crate) struct Counting;

impl<'b> Strategy<Census<'b>> for Counting {
    fn name(&self) -> &'static str {
        "frontier sweep"
    }

    fn has_work(&self, _: &Census) -> bool {
        true
    }

    fn is_complete(&self) -> bool {
        true
    }

    /// No other method counts these paths, so its time slice has no end.
    fn run_slice(&mut self, census: &mut Census<'b>, _: u64) -> Result<(), Stop> {
        let Census { chain, steps, budget, .. } = *census;
        let spans = Spans::of(chain);
        let (mut passed, mut total) = ([chain.bridges(); 2], ByLength::one_path(chain.bridges()));
        for (part, &span) in spans.parts.iter().enumerate() {
            let plan = Plan::cheapest(chain.part_graph(part), budget)?;
            let plan = plan.ok_or(Stop::Limit(Cause::TooWide))?;
            let crossings = counts::sweep(&plan, spans.wanted(span, steps), budget)?;
            passed = [0, 1].map(|end| passed[end] + span[end]);
            total = total.then(&crossings, spans.wanted(passed, steps), budget)?;
        }
        census.counts = Some(total.into_iter().collect());
        budget.mark_if(!spans.parts.is_empty(), "counting by sweep");
        Ok(())
    }
}
