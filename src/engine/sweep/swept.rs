//! From the crossings of swept parts to the routes of their chain, by rank and by node.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::counts::{ByLength, Counter};
use crate::budget::{Budget, Stop};
use crate::engine::counted::Counted;
use crate::engine::random::Random;
use crate::graph::{Chain, Route};

pub(super) struct SweptPart<'b> {
    pub sweep: Box<dyn Counter + 'b>,
    /// The ways through the bridges and the earlier parts, and through this one.
    pub before: ByLength,
    pub crossings: ByLength,
}

pub(super) struct Swept<'b> {
    pub chain: &'b Chain,
    pub parts: Vec<SweptPart<'b>>,
    pub total: ByLength,
    pub budget: &'b Budget<'b>,
}

/// The item whose share of the ranks has `rank`, which becomes the rank within that share.
fn pick<T>(mut shares: impl Iterator<Item = (T, BigUint)>, rank: &mut BigUint) -> T {
    let has_rank = |(_, share): &(T, BigUint)| {
        let is_later = *rank >= *share;
        if is_later {
            *rank -= share;
        }
        !is_later
    };
    shares.find(has_rank).expect("the rank is below the count").0
}

impl Counted for Swept<'_> {
    fn routes(&mut self, ranks: Vec<BigUint>, _: &mut Random) -> Result<Vec<Route>, Stop> {
        let with_length = |mut rank| (pick(self.total.iter(), &mut rank), rank);
        let (mut rests, mut each) =
            (self.budget.collect(ranks.into_iter().map(with_length))?, Vec::new());
        for SweptPart { sweep, before, crossings } in self.parts.iter_mut().rev() {
            let split = |(steps, rank): &mut (usize, BigUint)| {
                let share = |(own, count)| {
                    Some(((own, count), before.get(steps.checked_sub(own)?)? * count))
                };
                let (own, count) = pick(crossings.entries().filter_map(share), rank);
                let within = &*rank % count;
                (*steps, *rank) = (*steps - own, &*rank / count);
                (own, within)
            };
            let picks = self.budget.collect(rests.iter_mut().map(split))?;
            each.push(sweep.tracing().crossings(picks)?);
        }
        let route = |index| {
            self.chain.join(each.iter().rev().map(|crossings: &Vec<Route>| &crossings[index]))
        };
        self.budget.collect((0..rests.len()).map(route))
    }

    fn by_node(&mut self) -> Result<Vec<BigUint>, Stop> {
        let total: BigUint = self.total.entries().map(|(_, count)| count).sum();
        let mut through = vec![total.clone(); self.chain.graph.len()];
        // For each length up to the end of a part, the ways through the later parts.
        let mut after = BTreeMap::from_iter(
            self.total.entries().map(|(steps, _)| (steps, BigUint::from(1_u8))),
        );
        for (part, SweptPart { sweep, before, crossings }) in
            self.parts.iter_mut().enumerate().rev()
        {
            let with_later = |ways: &ByLength, steps: usize| -> BigUint {
                ways.entries()
                    .filter_map(|(own, count)| Some(after.get(&(steps + own))? * count))
                    .sum()
            };
            let own = sweep.tracing().by_node(&|steps| with_later(before, steps), &total)?;
            through.splice(self.chain.part(part).nodes(), own);
            let earlier = before.entries().map(|(steps, _)| (steps, with_later(crossings, steps)));
            after = self.budget.collect(earlier)?.into_iter().collect();
        }
        Ok(through)
    }
}
