//! The edge model as a formula that is complete by itself, for solvers that cannot be given cuts.
//!
//! Each link gets a direction, and the moves may form no cycle. Its models, projected on the moves,
//! are exactly the paths of T steps.

use std::collections::{BTreeMap, BTreeSet};

use super::edge::Links;
use super::time::Walk;
use crate::budget::{Budget, Stop};
use crate::cnf::{Assignment, Formula, Lit};
use crate::graph::{Graph, Node, Route, START};

/// The variable that says "from this node to that one".
#[derive(Clone, Copy)]
pub(crate) struct Arc {
    pub lit: Lit,
    pub from: Node,
    pub to: Node,
}

pub(crate) struct WholeModel<'b> {
    pub formula: Formula<'b>,
    /// For each colouring, its graph and its moves.
    pub moves: Vec<(&'b Graph, Vec<Arc>)>,
}

impl<'b> WholeModel<'b> {
    /// `None` if there is no graph. With several, a path is in the one that a new variable chooses.
    pub fn of(
        graphs: &[&'b Graph],
        steps: u64,
        budget: &'b Budget<'b>,
    ) -> Result<Option<Self>, Stop> {
        let (mut formula, mut moves, mut choices) = (Formula::new(budget), Vec::new(), Vec::new());
        if let &[graph] = graphs {
            moves.push((graph, encode(graph, steps, &mut formula)?));
            return Ok(Some(WholeModel { formula, moves }));
        }
        for &graph in graphs {
            let (mut own, chosen) = (Formula::new(budget), formula.fresh());
            let mut arcs = encode(graph, steps, &mut own)?;
            let first = formula.add_if(chosen, &own)?;
            for arc in &mut arcs {
                arc.lit = arc.lit.moved_by(first);
                formula.add([!arc.lit, chosen]);
            }
            moves.push((graph, arcs));
            choices.push(chosen);
        }
        formula.at_most_one(&choices)?;
        formula.add_some(choices);
        Ok((!moves.is_empty()).then_some(WholeModel { formula, moves }))
    }

    pub fn decode(&self, model: &Assignment) -> (&'b Graph, Route) {
        let route_in = |(graph, arcs): &(&'b Graph, Vec<Arc>)| {
            let mut next = vec![None; graph.len()];
            arcs.iter()
                .filter(|arc| model.holds(arc.lit))
                .for_each(|arc| next[arc.from] = Some(arc.to));
            next[START]
                .map(|_| (*graph, std::iter::successors(Some(START), |&at| next[at]).collect()))
        };
        self.moves.iter().find_map(route_in).expect("one colouring is chosen")
    }
}

fn encode(graph: &Graph, steps: u64, formula: &mut Formula) -> Result<Vec<Arc>, Stop> {
    let (links, steps) = (Links::encode(graph, formula)?, graph.route_steps(steps));
    links.count(steps, formula)?;
    links.selective_order(
        &Vec::from_iter(graph.waypoints().iter().map(|&node| (node, None))),
        formula,
    )?;
    if !graph.timed().is_empty() {
        Walk::along(links, None, formula)?;
    }
    let arcs = directions(links, formula)?;
    no_cycles(graph, &arcs, formula)?;
    Ok(arcs)
}

/// A link is one of its two moves. A visited cell has a move in and a move out, but for the ends.
fn directions(links: Links, formula: &mut Formula) -> Result<Vec<Arc>, Stop> {
    let (graph, mut arcs) = (links.graph, Vec::new());
    let first = formula.fresh_many(2 * graph.edges().len())?;
    let leaving =
        |edge, from: Node, to: Node| Lit::positive(first + 2 * edge + usize::from(from < to));
    for from in graph.nodes() {
        for (edge, to) in graph.exits(from) {
            let (lit, back) = (leaving(edge, from, to), leaving(edge, to, from));
            formula.add([!lit, links.link(edge)]);
            if from < to {
                formula.add([!links.link(edge), lit, back]);
                formula.add([!lit, !back]);
            }
            arcs.push(Arc { lit, from, to });
        }
        let unvisited = [!links.visited(from)];
        if from != graph.door() {
            formula
                .add(graph.exits(from).map(|(edge, to)| leaving(edge, from, to)).chain(unvisited));
        }
        if from != START {
            formula
                .add(graph.exits(from).map(|(edge, to)| leaving(edge, to, from)).chain(unvisited));
        }
        formula.checkpoint()?;
    }
    Ok(arcs)
}

/// By vertex elimination (Rankooh and Rintanen). The node with the fewest neighbours goes
/// first. Where a way leads through it, one leads past it, and none may lead there and back.
fn no_cycles(graph: &Graph, arcs: &[Arc], formula: &mut Formula) -> Result<(), Stop> {
    let mut ways: Vec<BTreeMap<Node, Lit>> = vec![Default::default(); graph.len()];
    // No cycle passes an end.
    for arc in arcs.iter().filter(|arc| !graph.is_end(arc.from) && !graph.is_end(arc.to)) {
        let way = formula.fresh();
        ways[arc.from].insert(arc.to, way);
        formula.add([!arc.lit, way]);
    }
    let mut left: BTreeSet<(usize, Node)> =
        graph.nodes().map(|node| (ways[node].len(), node)).collect();
    while let Some((_, node)) = left.pop_first() {
        let outward = std::mem::take(&mut ways[node]);
        for (&from, &back) in &outward {
            left.remove(&(ways[from].len(), from));
            let inward = ways[from].remove(&node).expect("ways come in pairs");
            formula.add([!inward, !back]);
            for (&to, &onward) in outward.iter().filter(|(to, _)| **to != from) {
                let past = *ways[from].entry(to).or_insert_with(|| formula.fresh());
                formula.add([!inward, !onward, past]);
            }
            left.insert((ways[from].len(), from));
            formula.checkpoint()?;
        }
    }
    Ok(())
}
