//! Listing and counting by blocking clauses: each route found is ruled out before the next solve.

use super::exact::Exact;
use crate::budget::Stop;
use crate::engine::census::Census;
use crate::engine::schedule::{Knowledge, Strategy};

pub(crate) struct Enumerating<'b> {
    exact: Option<Exact<'b>>,
    is_alone: bool,
}

impl Enumerating<'_> {
    /// It `is_alone` in a portfolio in which no method follows it. It then needs no end to its time
    /// slice, which would cost the learnt clauses.
    pub fn new(is_alone: bool) -> Self {
        Enumerating { exact: None, is_alone }
    }
}

impl<'b> Strategy<Census<'b>> for Enumerating<'b> {
    fn name(&self) -> &'static str {
        "exact edge formula"
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn run_slice(&mut self, census: &mut Census<'b>, effort: u64) -> Result<(), Stop> {
        let (graph, steps, context) = (&census.chain.graph, census.one_length(), census.context);
        let share = if self.is_alone { u64::MAX } else { context.tuning.listing_work };
        let work = effort.saturating_mul(share);
        if self.exact.is_none() && Exact::is_worth_building(graph, steps, work, context.tuning) {
            self.exact = Some(Exact::new(graph, steps, context)?);
        }
        let Some(exact) = &mut self.exact else { return Ok(()) };
        census.routes.iter().try_for_each(|route| exact.block(route))?;
        let list = || {
            while !census.is_enough() {
                match exact.next_route()? {
                    Some(route) => {
                        census.add_route(route.clone())?;
                        exact.block(&route)?;
                    }
                    None => census.add_no_more(),
                }
            }
            Ok(())
        };
        context.mark_if(true, "enumeration");
        context.budget.slice(work, list).map(drop)
    }
}
