//! The graph with each corridor contracted to one edge.
//!
//! A route that enters a run of cells with two neighbours each goes through all of it. So only the
//! other cells, the *junctions*, offer a choice.

use super::{Edge, Graph, Node};
use crate::budget::{Budget, Stop};

/// The way from one junction to another. It may have no cell of its own.
#[derive(Clone, Copy)]
pub(crate) struct Corridor {
    /// The numbers of its two junctions.
    pub ends: [usize; 2],
    /// Its own cells of each phase.
    pub cells: [usize; 2],
    /// Its first edge from `ends[0]`, and the node to which that leads.
    first: (Edge, Node),
}

pub(crate) struct Contracted<'g> {
    pub graph: &'g Graph,
    pub junctions: Vec<Node>,
    pub corridors: Vec<Corridor>,
    /// The numbers of the corridors, junction by junction. Junction j has those from `first[j]` on.
    around: Vec<u32>,
    first: Vec<u32>,
}

impl<'g> Contracted<'g> {
    /// Every node of the graph must lie on some route, so that no corridor is a loop. Edges to a
    /// virtual end are no corridors.
    pub fn of(graph: &'g Graph, budget: &Budget) -> Result<Self, Stop> {
        let junctions: Vec<Node> = graph.cells().filter(|&node| is_junction(graph, node)).collect();
        let to_cells = |node| graph.exits(node).filter(|&(_, next)| !graph.is_virtual(next));
        let mut first = vec![0];
        junctions
            .iter()
            .for_each(|&node| first.push(first[first.len() - 1] + to_cells(node).count() as u32));
        let (mut corridors, mut next) = (Vec::new(), first.clone());
        let mut around = vec![0; first[junctions.len()] as usize];
        for (from, &junction) in junctions.iter().enumerate() {
            for first in to_cells(junction) {
                let (mut cells, mut last) = ([0, 0], first.1);
                for (_, node) in walk(graph, first).skip(1) {
                    cells[graph.phase(std::mem::replace(&mut last, node))] += 1;
                }
                if junction < last {
                    let ends = [from, junctions.binary_search(&last).expect("it is a junction")];
                    for end in ends {
                        around[next[end] as usize] = corridors.len() as u32;
                        next[end] += 1;
                    }
                    budget.push(&mut corridors, Corridor { ends, cells, first })?;
                }
            }
        }
        Ok(Contracted { graph, junctions, corridors, around, first })
    }

    /// A junction's corridors, each with the junction at its other end.
    pub fn exits(&self, junction: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let around = &self.around[self.first[junction] as usize..self.first[junction + 1] as usize];
        around.iter().map(move |&corridor| {
            let [one, other] = self.corridors[corridor as usize].ends;
            (corridor as usize, if one == junction { other } else { one })
        })
    }

    /// The corridor's own cells.
    pub fn cells_of(&self, corridor: usize) -> impl Iterator<Item = Node> {
        let Corridor { first, cells, .. } = self.corridors[corridor];
        walk(self.graph, first).map(|(_, node)| node).take(cells[0] + cells[1])
    }

    pub fn edges_of(&self, corridor: usize) -> impl Iterator<Item = Edge> {
        walk(self.graph, self.corridors[corridor].first).map(|(edge, _)| edge)
    }
}

fn is_junction(graph: &Graph, node: Node) -> bool {
    graph.degree(node) != 2
        || graph.is_end(node)
        || graph.is_required(node)
        || graph.neighbours(node).any(|next| graph.is_virtual(next))
}

/// Each edge of a corridor with the node that it leads to, up to a junction.
fn walk(graph: &Graph, first: (Edge, Node)) -> impl Iterator<Item = (Edge, Node)> {
    std::iter::successors(Some(first), |&(edge, node)| {
        graph.exits(node).find(|exit| exit.0 != edge).filter(|_| !is_junction(graph, node))
    })
}
