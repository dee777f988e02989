//! The edges of a crossing meet its two ends once and every other cell at most twice. So it has
//! no more steps than the largest set of edges with that property, which is a maximum flow
//! between the two chessboard colours. This sees a shortage of one colour in one part of a block
//! and of the other colour elsewhere, which the plain count of colours lets cancel.

use crate::budget::{Budget, Limits, Stop};
use crate::graph::{Chain, Graph, Node};
use crate::maze::Move;
use crate::reason::Reason;

/// Above this many cells the flow is no longer cheap, and is left to the engines.
const MOST_CELLS: usize = 10_000;

pub(super) fn check(chain: &Chain, steps: u64) -> Result<(), Reason> {
    let cells = chain.graph.len();
    // With a quarter of the cells to spare, the bound hardly ever bites.
    if cells > MOST_CELLS || (steps as usize) < cells - cells / 4 {
        return Ok(());
    }
    let bound = |block| {
        let graph = chain.block_graph(block);
        let matching = Limits::default().run(|budget| Matching::maximum(&graph, budget));
        matching.expect("no limit was set").bound()
    };
    let at_most = chain.bridges() + chain.proper_blocks().map(bound).sum::<usize>();
    if steps <= at_most as u64 { Ok(()) } else { Err(Reason::Matching { steps, at_most }) }
}

/// A largest set of edges that meets each end at most once and each other cell at most twice.
pub(crate) struct Matching<'g> {
    graph: &'g Graph,
    /// For each node, a bit for each move whose edge is in the set.
    chosen: Vec<u8>,
}

impl<'g> Matching<'g> {
    pub fn maximum(graph: &'g Graph, budget: &Budget) -> Result<Self, Stop> {
        let mut matching = Matching { graph, chosen: vec![0; graph.len()] };
        for node in graph.nodes() {
            for (way, next) in graph.exits(node) {
                if matching.has_room(node) && matching.has_room(next) && !matching.has(node, way) {
                    matching.flip(node, way, next);
                }
            }
        }
        while matching.search(0).1 {
            budget.check()?;
        }
        Ok(matching)
    }

    /// The most steps that a path can have: the set's size, rounded down to a path's parity.
    pub fn bound(&self) -> usize {
        let size = self.chosen.iter().map(|ways| ways.count_ones() as usize).sum::<usize>() / 2;
        size - (size + self.graph.colour(self.graph.door())) % 2
    }

    /// The nodes of a minimum cut: in each part of the maze, those of the colour that runs out
    /// first. Where either colour would do, they are of `colour`.
    pub fn scarce_nodes(&mut self, colour: usize) -> Vec<bool> {
        let (reached, _) = self.search(colour);
        let graph = self.graph;
        graph.nodes().map(|node| reached[node] != (graph.colour(node) == colour)).collect()
    }

    fn has(&self, node: Node, way: Move) -> bool {
        self.chosen[node] & (1 << way as u8) != 0
    }

    fn has_room(&self, node: Node) -> bool {
        self.chosen[node].count_ones() < if self.graph.is_end(node) { 1 } else { 2 }
    }

    fn flip(&mut self, node: Node, way: Move, next: Node) {
        self.chosen[node] ^= 1 << way as u8;
        self.chosen[next] ^= 1 << way.opposite() as u8;
    }

    /// Searches along alternating paths from each node of `colour` that has room, and enlarges
    /// the set by those that end at another node with room. Returns the nodes reached, and
    /// whether the set grew.
    fn search(&mut self, colour: usize) -> (Vec<bool>, bool) {
        let graph = self.graph;
        let mut reached = vec![false; graph.len()];
        let mut way_back = vec![None; graph.len()];
        let mut queue = std::collections::VecDeque::new();
        let mut grew = false;
        for root in graph.nodes().filter(|&node| graph.colour(node) == colour) {
            if !self.has_room(root) || std::mem::replace(&mut reached[root], true) {
                continue;
            }
            queue.push_back(root);
            while let Some(node) = queue.pop_front() {
                let leaves_by_chosen = graph.colour(node) != colour;
                if leaves_by_chosen && self.has_room(node) {
                    self.flip_back_from(node, &way_back);
                    grew = true;
                    queue.clear();
                    break;
                }
                for (way, next) in graph.exits(node) {
                    if !reached[next] && self.has(node, way) == leaves_by_chosen {
                        reached[next] = true;
                        way_back[next] = Some(way.opposite());
                        queue.push_back(next);
                    }
                }
            }
        }
        (reached, grew)
    }

    fn flip_back_from(&mut self, mut node: Node, way_back: &[Option<Move>]) {
        while let Some(way) = way_back[node] {
            let before = self.graph.step(node, way).expect("the search came this way");
            self.flip(node, way, before);
            node = before;
        }
    }
}
