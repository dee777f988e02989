//! Edge sets that are a route plus subtours: what a model of the edge formula means.

use super::{EdgeSet, Node, Route};

impl EdgeSet<'_> {
    pub fn is_visited(&self, node: Node) -> bool {
        self.degree(node) > 0
    }

    /// Where opposite sides of a unit square belong to different pieces, swaps them for the other
    /// two sides. That joins the pieces, and keeps every node's degree and so the total length.
    pub fn merge_cycles(&mut self) {
        let pieces = self.pieces();
        let mut piece_of = vec![0; self.graph.len()];
        for (piece, nodes) in pieces.iter().enumerate() {
            nodes.iter().for_each(|&node| piece_of[node] = piece);
        }
        let mut merged_into: Vec<usize> = (0..pieces.len()).collect();
        let (mut left, mut before) = (pieces.len(), usize::MAX);
        while 1 < left && left < before {
            before = left;
            for square in self.graph.squares() {
                let has = square.sides().map(|side| self.has(side));
                if !(has[0] && has[2] || has[1] && has[3]) {
                    continue;
                }
                let [first, second] =
                    square.opposite_corners().map(|node| root(&mut merged_into, piece_of[node]));
                if first != second {
                    merged_into[first] = second;
                    left -= 1;
                    square.sides().into_iter().for_each(|side| self.flip(side));
                }
            }
        }
    }

    /// The route, and then each cycle.
    pub fn pieces(&self) -> Vec<Route> {
        let mut seen = vec![false; self.graph.len()];
        let mut pieces = Vec::new();
        // The first node is the start, so the route is traced first and from its end.
        for first in self.graph.nodes() {
            if self.is_visited(first) && !seen[first] {
                let onward = |&node: &Node| {
                    seen[node] = true;
                    let mut exits = self.graph.exits(node);
                    exits.find(|&(edge, next)| self.has(edge) && !seen[next]).map(|exit| exit.1)
                };
                pieces.push(std::iter::successors(Some(first), onward).collect());
            }
        }
        pieces
    }

    /// A cycle with the unvisited nodes that it half surrounds. Cutting this larger region also
    /// rules out the many cycles that differ from it only in which of those nodes they skip.
    pub fn with_its_gaps(&self, cycle: &[Node]) -> Vec<Node> {
        let graph = self.graph;
        let mut inside = vec![false; graph.len()];
        cycle.iter().for_each(|&node| inside[node] = true);
        let mut region = cycle.to_vec();
        let mut next = 0;
        while let Some(&node) = region.get(next) {
            next += 1;
            for gap in graph.neighbours(node).filter(|&gap| !self.is_visited(gap)) {
                let within = graph.neighbours(gap).filter(|&n| inside[n]).count();
                if !inside[gap] && 2 * within >= graph.degree(gap) {
                    inside[gap] = true;
                    region.push(gap);
                }
            }
        }
        region
    }
}

pub(super) fn root(merged_into: &mut [usize], mut piece: usize) -> usize {
    while merged_into[piece] != piece {
        merged_into[piece] = merged_into[merged_into[piece]];
        piece = merged_into[piece];
    }
    piece
}
