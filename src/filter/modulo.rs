//! Lengths modulo 4, for corridor mazes.
//!
//! A crossing of a block is a walk from its entry to its exit that never turns straight back and
//! touches neither end in between. A search over (edge, direction, steps modulo 4) finds every
//! remainder that such a walk can have. If each block allows just one, every path has their sum.
//!
//! It needs two colours, one start and one door.

use crate::graph::{Chain, Plane, START, TwoColoured};
use crate::reason::Argument;

pub(super) fn check(chain: &Chain, steps: u64) -> Result<(), Argument> {
    // A walk around a unit square can nearly always gain 2, so such mazes are not searched.
    if chain.graph.plane().is_some_and(Plane::has_square) || chain.graph.virtual_ends() > 0 {
        return Ok(());
    }
    let blocks = chain.parts().map(|part| fixed_remainder(chain.part_graph(part).two_coloured()?));
    let closing = usize::from(chain.graph.is_loop());
    match blocks.sum::<Option<usize>>().map(|sum| (sum + chain.bridges + closing) % 4) {
        Some(remainder) if remainder as u64 != steps % 4 => {
            Err(Argument::Modulo4 { steps, remainder })
        }
        _ => Ok(()),
    }
}

/// The length modulo 4 of every path in the graph, if the search shows that they share one.
fn fixed_remainder(graph: TwoColoured) -> Option<usize> {
    let mut seen = vec![0_u8; graph.edges().len()];
    let mut walks: Vec<_> = graph.exits(START).map(|(edge, node)| (node, edge, 1)).collect();
    let mut at_door = None;
    while let Some((node, last, remainder)) = walks.pop() {
        // The colour of the node tells in which direction the edge was walked.
        let state = 1 << (4 * graph.colour(node) + remainder);
        if node == graph.door() {
            if *at_door.get_or_insert(remainder) != remainder {
                return None;
            }
        } else if node != START && seen[last] & state == 0 {
            seen[last] |= state;
            let onward = graph.exits(node).filter(|&(edge, _)| edge != last);
            walks.extend(onward.map(|(edge, next)| (next, edge, (remainder + 1) % 4)));
        }
    }
    at_door
}
