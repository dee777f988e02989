//! A path alternates chessboard colours, which bounds its crossing of each block (see
//! [`colours::bound`]). The crossings add up.

use crate::graph::{Chain, colours};
use crate::reason::Reason;

pub(super) fn check(chain: &Chain, steps: u64) -> Result<(), Reason> {
    let Chain { graph, blocks, .. } = chain;
    let at_most: usize = blocks.iter().map(|&block| colours::bound(graph, block)).sum();
    if steps <= at_most as u64 {
        return Ok(());
    }
    let by_colour = colours::count(graph, graph.nodes());
    Err(Reason::Colours { steps, by_colour, blocks: blocks.len(), at_most })
}
