//! The most edges that a path could have if it need not be connected.
//!
//! A path's edges meet its two ends once and every other node at most twice. The largest set of
//! edges with that property is a maximum flow between the two colours.

use super::{EdgeSet, Node, Onward, Trails, TwoColoured};
use crate::budget::{Budget, Stop};

/// A largest set of edges that meets each end at most once and each other node at most twice.
pub(crate) struct Matching<'g> {
    graph: TwoColoured<'g>,
    set: EdgeSet<'g>,
}

impl<'g> Matching<'g> {
    pub fn maximum(graph: TwoColoured<'g>, budget: &Budget) -> Result<Self, Stop> {
        let mut matching = Matching { graph, set: EdgeSet::new(*graph, []) };
        for edge in graph.edges() {
            if graph.ends(edge).into_iter().all(|end| matching.has_room(end)) {
                matching.set.flip(edge);
            }
        }
        while matching.augment(0, budget)?.1 {}
        Ok(matching)
    }

    /// The most steps that a path can have: the set's size, rounded down to a path's parity.
    pub fn bound(&self) -> usize {
        let (size, graph) = (self.set.len(), self.graph);
        size - (size + graph.colour(graph.door())) % 2
    }

    /// The nodes of a minimum cut: in each part of the maze, those of the colour that runs out
    /// first. Where either colour would do, they are of `colour`.
    pub fn scarce_nodes(&mut self, colour: usize, budget: &Budget) -> Result<Vec<bool>, Stop> {
        let (trails, _) = self.augment(colour, budget)?;
        let graph = self.graph;
        let is_scarce = |node| trails.has_reached(node) != (graph.colour(node) == colour);
        Ok(graph.nodes().map(is_scarce).collect())
    }

    fn has_room(&self, node: Node) -> bool {
        self.set.degree(node) < if self.graph.is_end(node) { 1 } else { 2 }
    }

    /// Searches from each node of `colour` that has room, and enlarges the set by the trails that
    /// end at another node with room. Also says whether the set grew.
    fn augment(&mut self, colour: usize, budget: &Budget) -> Result<(Trails<'g>, bool), Stop> {
        let graph = self.graph;
        let (mut trails, mut grew) = (Trails::new(graph), false);
        for root in graph.nodes().filter(|&node| graph.colour(node) == colour) {
            if !self.has_room(root) || trails.has_reached(root) {
                continue;
            }
            let mut end = None;
            trails.search(&self.set, root, |node| {
                end = Some(node).filter(|_| graph.colour(node) != colour && self.has_room(node));
                if end.is_some() { Onward::Finish } else { Onward::Pass }
            });
            if let Some(end) = end {
                trails.flip(&mut self.set, end);
                grew = true;
            }
            budget.check()?;
        }
        Ok((trails, grew))
    }
}
