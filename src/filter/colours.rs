//! A path alternates two colours, which bounds its crossing of each block (see
//! [`most_steps_across`](crate::graph::Graph::most_steps_across)). The crossings add up.

use crate::graph::{Block, START, TwoColoured};
use crate::reason::Argument;

pub(super) fn check(graph: TwoColoured, blocks: &[Block], steps: u64) -> Result<(), Argument> {
    let at_most: usize = blocks.iter().map(|&block| graph.most_steps_across(block)).sum();
    let at_most = graph.path_steps(at_most) as usize;
    if steps <= at_most as u64 {
        return Ok(());
    }
    let mut by_colour = graph.count_by_phase(graph.cells());
    if graph.is_virtual(START) {
        by_colour.reverse();
    }
    Err(Argument::Colours { steps, by_colour, blocks: blocks.len(), at_most })
}
