//! A loop as paths with two ends, so that it needs no engine of its own.
//!
//! The loops through an edge vu are the paths from v to u without that edge, and the other loops are those
//! of the graph without it. So taking away one edge after another gives graphs in which each loop appears
//! exactly once. The edges of one node, the *anchor*, are taken together. Once it has one left, it is on no loop.
//!
//! A loop lies within one biconnected block, so what is left is kept as its blocks. An anchor that every loop
//! must take leaves none. Otherwise the anchors cut a block in two, so that few large ones are ever searched.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Graph, Kind, Node, START, blocks};
use crate::maze::{Position, Puzzle};

pub(crate) struct Anchors<'p> {
    puzzle: &'p Puzzle,
    /// No loop with fewer steps is wanted.
    fewest: usize,
    /// The blocks that may still hold a wanted loop, by the most steps of one and then by their age.
    blocks: BTreeMap<(usize, usize), Graph>,
    made: usize,
    /// The anchors to come, which together cut a block in two.
    separator: FxHashSet<Position>,
}

impl<'p> Anchors<'p> {
    /// For loops of any length.
    pub fn of(puzzle: &'p Puzzle) -> Self {
        let (blocks, separator) = Default::default();
        let mut anchors = Anchors { puzzle, fewest: 3, blocks, made: 0, separator };
        anchors.add_blocks_of(&Graph::of_cells(puzzle));
        anchors
    }

    /// Leaves out what holds only shorter loops.
    pub fn with_at_least(self, steps: u64) -> Self {
        let fewest = self.fewest.max(steps.try_into().unwrap_or(usize::MAX));
        Anchors { fewest, ..self }
    }

    /// The blocks that have the start and all that the clues ask for. The last has the most room for a loop.
    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = &Graph> {
        self.blocks.values()
    }

    /// No loop that is left has more steps. `None` if no wanted loop is left.
    pub fn most_steps(&self) -> Option<usize> {
        self.blocks.last_key_value().map(|(&(most, _), _)| most).filter(|&most| most >= self.fewest)
    }

    /// The graphs for the next anchor, `most` at a time. `None` if no wanted loop is left.
    pub fn next(&mut self, most: usize) -> Option<Vec<Graph>> {
        self.most_steps()?;
        let (_, block) = self.blocks.pop_last()?;
        let (anchor, mut ends) = self.choose(&block);
        ends.truncate(most);
        let keeps = |gone: &[Node], one: Node, other: Node| {
            !(one == anchor && gone.contains(&other) || other == anchor && gone.contains(&one))
        };
        let opened = |(index, &end): (usize, &Node)| {
            let inner = block.nodes().filter(|&node| node != anchor && node != end);
            let order = Vec::from_iter([anchor].into_iter().chain(inner).chain([end]));
            let graph = block.keep_with(&order, |one, other| keeps(&ends[..=index], one, other));
            Graph { kind: Kind { is_loop: true, ..graph.kind }, ..graph }
        };
        let graphs = ends.iter().enumerate().map(opened).collect();
        let all = Vec::from_iter(block.nodes());
        self.add_blocks_of(&block.keep_with(&all, |one, other| keeps(&ends, one, other)));
        Some(graphs)
    }

    /// An anchor, and the neighbours to which its edges are to be taken away.
    fn choose(&mut self, block: &Graph) -> (Node, Vec<Node>) {
        let start = self.puzzle.start().and_then(|at| block.node_at(at));
        if let (None, Some(&[one, other])) = (start, block.links().first()) {
            return (one, vec![other]);
        }
        let by_degree = |&node: &Node| block.degree(node);
        // With few nodes to spare, a few anchors leave too small a block, wherever they lie.
        let is_tight = block.len() - self.fewest < block.len().isqrt();
        let anchor = start
            .or_else(|| block.nodes().min_by_key(by_degree).filter(|_| block.len() == self.fewest))
            .or_else(|| block.required().min_by_key(by_degree))
            .or_else(|| block.nodes().min_by_key(by_degree).filter(|_| is_tight))
            .unwrap_or_else(|| self.on_separator(block));
        (anchor, block.neighbours(anchor).take(block.degree(anchor) - 1).collect())
    }

    /// The separator is the middle level of a breadth-first search from the rim of the block.
    fn on_separator(&mut self, block: &Graph) -> Node {
        let is_chosen = |&node: &Node| self.separator.contains(&block.position(node));
        if let Some(node) = block.nodes().find(is_chosen) {
            return node;
        }
        let from = |node| block.distances_until(node, |_| false, |_| false);
        let from_first = from(START);
        let levels = from(block.nodes().max_by_key(|&node| from_first[node]).unwrap_or(START));
        let middle = *Vec::from_iter(block.nodes())
            .select_nth_unstable_by_key(block.len() / 2, |&it| levels[it])
            .1;
        let level = block.nodes().filter(|&node| levels[node] == levels[middle]);
        self.separator.extend(level.map(|node| block.position(node)));
        middle
    }

    fn add_blocks_of(&mut self, graph: &Graph) {
        for nodes in blocks::all(graph).into_iter().filter(|nodes| nodes.len() >= self.fewest) {
            let block = graph.keep_few(&nodes);
            let has_start = self.puzzle.start().is_none_or(|at| block.node_at(at).is_some());
            if has_start && block.lacks(self.puzzle).is_none() {
                self.blocks.insert((block.most_steps_round(), self.made), block);
                self.made += 1;
            }
        }
    }
}

impl Graph {
    /// The most steps of a loop, by counting nodes. With two colours it takes equally many of each.
    fn most_steps_round(&self) -> usize {
        let [one, other] = self.count_by_phase(self.nodes());
        self.two_coloured().map_or(self.len(), |_| 2 * one.min(other))
    }

    fn node_at(&self, at: Position) -> Option<Node> {
        self.nodes().find(|&node| self.position(node) == at)
    }
}
