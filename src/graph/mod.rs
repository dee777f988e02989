//! The free cells of a maze, or some of them, as a graph, and the facts that hold of that graph.
//!
//! Invariant: node 0 is the start, the last node is the door, and every edge joins two nodes of
//! different colours. Where an end is free, its node is a virtual end (see `colouring.rs`), and a route
//! is a step longer than its path. Only this folder knows that the nodes lie on a grid.

mod alternating;
mod chain;
mod colouring;
pub(crate) mod colours;
mod corridors;
mod cover;
mod crossing;
mod edges;
mod equivalences;
mod faces;
mod grid;
mod matching;
pub(crate) mod order;
mod raster;
mod rules;
mod spans;
mod tour;
mod window;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

pub(crate) use alternating::{Onward, Trails};
pub(crate) use chain::{Block, Chain, Chains};
pub(crate) use colouring::Colouring;
pub(crate) use corridors::Contracted;
pub(crate) use edges::{Edge, EdgeSet};
pub(crate) use equivalences::Equivalences;
pub(crate) use faces::Map;
pub(crate) use matching::Matching;
pub(crate) use raster::{Raster, Site};
pub(crate) use spans::{Span, Spans};
pub(crate) use tour::Tour;
pub(crate) use window::Window;

use self::edges::Edges;
use self::grid::{Coordinates, Square};
use self::rules::Rules;

pub(crate) type Node = usize;

/// The nodes of a path, from the start to the door.
pub(crate) type Route = Vec<Node>;

/// The start's node.
pub(crate) const START: Node = 0;

/// The distance to a node that cannot be reached. Two of them add without overflow.
pub(crate) const FAR: usize = usize::MAX / 4;

const ABSENT: u32 = u32::MAX;

pub(crate) struct Graph {
    places: Vec<Coordinates>,
    /// An arc is an edge as one of its nodes sees it. Node n has those from `first_arc[n]` on.
    first_arc: Vec<u32>,
    /// The node to which each arc leads.
    heads: Vec<u32>,
    rules: Rules,
    /// These are worked out when first asked for: most cases are decided without them.
    edges: OnceLock<Edges>,
    squares: OnceLock<Vec<Square>>,
    classes: OnceLock<Equivalences>,
}

impl Graph {
    /// An empty graph, with room for this many nodes.
    fn with_room(nodes: usize) -> Graph {
        let mut first_arc = Vec::with_capacity(nodes + 1);
        first_arc.push(0);
        let (places, heads) = (Vec::with_capacity(nodes), Vec::with_capacity(4 * nodes));
        let (rules, edges, squares, classes) = Default::default();
        Graph { places, first_arc, heads, rules, edges, squares, classes }
    }

    /// Adds the next node. Those of its `neighbours` that are `ABSENT` are left out.
    #[inline]
    fn push(&mut self, place: Coordinates, neighbours: impl IntoIterator<Item = u32>) {
        self.places.push(place);
        neighbours.into_iter().filter(|&to| to != ABSENT).for_each(|to| self.heads.push(to));
        self.first_arc.push(self.heads.len() as u32);
    }

    /// The graph on these nodes alone, numbered in this order.
    pub fn keep(&self, kept: &[Node]) -> Graph {
        let mut renamed = vec![ABSENT; self.len()];
        for (new, &old) in kept.iter().enumerate() {
            renamed[old] = new as u32;
        }
        self.relinked(kept.iter().copied(), |old| renamed[old])
    }

    /// The graph on a run of nodes, numbered from 0, at a cost that depends on the run alone.
    fn slice(&self, run: RangeInclusive<Node>) -> Graph {
        let rename = |old| if run.contains(&old) { (old - run.start()) as u32 } else { ABSENT };
        self.relinked(*run.start()..run.end() + 1, rename)
    }

    fn relinked(
        &self,
        kept: impl ExactSizeIterator<Item = Node> + Clone,
        rename: impl Fn(Node) -> u32,
    ) -> Graph {
        let mut graph = Graph::with_room(kept.len());
        graph.rules = self.rules.kept(kept.clone(), &rename);
        kept.for_each(|node| graph.push(self.places[node], self.neighbours(node).map(&rename)));
        graph
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn nodes(&self) -> Range<Node> {
        0..self.len()
    }

    pub fn door(&self) -> Node {
        self.len() - 1
    }

    /// Whether the node is the start or the door.
    pub fn is_end(&self, node: Node) -> bool {
        node == START || node == self.door()
    }

    #[inline]
    fn arcs(&self, node: Node) -> Range<usize> {
        self.first_arc[node] as usize..self.first_arc[node + 1] as usize
    }

    pub fn degree(&self, node: Node) -> usize {
        self.arcs(node).len()
    }

    #[inline]
    pub fn neighbours(&self, node: Node) -> impl DoubleEndedIterator<Item = Node> + Clone + '_ {
        self.heads[self.arcs(node)].iter().map(|&to| to as Node)
    }

    #[inline]
    pub fn neighbour(&self, node: Node, rank: usize) -> Node {
        self.heads[self.first_arc[node] as usize + rank] as Node
    }

    #[inline]
    pub fn are_joined(&self, one: Node, other: Node) -> bool {
        // A virtual end has too many neighbours to go through.
        let (from, to) = if self.is_virtual(one) { (other, one) } else { (one, other) };
        self.neighbours(from).any(|next| next == to)
    }

    /// The fewest steps from one end to each node without crossing the other end, or [`FAR`].
    pub fn distances(&self, end: Node) -> Vec<usize> {
        self.distances_until(end, |node| self.is_end(node), |_| false)
    }

    /// Whether a quick search, which tries the nodes nearest to the door first, finds a route of at
    /// most so many steps. It gives up after a few nodes for each of them.
    pub fn has_route_within(&self, steps: usize) -> bool {
        let door = self.position(self.door());
        let mut seen = FxHashSet::from_iter([START]);
        let mut nearest = BinaryHeap::from([(Reverse(0), START, 0)]);
        while let Some((_, node, taken)) = nearest.pop().filter(|_| seen.len() <= 4 * steps) {
            if node == self.door() {
                return taken <= steps;
            }
            for next in self.neighbours(node).filter(|&next| seen.insert(next)) {
                nearest.push((Reverse(self.position(next).distance(door)), next, taken + 1));
            }
        }
        false
    }

    /// A shortest route, in a graph that has one.
    pub fn shortest_route(&self) -> Route {
        let to_door = self.distances_until(self.door(), |_| false, |node| node == START);
        let nearer = |&node: &Node| self.neighbours(node).find(|&n| to_door[n] < to_door[node]);
        std::iter::successors(Some(START), nearer).collect()
    }

    fn distances_until(
        &self,
        end: Node,
        is_closed: impl Fn(Node) -> bool,
        is_enough: impl Fn(Node) -> bool,
    ) -> Vec<usize> {
        let mut distances = vec![FAR; self.len()];
        distances[end] = 0;
        let mut queue = Vec::with_capacity(self.len());
        // A node's arcs are looked up as it is queued, so that on a large maze the loads overlap.
        let arcs = |node: Node| (self.first_arc[node], self.first_arc[node + 1]);
        queue.push((arcs(end), 0_u32));
        let mut head = 0;
        while let Some(&((first, last), distance)) = queue.get(head) {
            head += 1;
            for next in self.heads[first as usize..last as usize].iter().map(|&to| to as Node) {
                if distances[next] == FAR {
                    distances[next] = distance as usize + 1;
                    if is_enough(next) {
                        return distances;
                    } else if !is_closed(next) {
                        queue.push((arcs(next), distance + 1));
                    }
                }
            }
        }
        distances
    }
}
