//! The edge model: a variable for each cell and for each pair of neighbours, without time.
//!
//! Its degree clauses allow a path from the start to the door plus any loose cycles. Cuts, added
//! as cycles turn up, rule those out. Every clause here holds for every path.

use crate::budget::Stop;
use crate::cnf::{Formula, Lit};
use crate::graph::{Graph, Node, cells_by_colour};
use crate::maze::Move;

/// The most links around a region for which its cut asks for two of them.
const SHORT_BORDER: usize = 12;

/// The variables `visited[c]` and `link[c, d]`.
pub(crate) struct Links {
    visited: Vec<Lit>,
    links: Vec<[Option<Lit>; 4]>,
}

impl Links {
    /// Makes the variables and their degree clauses.
    pub fn encode(graph: &Graph, formula: &mut Formula) -> Result<Links, Stop> {
        let mut model = Links { visited: Vec::new(), links: vec![[None; 4]; graph.len()] };
        model.visited = graph.nodes().map(|_| formula.fresh()).collect();
        for node in graph.nodes() {
            for (way, next) in graph.exits(node).filter(|&(_, next)| next > node) {
                let link = Some(formula.fresh());
                model.links[node][way as usize] = link;
                model.links[next][way.opposite() as usize] = link;
            }
        }
        let mut around = Vec::with_capacity(4);
        for node in graph.nodes() {
            around.clear();
            around.extend(model.links[node].iter().flatten());
            if graph.is_end(node) {
                one_link(model.visited[node], &around, formula)?;
            } else {
                no_link_or_two(model.visited[node], &around, formula);
            }
            model.no_unit_square(graph, node, formula);
            formula.checkpoint()?;
        }
        Ok(model)
    }

    pub fn visited(&self, node: Node) -> Lit {
        self.visited[node]
    }

    /// The link in a direction in which the node has a neighbour.
    pub fn link(&self, node: Node, way: Move) -> Lit {
        self.links[node][way as usize].expect("there is a neighbour that way")
    }

    /// The links along a route.
    pub fn along<'a>(&'a self, graph: &'a Graph, route: &'a [Node]) -> impl Iterator<Item = Lit> {
        route.windows(2).map(|pair| self.link(pair[0], graph.way(pair[0], pair[1])))
    }

    /// The smallest loose cycle is ruled out from the outset.
    fn no_unit_square(&self, graph: &Graph, node: Node, formula: &mut Formula) {
        if let Some(corners) = graph.square(node) {
            let sides = corners.into_iter().zip([Move::Right, Move::Down, Move::Left, Move::Up]);
            formula.add(sides.map(|(corner, way)| !self.link(corner, way)));
        }
    }

    /// The path visits exactly as many cells of each colour as `steps` moves take.
    pub fn count(&self, graph: &Graph, steps: usize, formula: &mut Formula) -> Result<(), Stop> {
        for (colour, needed) in cells_by_colour(steps).into_iter().enumerate() {
            let cells = graph.nodes().filter(|&node| graph.colour(node) == colour);
            formula.exactly(needed, &cells.map(|node| self.visited[node]).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// For a region that holds neither end: if one of its cells is visited, two links leave it.
    pub fn cut(&self, graph: &Graph, region: &[Node], formula: &mut Formula) -> Result<(), Stop> {
        let mut sorted = region.to_vec();
        sorted.sort_unstable();
        let mut border = Vec::new();
        for &node in &sorted {
            let outward = graph.exits(node).filter(|(_, next)| sorted.binary_search(next).is_err());
            border.extend(outward.map(|(way, _)| self.link(node, way)));
        }
        let entered = formula.fresh();
        sorted.iter().for_each(|&node| formula.add([!self.visited[node], entered]));
        // "Two" is quadratic in the border. For a long one, "one" rules out the cycle as well.
        if border.len() <= SHORT_BORDER {
            at_least_two_if(entered, &border, formula);
        } else {
            formula.add(border.into_iter().chain([!entered]));
        }
        formula.checkpoint()
    }
}

/// The start and the door are visited, and have exactly one link.
fn one_link(visited: Lit, links: &[Lit], formula: &mut Formula) -> Result<(), Stop> {
    formula.add([visited]);
    formula.add(links.iter().copied().chain([!visited]));
    formula.at_most_one_pairwise(links)
}

/// Any other cell has two links if it is visited, and none if it is not.
fn no_link_or_two(visited: Lit, links: &[Lit], formula: &mut Formula) {
    at_least_two_if(visited, links, formula);
    for (i, &link) in links.iter().enumerate() {
        formula.add([!link, visited]);
        for j in 0..i {
            (0..j).for_each(|k| formula.add([!link, !links[j], !links[k]]));
        }
    }
}

/// If `condition` holds, then without any one of the literals another is still true.
fn at_least_two_if(condition: Lit, lits: &[Lit], formula: &mut Formula) {
    for left_out in 0..lits.len().max(1) {
        let others = lits.iter().enumerate().filter(|&(index, _)| index != left_out);
        formula.add(others.map(|(_, &lit)| lit).chain([!condition]));
    }
}
