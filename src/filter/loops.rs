//! A loop has at least three cells. Any two of them are joined by two ways that share no other cell, so all
//! lie in one biconnected block. That block must have T cells, the start and what the clues ask for. With two
//! colours it must have T / 2 cells of each.

use crate::graph::{Anchors, Graph};
use crate::reason::Argument;

pub(super) fn check_length(steps: u64) -> Result<(), Argument> {
    if steps < 3 { Err(Argument::ShortLoop { steps }) } else { Ok(()) }
}

pub(super) fn check_blocks(anchors: &Anchors, steps: u64) -> Result<(), Argument> {
    let usable = anchors.blocks().map(Graph::len).max().unwrap_or(0);
    let at_most = anchors.most_steps().unwrap_or(0);
    match anchors.blocks().next_back().and_then(Graph::two_coloured) {
        _ if steps > usable as u64 => Err(Argument::UsableCells { steps, usable }),
        Some(block) if steps > at_most as u64 => {
            let by_colour = block.count_by_phase(block.nodes());
            Err(Argument::Colours { steps, by_colour, blocks: 1, at_most })
        }
        _ => Ok(()),
    }
}
