//! The cheapest stretch of an exact length between two nodes, by branch and bound.

use crate::engine::random::Random;
use crate::graph::{Graph, Node};

/// What it costs to stand on each node: its toll for each that stands there already, or else less its reward.
#[derive(Default)]
pub(super) struct Prices {
    pub users: Vec<i32>,
    pub tolls: Vec<i32>,
    pub rewards: Vec<i32>,
}

impl Prices {
    #[inline]
    pub fn of(&self, node: Node) -> i32 {
        if self.users[node] > 0 { self.users[node] * self.tolls[node] } else { -self.rewards[node] }
    }
}

/// What is sought: so many `nodes` between two others, for no more than `most_cost`.
pub(super) struct Wish {
    pub from: Node,
    pub to: Node,
    pub nodes: usize,
    pub most_cost: i32,
    /// By how much an unfinished stretch may be too dear, in the hope of a reward.
    pub hope: i32,
    /// The nodes that the search may expand.
    pub tries: usize,
}

/// The work space of the search, kept to save allocations.
pub(super) struct Stretch<'g> {
    graph: &'g Graph,
    /// The nodes that no stretch may take, and during a search its own.
    is_closed: Vec<bool>,
    nodes: Vec<Node>,
    best: Vec<Node>,
    /// How many stretches have had the best cost.
    ties: usize,
}

impl<'g> Stretch<'g> {
    pub fn new(graph: &'g Graph, is_closed: Vec<bool>) -> Self {
        Stretch { graph, is_closed, nodes: Vec::new(), best: Vec::new(), ties: 0 }
    }

    /// One of the cheapest that it finds, at random. `wish` is left with the tries that it did not use.
    pub fn cheapest(
        &mut self,
        wish: &mut Wish,
        prices: &Prices,
        random: &mut Random,
    ) -> Option<&[Node]> {
        let ends = [wish.from, wish.to];
        let were_closed = ends.map(|end| self.is_closed[end]);
        ends.into_iter().for_each(|end| self.is_closed[end] = true);
        self.ties = 0;
        self.extend(wish.from, 0, wish, prices, random);
        ends.into_iter().zip(were_closed).for_each(|(end, was)| self.is_closed[end] = was);
        (self.ties > 0).then_some(&self.best)
    }

    /// It tries unused nodes first. Its depth is that of a stretch, which the tuning keeps short.
    fn extend(
        &mut self,
        at: Node,
        cost: i32,
        wish: &mut Wish,
        prices: &Prices,
        random: &mut Random,
    ) {
        let (graph, left) = (self.graph, wish.nodes - self.nodes.len());
        if left == 0 {
            if cost <= wish.most_cost && graph.are_joined(at, wish.to) {
                self.ties = if cost < wish.most_cost { 1 } else { self.ties + 1 };
                wish.most_cost = cost;
                if random.below(self.ties) == 0 {
                    self.best.clone_from(&self.nodes);
                }
            }
            return;
        }
        let Some(tries) = wish.tries.checked_sub(1) else { return };
        wish.tries = tries;
        let (degree, turn) = (graph.degree(at), random.below(graph.degree(at)));
        for is_used in [false, true] {
            for next in (turn..degree).chain(0..turn).map(|rank| graph.neighbour(at, rank)) {
                let price = prices.of(next);
                if (price > 0) == is_used
                    && cost + price <= wish.most_cost + if left > 1 { wish.hope } else { 0 }
                    && !self.is_closed[next]
                    && graph.least_steps(next, wish.to) <= left
                {
                    self.is_closed[next] = true;
                    self.nodes.push(next);
                    self.extend(next, cost + price, wish, prices, random);
                    self.nodes.pop();
                    self.is_closed[next] = false;
                }
            }
        }
    }
}
