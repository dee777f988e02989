//! The sweep over one part whose values are numbers of ways, as `width` 64-bit digits each.

use num_bigint::BigUint;

use super::Lengths;
use super::layer::{Layer, Step, Transfer};
use super::plan::Plan;
use super::slots::{Slots, with_slots};
use crate::budget::{Budget, Stop};

/// A state has fewer than 2⁸ predecessors, so this many free bits hold any sum of them.
const HEADROOM: u32 = 8;

/// Numbers of paths: `counts[i]` of them have `shortest + 2 * i` steps.
pub(super) struct ByLength {
    shortest: usize,
    counts: Vec<BigUint>,
}

impl ByLength {
    pub fn one_path(steps: usize) -> ByLength {
        ByLength { shortest: steps, counts: vec![BigUint::from(1_u8)] }
    }

    /// The lengths that have a path, each with its count.
    pub fn into_iter(self) -> impl Iterator<Item = (usize, BigUint)> {
        let all = (self.shortest..).step_by(2).zip(self.counts);
        all.filter(|(_, count)| *count != BigUint::ZERO)
    }

    /// The paths through this and then through `next`, of the `wanted` lengths.
    pub fn then(
        &self,
        next: &ByLength,
        wanted: Lengths,
        budget: &Budget,
    ) -> Result<ByLength, Stop> {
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

pub(super) fn sweep(plan: &Plan, wanted: Lengths, budget: &Budget) -> Result<ByLength, Stop> {
    with_slots!(plan.slots, S => sweep_by::<S>(plan, wanted, budget))
}

fn sweep_by<S: Slots>(plan: &Plan, wanted: Lengths, budget: &Budget) -> Result<ByLength, Stop> {
    let (mut layer, mut step) = (Layer::<S>::first(plan), Step::new(&wanted, budget));
    let (mut width, mut is_near_full) = (1, false);
    for stage in &plan.stages {
        let (old, new) = (width, width + usize::from(is_near_full));
        step.prepare(&layer, stage, plan, |counts| counts.saturating_mul(new))?;
        let mut top_bits = 0;
        for Transfer { from, to, used, gained } in &step.transfers {
            let (from, to) = (&layer.states[*from as usize], &step.next.states[*to as usize]);
            let source = from.offset + (used.start - gained - from.used.start) as usize * old;
            let target = to.offset + (used.start - to.used.start) as usize * new;
            let source = &layer.words[source..][..used.len() * old];
            let target = &mut step.next.words[target..][..used.len() * new];
            if new == old {
                // No count overflows its digits, so a run of them adds like one long number.
                add(target, source);
            } else {
                let pairs = target.chunks_mut(new).zip(source.chunks(old));
                pairs.for_each(|(sum, term)| sum[old] += add(sum, term));
            }
            top_bits |= target.chunks(new).fold(0, |bits, count| bits | count[new - 1]);
            budget.spend(2 + target.len() / 16)?;
        }
        (width, is_near_full) = (new, top_bits.leading_zeros() < HEADROOM);
        std::mem::swap(&mut layer, &mut step.next);
    }
    let Some(last) = layer.finished() else {
        return Ok(ByLength { shortest: *wanted.start(), counts: Vec::new() });
    };
    let number = |digits: &[u64]| {
        digits.iter().rev().fold(BigUint::ZERO, |high, &digit| (high << 64) + digit)
    };
    let digits = &layer.words[last.offset..][..last.used.len() * width];
    Ok(ByLength {
        shortest: last.steps(last.used.start),
        counts: digits.chunks(width).map(number).collect(),
    })
}

/// Adds digit by digit, lowest first, and returns the carry.
#[inline]
fn add(sum: &mut [u64], term: &[u64]) -> u64 {
    sum.iter_mut().zip(term).fold(0, |carry, (sum, &term)| {
        let wide = u128::from(*sum) + u128::from(term) + u128::from(carry);
        *sum = wide as u64;
        (wide >> 64) as u64
    })
}
