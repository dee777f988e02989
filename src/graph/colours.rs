//! A path alternates chessboard colours.

use super::{Block, Graph, Node};

/// How many of the nodes have each colour.
pub(crate) fn count(graph: &Graph, nodes: impl Iterator<Item = Node>) -> [usize; 2] {
    let mut cells = [0, 0];
    nodes.for_each(|node| cells[graph.colour(node)] += 1);
    cells
}

/// How many nodes of each colour a route of `steps` moves visits, as it begins with colour 0.
pub(crate) fn needed(steps: usize) -> [usize; 2] {
    [steps / 2 + 1, steps.div_ceil(2)]
}

/// The most steps that a crossing of the block can have.
///
/// Let the block have A cells of its entry's colour and B of the other. A crossing that ends on
/// the entry's colour takes k + 1 and k of them for 2k steps, so it has at most 2 min(A - 1, B)
/// steps. One that ends on the other colour takes k and k for 2k - 1 steps, so it has at most
/// 2 min(A, B) - 1.
pub(crate) fn bound(graph: &Graph, block: Block) -> usize {
    let cells = count(graph, block.nodes());
    let entry = graph.colour(block.entry);
    let (same, other) = (cells[entry], cells[1 - entry]);
    if graph.colour(block.exit) == entry {
        2 * (same - 1).min(other)
    } else {
        2 * same.min(other) - 1
    }
}
