//! The ids of the edges, and sets of them.

use super::{ABSENT, Graph, Node};

/// An edge's id. They run from 0 without gaps.
pub(crate) type Edge = usize;

/// A node is a hub to a neighbour if it has this many times the degree.
const HUB: usize = 4;

pub(super) struct Edges {
    of_arc: Vec<u32>,
    ends: Vec<[u32; 2]>,
}

impl Edges {
    fn number(graph: &Graph) -> Edges {
        let mut of_arc = vec![ABSENT; graph.heads.len()];
        let mut ends = Vec::with_capacity(graph.heads.len() / 2);
        for node in graph.nodes() {
            for (arc, next) in graph.arcs(node).zip(graph.neighbours(node)) {
                // An edge is numbered from the side of a hub, whose arcs are too many to search.
                let is_hub =
                    graph.is_virtual(next) || graph.degree(next) > HUB * graph.degree(node);
                if of_arc[arc] == ABSENT && (graph.is_virtual(node) || !is_hub) {
                    let twin = graph.arc(next, node);
                    (of_arc[arc], of_arc[twin]) = (ends.len() as u32, ends.len() as u32);
                    ends.push([node as u32, next as u32]);
                }
            }
        }
        Edges { of_arc, ends }
    }
}

impl Graph {
    #[inline]
    fn edge_table(&self) -> &Edges {
        self.edges.get_or_init(|| Edges::number(self))
    }

    #[inline]
    fn find_arc(&self, from: Node, to: Node) -> Option<usize> {
        let arcs = self.arcs(from);
        self.heads[arcs.clone()]
            .iter()
            .position(|&head| head as Node == to)
            .map(|it| arcs.start + it)
    }

    pub(super) fn arc(&self, from: Node, to: Node) -> usize {
        self.find_arc(from, to).expect("the two nodes are joined")
    }

    /// One of the two arcs of an edge: that of the node with fewer to search.
    #[inline]
    pub(super) fn arc_between(&self, one: Node, other: Node) -> Option<usize> {
        match self.degree(one) <= self.degree(other) {
            true => self.find_arc(one, other),
            false => self.find_arc(other, one),
        }
    }

    pub fn edges(&self) -> std::ops::Range<Edge> {
        0..self.heads.len() / 2
    }

    #[inline]
    pub fn ends(&self, edge: Edge) -> [Node; 2] {
        self.edge_table().ends[edge].map(|end| end as Node)
    }

    #[inline]
    pub fn edge_between(&self, one: Node, other: Node) -> Option<Edge> {
        self.arc_between(one, other).map(|arc| self.edge_table().of_arc[arc] as Edge)
    }

    /// The edge between two nodes that are joined.
    pub fn edge(&self, one: Node, other: Node) -> Edge {
        self.edge_between(one, other).expect("the two nodes are joined")
    }

    /// Each neighbour, with the edge that leads to it.
    #[inline]
    pub fn exits(&self, node: Node) -> impl Iterator<Item = (Edge, Node)> + Clone + '_ {
        let edges = self.edge_table().of_arc[self.arcs(node)].iter();
        edges.zip(&self.heads[self.arcs(node)]).map(|(&edge, &to)| (edge as Edge, to as Node))
    }

    pub fn edges_along<'a>(&'a self, route: &'a [Node]) -> impl Iterator<Item = Edge> + 'a {
        route.windows(2).map(|pair| self.edge(pair[0], pair[1]))
    }
}

/// Some edges of a graph: a matching, a route, or a route with subtours.
#[derive(Clone)]
pub(crate) struct EdgeSet<'g> {
    pub graph: &'g Graph,
    has: Vec<bool>,
    degrees: Vec<u32>,
}

impl<'g> EdgeSet<'g> {
    pub fn new(graph: &'g Graph, edges: impl IntoIterator<Item = Edge>) -> Self {
        let (has, degrees) = (vec![false; graph.edges().len()], vec![0; graph.len()]);
        let mut set = EdgeSet { graph, has, degrees };
        edges.into_iter().for_each(|edge| set.flip(edge));
        set
    }

    pub fn len(&self) -> usize {
        self.has.iter().filter(|&&has| has).count()
    }

    #[inline]
    pub fn has(&self, edge: Edge) -> bool {
        self.has[edge]
    }

    /// How many edges of the set meet the node.
    #[inline]
    pub fn degree(&self, node: Node) -> usize {
        self.degrees[node] as usize
    }

    /// Adds an edge, or removes it.
    #[inline]
    pub fn flip(&mut self, edge: Edge) {
        self.has[edge] ^= true;
        let change = if self.has[edge] { 1 } else { -1 };
        for end in self.graph.ends(edge) {
            self.degrees[end] = self.degrees[end].wrapping_add_signed(change);
        }
    }
}
