//! Going back through a sweep that has counted: to the routes of given ranks, and to the routes through each node.
//!
//! The sweep keeps a layer now and then, from which those between are made again. So each of the two costs one
//! more sweep, and a pass backwards.

use num_bigint::BigUint;

use super::counts::{Counts, Hashed};
use super::digits;
use super::frontier::Choice;
use super::layer::{Layer, Transfer};
use super::plan::Stage;
use super::reach::add_edges;
use super::slots::Slots;
use crate::budget::Stop;
use crate::graph::{Edge, EdgeSet, Route};

pub(super) trait Tracing {
    /// For each length that the sweep found and each rank below its count, that crossing.
    fn crossings(&mut self, picks: Vec<(usize, BigUint)>) -> Result<Vec<Route>, Stop>;

    /// For each node, the sum of the weights of the crossings that take it. A crossing has the weight of its
    /// length, and `total` is the sum of all.
    fn by_node(
        &mut self,
        weight: &dyn Fn(usize) -> BigUint,
        total: &BigUint,
    ) -> Result<Vec<BigUint>, Stop>;
}

/// One stage, made again.
struct Passage<'p, S> {
    stage: &'p Stage,
    before: &'p Counts<S>,
    after: &'p Layer<S>,
    transfers: &'p [Transfer],
    choices: &'p [Option<Choice>],
}

/// The end of a crossing that is being traced back. The rest has this state, used cells and rank.
struct Tail {
    state: u32,
    used: i32,
    rank: Vec<u64>,
    edges: Vec<Edge>,
}

impl<S: Slots> Hashed<'_, S> {
    /// Shows each stage, from the last to the first.
    fn backwards(
        &mut self,
        mut visit: impl FnMut(Passage<S>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Hashed { plan, step, kept, context, .. } = self;
        let kept = kept.as_ref().expect("the sweep was to keep its layers");
        for (first, stages) in kept.layers.iter().zip(plan.stages.chunks(kept.stride)).rev() {
            let (mut made, mut lease, mut bytes) =
                (Vec::<(Counts<S>, _, _)>::new(), context.budget.empty_lease(), 0);
            for stage in stages {
                step.choices = Some(Vec::new());
                let after =
                    made.last().map_or(first, |made| &made.0).pass(stage, plan, step, *context)?;
                let (transfers, choices) =
                    (std::mem::take(&mut step.transfers), step.choices.take().unwrap_or_default());
                bytes +=
                    after.layer.bytes() + size_of_val(&transfers[..]) + size_of_val(&choices[..]);
                lease.grow_to(bytes)?;
                made.push((after, transfers, choices));
            }
            while let Some((after, transfers, choices)) = &made.pop() {
                let (stage, before) =
                    (&stages[made.len()], made.last().map_or(first, |made| &made.0));
                visit(Passage { stage, before, after: &after.layer, transfers, choices })?;
                context.budget.check()?;
            }
        }
        Ok(())
    }
}

impl<S: Slots> Tracing for Hashed<'_, S> {
    fn crossings(&mut self, picks: Vec<(usize, BigUint)>) -> Result<Vec<Route>, Stop> {
        let (graph, context, width) = (self.plan.maze.graph, self.context, self.counts.width);
        let (state, last) = self.counts.layer.finished().expect("there is a crossing");
        let tail = |(steps, rank): (usize, BigUint)| {
            let used = if self.by_length {
                graph.needed_by_phase(steps)[0] as i32
            } else {
                last.used.start
            };
            Tail { state: state as u32, used, rank: digits::of(&rank, width), edges: Vec::new() }
        };
        let mut tails = Vec::from_iter(picks.into_iter().map(tail));
        let (plan, mut waiting) = (self.plan.clone(), Vec::<Vec<usize>>::new());
        self.backwards(|Passage { stage, before, after, transfers, choices }| {
            waiting.resize(waiting.len().max(after.states.len()), Vec::new());
            tails
                .iter()
                .enumerate()
                .for_each(|(index, tail)| waiting[tail.state as usize].push(index));
            // The ranks of a count are those of the counts that were added up to it, one after another.
            for (transfer, choice) in transfers.iter().zip(choices) {
                waiting[transfer.to as usize].retain(|&index| {
                    let (tail, from) = (&mut tails[index], transfer.from);
                    let used = tail.used - transfer.gained;
                    if !transfer.used.contains(&tail.used)
                        || digits::subtract(&mut tail.rank, before.at(from, used))
                    {
                        return true;
                    }
                    (tail.state, tail.used) = (from, used);
                    choice
                        .iter()
                        .for_each(|&choice| add_edges(choice, stage, &plan, &mut tail.edges));
                    false
                });
            }
            Ok(())
        })?;
        let route = |tail: Tail| EdgeSet::new(graph, tail.edges).pieces().swap_remove(0);
        context.budget.collect(tails.into_iter().map(route))
    }

    fn by_node(
        &mut self,
        weight: &dyn Fn(usize) -> BigUint,
        total: &BigUint,
    ) -> Result<Vec<BigUint>, Stop> {
        let (plan, context) = (self.plan.clone(), self.context);
        let (graph, width) = (plan.maze.graph, total.iter_u64_digits().len().max(1));
        // For each count of a layer, the weight of all ways to finish from there. No sum that matters passes the
        // total, so all may wrap round at its width.
        let Counts { layer, width: own_width, .. } = &self.counts;
        let (mut rests, mut earlier) = (vec![0; layer.words.len() / own_width * width], Vec::new());
        let (_, last) = layer.finished().expect("there is a crossing");
        for (used, rest) in
            last.used.clone().zip(rests[last.offset / own_width * width..].chunks_mut(width))
        {
            let steps =
                if self.by_length { last.steps(used, graph.period()) } else { self.shortest };
            rest.copy_from_slice(&digits::of(&weight(steps), width));
        }
        let (mut through, mut after_width) = (vec![total.clone(); graph.len()], *own_width);
        let mut lease = context.budget.empty_lease();
        self.backwards(|Passage { stage, before, after, transfers, choices }| {
            let words = before.layer.words.len() / before.width * width;
            lease.grow_to(2 * size_of::<u64>() * words.max(rests.len()))?;
            earlier.clear();
            earlier.resize(words, 0);
            // The weight of the crossings that skip the junction, and of those that take each corridor.
            let (mut skipping, mut taking) =
                (vec![0; width], vec![vec![0; width]; stage.corridors.len()]);
            let has_cells =
                |&exit: &usize| plan.maze.corridors[stage.corridors[exit]].cells != [0, 0];
            for (Transfer { from, to, used, gained }, choice) in transfers.iter().zip(choices) {
                let (state, next) =
                    (&before.layer.states[*from as usize], &after.states[*to as usize]);
                let source =
                    state.offset / before.width + (used.start - gained - state.used.start) as usize;
                let target = next.offset / after_width + (used.start - next.used.start) as usize;
                let rests = &rests[target * width..][..used.len() * width];
                digits::add_each(&mut earlier[source * width..][..rests.len()], rests, width);
                let counts = (&before.layer.words[source * before.width..], before.width);
                match choice {
                    None => digits::add_products(&mut skipping, counts, rests),
                    Some(choice) => (choice.exits().filter(has_cells))
                        .for_each(|exit| digits::add_products(&mut taking[exit], counts, rests)),
                }
            }
            through[stage.node] = total - digits::number(&skipping);
            for (&corridor, taking) in stage.corridors.iter().zip(&taking) {
                plan.maze
                    .cells_of(corridor)
                    .for_each(|node| through[node] = digits::number(taking));
            }
            std::mem::swap(&mut rests, &mut earlier);
            after_width = before.width;
            Ok(())
        })?;
        Ok(through)
    }
}
