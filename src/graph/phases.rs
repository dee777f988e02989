//! At which of its places a route can have each node. This holds of every graph.
//!
//! With two colours a route alternates them: its *period* is 2, and a node's *phase* is its colour, with 0
//! for the start's. Otherwise the period is 1, and every phase is 0. Either way the node at place i of a
//! route has the phase i modulo the period, and the lengths of routes differ by multiples of the period.

use super::{Block, Graph, Node, START};

impl Graph {
    #[inline]
    pub fn period(&self) -> usize {
        1 + usize::from(self.kind.has_two_colours)
    }

    #[inline]
    pub fn phase(&self, node: Node) -> usize {
        usize::from(self.places[node].colour ^ self.places[START].colour)
    }

    /// Whether a route of so many steps ends on the door's phase.
    pub fn fits_period(&self, steps: usize) -> bool {
        steps % self.period() == self.phase(self.door())
    }

    /// How many of the nodes have each phase.
    pub fn count_by_phase(&self, nodes: impl Iterator<Item = Node>) -> [usize; 2] {
        let mut counts = [0, 0];
        nodes.for_each(|node| counts[self.phase(node)] += 1);
        counts
    }

    /// How many nodes of each phase a route of `steps` moves visits.
    pub fn needed_by_phase(&self, steps: usize) -> [usize; 2] {
        let first = steps / self.period() + 1;
        [first, steps + 1 - first]
    }

    /// The most steps that a crossing of the block can have, by counting its nodes.
    ///
    /// With two colours, let the block have A nodes of its entry's colour and B of the other. A crossing
    /// that ends on the entry's colour takes k + 1 and k of them for 2k steps, so it has at most
    /// 2 min(A - 1, B) steps. One that ends on the other colour takes k and k for 2k - 1 steps, so it has
    /// at most 2 min(A, B) - 1.
    pub fn most_steps_across(&self, block: Block) -> usize {
        let Some(graph) = self.two_coloured() else { return block.exit - block.entry };
        let (nodes, entry) = (self.count_by_phase(block.nodes()), graph.colour(block.entry));
        let (same, other) = (nodes[entry], nodes[1 - entry]);
        match graph.colour(block.exit) == entry {
            true => 2 * (same - 1).min(other),
            false => 2 * same.min(other) - 1,
        }
    }
}
