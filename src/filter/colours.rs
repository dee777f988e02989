//! A path alternates chessboard colours, which bounds its crossing of each block (see
//! [`colours::bound`]). The crossings add up.

use crate::graph::{Chain, START, colours};
use crate::reason::Argument;

pub(super) fn check(chain: &Chain, steps: u64) -> Result<(), Argument> {
    let Chain { graph, blocks, .. } = chain;
    let at_most: usize = blocks.iter().map(|&block| colours::bound(graph, block)).sum();
    let at_most = graph.path_steps(at_most) as usize;
    if steps <= at_most as u64 {
        return Ok(());
    }
    let mut by_colour = colours::count(graph, graph.cells());
    if graph.is_virtual(START) {
        by_colour.reverse();
    }
    Err(Argument::Colours { steps, by_colour, blocks: blocks.len(), at_most })
}
