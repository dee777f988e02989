//! A path from the start to the door plus loose cycles: what a model of the edge formula means.

use crate::cnf::Assignment;
use crate::graph::{Graph, Node, Route, START};
use crate::maze::Move::{self, Down, Left, Right, Up};
use crate::model::edge::Links;

#[derive(Clone)]
pub(super) struct Cover<'g> {
    graph: &'g Graph,
    /// For each node, a bit for each move whose link is in use.
    ways: Vec<u8>,
}

impl<'g> Cover<'g> {
    pub fn decode(graph: &'g Graph, links: &Links, model: &Assignment) -> Self {
        let ways = |node| {
            let used = graph.exits(node).filter(|&(way, _)| model.holds(links.link(node, way)));
            used.map(|(way, _)| 1 << way as u8).sum()
        };
        Cover { graph, ways: graph.nodes().map(ways).collect() }
    }

    pub fn of_route(graph: &'g Graph, route: &[Node]) -> Self {
        let mut cover = Cover { graph, ways: vec![0; graph.len()] };
        route.windows(2).for_each(|pair| cover.flip(pair[0], graph.way(pair[0], pair[1])));
        cover
    }

    pub fn has(&self, node: Node, way: Move) -> bool {
        self.ways[node] & 1 << way as u8 != 0
    }

    pub fn is_visited(&self, node: Node) -> bool {
        self.ways[node] != 0
    }

    /// Adds a link, or removes it. The caller must restore the degrees.
    pub fn flip(&mut self, node: Node, way: Move) {
        let next = self.graph.step(node, way).expect("there is a neighbour that way");
        self.ways[node] ^= 1 << way as u8;
        self.ways[next] ^= 1 << way.opposite() as u8;
    }

    /// Where opposite sides of a unit square belong to different pieces, swaps them for the other
    /// two sides. That joins the pieces, and keeps every cell's links and so the total length.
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
            for [a, b, c, d] in self.graph.nodes().filter_map(|node| self.graph.square(node)) {
                let has_parallel_sides = (self.has(a, Right) && self.has(c, Left))
                    || (self.has(a, Down) && self.has(c, Up));
                if !has_parallel_sides {
                    continue;
                }
                let [first, second] = [a, c].map(|node| root(&mut merged_into, piece_of[node]));
                if first != second {
                    merged_into[first] = second;
                    left -= 1;
                    for (corner, side) in [(a, Right), (b, Down), (c, Left), (d, Up)] {
                        self.flip(corner, side);
                    }
                }
            }
        }
    }

    /// The path, and then each cycle.
    pub fn pieces(&self) -> Vec<Route> {
        let mut seen = vec![false; self.graph.len()];
        let mut pieces = Vec::new();
        // The first node is the start, so the path is traced first and from its end.
        for first in START..self.graph.len() {
            if self.ways[first] != 0 && !seen[first] {
                let onward = |&node: &Node| {
                    seen[node] = true;
                    let mut exits = self.graph.exits(node);
                    exits.find(|&(way, next)| self.has(node, way) && !seen[next]).map(|exit| exit.1)
                };
                pieces.push(std::iter::successors(Some(first), onward).collect());
            }
        }
        pieces
    }

    /// A cycle with the unvisited cells that it half surrounds. Cutting this larger region also
    /// rules out the many cycles that differ from it only in which of those cells they skip.
    pub fn with_its_gaps(&self, cycle: &[Node]) -> Vec<Node> {
        let graph = self.graph;
        let mut inside = vec![false; graph.len()];
        cycle.iter().for_each(|&node| inside[node] = true);
        let mut region = cycle.to_vec();
        let mut next = 0;
        while let Some(&node) = region.get(next) {
            next += 1;
            for gap in graph.neighbours(node).filter(|&gap| self.ways[gap] == 0) {
                let within = graph.neighbours(gap).filter(|&n| inside[n]).count();
                if !inside[gap] && 2 * within >= graph.neighbours(gap).count() {
                    inside[gap] = true;
                    region.push(gap);
                }
            }
        }
        region
    }
}

fn root(merged_into: &mut [usize], mut piece: usize) -> usize {
    while merged_into[piece] != piece {
        merged_into[piece] = merged_into[merged_into[piece]];
        piece = merged_into[piece];
    }
    piece
}
