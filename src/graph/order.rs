//! Orders of the cells in which few edges lead from the passed nodes to the rest.

use super::{Graph, Node};

/// Row by row, and column by column.
pub(crate) fn by_lines(graph: &Graph) -> [Vec<Node>; 2] {
    [false, true].map(|by_columns| {
        let mut order: Vec<Node> = graph.cells().collect();
        order.sort_unstable_by_key(|&node| {
            let at = graph.places[node];
            if by_columns { (at.column, at.row) } else { (at.row, at.column) }
        });
        order
    })
}
