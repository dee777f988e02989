//! The free cells of a puzzle, or some of them, as a graph, and the facts that hold of that graph.
//!
//! Invariant: node 0 is the start, and the last node is the door. Where an end is free, its node is a virtual
//! end (see `colouring.rs`). A graph may have any degree. What else it may have is in `properties.rs`.

mod alternating;
mod anchors;
mod blocks;
mod build;
mod chain;
mod colouring;
mod corridors;
mod cover;
mod crossing;
mod cuts;
mod edges;
mod equivalences;
mod faces;
mod forcing;
mod matching;
mod nearby;
pub(crate) mod order;
mod phases;
mod plane;
mod properties;
mod raster;
mod routes;
mod rules;
mod spans;
mod tour;
mod twins;
mod window;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use alternating::{Onward, Trails};
pub(crate) use anchors::Anchors;
pub(crate) use chain::{Block, Chain, Chains};
pub(crate) use colouring::Colouring;
pub(crate) use corridors::Contracted;
pub(crate) use edges::{Edge, EdgeSet};
pub(crate) use equivalences::Equivalences;
pub(crate) use faces::Map;
pub(crate) use matching::Matching;
pub(crate) use properties::{OnGrid, Plane, TwoColoured};
pub(crate) use raster::{Raster, Site};
pub(crate) use spans::{Span, Spans};
pub(crate) use tour::Tour;
pub(crate) use twins::Twins;
pub(crate) use window::Window;

use self::edges::Edges;
use self::rules::Rules;
use crate::maze::{Adjacency, Position};

pub(crate) type Node = usize;

/// The nodes of a path, from the start to the door.
pub(crate) type Route = Vec<Node>;

/// The start's node.
pub(crate) const START: Node = 0;

/// The distance to a node that cannot be reached. Two of them add without overflow.
pub(crate) const FAR: usize = usize::MAX / 4;

const ABSENT: u32 = u32::MAX;

/// A node's cell, and its colour. Without two colours, every node has colour 0.
#[derive(Clone, Copy)]
struct Place {
    row: u32,
    column: u32,
    colour: u8,
}

impl Place {
    fn of(at: Position, colour: u8) -> Place {
        Place { row: at.row as u32, column: at.column as u32, colour }
    }

    /// Of a virtual end. It is far from every cell, so that it is in no unit square.
    fn nowhere(colour: u8) -> Place {
        Place { row: 0, column: 1 << 30, colour }
    }

    /// The same colour, away from every cell and virtual end.
    fn aside(self) -> Place {
        Place { row: 1 << 29, column: 0, ..self }
    }
}

/// What a graph passes on to those that are made of it.
#[derive(Clone, Copy)]
struct Kind {
    /// The moves, if the nodes are cells of a grid.
    adjacency: Option<Adjacency>,
    has_two_colours: bool,
    is_loop: bool,
}

pub(crate) struct Graph {
    kind: Kind,
    places: Vec<Place>,
    /// An arc is an edge as one of its nodes sees it. Node n has those from `first_arc[n]` on.
    first_arc: Vec<u32>,
    /// The node to which each arc leads.
    heads: Vec<u32>,
    rules: Rules,
    /// These are worked out when first asked for: most cases are decided without them.
    edges: OnceLock<Edges>,
    classes: OnceLock<Equivalences>,
}

impl Graph {
    /// An empty graph, with room for this many nodes and arcs.
    fn with_room(kind: Kind, nodes: usize, arcs: usize) -> Graph {
        let mut first_arc = Vec::with_capacity(nodes + 1);
        first_arc.push(0);
        let (places, heads) = (Vec::with_capacity(nodes), Vec::with_capacity(arcs));
        let (rules, edges, classes) = Default::default();
        Graph { kind, places, first_arc, heads, rules, edges, classes }
    }

    /// Adds the next node. Those of its `neighbours` that are `ABSENT` are left out.
    #[inline]
    fn push(&mut self, place: Place, neighbours: impl IntoIterator<Item = u32>) {
        self.places.push(place);
        neighbours.into_iter().filter(|&to| to != ABSENT).for_each(|to| self.heads.push(to));
        self.first_arc.push(self.heads.len() as u32);
    }

    /// The graph on these nodes alone, numbered in this order.
    pub fn keep(&self, kept: &[Node]) -> Graph {
        self.keep_with(kept, |_, _| true)
    }

    /// The same with only the edges that stay, by their old nodes in either order.
    fn keep_with(&self, kept: &[Node], stays: impl Fn(Node, Node) -> bool) -> Graph {
        let mut renamed = vec![ABSENT; self.len()];
        for (new, &old) in kept.iter().enumerate() {
            renamed[old] = new as u32;
        }
        self.relinked(kept.iter().copied(), |old| renamed[old], stays)
    }

    /// Like [`Graph::keep`], at a cost that depends on these nodes alone.
    fn keep_few(&self, kept: &[Node]) -> Graph {
        let renamed = FxHashMap::from_iter(kept.iter().copied().zip(0..));
        self.relinked(
            kept.iter().copied(),
            |old| *renamed.get(&old).unwrap_or(&ABSENT),
            |_, _| true,
        )
    }

    /// The graph on a run of nodes, numbered from 0, at a cost that depends on the run alone.
    fn slice(&self, run: RangeInclusive<Node>) -> Graph {
        let rename = |old| if run.contains(&old) { (old - run.start()) as u32 } else { ABSENT };
        self.relinked(*run.start()..run.end() + 1, rename, |_, _| true)
    }

    fn relinked(
        &self,
        kept: impl ExactSizeIterator<Item = Node> + Clone,
        rename: impl Fn(Node) -> u32,
        stays: impl Fn(Node, Node) -> bool,
    ) -> Graph {
        let arcs = kept.len() * self.heads.len().div_ceil(self.len());
        let mut graph = Graph::with_room(self.kind, kept.len(), arcs.min(self.heads.len()));
        graph.rules = self.rules.kept(kept.clone(), &rename, &stays);
        for node in kept {
            let neighbours = self.neighbours(node).filter(|&next| stays(node, next));
            graph.push(self.places[node], neighbours.map(&rename));
        }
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
        self.arc_between(one, other).is_some()
    }

    /// The fewest steps from one end to each node without crossing the other end, or [`FAR`].
    pub fn distances(&self, end: Node) -> Vec<usize> {
        self.distances_until(end, |node| self.is_end(node), |_| false)
    }

    /// Whether a quick search, which tries the nodes nearest to the door first, finds a route of at
    /// most so many steps. It gives up after a few nodes for each of them.
    pub fn has_route_within(&self, steps: usize) -> bool {
        let mut seen = FxHashSet::from_iter([START]);
        let mut nearest = BinaryHeap::from([(Reverse(0), START, 0)]);
        while let Some((_, node, taken)) = nearest.pop().filter(|_| seen.len() <= 4 * steps) {
            if node == self.door() {
                return taken <= steps;
            }
            for next in self.neighbours(node).filter(|&next| seen.insert(next)) {
                nearest.push((Reverse(self.least_steps(next, self.door())), next, taken + 1));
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
