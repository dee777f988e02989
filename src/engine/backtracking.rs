//! Counting by depth-first search, which builds no path. It takes every rule and any width of maze, and
//! suits short routes.
//!
//! Its pruning rules are sound as each only demands what every route has: time to reach the door, the next timed
//! node and the next waypoint, and a step for each required node that is left.

use rustc_hash::FxHashMap;

use super::census::{Census, Wanted};
use super::local::Random;
use super::schedule::Strategy;
use crate::budget::{Budget, Slice, Stop};
use crate::graph::{Graph, Node, START};
use crate::tuning::Tuning;

/// About this many nodes of the search tree take as long as one unit of work.
const NODES_PER_UNIT: u64 = 4;

/// A node of the route so far.
#[derive(Clone, Copy)]
struct Frame {
    node: Node,
    /// How many of its neighbours have been tried.
    tried: usize,
    /// The timed nodes and the waypoints up to here, and the required nodes that are still to come.
    timed: usize,
    waypoints: usize,
    missing: usize,
    /// The links up to here.
    links: usize,
}

pub(crate) struct Backtracking<'b> {
    graph: &'b Graph,
    /// The fewest and the most steps of a route that counts.
    steps: [usize; 2],
    to_door: Vec<usize>,
    ranks: FxHashMap<Node, usize>,
    /// For each timed node, its last place in the list of them.
    last_timed: FxHashMap<Node, usize>,
    is_on_route: Vec<bool>,
    stack: Vec<Frame>,
    counts: Vec<u64>,
    /// About how many nodes the search tree has.
    size: f64,
}

impl<'b> Backtracking<'b> {
    /// `None` if it is switched off, or the search would hardly end.
    pub fn if_it_can_end(census: &Census<'b>) -> Option<Self> {
        let (graph, tuning) = (&census.chain.graph, census.context.tuning);
        if !tuning.backtracking {
            return None;
        }
        let most = census.steps.unwrap_or(usize::MAX).min(graph.len());
        let fewest = census.steps.filter(|_| matches!(census.wanted, Wanted::Count)).unwrap_or(0);
        let mut search = Backtracking {
            graph,
            steps: [fewest, most],
            to_door: graph.distances(graph.door()),
            ranks: graph.waypoints().iter().copied().zip(0..).collect(),
            last_timed: graph.timed().iter().map(|&(_, node)| node).zip(0..).collect(),
            is_on_route: vec![false; graph.len()],
            stack: Vec::new(),
            counts: vec![0; most + 1],
            size: 0.0,
        };
        let missing = graph.required().count();
        let before = Frame { node: START, tried: 0, timed: 0, waypoints: 0, missing, links: 0 };
        if let Some(first) = search.enter(&before, START) {
            let (mut random, probes) = (Random::new(0), probes_for(most, tuning));
            let most = tuning.backtracking_nodes as f64;
            for _ in 0..probes {
                search.size +=
                    search.probe(first, most * probes as f64, &mut random) / probes as f64;
                if search.size > most {
                    return None;
                }
            }
            search.push(first);
        }
        Some(search)
    }

    /// Knuth's estimate of the size of the tree (1975), from one random branch. It stops above `most`.
    fn probe(&mut self, first: Frame, most: f64, random: &mut Random) -> f64 {
        let (mut size, mut width, mut onward) = (0.0, 1.0, vec![first]);
        while !onward.is_empty() && size <= most {
            width *= onward.len() as f64;
            size += width;
            let frame = onward[random.below(onward.len())];
            self.push(frame);
            onward.clear();
            let inner = self.graph.neighbours(frame.node).filter(|&next| next != self.graph.door());
            onward.extend(inner.filter_map(|next| self.enter(&frame, next)));
        }
        self.stack.drain(..).for_each(|frame| self.is_on_route[frame.node] = false);
        size
    }

    fn push(&mut self, frame: Frame) {
        self.is_on_route[frame.node] = true;
        self.stack.push(frame);
    }

    /// The frame for going on from the top of the stack to `node`, unless it is pruned.
    #[inline]
    fn enter(&self, from: &Frame, node: Node) -> Option<Frame> {
        let (graph, second) = (self.graph, self.stack.len());
        let left = self.steps[1].checked_sub(second)?;
        if self.is_on_route[node]
            || self.to_door[node] > left
            || (graph.is_inner_door(from.node) && node != graph.door())
        {
            return None;
        }
        let mut frame = Frame { node, tried: 0, ..*from };
        if from.missing == 0 {
            return Some(frame);
        }
        while let Some(&(when, there)) = graph.timed().get(frame.timed) {
            if when == second && there == node {
                frame.timed += 1;
            } else if when <= second
                || there == node
                || second + graph.least_steps(node, there) > when
            {
                return None;
            } else {
                break;
            }
        }
        if graph.is_required(node) {
            frame.links += usize::from(graph.is_link(from.node, node));
            let is_early = self.last_timed.get(&node).is_some_and(|&last| last >= frame.timed);
            let rank = self.ranks.get(&node);
            if is_early || rank.is_some_and(|&rank| rank != frame.waypoints) {
                return None;
            }
            (frame.waypoints, frame.missing) =
                (frame.waypoints + usize::from(rank.is_some()), frame.missing - 1);
        }
        let in_reach = |&next: &Node| graph.least_steps(node, next) + self.to_door[next] <= left;
        (frame.missing <= left && graph.waypoints().get(frame.waypoints).is_none_or(in_reach))
            .then_some(frame)
    }

    /// It may be called again after a stop.
    fn finish(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (graph, mut nodes) = (self.graph, 0_u64);
        while let Some(top) = self.stack.last_mut() {
            let from = *top;
            if from.tried == graph.degree(from.node) {
                self.is_on_route[from.node] = false;
                self.stack.pop();
                nodes += 1;
                budget.spend(usize::from(nodes.is_multiple_of(NODES_PER_UNIT)))?;
                continue;
            }
            top.tried += 1;
            let Some(frame) = self.enter(&from, graph.neighbour(from.node, from.tried)) else {
                continue;
            };
            if frame.node != graph.door() {
                self.push(frame);
            } else if frame.missing == 0
                && frame.links == graph.links().len()
                && self.stack.len() >= self.steps[0]
            {
                self.counts[self.stack.len()] += 1;
            }
        }
        Ok(())
    }
}

/// A probe may take all the `steps` of a route, and no limit stops it. So long routes get few probes.
fn probes_for(steps: usize, tuning: &Tuning) -> usize {
    (tuning.backtracking_probe_steps / (steps + 1)).clamp(1, tuning.backtracking_probes)
}

impl<'b> Strategy<Census<'b>> for Backtracking<'b> {
    fn name(&self) -> &'static str {
        "depth-first count"
    }

    fn is_complete(&self) -> bool {
        true
    }

    /// It begins only once a time slice is as long as it is expected to take.
    fn run_slice(&mut self, census: &mut Census<'b>, effort: u64) -> Result<(), Stop> {
        let (context, tuning) = (census.context, census.context.tuning);
        let has_sequence = self.graph.has_sequence_rules();
        let share = if has_sequence { tuning.listing_work } else { tuning.counting_work };
        let work = effort.saturating_mul(share);
        if self.size <= (work as f64) * NODES_PER_UNIT as f64
            && context.budget.slice(work, || self.finish(context.budget))? == Slice::Finished(())
        {
            let counts = self.counts.iter().enumerate().filter(|(_, count)| **count > 0);
            census.counts = Some(counts.map(|(steps, &count)| (steps, count.into())).collect());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_maze_is_walked_only_once_for_the_estimate() {
        assert_eq!(probes_for(10_000, &Tuning::DEFAULT), Tuning::DEFAULT.backtracking_probes);
        assert_eq!(probes_for(4_000_000, &Tuning::DEFAULT), 1);
    }
}
