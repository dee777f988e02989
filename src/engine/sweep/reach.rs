//! The sweep over one part whose values are bits: whether there is a way with so many cells.
//!
//! It can be resumed after a time slice. It keeps a layer now and then, from which the layers between are
//! made again when a route is traced back.

use rustc_hash::FxHashMap;

use super::Lengths;
use super::frontier::{Choice, FIRST, Frontier, LAST};
use super::layer::{Gains, Keeping, Layer, State, Step, Transfer};
use super::plan::{Plan, Stage};
use super::slots::{Slots, with_slots};
use crate::budget::{Budget, Context, Lease, Stop};
use crate::graph::{Edge, EdgeSet, Route, START};
use crate::length_set::LengthSet;

pub(super) trait Reach {
    /// Those of the wanted lengths that have a crossing. It may be called again after a time slice ends.
    fn lengths(&mut self) -> Result<LengthSet, Stop>;

    /// Up to `limit` different crossings of a length that the finished sweep found. It cannot be preempted.
    fn routes(&mut self, steps: usize, limit: usize) -> Result<Vec<Route>, Stop>;
}

/// Unless it keeps all ways, it finds only the greatest length. No crossing may be longer than the wanted ones then.
pub(super) fn start<'b>(
    plan: Plan<'b>,
    wanted: Lengths,
    keeping: Keeping,
    context: Context<'b>,
) -> Box<dyn Reach + 'b> {
    with_slots!(plan.slots, S => Box::new(Sweep::<S> {
        layer: Layer::first(&plan),
        passed: 0,
        kept: Vec::new(),
        stride: plan.stages.len().isqrt().max(1),
        step: { let mut step = Step::new(&plan, Some(&wanted), context); step.keeping = keeping; step },
        debt: None,
        lease: context.budget.empty_lease(),
        plan,
        context,
    }))
}

struct Sweep<'b, S> {
    plan: Plan<'b>,
    /// The layer after `passed` stages.
    layer: Layer<S>,
    passed: usize,
    /// The layer before every `stride`th stage.
    kept: Vec<Layer<S>>,
    stride: usize,
    step: Step<'b, S>,
    /// What is still to be paid for the next stage, once that has been asked.
    debt: Option<u64>,
    context: Context<'b>,
    lease: Lease<'b>,
}

/// The end of a route that is being traced back: the state and the cells that the rest must have.
#[derive(Clone)]
struct Tail<S> {
    frontier: Frontier<S>,
    used: i32,
    edges: Vec<Edge>,
}

impl<S: Slots> Reach for Sweep<'_, S> {
    fn lengths(&mut self) -> Result<LengthSet, Stop> {
        while let Some(stage) = self.plan.stages.get(self.passed) {
            if self.passed == self.kept.len() * self.stride {
                let bytes = self.kept.iter().chain([&self.layer]).map(Layer::bytes);
                self.lease.grow_to(bytes.fold(0, usize::saturating_add))?;
                self.kept.push(self.layer.clone());
            }
            self.context.budget.pay(self.debt.get_or_insert(self.layer.work_for(stage)))?;
            pass(&self.layer, stage, &self.plan, &mut self.step)?;
            std::mem::swap(&mut self.layer, &mut self.step.next);
            (self.passed, self.debt) = (self.passed + 1, None);
            self.context.budget.spend(self.layer.words.len() / 4)?;
        }
        let layer = &self.layer;
        let lengths = |last: &State<S>| {
            let reached = last.used.clone().filter(|&used| has(layer, last, used));
            reached.map(|used| last.steps(used, self.plan.maze.graph.period())).collect()
        };
        Ok(layer.finished().map(|(_, last)| lengths(last)).unwrap_or_default())
    }

    fn routes(&mut self, steps: usize, limit: usize) -> Result<Vec<Route>, Stop> {
        let Sweep { plan, kept, stride, step, context, .. } = self;
        let graph = plan.maze.graph;
        let used = graph.needed_by_phase(steps)[0] as i32;
        let mut tails = vec![Tail { frontier: Frontier::finished(), used, edges: Vec::new() }];
        for (first, stages) in kept.iter().zip(plan.stages.chunks(*stride)).rev() {
            let (mut layers, mut lease, mut bytes) =
                (Vec::new(), context.budget.empty_lease(), 0_usize);
            for stage in &stages[..stages.len() - 1] {
                pass(layers.last().unwrap_or(first), stage, plan, step)?;
                bytes = bytes.saturating_add(step.next.bytes());
                lease.grow_to(bytes)?;
                layers.push(step.next.clone());
            }
            for (index, stage) in stages.iter().enumerate().rev() {
                let before = index.checked_sub(1).map_or(first, |index| &layers[index]);
                tails = lengthened(&tails, before, stage, plan, limit, context.budget)?;
            }
        }
        let route = |tail: Tail<S>| EdgeSet::new(graph, tail.edges).pieces().swap_remove(0);
        context.budget.collect(tails.into_iter().map(route))
    }
}

fn has<S>(layer: &Layer<S>, state: &State<S>, used: i32) -> bool {
    let bit = (used - state.used.start) as usize;
    state.used.contains(&used) && layer.words[state.offset + bit / 64] >> (bit % 64) & 1 == 1
}

/// Leaves the layer after the stage in `step.next`.
fn pass<S: Slots>(
    layer: &Layer<S>,
    stage: &Stage,
    plan: &Plan,
    step: &mut Step<S>,
) -> Result<(), Stop> {
    step.prepare(layer, stage, plan, |bits| bits.div_ceil(64))?;
    for Transfer { from, to, used, gained } in &step.transfers {
        let (from, to) = (&layer.states[*from as usize], &step.next.states[*to as usize]);
        let source =
            (&layer.words[from.offset..], (used.start - gained - from.used.start) as usize);
        let target = (&mut step.next.words[to.offset..], (used.start - to.used.start) as usize);
        add_bits(target, source, used.len());
    }
    Ok(())
}

/// Ors `count` bits into the target. Each side is some words and the first bit in them.
#[inline]
fn add_bits((target, to): (&mut [u64], usize), (source, from): (&[u64], usize), count: usize) {
    for done in (0..count).step_by(64) {
        let (from, to) = (from + done, to + done);
        let above = source.get(from / 64 + 1).copied().unwrap_or(0);
        let bits =
            ((u128::from(above) << 64 | u128::from(source[from / 64])) >> (from % 64)) as u64;
        let moved =
            u128::from(bits & u64::MAX >> 64_usize.saturating_sub(count - done)) << (to % 64);
        target[to / 64] |= moved as u64;
        if let Some(next) = target.get_mut(to / 64 + 1) {
            *next |= (moved >> 64) as u64;
        }
    }
}

/// Up to `limit` ways to take the tails back over one stage. Each can be completed, so none that
/// is dropped here is missed in the end.
fn lengthened<S: Slots>(
    tails: &[Tail<S>],
    before: &Layer<S>,
    stage: &Stage,
    plan: &Plan,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Tail<S>>, Stop> {
    let mut wanting = FxHashMap::<Frontier<S>, Vec<&Tail<S>>>::default();
    tails.iter().for_each(|tail| wanting.entry(tail.frontier).or_default().push(tail));
    let (gains, mut longer) = (Gains::at(stage, plan), Vec::new());
    for state in &before.states {
        state.frontier.advance(&stage.junction, |frontier, choice| {
            for &tail in wanting.get(&frontier).into_iter().flatten() {
                let used = tail.used - gains.of(choice)[0];
                if longer.len() < limit && has(before, state, used) {
                    longer.push((tail, choice, state.frontier, used));
                }
            }
        });
        if longer.len() == limit {
            break;
        }
    }
    budget.collect(longer.into_iter().map(|(tail, choice, frontier, used)| {
        let mut edges = tail.edges.clone();
        choice.into_iter().for_each(|choice| add_edges(choice, stage, plan, &mut edges));
        Tail { frontier, used, edges }
    }))
}

pub(super) fn add_edges(choice: Choice, stage: &Stage, plan: &Plan, edges: &mut Vec<Edge>) {
    let graph = plan.maze.graph;
    edges.extend(choice.exits().flat_map(|exit| plan.maze.edges_of(stage.corridors[exit])));
    for (bit, end) in [(FIRST, START), (LAST, graph.door())] {
        edges.extend(
            (choice.ends & bit != 0 && end != stage.node).then(|| graph.edge(end, stage.node)),
        );
    }
}
