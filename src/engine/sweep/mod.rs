//! Counting paths by length with a frontier sweep. It is exact, and owes nothing to SAT.
//!
//! Each block of the chain is swept alone, and the counts are then multiplied out.

mod block;
mod frontier;
mod method;
mod plan;
mod slots;

use std::ops::RangeInclusive;

use num_bigint::BigUint;

pub(super) use self::method::Sweeping;
use crate::budget::{Budget, Stop};
use crate::graph::{Block, Chain, START, colours};

/// Numbers of paths: `counts[i]` of them have `shortest + 2 * i` steps.
pub(crate) struct ByLength {
    shortest: usize,
    counts: Vec<BigUint>,
}

impl ByLength {
    /// The lengths that have a path, each with its count.
    pub fn into_iter(self) -> impl Iterator<Item = (usize, BigUint)> {
        let all = (self.shortest..).step_by(2).zip(self.counts);
        all.filter(|(_, count)| *count != BigUint::ZERO)
    }

    /// The paths through this and then through `next`, of the `wanted` lengths.
    fn then(&self, next: &ByLength, wanted: Lengths, budget: &Budget) -> Result<ByLength, Stop> {
        let shortest = (self.shortest + next.shortest).max(*wanted.start());
        let mut counts = Vec::new();
        for (steps, first) in (self.shortest..).step_by(2).zip(&self.counts) {
            for (steps, second) in (steps + next.shortest..).step_by(2).zip(&next.counts) {
                if wanted.contains(&steps) {
                    let index = (steps - shortest) / 2;
                    counts.resize(counts.len().max(index + 1), BigUint::ZERO);
                    counts[index] += first * second;
                }
                budget.spend(4 + first.bits() as usize / 256)?;
            }
        }
        Ok(ByLength { shortest, counts })
    }
}

/// A range of lengths whose two ends have the parity of the paths.
type Lengths = RangeInclusive<usize>;

/// Counts the paths of exactly `steps` moves, or with `None` of every length. A given `steps`
/// must have passed the pre-filter.
pub(crate) fn count(
    chain: &Chain,
    steps: Option<usize>,
    budget: &Budget,
) -> Result<ByLength, Stop> {
    let from_start = chain.graph.distances(START);
    let possible = |block: Block| {
        (from_start[block.exit] - from_start[block.entry], colours::bound(&chain.graph, block))
    };
    let add = |a: (usize, usize), b: (usize, usize)| (a.0 + b.0, a.1 + b.1);
    let bridges = (chain.bridges(), chain.bridges());
    let all = chain.parts().map(|part| possible(chain.part(part))).fold(bridges, add);
    // What is wanted of a part of the chain: whatever the rest can make up to `steps`.
    let wanted = |(least, most): (usize, usize)| match steps {
        Some(steps) => {
            least.max(steps.saturating_sub(all.1 - most))..=most.min(steps - (all.0 - least))
        }
        None => least..=most,
    };
    let mut passed = bridges;
    let mut total = ByLength { shortest: chain.bridges(), counts: vec![BigUint::from(1_u8)] };
    for part in chain.parts() {
        let block = chain.part(part);
        let crossings = block::sweep(chain.part_graph(part), wanted(possible(block)), budget)?;
        passed = add(passed, possible(block));
        total = total.then(&crossings, wanted(passed), budget)?;
    }
    Ok(total)
}
