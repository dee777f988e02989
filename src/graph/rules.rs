//! A puzzle's rules in terms of nodes. Fences need nothing here: they are missing edges.

use rustc_hash::FxHashSet;

use super::{ABSENT, Graph, Node, START};
use crate::maze::{MAX_CELLS, Position, Puzzle};

const REQUIRED: u8 = 1;
const DOOR: u8 = 2;

#[derive(Default)]
pub(super) struct Rules {
    /// For each node, or empty if none has a mark.
    marks: Vec<u8>,
    order: Vec<Node>,
    timed: Vec<(usize, Node)>,
    /// In rising order, and the lesser node of each first. Both are marked as required.
    links: Vec<[Node; 2]>,
}

impl Rules {
    /// `node` finds a cell's node. Clues on cells without one, and links across a fence, are left out:
    /// see [`Graph::lacks`].
    pub fn of(puzzle: &Puzzle, graph: &Graph, node: impl Fn(Position) -> Option<Node>) -> Rules {
        let mut marks = Vec::new();
        let mut mark = |node: Node, bit| {
            marks.resize(graph.len(), 0);
            marks[node] |= bit;
        };
        puzzle.required().filter_map(&node).for_each(|node| mark(node, REQUIRED));
        let doors = puzzle.doors().filter_map(&node);
        doors.filter(|&door| door != graph.door()).for_each(|door| mark(door, DOOR));
        let timed = puzzle.timed().filter_map(|(t, at)| Some((graph.route_second(t), node(at)?)));
        let order = puzzle.order().iter().filter_map(|&at| node(at)).collect();
        let links = puzzle.links().filter_map(|(one, other)| Some([node(one)?, node(other)?]));
        let links = in_order(links.filter(|&[one, other]| graph.are_joined(one, other)));
        Rules { marks, order, timed: timed.collect(), links }
    }

    /// Only that some nodes are required, of which `is_required` tells, and some links between those.
    pub fn requiring(
        is_required: impl Iterator<Item = bool>,
        links: impl Iterator<Item = [Node; 2]>,
    ) -> Rules {
        let marks = is_required.map(|is| if is { REQUIRED } else { 0 }).collect();
        Rules { marks, links: in_order(links), ..Rules::default() }
    }

    /// The rules of the graph on the `kept` nodes, with the edges that stay.
    pub fn kept(
        &self,
        kept: impl Iterator<Item = Node>,
        rename: impl Fn(Node) -> u32,
        stays: impl Fn(Node, Node) -> bool,
    ) -> Rules {
        if self.marks.is_empty() {
            return Rules::default();
        }
        let node = |old| Some(rename(old)).filter(|&new| new != ABSENT).map(|new| new as Node);
        let links = self.links.iter().filter(|&&[one, other]| stays(one, other));
        Rules {
            links: in_order(links.filter_map(|&[one, other]| Some([node(one)?, node(other)?]))),
            marks: kept.map(|node| self.marks[node]).collect(),
            order: self.order.iter().filter_map(|&old| node(old)).collect(),
            timed: self.timed.iter().filter_map(|&(t, old)| Some((t, node(old)?))).collect(),
        }
    }
}

fn in_order(links: impl Iterator<Item = [Node; 2]>) -> Vec<[Node; 2]> {
    let mut links = Vec::from_iter(links.map(|[one, other]| [one.min(other), one.max(other)]));
    links.sort_unstable();
    links
}

impl Graph {
    /// The index in a route of a path's second. A second larger than any path's length is capped at a
    /// value that is still too large.
    pub fn route_second(&self, second: u64) -> usize {
        second.min(2 * MAX_CELLS as u64) as usize + usize::from(self.is_virtual(START))
    }

    #[inline]
    fn has_mark(&self, node: Node, bit: u8) -> bool {
        self.rules.marks.get(node).is_some_and(|marks| marks & bit != 0)
    }

    #[inline]
    pub fn is_required(&self, node: Node) -> bool {
        self.has_mark(node, REQUIRED)
    }

    pub fn required(&self) -> impl Iterator<Item = Node> {
        (0..self.rules.marks.len()).filter(|&node| self.is_required(node))
    }

    /// Whether it is one of several doors. A route that takes it goes on to the last node.
    pub fn is_inner_door(&self, node: Node) -> bool {
        self.has_mark(node, DOOR) && node != self.door()
    }

    pub fn inner_doors(&self) -> impl Iterator<Item = Node> {
        (0..self.rules.marks.len()).filter(|&node| self.is_inner_door(node))
    }

    pub fn waypoints(&self) -> &[Node] {
        &self.rules.order
    }

    /// Each timed node after its place in a route, in rising order.
    pub fn timed(&self) -> &[(usize, Node)] {
        &self.rules.timed
    }

    /// The pairs of nodes between which a route must move.
    pub fn links(&self) -> &[[Node; 2]] {
        &self.rules.links
    }

    #[inline]
    pub fn is_link(&self, one: Node, other: Node) -> bool {
        !self.links().is_empty()
            && self.links().binary_search(&[one.min(other), one.max(other)]).is_ok()
    }

    /// Whether a route's edges alone do not tell if it obeys: their order matters too.
    pub fn has_sequence_rules(&self) -> bool {
        self.waypoints().len() > 1 || !self.timed().is_empty()
    }

    /// A copy in which waypoints and timed nodes need only be visited.
    pub fn without_sequence_rules(&self) -> Graph {
        let mut graph = self.slice(START..=self.door());
        (graph.rules.order, graph.rules.timed) = Default::default();
        graph
    }

    /// For routes of `steps`: a copy in which a clue for the path's first or last cell is an end
    /// instead. The virtual end then leads to that cell alone. `None` if there is no such clue.
    pub(super) fn with_timed_ends(&self, steps: usize) -> Option<Graph> {
        let ends = [
            (self.route_second(0), START),
            (steps - usize::from(self.is_virtual(self.door())), self.door()),
        ];
        let timed_at =
            |place| self.timed().iter().find(|timed| timed.0 == place).map(|timed| timed.1);
        // A clue that contradicts a given end stays a clue.
        let pin = |(place, end)| {
            timed_at(place)
                .filter(|&node| node == end || self.is_virtual(end))
                .map(|node| (end, node))
        };
        let pins = ends.map(pin);
        pins.iter().flatten().next()?;
        let is_cut = |from: Node, to: Node| {
            pins.iter().flatten().any(|&(end, node)| from == end && end != node && to != node)
                || pins[1].is_some_and(|(_, node)| self.is_inner_door(from) && from != node)
        };
        let stays = |one, other| !is_cut(one, other) && !is_cut(other, one);
        let mut graph = self.relinked(self.nodes(), |node| node as u32, stays);
        let is_pin = |timed| {
            ends.iter().zip(pins).any(|(end, pin)| pin.is_some_and(|it| (end.0, it.1) == timed))
        };
        graph.rules.timed.retain(|&timed| !is_pin(timed));
        Some(graph)
    }

    /// A cell that a clue asks for, if the graph lacks it or its link. The graph then has no solution.
    pub fn lacks(&self, puzzle: &Puzzle) -> Option<Position> {
        puzzle.required().next()?;
        let mut present: Vec<Position> = self.required().map(|node| self.position(node)).collect();
        present.sort_unstable();
        let closing = self.is_loop().then_some([START, self.door()]);
        let cells = |link: &[Node; 2]| link.map(|node| self.position(node));
        let links = self.links().iter().chain(&closing).map(cells);
        let links =
            FxHashSet::from_iter(links.map(|[one, other]| (one.min(other), one.max(other))));
        (puzzle.required().find(|at| present.binary_search(at).is_err()))
            .or_else(|| Some(puzzle.links().find(|link| !links.contains(link))?.0))
    }

    pub fn has_links_in(&self, route: &[Node]) -> bool {
        route.windows(2).filter(|pair| self.is_link(pair[0], pair[1])).count() == self.links().len()
    }

    /// Whether a route from the first node to the last obeys the rules.
    pub fn obeys(&self, route: &[Node]) -> bool {
        if self.rules.marks.is_empty() {
            return true;
        }
        let mut place = vec![None; self.len()];
        route.iter().enumerate().for_each(|(index, &node)| place[node] = Some(index));
        self.required().all(|node| place[node].is_some())
            && self.inner_doors().all(|door| place[door].is_none_or(|at| at + 2 == route.len()))
            && self.has_links_in(route)
            && self.waypoints().is_sorted_by_key(|&node| place[node])
            && self.timed().iter().all(|&(second, node)| place[node] == Some(second))
    }
}
