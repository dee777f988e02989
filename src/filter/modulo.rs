//! Lengths modulo 4, for corridor mazes.
//!
//! A crossing of a block is a walk from its entry to its exit that never turns straight back and
//! touches neither end in between. A search over (cell, last move, steps modulo 4) finds every
//! remainder that such a walk can have. If each block allows just one, every path has their sum.

use crate::graph::{Chain, Graph, START};
use crate::reason::Reason;

pub(super) fn check(chain: &Chain, steps: u64) -> Result<(), Reason> {
    // A walk around a unit square can nearly always gain 2, so such mazes are not searched.
    if chain.graph.nodes().any(|node| chain.graph.square(node).is_some()) {
        return Ok(());
    }
    let blocks = chain.proper_blocks().map(|block| fixed_remainder(&chain.block_graph(block)));
    match blocks.sum::<Option<usize>>().map(|sum| (sum + chain.bridges()) % 4) {
        Some(remainder) if remainder as u64 != steps % 4 => {
            Err(Reason::Modulo4 { steps, remainder })
        }
        _ => Ok(()),
    }
}

/// The length modulo 4 of every path in the graph, if the search shows that they share one.
fn fixed_remainder(graph: &Graph) -> Option<usize> {
    let mut seen = vec![0_u16; graph.len()];
    let mut walks: Vec<_> = graph.exits(START).map(|(way, node)| (node, way, 1)).collect();
    let mut at_door = None;
    while let Some((node, last, remainder)) = walks.pop() {
        let state = 1 << (4 * last as usize + remainder);
        if node == graph.door() {
            if *at_door.get_or_insert(remainder) != remainder {
                return None;
            }
        } else if node != START && seen[node] & state == 0 {
            seen[node] |= state;
            let onward = graph.exits(node).filter(|&(way, _)| way != last.opposite());
            walks.extend(onward.map(|(way, next)| (next, way, (remainder + 1) % 4)));
        }
    }
    at_door
}
