//! The sweep over one block.
//!
//! It passes the cells in order. For each state of the frontier it keeps how many ways there are
//! to get there, by the number of cells used. A state fixes the difference between the used cells
//! of the two colours, so one number indexes both. Counts that have used or skipped more cells of
//! a colour than the wanted lengths allow are dropped.

use std::ops::Range;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::frontier::{Frontier, Junction};
use super::plan::{self, Plan};
use super::slots::{Slots, WIDEST};
use super::{ByLength, Lengths};
use crate::answer::Cause;
use crate::budget::{Budget, Lease, Stop, estimate};
use crate::graph::{Graph, colours};

pub(super) fn sweep(graph: &Graph, wanted: Lengths, budget: &Budget) -> Result<ByLength, Stop> {
    let plan = plan::cheapest(graph).ok_or(Stop::Limit(Cause::TooWide))?;
    match plan.slots {
        ..=u64::COUNT => sweep_by::<u64>(graph, &plan, wanted, budget),
        slots if slots <= u128::COUNT => sweep_by::<u128>(graph, &plan, wanted, budget),
        _ => sweep_by::<[u8; WIDEST + 1]>(graph, &plan, wanted, budget),
    }
}

fn sweep_by<S: Slots>(
    graph: &Graph,
    plan: &Plan,
    wanted: Lengths,
    budget: &Budget,
) -> Result<ByLength, Stop> {
    let (fewest, most) = (colours::needed(*wanted.start()), colours::needed(*wanted.end()));
    let mut to_come = colours::count(graph, graph.cells());
    // Every route has the terminals.
    let [used, other] =
        colours::count(graph, graph.nodes().filter(|&n| graph.is_terminal(n))).map(|n| n as i32);
    let first = State {
        frontier: Frontier::<S>::EMPTY,
        surplus: other - used,
        used: used..used + 1,
        offset: 0,
    };
    let mut layer = Layer { states: vec![first], digits: vec![1], width: 1, is_near_full: false };
    let mut step = Step::new(budget);
    for (node, junction) in &plan.junctions {
        let colour = graph.colour(*node);
        to_come[colour] -= 1;
        let allowed = [0, 1].map(|k| fewest[k] as i32 - to_come[k] as i32..most[k] as i32 + 1);
        step.take(&mut layer, junction, colour, allowed)?;
    }
    let Some(last) = layer.states.iter().find(|state| state.frontier == Frontier::finished())
    else {
        return Ok(ByLength { shortest: *wanted.start(), counts: Vec::new() });
    };
    let number = |digits: &[u64]| {
        digits.iter().rev().fold(BigUint::ZERO, |high, &digit| (high << 64) + digit)
    };
    let shortest = (2 * last.used.start + last.surplus - 1) as usize;
    let digits = &layer.digits[last.offset * layer.width..][..last.used.len() * layer.width];
    Ok(ByLength { shortest, counts: digits.chunks(layer.width).map(number).collect() })
}

struct State<S: Slots> {
    frontier: Frontier<S>,
    /// The used cells of colour 1 less those of colour 0.
    surplus: i32,
    /// The numbers of used cells of colour 0 for which it has a count.
    used: Range<i32>,
    /// The index of its first count in its layer.
    offset: usize,
}

/// All states after some cell. Their counts lie in one array, as `width` 64-bit digits each.
struct Layer<S: Slots> {
    states: Vec<State<S>>,
    digits: Vec<u64>,
    width: usize,
    /// Whether the next sums might need another digit.
    is_near_full: bool,
}

/// A state has fewer than 2⁸ predecessors, so this many free bits hold any sum of them.
const HEADROOM: u32 = 8;

/// The counts for `used` of one state, bound for another with `gained` more cells of colour 0.
struct Transfer {
    from: u32,
    to: u32,
    used: Range<i32>,
    gained: i32,
}

/// The work space for passing one cell, kept to save allocations.
struct Step<'b, S: Slots> {
    next: Layer<S>,
    index: FxHashMap<Frontier<S>, u32>,
    transfers: Vec<Transfer>,
    budget: &'b Budget<'b>,
    lease: Lease<'b>,
}

impl<'b, S: Slots> Step<'b, S> {
    fn new(budget: &'b Budget<'b>) -> Self {
        let (next, index) = (
            Layer { states: Vec::new(), digits: Vec::new(), width: 1, is_near_full: false },
            FxHashMap::default(),
        );
        Step { next, index, transfers: Vec::new(), budget, lease: budget.empty_lease() }
    }

    /// Passes a cell. `allowed` is how many cells of each colour may have been used after it.
    fn take(
        &mut self,
        layer: &mut Layer<S>,
        junction: &Junction,
        colour: usize,
        allowed: [Range<i32>; 2],
    ) -> Result<(), Stop> {
        self.book(layer, 0)?;
        self.find_states(layer, junction, colour, allowed)?;
        self.next.width = layer.width + usize::from(layer.is_near_full);
        let mut counts: usize = 0;
        for state in &mut self.next.states {
            state.offset = counts;
            counts = counts.saturating_add(state.used.len());
        }
        self.book(layer, counts.saturating_mul(self.next.width))?;
        self.next.digits.clear();
        self.next.digits.reserve_exact(counts * self.next.width);
        self.next.digits.resize(counts * self.next.width, 0);
        self.add_counts(layer)?;
        std::mem::swap(layer, &mut self.next);
        Ok(())
    }

    fn book(&mut self, layer: &Layer<S>, next_digits: usize) -> Result<(), Stop> {
        // A state has up to two successors. Each needs a transfer, and a place in the index, which
        // while it grows holds its old table beside the new one.
        let in_index = 7 * size_of::<(Frontier<S>, u32)>() / 2;
        let per_successor = size_of::<State<S>>() + size_of::<Transfer>() + in_index;
        self.lease.grow_to(estimate([
            (layer.states.len(), size_of::<State<S>>() + 2 * per_successor),
            (layer.digits.capacity(), size_of::<u64>()),
            (next_digits.max(self.next.digits.capacity()), size_of::<u64>()),
        ]))
    }

    fn find_states(
        &mut self,
        layer: &Layer<S>,
        junction: &Junction,
        colour: usize,
        allowed: [Range<i32>; 2],
    ) -> Result<(), Stop> {
        let Step { next: Layer { states, .. }, index, transfers, .. } = self;
        states.clear();
        index.clear();
        transfers.clear();
        for (from, state) in (0..).zip(&layer.states) {
            state.frontier.advance(junction, |frontier, is_used| {
                let gained = [0, 1].map(|k| i32::from(is_used && k == colour));
                let surplus = state.surplus + gained[1] - gained[0];
                let start = allowed[0].start.max(allowed[1].start - surplus);
                let end = allowed[0].end.min(allowed[1].end - surplus);
                let used =
                    start.max(state.used.start + gained[0])..end.min(state.used.end + gained[0]);
                if used.is_empty() {
                    return;
                }
                let to = *index.entry(frontier).or_insert_with(|| {
                    states.push(State { frontier, surplus, used: used.clone(), offset: 0 });
                    states.len() as u32 - 1
                });
                let known = &mut states[to as usize].used;
                *known = known.start.min(used.start)..known.end.max(used.end);
                transfers.push(Transfer { from, to, used, gained: gained[0] });
            });
            self.budget.spend(2)?;
        }
        Ok(())
    }

    fn add_counts(&mut self, layer: &Layer<S>) -> Result<(), Stop> {
        let Layer { states, digits, width, is_near_full } = &mut self.next;
        let mut top_bits = 0;
        for Transfer { from, to, used, gained } in &self.transfers {
            let (from, to) = (&layer.states[*from as usize], &states[*to as usize]);
            let source = from.offset + (used.start - gained - from.used.start) as usize;
            let target = to.offset + (used.start - to.used.start) as usize;
            let source = &layer.digits[source * layer.width..][..used.len() * layer.width];
            let target = &mut digits[target * *width..][..used.len() * *width];
            if *width == layer.width {
                // No count overflows its digits, so a run of them adds like one long number.
                add(target, source);
            } else {
                let pairs = target.chunks_mut(*width).zip(source.chunks(layer.width));
                pairs.for_each(|(sum, term)| sum[layer.width] += add(sum, term));
            }
            top_bits |= target.chunks(*width).fold(0, |bits, count| bits | count[*width - 1]);
            self.budget.spend(1 + target.len() / 16)?;
        }
        *is_near_full = top_bits.leading_zeros() < HEADROOM;
        Ok(())
    }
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
