//! The order in which a sweep passes the nodes, and the slot that each edge gets.

use super::frontier::{FIRST, Junction, LAST};
use super::slots::WIDEST;
use crate::graph::{Graph, Node, START, order};

pub(super) struct Plan {
    pub junctions: Vec<(Node, Junction)>,
    /// The most edges that cross the frontier at once.
    pub slots: usize,
}

/// The plan with the narrowest frontiers. `None` if all are too wide to be written down.
pub(super) fn cheapest(graph: &Graph) -> Option<Plan> {
    let priced = |order: Vec<Node>| Some((cost(graph, &order)?, order));
    let (_, order) = order::by_lines(graph).into_iter().filter_map(priced).min()?;
    Some(plan(graph, &order))
}

/// About how many states there are in all: threefold for each edge, and for each loose end.
fn cost(graph: &Graph, order: &[Node]) -> Option<u128> {
    let mut is_passed = vec![false; graph.len()];
    let (mut cost, mut width, mut ends) = (0_u128, 0, 0);
    for &node in order {
        let incoming = graph.neighbours(node).filter(|&other| is_passed[other]).count();
        is_passed[node] = true;
        width = width + graph.neighbours(node).filter(|&next| !graph.is_terminal(next)).count()
            - 2 * incoming;
        ends += usize::from(graph.is_end(node));
        if width > WIDEST {
            return None;
        }
        cost += 3_u128.pow((width + ends) as u32);
    }
    Some(cost)
}

fn plan(graph: &Graph, order: &[Node]) -> Plan {
    let mut slot_of = vec![None; graph.edges().len()];
    let (mut taken, mut ever_taken) = (0_u64, 0);
    let junction = |&node: &Node| {
        let incoming: Vec<u8> = graph.exits(node).filter_map(|(edge, _)| slot_of[edge]).collect();
        incoming.iter().for_each(|slot| taken ^= 1 << slot);
        let mut outgoing = Vec::new();
        for (edge, _) in graph.exits(node).filter(|&(_, next)| !graph.is_terminal(next)) {
            if slot_of[edge].is_none() {
                let slot = taken.trailing_ones() as u8;
                taken |= 1 << slot;
                slot_of[edge] = Some(slot);
                outgoing.push(slot);
            }
        }
        ever_taken |= taken;
        let end = |node| if node == START { FIRST } else { LAST };
        let is = if graph.is_end(node) { end(node) } else { 0 };
        let terminals = graph.neighbours(node).filter(|&next| graph.is_terminal(next));
        let may_be = terminals.map(end).fold(is, |ends, end| ends | end);
        let must_be = if graph.is_inner_door(node) { is | LAST } else { is };
        let is_required = graph.is_end(node) || graph.is_required(node);
        (node, Junction { incoming, outgoing, may_be, must_be, is_required })
    };
    Plan {
        junctions: order.iter().map(junction).collect(),
        slots: ever_taken.count_ones() as usize,
    }
}
