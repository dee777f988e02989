//! Routes of one length, from the sweeps of all parts.

use super::parts::{Progress, Purpose, Sums};
use crate::budget::Stop;
use crate::engine::census::Census;
use crate::engine::schedule::{Knowledge, Strategy};
use crate::graph::{Route, Spans};

/// A route is held in its parts, whole, and in the census.
const COPIES: usize = 3;

#[derive(Default)]
pub(crate) struct Listing<'b> {
    parts: Vec<Progress<'b>>,
}

impl<'b> Strategy<Census<'b>> for Listing<'b> {
    fn name(&self) -> &'static str {
        "frontier sweep"
    }

    fn has_work(&self, _: &Census) -> bool {
        !self.parts.iter().any(|part| matches!(part, Progress::Dropped))
    }

    fn is_complete(&self) -> bool {
        self.parts.iter().all(Progress::has_begun)
    }

    fn run_slice(&mut self, census: &mut Census<'b>, effort: u64) -> Result<(), Stop> {
        let Census { chain, steps, context, .. } = *census;
        let (spans, work) = (Spans::of(chain), effort.saturating_mul(context.tuning.listing_work));
        self.parts.resize_with(chain.parts().len(), || Progress::NEW);
        for (part, progress) in self.parts.iter_mut().enumerate() {
            let wanted = spans.wanted(spans.parts[part], steps);
            progress.advance(
                (chain, part),
                Purpose { wanted, is_longest: false, is_eager: false },
                work,
                context,
            )?;
        }
        let most = context.budget.most_bytes() / COPIES / census.bytes_per_path();
        let Some(routes) = self.routes(census, most)? else { return Ok(()) };
        let may_be_more = routes.len() == most;
        context.mark_if(!routes.is_empty(), "listing by sweep");
        for route in routes {
            if !census.is_enough() {
                census.add_route(route)?;
            }
        }
        if !census.is_enough() {
            if may_be_more {
                return Err(Stop::MEMORY);
            }
            census.add_no_more();
        }
        Ok(())
    }
}

impl Listing<'_> {
    /// Once all parts are swept: enough routes to fill the list, or all if there are fewer, up to `most`.
    fn routes(&mut self, census: &Census, most: usize) -> Result<Option<Vec<Route>>, Stop> {
        let (chain, steps, context) = (census.chain, census.one_length(), census.context);
        let limit = census.missing().saturating_add(census.routes.len()).min(most);
        let Some(lengths) = self.parts.iter().map(Progress::lengths).collect() else {
            return Ok(None);
        };
        let mut routes = Vec::new();
        let sums = Sums::new(chain.bridges, lengths, context.budget)?;
        for split in sums.splits(steps, limit, context.budget)? {
            let left = limit - routes.len();
            if left == 0 {
                break;
            }
            let of_part =
                self.parts.iter_mut().zip(split).map(|(part, steps)| part.routes(steps, left));
            let crossings = of_part.collect::<Result<Vec<_>, Stop>>()?;
            // Each number below the product of the counts picks one crossing of each part.
            let all = crossings.iter().map(Vec::len).fold(1, usize::saturating_mul).min(left);
            routes.extend(context.budget.collect((0..all).map(|mut number| {
                chain.join(crossings.iter().map(|choices| {
                    let choice = &choices[number % choices.len()];
                    number /= choices.len();
                    choice
                }))
            }))?);
        }
        Ok(Some(routes))
    }
}
