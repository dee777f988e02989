//! The edge model as a formula that is complete by itself, for solvers that cannot be given cuts.
//!
//! Each link gets a direction, and the moves may form no cycle. Its models, projected on the moves,
//! are exactly the paths of T steps.

use std::collections::{BTreeMap, BTreeSet};

use super::closing::{self, Ends};
use super::edge::Links;
use super::time::Walk;
use crate::budget::{Context, Stop};
use crate::cnf::{Assignment, Formula, Lit};
use crate::graph::{Graph, Node, Route, START};

/// The variable that says "from this node to that one".
#[derive(Clone, Copy)]
pub(crate) struct MoveVariable {
    pub lit: Lit,
    pub from: Node,
    pub to: Node,
}

pub(crate) struct WholeModel<'b> {
    pub formula: Formula<'b>,
    /// For each colouring, its graph and its moves.
    pub moves: Vec<(&'b Graph, Vec<MoveVariable>)>,
}

impl<'b> WholeModel<'b> {
    /// `None` if there is no graph. With several, a path is in the one that a new variable chooses.
    pub fn of(
        graphs: &[&'b Graph],
        steps: u64,
        context: Context<'b>,
    ) -> Result<Option<Self>, Stop> {
        let mut formula = Formula::new(context);
        let moves = match *graphs {
            [] => return Ok(None),
            [graph] => vec![(graph, encode(graph, steps, &mut formula)?)],
            _ => encode_one_of(graphs, steps, &mut formula)?,
        };
        Ok(Some(WholeModel { formula, moves }))
    }

    pub fn decode(&self, model: &Assignment) -> (&'b Graph, Route) {
        for (graph, moves) in &self.moves {
            let mut next = vec![None; graph.len()];
            for made in moves.iter().filter(|variable| model.holds(variable.lit)) {
                next[made.from] = Some(made.to);
            }
            if next[START].is_some() {
                return (graph, std::iter::successors(Some(START), |&at| next[at]).collect());
            }
        }
        unreachable!("one colouring is chosen")
    }
}

fn encode(graph: &Graph, steps: u64, formula: &mut Formula) -> Result<Vec<MoveVariable>, Stop> {
    let links = Links::encode(graph, formula)?;
    links.count(graph.route_steps(steps), formula)?;
    let waypoints: Vec<_> = graph.waypoints().iter().map(|&node| (node, None)).collect();
    links.selective_order(&waypoints, formula)?;
    if !graph.timed().is_empty() {
        Walk::along(links, None, formula)?;
    }
    if graph.is_loop() {
        closing::close(graph, &links, formula)?;
    }
    let moves = directions(links, formula)?;
    no_cycles(graph, &moves, formula)?;
    Ok(moves)
}

impl Ends for Links<'_> {
    fn is_first(&self, cell: Node) -> Option<Lit> {
        self.at_end(START, cell)
    }

    /// The first cell has just one link to another cell.
    fn is_second(&self, first: Node, cell: Node) -> Option<Lit> {
        Some(self.link(self.graph.edge(first, cell)))
    }

    fn is_last(&self, cell: Node) -> Option<Lit> {
        self.at_end(self.graph.door(), cell)
    }

    fn takes(&self, cell: Node) -> Vec<Lit> {
        vec![self.visited(cell)]
    }
}

/// A graph that is not chosen has no true move.
fn encode_one_of<'g>(
    graphs: &[&'g Graph],
    steps: u64,
    formula: &mut Formula,
) -> Result<Vec<(&'g Graph, Vec<MoveVariable>)>, Stop> {
    let (mut each, mut choices) = (Vec::new(), Vec::new());
    for &graph in graphs {
        let (mut own, chosen) = (Formula::new(formula.context), formula.fresh());
        let mut moves = encode(graph, steps, &mut own)?;
        let first = formula.add_if(chosen, &own)?;
        for MoveVariable { lit, .. } in &mut moves {
            *lit = lit.moved_by(first);
            formula.add([!*lit, chosen]);
        }
        each.push((graph, moves));
        choices.push(chosen);
    }
    formula.at_most_one(&choices)?;
    formula.add(choices);
    Ok(each)
}

/// A link is one of its two moves. A visited cell has a move in and a move out, but for the ends.
fn directions(links: Links, formula: &mut Formula) -> Result<Vec<MoveVariable>, Stop> {
    let (graph, mut moves) = (links.graph, Vec::new());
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
            moves.push(MoveVariable { lit, from, to });
        }
        let (exits, unvisited) = (graph.exits(from), [!links.visited(from)]);
        if from != graph.door() {
            formula.add(exits.clone().map(|(edge, to)| leaving(edge, from, to)).chain(unvisited));
        }
        if from != START {
            formula.add(exits.map(|(edge, to)| leaving(edge, to, from)).chain(unvisited));
        }
        formula.checkpoint()?;
    }
    Ok(moves)
}

/// Acyclicity by vertex elimination (Rankooh and Rintanen, AAAI 2022), in minimum-degree order.
/// Eliminating v adds `reach(u,v) ∧ reach(v,w) → reach(u,w)` for its neighbours u and w, and
/// `¬reach(u,v) ∨ ¬reach(v,u)`.
fn no_cycles(graph: &Graph, moves: &[MoveVariable], formula: &mut Formula) -> Result<(), Stop> {
    // `reach[u][v]` says that moves lead from u to v, through nodes that have been eliminated.
    let mut reach: Vec<BTreeMap<Node, Lit>> = vec![Default::default(); graph.len()];
    // No cycle passes an end.
    for &MoveVariable { lit, from, to } in moves {
        if !graph.is_end(from) && !graph.is_end(to) {
            let direct = formula.fresh();
            reach[from].insert(to, direct);
            formula.add([!lit, direct]);
        }
    }
    let mut left: BTreeSet<(usize, Node)> =
        graph.nodes().map(|node| (reach[node].len(), node)).collect();
    while let Some((_, node)) = left.pop_first() {
        let outward = std::mem::take(&mut reach[node]);
        for (&from, &back) in &outward {
            left.remove(&(reach[from].len(), from));
            let inward = reach[from].remove(&node).expect("these variables come in pairs");
            formula.add([!inward, !back]);
            for (&to, &onward) in outward.iter().filter(|(to, _)| **to != from) {
                let past = *reach[from].entry(to).or_insert_with(|| formula.fresh());
                formula.add([!inward, !onward, past]);
            }
            left.insert((reach[from].len(), from));
            formula.checkpoint()?;
        }
    }
    Ok(())
}
