//! Classes of equivalent literals: the nodes and edges that a route takes all together or not at all.
//!
//! A corridor's cells and edges are one class. Every other node or edge is a class by itself.

use super::{ABSENT, Edge, Graph, Node};

pub(crate) struct Equivalences {
    of_node: Vec<u32>,
    of_edge: Vec<u32>,
    count: u32,
}

impl Graph {
    pub fn equivalences(&self) -> &Equivalences {
        self.classes.get_or_init(|| Equivalences::number(self))
    }

    /// Whether a route that visits the node has no choice of edges there.
    pub fn is_in_corridor(&self, node: Node) -> bool {
        self.degree(node) == 2 && !self.is_end(node)
    }
}

impl Equivalences {
    fn number(graph: &Graph) -> Equivalences {
        let (mut of_node, mut of_edge) =
            (vec![ABSENT; graph.len()], vec![ABSENT; graph.edges().len()]);
        let (mut count, mut stack) = (0, Vec::new());
        for first in graph.nodes() {
            if of_node[first] != ABSENT {
                continue;
            }
            of_node[first] = count;
            stack.extend(graph.is_in_corridor(first).then_some(first));
            while let Some(node) = stack.pop() {
                for (edge, next) in graph.exits(node) {
                    of_edge[edge] = count;
                    if graph.is_in_corridor(next) && of_node[next] == ABSENT {
                        of_node[next] = count;
                        stack.push(next);
                    }
                }
            }
            count += 1;
        }
        for class in of_edge.iter_mut().filter(|class| **class == ABSENT) {
            *class = count;
            count += 1;
        }
        Equivalences { of_node, of_edge, count }
    }

    /// The number of classes. They are numbered from 0 without gaps.
    pub fn count(&self) -> usize {
        self.count as usize
    }

    pub fn of_node(&self, node: Node) -> usize {
        self.of_node[node] as usize
    }

    pub fn of_edge(&self, edge: Edge) -> usize {
        self.of_edge[edge] as usize
    }
}
