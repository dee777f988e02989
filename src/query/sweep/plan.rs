//! The order in which a sweep passes the cells.

use super::frontier::{Junction, WIDEST};
use crate::graph::{Graph, Node};
use crate::maze::Move::{Down, Left, Right, Up};

pub(super) type Plan = Vec<(Node, Junction)>;

/// Row by row or column by column, whichever has the narrower frontiers: on an open grid, along
/// the shorter side. `None` if both are too wide to be written down.
pub(super) fn cheapest(graph: &Graph) -> Option<Plan> {
    let plans = [false, true].into_iter().filter_map(|by_columns| plan(graph, by_columns));
    plans.min_by_key(|&(cost, _)| cost).map(|(_, plan)| plan)
}

fn plan(graph: &Graph, by_columns: bool) -> Option<(u128, Plan)> {
    let (back, onward) =
        if by_columns { ([Up, Left], [Right, Down]) } else { ([Left, Up], [Down, Right]) };
    let place = |node: Node| {
        let at = graph.position(node);
        if by_columns { (at.column, at.row) } else { (at.row, at.column) }
    };
    let mut order: Vec<Node> = graph.nodes().collect();
    order.sort_unstable_by_key(|&node| place(node));

    let (mut plan, mut cost) = (Vec::with_capacity(graph.len()), 0_u128);
    let (mut line, mut offset, mut width, mut ends) = (0, 0, 0, 0);
    for node in order {
        if std::mem::replace(&mut line, place(node).0) != line {
            offset = 0;
        }
        let has = |way| usize::from(graph.step(node, way).is_some());
        let [incoming, outgoing] = [back, onward].map(|[one, other]| has(one) + has(other));
        let is_end = graph.is_end(node);
        plan.push((node, Junction { offset, incoming, outgoing, is_end, ends_passed: ends == 2 }));
        ends += usize::from(is_end);
        offset += has(onward[0]);
        width = width + outgoing - incoming;
        if width > WIDEST {
            return None;
        }
        // The states grow about threefold with each edge, and again with each loose end.
        cost += 3_u128.pow((width + ends) as u32);
    }
    Some((cost, plan))
}
