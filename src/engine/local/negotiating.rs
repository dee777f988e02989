//! A route through many timed cells, by negotiated congestion among legs of exact lengths.
//!
//! It keeps a *walk* that has every timed cell at its second, but may stand on a node more than once. Again and
//! again a short stretch near such a node is replaced by the cheapest other one. That is as long, or it is two steps
//! shorter and the leg gets a *bump* elsewhere: three sides of a unit square in place of the fourth. A node that is
//! taken costs its toll, which rises for as long as it is shared and then fades (as in Morris's breakout method,
//! 1993). If every node must be taken, an unused one has a reward that rises and fades likewise. Legs may
//! thus cross for a while, so they can change sides, which annealing on routes hardly does.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::fitting::Search;
use super::stretch::{Prices, Stretch, Wish};
use crate::budget::{Context, Stop};
use crate::engine::random::Random;
use crate::graph::{Graph, Node, Plane, Route, START};
use crate::tuning::Tuning;

pub(super) struct Negotiation<'g> {
    graph: &'g Graph,
    /// The nodes whose index in the route is known, as (index, node).
    anchors: Vec<(usize, Node)>,
    /// For each node: a neighbour, and the two nodes of a bump on the way there.
    bumps: Vec<Vec<(Node, [Node; 2])>>,
    walk: Vec<Node>,
    prices: Prices,
    /// The stretches that this attempt may still replace, and those until the tolls fade.
    moves_left: usize,
    moves_to_fade: usize,
    attempts: usize,
    stretch: Stretch<'g>,
    random: Random,
}

#[derive(Clone, Copy)]
struct Bump {
    /// The second of the walk that it follows.
    after: usize,
    nodes: [Node; 2],
    cost: i32,
}

impl<'g> Negotiation<'g> {
    /// `None` unless timed cells are the only clues, and so many that the legs between them are short.
    pub fn if_it_suits(plane: Plane<'g>, steps: usize, tuning: &Tuning) -> Option<Self> {
        let graph = *plane;
        let anchors = anchors(graph, steps, tuning)?;
        let mut is_anchor = vec![false; graph.len()];
        anchors.iter().for_each(|&(_, node)| is_anchor[node] = true);
        let mut bumps = vec![Vec::new(); graph.len()];
        for corners in plane.corners_of_squares() {
            for turn in 0..4 {
                let [a, b, c, d] = [0, 1, 2, 3].map(|corner| corners[(turn + corner) % 4]);
                if !is_anchor[b] && !is_anchor[c] {
                    bumps[a].push((d, [b, c]));
                    bumps[d].push((a, [c, b]));
                }
            }
        }
        Some(Negotiation {
            graph,
            anchors,
            bumps,
            walk: vec![START; steps + 1],
            prices: Prices::default(),
            moves_left: 0,
            moves_to_fade: 0,
            attempts: 0,
            stretch: Stretch::new(graph, is_anchor),
            random: Random::new(0),
        })
    }

    /// Lays each leg at random, over nodes that are as little used as can be. `None` if one finds no way.
    fn begin(&mut self, tuning: &Tuning) -> Option<()> {
        let (graph, mut users) = (self.graph, vec![0; self.graph.len()]);
        for &(second, node) in &self.anchors {
            self.walk[second] = node;
            users[node] += 1;
        }
        for leg in self.anchors.windows(2) {
            // A leg is laid from an end that is not virtual.
            let [from, to] =
                if graph.is_virtual(leg[0].1) { [leg[1], leg[0]] } else { [leg[0], leg[1]] };
            let (to_target, mut at, steps) = (graph.distances(to.1), from.1, from.0.abs_diff(to.0));
            for taken in 1..steps {
                let is_open =
                    |&it: &Node| !graph.is_end(it) && (1..=steps - taken).contains(&to_target[it]);
                let open = graph.neighbours(at).filter(is_open);
                at = open.min_by_key(|&next| (users[next], self.random.bits()))?;
                self.walk[if from.0 < to.0 { from.0 + taken } else { from.0 - taken }] = at;
                users[at] += 1;
            }
            (steps > 0 && graph.are_joined(at, to.1)).then_some(())?;
        }
        let [tolls, rewards] = [tuning.negotiation_toll as i32, 0].map(|it| vec![it; graph.len()]);
        self.prices = Prices { users, tolls, rewards };
        self.attempts += 1;
        self.moves_left = tuning.negotiation_moves * graph.len() * self.attempts.isqrt();
        Some(())
    }

    /// Raises the tolls and rewards. Gives the seconds at which the walk is on a shared node, and some of those
    /// at which it is beside an unused node.
    fn troubled_seconds(&mut self, tuning: &Tuning) -> Vec<usize> {
        let Negotiation { graph, walk, prices: Prices { users, tolls, rewards }, random, .. } =
            self;
        let mut seconds = Vec::from_iter((0..walk.len()).filter(|&it| users[walk[it]] > 1));
        seconds.iter().for_each(|&second| tolls[walk[second]] += 1);
        if walk.len() == graph.len() && random.below(tuning.negotiation_reward_rounds) == 0 {
            graph.nodes().for_each(|node| rewards[node] += i32::from(users[node] == 0));
        }
        if !seconds.is_empty() {
            let has_room = |&it: &usize| graph.neighbours(walk[it]).any(|next| users[next] == 0);
            let first = random.below(tuning.negotiation_stride);
            seconds.extend((first..walk.len()).step_by(tuning.negotiation_stride).filter(has_room));
        }
        (1..seconds.len()).for_each(|index| seconds.swap(index, random.below(index + 1)));
        seconds
    }

    /// Replaces a stretch of random length around a second, within its leg. Gives the work.
    fn reroute(&mut self, second: usize, tuning: &Tuning) -> usize {
        let Err(next) = self.anchors.binary_search_by_key(&second, |anchor| anchor.0) else {
            return 0;
        };
        let leg = self.anchors[next - 1].0..self.anchors[next].0;
        let steps = 2 + self.random.below(tuning.negotiation_stretch);
        let back = 1 + self.random.below(steps - 1);
        let (first, last) =
            (second.saturating_sub(back).max(leg.start), (second + steps - back).min(leg.end));
        let (from, to, inner) = (self.walk[first], self.walk[last], first + 1..last);
        let mut old_cost = 0;
        for &node in &self.walk[inner.clone()] {
            self.prices.users[node] -= 1;
            old_cost += self.prices.of(node);
        }

        let near = self.walk[inner.clone()].iter().flat_map(|&node| self.graph.neighbours(node));
        let hope = near.map(|node| -self.prices.of(node)).fold(0, i32::max);

        let can_shorten = inner.len() >= 2 && self.graph.least_steps(from, to) < inner.len();
        let shortens = can_shorten && self.random.below(100) < tuning.negotiation_bump_percent;
        let rest = [leg.start..first, last..leg.end];
        let bump = shortens.then(|| self.cheapest_bump(rest)).flatten();
        let bump = bump.filter(|bump| bump.cost <= old_cost + hope);
        let bumped = bump.iter().flat_map(|bump| bump.nodes);
        bumped.clone().for_each(|node| self.prices.users[node] += 1);

        let is_backwards = self.graph.is_virtual(from);
        let mut wish = Wish {
            from: if is_backwards { to } else { from },
            to: if is_backwards { from } else { to },
            nodes: inner.len() - bumped.clone().count(),
            most_cost: old_cost - bump.map_or(0, |bump| bump.cost),
            hope,
            tries: tuning.negotiation_tries,
        };
        let Negotiation { walk, prices, stretch, random, .. } = self;
        match stretch.cheapest(&mut wish, prices, random) {
            Some(nodes) => {
                nodes.iter().for_each(|&node| prices.users[node] += 1);
                let begin = bump.map_or(inner.start, |bump| insert(bump, walk, inner));
                let place = &mut walk[begin..][..nodes.len()];
                place.copy_from_slice(nodes);
                if is_backwards {
                    place.reverse();
                }
            }
            None => {
                bumped.for_each(|node| prices.users[node] -= 1);
                walk[inner].iter().for_each(|&node| prices.users[node] += 1);
            }
        }
        steps + tuning.negotiation_tries - wish.tries + usize::from(shortens) * leg.len() / 4
    }

    /// One of the cheapest after any of these seconds, at random.
    fn cheapest_bump(&mut self, seconds: [Range<usize>; 2]) -> Option<Bump> {
        let (mut best, mut ties) = (Bump { after: 0, nodes: [START; 2], cost: i32::MAX }, 0);
        for after in seconds.into_iter().flatten() {
            let next = self.walk[after + 1];
            for &(_, nodes) in self.bumps[self.walk[after]].iter().filter(|it| it.0 == next) {
                let cost = self.prices.of(nodes[0]) + self.prices.of(nodes[1]);
                if cost <= best.cost {
                    ties = if cost < best.cost { 1 } else { ties + 1 };
                    if ties == 1 || self.random.below(ties) == 0 {
                        best = Bump { after, nodes, cost };
                    }
                }
            }
        }
        (ties > 0).then_some(best)
    }
}

impl Search for Negotiation<'_> {
    fn next_route(&mut self, context: Context) -> Result<Route, Stop> {
        let (graph, tuning) = (self.graph, context.tuning);
        loop {
            while self.moves_left == 0 {
                let _ = self.begin(tuning);
                context.budget.spend(graph.len() * self.anchors.len() / 8 + 1)?;
            }
            let seconds = self.troubled_seconds(tuning);
            if seconds.is_empty() {
                self.moves_left = 0;
                context.mark_if(true, "negotiation");
                return Ok(self.walk.clone());
            }
            let moves = seconds.len();
            let work: usize = seconds.into_iter().map(|second| self.reroute(second, tuning)).sum();
            self.moves_left = self.moves_left.saturating_sub(moves);
            self.moves_to_fade = self.moves_to_fade.checked_sub(moves).unwrap_or_else(|| {
                fade(&mut self.prices.tolls, tuning.negotiation_toll as i32);
                fade(&mut self.prices.rewards, 0);
                tuning.negotiation_memory * graph.len()
            });
            context.budget.spend(work + self.walk.len() / 16 + 1)?;
        }
    }
}

/// Takes each price a quarter of the way down to the least.
fn fade(prices: &mut [i32], least: i32) {
    prices.iter_mut().for_each(|price| *price -= (*price - least + 3) / 4);
}

/// The ends and the timed cells, in order, if the negotiation suits the graph.
fn anchors(graph: &Graph, steps: usize, tuning: &Tuning) -> Option<Vec<(usize, Node)>> {
    let ends = [(0, START), (steps, graph.door())];
    let mut anchors = Vec::from_iter(ends.iter().chain(graph.timed()).copied());
    anchors.sort_unstable();
    anchors.dedup();
    let nodes = FxHashSet::from_iter(anchors.iter().map(|&(_, node)| node));
    // A clue for the first or the last cell may have become the only neighbour of its end.
    let is_pinned = |node| ends.iter().any(|it| graph.neighbours(it.1).eq([node]));
    let suits = tuning.negotiation
        && !graph.timed().is_empty()
        && graph.len() <= tuning.negotiated_leg * (graph.timed().len() + 1)
        && anchors.last() == Some(&ends[1])
        && graph.waypoints().is_empty()
        && graph.links().is_empty()
        && graph.inner_doors().next().is_none()
        && graph.required().all(|node| nodes.contains(&node) || is_pinned(node));
    suits.then_some(anchors)
}

/// Puts a bump into the walk. The nodes between it and the `gap` move by two, and so make the gap two shorter.
/// Gives the second at which the gap then begins.
fn insert(bump: Bump, walk: &mut [Node], gap: Range<usize>) -> usize {
    let next = bump.after + 1;
    if next < gap.start {
        walk.copy_within(next..gap.start, next + 2);
        walk[next..][..2].copy_from_slice(&bump.nodes);
        gap.start + 2
    } else {
        walk.copy_within(gap.end..next, gap.end - 2);
        walk[next - 2..next].copy_from_slice(&bump.nodes);
        gap.start
    }
}
