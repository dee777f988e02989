//! What stays fixed while a puzzle is solved by deduction.

use rustc_hash::FxHashMap;

use super::deduction::Fact;
use super::step::Claim;
use crate::graph::{Colouring, Edge, Graph, Node, START};
use crate::maze::{Orientation, Position, Task, TwoColours};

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
    /// Whether the player numbers the cells, as in Numbrix.
    pub is_numbered: bool,
    /// The graph is of the puzzle's image in this orientation.
    orientation: Orientation,
    /// Of steps that are equally easy, the one nearest to this cell is taken.
    focus: Option<Position>,
    /// The colour of each node, if the board has two. A virtual end has none.
    pub colours: Option<Vec<Option<usize>>>,
    /// Whether a path leaves a cell only by its four sides.
    pub has_four_moves: bool,
    /// All nodes and all edges, nearest to the focus first.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

impl Board {
    pub fn new(task: Task) -> Board {
        let graph = Graph::of(task.puzzle, Colouring::NONE);
        let mut stops = [&[START], graph.waypoints(), &[graph.door()]].concat();
        stops.dedup();
        let mut ranks = vec![None; graph.len()];
        (0..).zip(&stops).for_each(|(rank, &node)| ranks[node] = Some(rank));
        let is_filled = task.steps.saturating_add(1) == task.puzzle.most_cells() as u64;
        let colours = |colours: TwoColours| {
            let of = |node| (!graph.is_virtual(node)).then(|| colours.of(graph.position(node)));
            graph.nodes().map(of).collect()
        };
        Board {
            steps: graph.route_steps(task.steps),
            stops,
            ranks,
            is_filled,
            is_numbered: task.puzzle.is_numbered(),
            orientation: Orientation::upright(task.puzzle),
            focus: None,
            colours: task.puzzle.board().two_colours().map(colours),
            has_four_moves: task.puzzle.board().has_four_moves(),
            nodes: graph.nodes().collect(),
            edges: graph.edges().collect(),
            graph,
        }
    }

    /// Which step comes first depends on the order of the nodes. On this board it is the same
    /// step however the puzzle is turned or mirrored.
    pub fn canonical(task: Task) -> Board {
        let orientation = Orientation::canonical(task.puzzle);
        Board { orientation, ..Board::new(orientation.image(task.puzzle).with_steps(task.steps)) }
    }

    pub fn focused(task: Task, focus: Option<Position>) -> Board {
        let board = Board { focus, ..Board::new(task) };
        let (mut nodes, mut edges) = (board.nodes.clone(), board.edges.clone());
        nodes.sort_by_key(|&node| board.distance(node));
        edges.sort_by_key(|&edge| board.edge_distance(edge));
        Board { nodes, edges, ..board }
    }

    /// How far a node is from the focus.
    pub fn distance(&self, node: Node) -> usize {
        self.focus.map_or(0, |focus| focus.distance(self.graph.position(node)))
    }

    pub fn edge_distance(&self, edge: Edge) -> usize {
        let [one, other] = self.graph.ends(edge);
        self.distance(one).min(self.distance(other))
    }

    /// The node's cell in the puzzle. A virtual end has none.
    pub fn cell(&self, node: Node) -> Option<Position> {
        (!self.graph.is_virtual(node)).then(|| self.orientation.back(self.graph.position(node)))
    }

    /// The edges of the route that takes these cells.
    pub fn edges_along(&self, cells: impl Iterator<Item = Position>) -> Vec<Edge> {
        let (graph, nodes) = (&self.graph, self.nodes_by_cell());
        let mut route = vec![START];
        route.extend(cells.map(|at| nodes[&at]).chain([graph.door()]));
        route.dedup();
        graph.edges_along(&route).collect()
    }

    pub fn nodes_by_cell(&self) -> FxHashMap<Position, Node> {
        self.graph.nodes().filter_map(|node| Some((self.cell(node)?, node))).collect()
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

    pub fn fact(&self, claim: Claim) -> Fact {
        let at = |node| self.cell(node).expect("only an end is virtual");
        let link = |edge: Edge, is_drawn: bool| {
            let [one, other] = self.graph.ends(edge);
            let is_start = one.min(other) == START && self.graph.is_virtual(START);
            match (self.cell(one), self.cell(other), is_drawn) {
                (Some(one), Some(other), true) => Fact::Link(one.min(other), one.max(other)),
                (Some(one), Some(other), false) => Fact::NoLink(one.min(other), one.max(other)),
                (.., true) if is_start => Fact::Start(at(one.max(other))),
                _ if is_start => Fact::NoStart(at(one.max(other))),
                (.., true) => Fact::End(at(one.min(other))),
                _ => Fact::NoEnd(at(one.min(other))),
            }
        };
        match claim {
            Claim::Draw(edge) => link(edge, true),
            Claim::Close(edge) => link(edge, false),
            Claim::Place(second, node) => Fact::Number(self.number(second), at(node)),
            Claim::Strike(second, node) => Fact::NoNumber(self.number(second), at(node)),
        }
    }

    /// The second of the path's nth cell, if it has so many.
    pub fn second(&self, number: u64) -> Option<usize> {
        let second = usize::try_from(number.checked_sub(self.number(0))?).ok();
        second.filter(|&second| second <= self.steps)
    }

    pub fn number(&self, second: usize) -> u64 {
        second as u64 + u64::from(!self.graph.is_virtual(START))
    }
}
