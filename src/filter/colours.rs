//! A path alternates chessboard colours. Let a block have A cells of its entry's colour and B of
//! the other. A crossing that ends on the entry's colour takes k + 1 and k of them for 2k steps,
//! so it has at most 2 min(A - 1, B) steps. One that ends on the other colour takes k and k for
//! 2k - 1 steps, so it has at most 2 min(A, B) - 1. The crossings of the chain's blocks add up.

use crate::graph::{Block, Chain, Graph, Node};
use crate::reason::Reason;

pub(super) fn check(chain: &Chain, steps: u64) -> Result<(), Reason> {
    let Chain { graph, blocks } = chain;
    let at_most: usize = blocks.iter().map(|&block| bound(graph, block)).sum();
    if steps <= at_most as u64 {
        return Ok(());
    }
    let by_colour = count(graph, graph.nodes());
    Err(Reason::Colours { steps, by_colour, blocks: blocks.len(), at_most })
}

/// The most steps that a crossing of the block can have.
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

/// How many of the nodes have each colour.
pub(crate) fn count(graph: &Graph, nodes: impl Iterator<Item = Node>) -> [usize; 2] {
    let mut cells = [0, 0];
    nodes.for_each(|node| cells[graph.colour(node)] += 1);
    cells
}
