//! What stays fixed while a puzzle is solved by deduction.

use crate::graph::{Colouring, Edge, Graph, Node, START};
use crate::maze::Task;

pub(super) struct Board {
    /// Free ends are virtual ends, so "the path ends here" is one more link.
    pub graph: Graph,
    /// The steps of a route.
    pub steps: usize,
    /// The start, the waypoints and the door, in their order.
    pub stops: Vec<Node>,
    /// For each node, its place among the stops.
    pub ranks: Vec<Option<u32>>,
    /// Whether a route takes every cell but for doors.
    pub is_filled: bool,
}

impl Board {
    pub fn new(task: Task) -> Board {
        let graph = Graph::of(task.puzzle, Colouring::NONE);
        let mut stops = [&[START], graph.waypoints(), &[graph.door()]].concat();
        stops.dedup();
        let mut ranks = vec![None; graph.len()];
        (0..).zip(&stops).for_each(|(rank, &node)| ranks[node] = Some(rank));
        let is_filled = task.steps.saturating_add(1) == task.puzzle.most_cells() as u64;
        Board { steps: graph.route_steps(task.steps), graph, stops, ranks, is_filled }
    }

    /// Whether it helps to count the seconds.
    pub fn has_numbers(&self) -> bool {
        !self.is_filled || !self.graph.timed().is_empty()
    }

    /// The links of a node that a route visits.
    pub fn links_of(&self, node: Node) -> u32 {
        if self.graph.is_end(node) { 1 } else { 2 }
    }

    /// The link by which a route leaves an inner door.
    pub fn way_out(&self, node: Node) -> Option<Edge> {
        self.graph.is_inner_door(node).then(|| self.graph.edge(node, self.graph.door()))
    }
}
