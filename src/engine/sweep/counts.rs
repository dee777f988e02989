//! The sweep over one part whose values are numbers of ways, with its states in a hash table.

use std::rc::Rc;

use num_bigint::BigUint;

use super::layer::{CHECK_EVERY, Layer, Step, Transfer};
use super::plan::{Plan, Stage};
use super::slots::{Slots, with_slots};
use super::tracing::Tracing;
use super::{Lengths, digits};
use crate::budget::{Budget, Context, Event, Lease, Stop};

/// A sweep that counts.
pub(super) trait Counter {
    /// It may be called again after a time slice ends.
    fn count(&mut self) -> Result<ByLength, Stop>;

    /// Only for a sweep that was to keep its layers.
    fn tracing(&mut self) -> &mut dyn Tracing {
        unreachable!("the sweep kept no layers")
    }
}

/// Numbers of paths: `counts[i]` of them have `shortest + period * i` steps.
pub(super) struct ByLength {
    shortest: usize,
    period: usize,
    counts: Vec<BigUint>,
}

impl ByLength {
    pub fn all_at(steps: usize, count: BigUint) -> ByLength {
        ByLength { shortest: steps, period: 1, counts: vec![count] }
    }

    /// The lengths that have a path, each with its count.
    pub fn iter(&self) -> impl Iterator<Item = (usize, BigUint)> {
        let some = self.entries().filter(|(_, count)| **count != BigUint::ZERO);
        some.map(|(steps, count)| (steps, count.clone()))
    }

    pub fn get(&self, steps: usize) -> Option<&BigUint> {
        let more = steps.checked_sub(self.shortest).filter(|more| more % self.period == 0)?;
        self.counts.get(more / self.period)
    }

    pub fn entries(&self) -> impl Iterator<Item = (usize, &BigUint)> {
        (self.shortest..).step_by(self.period).zip(&self.counts)
    }

    /// The paths through this and then through `next`, of the `wanted` lengths. It cannot be preempted.
    pub fn then(
        &self,
        next: &ByLength,
        wanted: Lengths,
        budget: &Budget,
    ) -> Result<ByLength, Stop> {
        let shortest = (self.shortest + next.shortest).max(*wanted.start());
        let (mut counts, period) = (Vec::new(), self.period.max(next.period));
        for (before, first) in self.entries() {
            for (steps, second) in next.entries().map(|(own, count)| (before + own, count)) {
                if wanted.contains(&steps) {
                    let index = (steps - shortest) / period;
                    counts.resize(counts.len().max(index + 1), BigUint::ZERO);
                    counts[index] += first * second;
                }
            }
            if next.counts.len() > 1 {
                budget.check()?;
            }
        }
        Ok(ByLength { shortest, period, counts })
    }
}

/// Unless lengths are told apart, it gives the total under the least of the `wanted` ones.
pub(super) fn start<'b>(
    plan: Plan<'b>,
    wanted: Lengths,
    by_length: bool,
    keeps_layers: bool,
    context: Context<'b>,
) -> Box<dyn Counter + 'b> {
    let (stride, lease) = (plan.stages.len().isqrt().max(1), context.budget.empty_lease());
    with_slots!(plan.slots, S => Box::new(Hashed::<S> {
        counts: Counts { layer: Layer::first(&plan), width: 1, top_bits: 1 },
        step: Step::new(&plan, by_length.then_some(&wanted), context),
        passed: 0,
        debt: None,
        kept: keeps_layers.then_some(Kept { layers: Vec::new(), stride, lease }),
        shortest: *wanted.start(),
        by_length,
        plan: Rc::new(plan),
        context,
    }))
}

pub(super) struct Hashed<'b, S> {
    pub plan: Rc<Plan<'b>>,
    /// The layer after `passed` stages.
    pub counts: Counts<S>,
    passed: usize,
    /// What is still to be paid for the next stage, once that has been asked.
    debt: Option<u64>,
    pub step: Step<'b, S>,
    pub kept: Option<Kept<'b, S>>,
    pub shortest: usize,
    pub by_length: bool,
    pub context: Context<'b>,
}

/// A layer whose values are counts of `width` digits.
#[derive(Clone)]
pub(super) struct Counts<S> {
    pub layer: Layer<S>,
    pub width: usize,
    /// The union of the counts' top digits.
    top_bits: u64,
}

/// The layer before every `stride`th stage.
pub(super) struct Kept<'b, S> {
    pub layers: Vec<Counts<S>>,
    pub stride: usize,
    lease: Lease<'b>,
}

/// The most transfers to one state. Each has a choice of up to two exits and of the path's ends. Undoing that
/// cuts one piece, or the finished path, and the slots at the cut tell which end of it each half has.
fn most_predecessors(stage: &Stage, plan: &Plan) -> usize {
    let exits = stage.corridors.len() + 2;
    let ends = if stage.junction.may_be == 0 { 1 } else { 4 };
    exits * exits / 2 * ends * 2 * (plan.slots + 2)
}

impl<S: Slots> Counts<S> {
    #[inline]
    pub fn at(&self, state: u32, used: i32) -> &[u64] {
        let state = &self.layer.states[state as usize];
        &self.layer.words[state.offset + (used - state.used.start) as usize * self.width..]
            [..self.width]
    }

    /// The layer after a stage. It takes the room of `step.next`.
    pub fn pass(
        &self,
        stage: &Stage,
        plan: &Plan,
        step: &mut Step<S>,
        context: Context,
    ) -> Result<Self, Stop> {
        let is_near_full = digits::is_near_full(self.top_bits, most_predecessors(stage, plan));
        let (layer, old, new) = (&self.layer, self.width, self.width + usize::from(is_near_full));
        step.prepare(layer, stage, plan, |counts| counts.saturating_mul(new))?;
        let mut top_bits = 0;
        for transfers in step.transfers.chunks(CHECK_EVERY as usize) {
            for Transfer { from, to, used, gained } in transfers {
                let (from, to) = (&layer.states[*from as usize], &step.next.states[*to as usize]);
                let source = from.offset + (used.start - gained - from.used.start) as usize * old;
                let target = to.offset + (used.start - to.used.start) as usize * new;
                let source = &layer.words[source..][..used.len() * old];
                let target = &mut step.next.words[target..][..used.len() * new];
                if new == old {
                    // No count overflows its digits, so a run of them adds like one long number.
                    digits::add(target, source);
                } else {
                    let pairs = target.chunks_mut(new).zip(source.chunks(old));
                    pairs.for_each(|(sum, term)| digits::add(sum, term));
                }
                top_bits |= target.chunks(new).fold(0, |bits, count| bits | count[new - 1]);
            }
            if transfers.len() == CHECK_EVERY as usize {
                context.budget.check()?;
            }
        }
        Ok(Counts { layer: std::mem::replace(&mut step.next, Layer::EMPTY), width: new, top_bits })
    }
}

impl<S: Slots> Counter for Hashed<'_, S> {
    fn count(&mut self) -> Result<ByLength, Stop> {
        let Hashed { plan, counts, step, context, .. } = self;
        while let Some(stage) = plan.stages.get(self.passed) {
            context.budget.pay(self.debt.get_or_insert(counts.layer.work_for(stage)))?;
            if let Some(kept) =
                self.kept.as_mut().filter(|kept| self.passed.is_multiple_of(kept.stride))
            {
                kept.layers.push(counts.clone());
                kept.lease.grow_to(kept.layers.iter().map(|kept| kept.layer.bytes()).sum())?;
            }
            let next = counts.pass(stage, plan, step, *context)?;
            step.next = std::mem::replace(counts, next).layer;
            (self.passed, self.debt) = (self.passed + 1, None);
            let of = plan.maze.graph.len();
            let (cells, states) = (of * self.passed / plan.stages.len(), counts.layer.states.len());
            context.report(Event::Swept { cells, of, states });
            context.budget.spend(counts.layer.words.len() / 8)?;
        }
        let (period, Counts { layer, width, .. }) = (plan.maze.graph.period(), &*counts);
        let Some((_, last)) = layer.finished() else {
            return Ok(ByLength { shortest: self.shortest, period, counts: Vec::new() });
        };
        let words = &layer.words[last.offset..][..last.used.len() * width];
        Ok(ByLength {
            shortest: if self.by_length {
                last.steps(last.used.start, period)
            } else {
                self.shortest
            },
            period,
            counts: words.chunks(*width).map(digits::number).collect(),
        })
    }

    fn tracing(&mut self) -> &mut dyn Tracing {
        self
    }
}
