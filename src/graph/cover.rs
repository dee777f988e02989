//! Edge sets that are a route plus subtours: what a model of the edge formula means.

use super::{Edge, EdgeSet, Node, Route};

impl EdgeSet<'_> {
    pub fn is_visited(&self, node: Node) -> bool {
        self.degree(node) > 0
    }

    /// Where opposite sides of a 4-cycle belong to different pieces, swaps them for the other two
    /// sides. That joins the pieces, and keeps every node's degree and so the total length.
    pub fn merge_cycles(&mut self) {
        let (graph, pieces) = (self.graph, self.pieces());
        let mut piece_of = vec![0; graph.len()];
        for (piece, nodes) in pieces.iter().enumerate() {
            nodes.iter().for_each(|&node| piece_of[node] = piece);
        }
        let mut merged_into: Vec<usize> = (0..pieces.len()).collect();
        let (mut left, mut before) = (pieces.len(), usize::MAX);
        while 1 < left && left < before {
            before = left;
            // In the plane the 4-cycles are the unit squares.
            if let Some(plane) = graph.plane() {
                for [a, b, c, d] in plane.corners_of_squares() {
                    let pairs = [[a, b], [b, c], [c, d], [d, a]];
                    let sides = pairs.map(|[from, to]| graph.edge(from, to));
                    let may_go = |side: usize| {
                        self.has(sides[side]) && !graph.is_link(pairs[side][0], pairs[side][1])
                    };
                    let [first, second] = [a, c].map(|node| root(&mut merged_into, piece_of[node]));
                    if first != second && (may_go(0) && may_go(2) || may_go(1) && may_go(3)) {
                        merged_into[first] = second;
                        left -= 1;
                        sides.into_iter().for_each(|side| self.flip(side));
                    }
                }
                continue;
            }
            // Each merger has a cycle in it, so the route's own nodes need no search.
            for &node in pieces[1..].iter().flatten() {
                let own = root(&mut merged_into, piece_of[node]);
                if own == root(&mut merged_into, 0) {
                    continue;
                }
                for (edge, next) in graph.exits(node) {
                    let other = root(&mut merged_into, piece_of[next]);
                    if let Some(sides) =
                        (other != own).then(|| self.exchange(edge, node, next)).flatten()
                    {
                        sides.into_iter().for_each(|side| self.flip(side));
                        merged_into[own] = other;
                        left -= 1;
                        break;
                    }
                }
            }
        }
    }

    /// A 4-cycle with this edge, whose sides are in turn outside and inside the set.
    fn exchange(&self, edge: Edge, one: Node, other: Node) -> Option<[Edge; 4]> {
        let graph = self.graph;
        let loose = |node| {
            let may_go = move |&(side, next): &(Edge, Node)| {
                self.has(side) && !graph.is_link(node, next) && !graph.is_virtual(next)
            };
            graph.exits(node).filter(may_go)
        };
        // The path keeps its first and its last cell, which a door or an assumption may have fixed.
        if self.has(edge) || graph.is_virtual(one) || graph.is_virtual(other) {
            return None;
        }
        loose(other).find_map(|(second, across)| {
            loose(one).find_map(|(first, beside)| {
                let opposite = graph.edge_between(beside, across).filter(|&it| !self.has(it))?;
                Some([edge, first, opposite, second])
            })
        })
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
