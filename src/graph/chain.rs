//! The *chain*: the biconnected blocks on the path from the start to the door in the block-cut tree.
//!
//! A path that leaves the chain does so through a cut cell, and could only come back through
//! that same cell. So every path stays in the chain and crosses its blocks in order, each from
//! its entry to its exit, and the lengths of those crossings are independent of each other.

use std::ops::Range;
use std::sync::OnceLock;

use super::blocks::{UNSEEN, search_tree};
use super::{Colouring, Graph, Node, Route, START};
use crate::budget::{Budget, Lease, Stop};
use crate::maze::{Puzzle, Task};

/// A block of a [`Chain`]: its nodes are `entry..=exit`, and its exit is the next one's entry.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub entry: Node,
    pub exit: Node,
}

impl Block {
    pub fn nodes(self) -> std::ops::RangeInclusive<Node> {
        self.entry..=self.exit
    }

    /// Whether it is a single edge, which every path takes.
    pub fn is_bridge(self) -> bool {
        self.exit == self.entry + 1
    }
}

/// Chains that share no path, and the memory for them: one for each colouring that may have a path, or for
/// each edge of a loop's anchor.
pub(crate) struct Chains<'b> {
    chains: Vec<Chain>,
    _lease: Lease<'b>,
}

impl<'b> Chains<'b> {
    pub fn new(chains: Vec<Chain>, lease: Lease<'b>) -> Self {
        Chains { chains, _lease: lease }
    }

    /// Without the pre-filter, for paths with two ends, of `steps` moves or of any number.
    pub fn of(puzzle: &Puzzle, steps: Option<u64>, budget: &'b Budget) -> Result<Self, Stop> {
        assert!(!puzzle.is_loop(), "a loop has its chains from its anchors");
        let colourings = Colouring::all(puzzle, steps);
        let mut all =
            Chains::new(Vec::new(), Graph::lease(puzzle, colourings.clone().count(), budget)?);
        for colouring in colourings {
            // On a large maze each stage is long.
            let graph = Graph::of(puzzle, colouring);
            budget.check()?;
            all.chains
                .extend(Chain::of(&graph).filter(|chain| chain.graph.lacks(puzzle).is_none()));
            budget.check()?;
        }
        Ok(all)
    }

    /// Makes the chains serve this T alone. Clues for second 0 and for T become ends. Outside the plane, a chain
    /// whose routes must take every node loses the edges that they cannot take.
    pub fn for_length(mut self, Task { puzzle, steps }: Task) -> Self {
        let of = |graph: Graph| Chain::of(&graph).filter(|it| it.graph.lacks(puzzle).is_none());
        let pin = |chain: Chain| {
            chain.graph.with_timed_ends(chain.graph.route_steps(steps)).map_or(Some(chain), of)
        };
        let thin = |chain: Chain| match chain.graph.plane() {
            None if chain.graph.is_spanned_by(steps) => chain
                .graph
                .for_spanning_routes()
                .and_then(of)
                .filter(|it| it.graph.is_spanned_by(steps)),
            _ => Some(chain),
        };
        self.chains = self.chains.into_iter().filter_map(pin).filter_map(thin).collect();
        self
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Chain> {
        self.chains.iter()
    }
}

/// The cells that lie on some path, numbered block by block.
pub(crate) struct Chain {
    pub graph: Graph,
    pub blocks: Vec<Block>,
    /// The *parts* are the blocks that offer a choice. Each gets a graph when one is asked for.
    /// Clues that ask for cells tie the blocks together, so then the whole chain is one part.
    parts: Vec<(Block, OnceLock<Box<Graph>>)>,
    /// The steps that every path spends outside the parts.
    pub bridges: usize,
}

impl Chain {
    /// The chain of `graph`, unless the door cannot be reached.
    pub fn of(graph: &Graph) -> Option<Chain> {
        let tree = search_tree(graph, [START]);
        if tree[graph.door()].rank == UNSEEN {
            return None;
        }
        // The exit of a block is the cell from which the next one hangs.
        let hangs_from = |node: Node| tree[tree[node].block as Node].parent as Node;
        let before = |&exit: &Node| Some(hangs_from(exit)).filter(|&entry| entry != START);
        let mut exits: Vec<Node> = std::iter::successors(Some(graph.door()), before).collect();
        exits.reverse();

        // A counting sort puts each block's inner cells between its entry and its exit.
        let mut blocks = Vec::with_capacity(exits.len());
        let mut next_slot = vec![UNSEEN; graph.len()];
        let mut entry = START;
        for &exit in &exits {
            let block = tree[exit].block as usize;
            next_slot[block] = entry as u32 + 1;
            blocks.push(Block { entry, exit: entry + tree[block].block_size as usize });
            entry += tree[block].block_size as usize;
        }
        let mut kept = vec![START; entry + 1];
        let mut is_exit = vec![false; graph.len()];
        for (block, &exit) in blocks.iter().zip(&exits) {
            kept[block.exit] = exit;
            is_exit[exit] = true;
        }
        for node in graph.nodes().filter(|&node| !is_exit[node]) {
            let slot = next_slot.get_mut(tree[node].block as usize);
            if let Some(slot) = slot.filter(|slot| **slot != UNSEEN) {
                kept[*slot as usize] = node;
                *slot += 1;
            }
        }
        drop((tree, next_slot, is_exit));
        let graph = graph.keep(&kept);
        let whole = [Block { entry: START, exit: graph.door() }];
        let is_tied = graph.required().next().is_some();
        let parts = if is_tied { &whole[..] } else { &blocks }.iter();
        let parts = parts.filter(|block| is_tied || !block.is_bridge());
        let parts: Vec<_> = parts.map(|&block| (block, OnceLock::new())).collect();
        let bridges = if is_tied { 0 } else { blocks.len() - parts.len() };
        Some(Chain { graph, blocks, parts, bridges })
    }

    /// The numbers of the blocks that are no bridges, in the chain's order.
    pub fn parts(&self) -> Range<usize> {
        0..self.parts.len()
    }

    pub fn part(&self, part: usize) -> Block {
        self.parts[part].0
    }

    /// A part as a maze of its own, from its entry to its exit.
    pub fn part_graph(&self, part: usize) -> &Graph {
        let (block, graph) = &self.parts[part];
        if block.exit - block.entry == self.graph.door() {
            return &self.graph;
        }
        graph.get_or_init(|| Box::new(self.graph.slice(block.nodes())))
    }

    /// A route's way through each part, in the part's own numbering.
    pub fn crossings<'a>(&'a self, mut route: &'a [Node]) -> impl Iterator<Item = Route> + 'a {
        self.parts.iter().map(move |(block, _)| {
            let place = |route: &[Node], cut: Node| {
                route.iter().position(|&node| node == cut).expect("a route crosses every block")
            };
            route = &route[place(route, block.entry)..];
            route[..=place(route, block.exit)].iter().map(|node| node - block.entry).collect()
        })
    }

    /// The route that has these crossings.
    pub fn join<'a>(&self, crossings: impl IntoIterator<Item = &'a Route>) -> Route {
        let mut route = vec![START];
        // Between two parts lie only bridges, whose nodes are numbered in their order.
        for ((block, _), crossing) in self.parts.iter().zip(crossings) {
            route.extend(route[route.len() - 1] + 1..=block.entry);
            route.extend(crossing[1..].iter().map(|node| block.entry + node));
        }
        route.extend(route[route.len() - 1] + 1..=self.graph.door());
        route
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::{graph_of, random_mazes, solutions};

    #[test]
    fn the_chain_holds_exactly_the_cells_on_some_path() {
        for maze in random_mazes(1, 1500, 5) {
            let on_a_path: BTreeSet<_> = solutions(&maze).into_iter().flatten().collect();
            let chain = Chain::of(&graph_of(&maze));
            let in_chain = chain.iter().flat_map(|c| c.graph.nodes().map(|n| c.graph.position(n)));
            assert_eq!(in_chain.collect::<BTreeSet<_>>(), on_a_path, "\n{maze}");
        }
    }

    #[test]
    fn every_edge_lies_within_one_block() {
        for maze in random_mazes(2, 1500, 7) {
            let Some(Chain { graph, blocks, .. }) = Chain::of(&graph_of(&maze)) else { continue };
            let ends = [START, graph.door()].map(|end| graph.position(end));
            assert_eq!(Some(ends), maze.judge_ends());
            for node in graph.nodes() {
                for next in graph.neighbours(node) {
                    let has_both =
                        |b: &Block| b.nodes().contains(&node) && b.nodes().contains(&next);
                    assert!(blocks.iter().any(has_both), "\n{maze}");
                }
            }
        }
    }
}
