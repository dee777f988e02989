//! Say that a path must pass the cells a, b, c and d in this order. Its stretch from a to b and its
//! stretch from c to d then share no cell. If all four lie on the border of one face, the stretch from a
//! to b and a line through the face form a closed curve. If c and d lie on different sides of a and b
//! along that border, the curve parts them, and the other stretch would have to cross it.
//!
//! The order is known for the waypoints and for the timed cells, each with the ends that are given.

use crate::graph::{Node, Plane, START};
use crate::reason::Argument;

pub(super) fn check(graph: Plane) -> Result<(), Argument> {
    if !graph.has_sequence_rules() {
        return Ok(());
    }
    let timed: Vec<Node> = graph.timed().iter().map(|&(_, node)| node).collect();
    let find = |clues: &[Node]| graph.crossing(&[&[START], clues, &[graph.door()]].concat());
    match find(graph.waypoints()).or_else(|| find(&timed)) {
        Some(stops) => Err(Argument::Crossing { cells: stops.map(|node| graph.position(node)) }),
        None => Ok(()),
    }
}
