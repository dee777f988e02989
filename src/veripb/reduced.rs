//! The statement as the edge model sees it: on the chain of blocks, with one variable for a corridor.

use rustc_hash::{FxHashMap, FxHashSet};

use super::equation::{Equation, Half};
use super::log::{Derived, Log, Sum, not};
use super::parity::odd_clause;
use super::statement::Statement;
use crate::cnf::Lit;
use crate::graph::{Chain, Edge, Graph, Node, START};
use crate::model::edge::Links;

pub(super) struct Reduced<'g> {
    pub statement: Statement<'g>,
    pub chain: &'g Chain,
    pub links: Links<'g>,
    /// For each node of the chain, that of the statement.
    nodes: Vec<Node>,
    /// For each variable of `links`, one of the statement's that it equals.
    names: Vec<String>,
    /// For each link of the statement that the edge model lacks: that what replaces it, less the
    /// link, is 0. It is replaced by its corridor's link, or by nothing.
    replacements: Vec<Option<Equation<String>>>,
    /// The degrees of the junctions, and the length, after those replacements.
    pub degrees: Vec<Option<Equation>>,
    pub length: Equation,
}

impl<'g> Reduced<'g> {
    pub fn derive(statement: Statement<'g>, chain: &'g Chain, log: &mut Log) -> Derived<Self> {
        let (whole, graph) = (statement.graph, &chain.graph);
        let by_place: FxHashMap<_, _> =
            whole.nodes().map(|node| (whole.position(node), node)).collect();
        let mut reduced = Reduced {
            statement,
            chain,
            links: Links::contracted(graph),
            nodes: graph.nodes().map(|node| by_place[&graph.position(node)]).collect(),
            names: vec![String::new(); graph.equivalences().count()],
            replacements: vec![None; whole.edges().len()],
            degrees: vec![None; graph.len()],
            length: statement.length(),
        };
        log.comment("Cells beside the chain of blocks have no link.")?;
        reduced.drop_side_rooms(log)?;
        log.comment("The links of a corridor are equal.")?;
        reduced.contract_corridors(log)?;

        for node in graph.nodes().filter(|&node| !graph.is_in_corridor(node)) {
            let old = reduced.nodes[node];
            let edges = whole.exits(old).map(|(edge, _)| edge);
            reduced.degrees[node] = Some(reduced.restate(statement.degree(old), edges, log)?);
        }
        reduced.length = reduced.restate(statement.length(), whole.edges(), log)?;
        Ok(reduced)
    }

    /// Such a room has one gate at most. By parity a link into it needs a second, and then the gate
    /// has none left by which flow could come.
    fn drop_side_rooms(&mut self, log: &mut Log) -> Derived<()> {
        let (statement, whole) = (self.statement, self.statement.graph);
        let on_chain: FxHashSet<Node> = self.nodes.iter().copied().collect();
        for room in rooms(whole, &on_chain) {
            let exits = || room.iter().flat_map(|&node| whole.exits(node));
            let doorways: Vec<(Edge, Node)> =
                exits().filter(|(_, next)| on_chain.contains(next)).collect();

            let first_helper = log.next_id();
            let inflow = statement.inflow(room.iter().copied());
            log.sum(inflow.clone())?;
            if let Some(&(_, gate)) = doorways.first().filter(|&&(_, gate)| gate != START) {
                log.sum(inflow.plus(statement.balance(gate)))?;
            }
            let degrees = |half| Sum::of(room.iter().map(|&node| statement.degree(node)[half]));
            for alone in 0..doorways.len() {
                let mut clause = Vec::from_iter(doorways.iter().map(|way| statement.link(way.0)));
                clause[alone] = not(&clause[alone]);
                odd_clause(degrees, &clause, log)?;
            }
            // With a choice of the second link, unit propagation must be told that no two go together.
            for (later, &(one, _)) in doorways.iter().enumerate().filter(|_| doorways.len() > 2) {
                for &(other, _) in &doorways[..later] {
                    log.clause([one, other].map(|edge| not(&statement.link(edge))))?;
                }
            }
            let helpers = first_helper..log.next_id();

            // The links inside follow only once the doorways are shut.
            for (edge, _) in doorways.iter().copied().chain(exits()) {
                if self.replacements[edge].is_none() {
                    let link = statement.link(edge);
                    let at_least = log.clause([not(&link)])?.to_string();
                    self.replacements[edge] = Some(Equation { at_least, at_most: link });
                }
            }
            log.forget(helpers)?;
        }
        Ok(())
    }

    /// A corridor goes by the name of its first link.
    fn contract_corridors(&mut self, log: &mut Log) -> Derived<()> {
        let (statement, graph) = (self.statement, &self.chain.graph);
        for edge in graph.edges() {
            let [one, other] = graph.ends(edge).map(|end| self.nodes[end]);
            let old = statement.graph.edge(one, other);
            let own = statement.link(old);
            let shared = &mut self.names[self.links.link(edge).variable()];
            if shared.is_empty() {
                *shared = own;
            } else {
                let at_least = log.clause([not(&own), shared.clone()])?.to_string();
                let at_most = log.clause([own, not(shared)])?.to_string();
                self.replacements[old] = Some(Equation { at_least, at_most });
            }
        }
        for node in graph.nodes().filter(|&node| !graph.is_in_corridor(node)) {
            self.names[self.links.visited(node).variable()] = statement.visited(self.nodes[node]);
        }
        Ok(())
    }

    /// Makes the replacements in an equation that adds up these links.
    fn restate(
        &self,
        equation: Equation,
        edges: impl Iterator<Item = Edge>,
        log: &mut Log,
    ) -> Derived<Equation> {
        let replacements: Vec<_> =
            edges.filter_map(|edge| self.replacements[edge].as_ref()).collect();
        if replacements.is_empty() {
            return Ok(equation);
        }
        Equation::derive(|half| {
            let changes = replacements.iter().map(|replacement| &replacement[half]);
            log.sum(Sum::of(changes).plus(equation[half]))
        })
    }

    /// A variable that the statement lacks must be defined before it is used.
    pub fn name(&self, lit: Lit) -> String {
        let variable = lit.variable();
        let name = self.names.get(variable).map_or_else(|| format!("y{variable}"), String::clone);
        if lit.is_positive() { name } else { not(&name) }
    }

    pub fn names(&self, lits: &[Lit]) -> Vec<String> {
        lits.iter().map(|&lit| self.name(lit)).collect()
    }

    pub fn inflow(&self, region: impl IntoIterator<Item = Node>) -> Sum {
        self.statement.inflow(region.into_iter().map(|node| self.nodes[node]))
    }

    /// One half of the degree equations of these nodes. Those inside a corridor say nothing.
    pub fn degrees_of(&self, nodes: impl IntoIterator<Item = Node>, half: Half) -> Sum {
        Sum::of(nodes.into_iter().filter_map(|node| Some(self.degrees[node]?[half])))
    }
}

/// The connected parts of what is left without the `kept` nodes.
fn rooms(graph: &Graph, kept: &FxHashSet<Node>) -> Vec<Vec<Node>> {
    let (mut seen, mut rooms) = (kept.clone(), Vec::new());
    for first in graph.nodes() {
        if !seen.insert(first) {
            continue;
        }
        let (mut room, mut next) = (vec![first], 0);
        while let Some(&node) = room.get(next) {
            room.extend(graph.neighbours(node).filter(|&other| seen.insert(other)));
            next += 1;
        }
        rooms.push(room);
    }
    rooms
}
