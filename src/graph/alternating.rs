//! Trails whose edges are in turn outside and inside a set.
//!
//! Flipping such a trail changes the degrees of its two ends alone. That enlarges a matching, and
//! carries a skipped cell across a route.

use super::{EdgeSet, Node, TwoColoured};

/// What the search does at a node that it has just reached.
pub(crate) enum Onward {
    Pass,
    DeadEnd,
    /// The whole search ends.
    Finish,
}

/// In `came_by`: the node has not been reached, or a search began there.
const UNSEEN: u32 = 0;
const ROOT: u32 = 1;
const FIRST_EDGE: u32 = 2;

/// Shortest alternating trails from some roots. No two of them share a node.
pub(crate) struct Trails<'g> {
    /// The colour of a node says whether a trail leaves it inside the set.
    graph: TwoColoured<'g>,
    came_by: Vec<u32>,
    queue: Vec<Node>,
}

impl<'g> Trails<'g> {
    pub fn new(graph: TwoColoured<'g>) -> Self {
        Trails { graph, came_by: vec![UNSEEN; graph.len()], queue: Vec::new() }
    }

    pub fn has_reached(&self, node: Node) -> bool {
        self.came_by[node] != UNSEEN
    }

    /// Searches breadth first from `root`, by an edge outside the set, among the nodes that have
    /// not been reached. Returns how many nodes it went on from.
    pub fn search(
        &mut self,
        set: &EdgeSet,
        root: Node,
        mut meet: impl FnMut(Node) -> Onward,
    ) -> usize {
        let graph = self.graph;
        self.came_by[root] = ROOT;
        self.queue.clear();
        self.queue.push(root);
        let mut head = 0;
        while let Some(&node) = self.queue.get(head) {
            head += 1;
            let leaves_inside = graph.colour(node) != graph.colour(root);
            for (edge, next) in graph.exits(node) {
                if !self.has_reached(next) && set.has(edge) == leaves_inside {
                    self.came_by[next] = FIRST_EDGE + edge as u32;
                    match meet(next) {
                        Onward::Pass => self.queue.push(next),
                        Onward::DeadEnd => {}
                        Onward::Finish => return head,
                    }
                }
            }
        }
        head
    }

    /// Flips the trail that reached `node`.
    pub fn flip(&self, set: &mut EdgeSet, mut node: Node) {
        while let Some(edge) = self.came_by[node].checked_sub(FIRST_EDGE) {
            set.flip(edge as usize);
            let [one, other] = set.graph.ends(edge as usize);
            node = if node == one { other } else { one };
        }
    }
}
