//! Listing paths by bending the last one found.
//!
//! Where T leaves much room the formula is slow, but then paths abound.

use super::growth::Growth;
use crate::budget::Stop;
use crate::engine::census::Census;
use crate::engine::schedule::{Knowledge, Strategy};

#[derive(Default)]
pub(crate) struct Varying {
    /// The tries so far, which seed the next one, and how many in a row have given nothing new.
    tries: u64,
    misses: usize,
}

impl<'b> Strategy<Census<'b>> for Varying {
    fn name(&self) -> &'static str {
        "growth"
    }

    fn has_work(&self, census: &Census) -> bool {
        census.last.is_some() && self.misses < census.context.tuning.growth_misses
    }

    /// It goes on for as long as it finds new paths, as no other method is then faster.
    fn run_slice(&mut self, census: &mut Census<'b>, effort: u64) -> Result<(), Stop> {
        let (graph, steps, context) = (&census.chain.graph, census.one_length(), census.context);
        while !census.is_enough() && self.has_work(census) {
            let last = census.last.clone().expect("there is work");
            let mut growth = Growth::new(graph, last, self.tries);
            // With two colours that length is never reached, so the path just wanders near it.
            growth.reach(graph, steps - 1, context.tuning.cold_passes, context)?;
            let route = growth.try_for(graph, steps, effort, context)?;
            let is_new = route.map_or(Ok(false), |route| census.add_route(route))?;
            context.mark_if(is_new, "variation");
            self.misses = if is_new { 0 } else { self.misses + 1 };
            self.tries += 1;
        }
        Ok(())
    }
}
