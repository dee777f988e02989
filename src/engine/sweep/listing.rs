//! Routes of one length, from the sweeps of all parts.

use super::parts::{Progress, Sums};
use crate::budget::{Budget, Stop};
use crate::graph::{Chain, Route, Spans};

pub(crate) struct Listing<'b> {
    chain: &'b Chain,
    steps: usize,
    parts: Vec<Progress<'b>>,
    budget: &'b Budget<'b>,
}

impl<'b> Listing<'b> {
    /// The length has passed the pre-filter, and the chain has no rules about sequence.
    pub fn new(chain: &'b Chain, steps: usize, budget: &'b Budget<'b>) -> Self {
        Listing { chain, steps, parts: chain.parts().map(|_| Progress::NEW).collect(), budget }
    }

    /// A turn of `work` for each part. Once all are swept: `limit` routes, or all if there are fewer.
    pub fn routes(&mut self, limit: usize, work: u64) -> Result<Option<Vec<Route>>, Stop> {
        let Listing { chain, steps, budget, .. } = *self;
        let spans = Spans::of(chain);
        for (part, progress) in self.parts.iter_mut().enumerate() {
            progress.advance(
                (chain, part),
                spans.wanted(spans.parts[part], Some(steps)),
                work,
                budget,
            )?;
        }
        let Some(lengths) = self.parts.iter().map(Progress::lengths).collect() else {
            return Ok(None);
        };
        let mut routes = Vec::new();
        for split in Sums::new(chain.bridges(), lengths, budget)?.splits(steps, limit, budget)? {
            let left = limit - routes.len();
            if left == 0 {
                break;
            }
            let of_part =
                self.parts.iter_mut().zip(split).map(|(part, steps)| part.routes(steps, left));
            let crossings = of_part.collect::<Result<Vec<_>, Stop>>()?;
            // Each number below the product of the counts picks one crossing of each part.
            let all = crossings.iter().map(Vec::len).fold(1, usize::saturating_mul).min(left);
            routes.extend(budget.collect((0..all).map(|mut number| {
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
