//! The statement as the edge model sees it: on the chain of blocks, with one variable for a corridor.

use rustc_hash::{FxHashMap, FxHashSet};

use super::log::{Derived, Log, Sum, not};
use super::statement::{AT_LEAST, AT_MOST, Id, Statement};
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
    /// For each link of the statement, what turns it into that of its corridor, or into 0: to be
    /// added where it has a plus, and where it has a minus.
    swaps: Vec<Option<[String; 2]>>,
    /// The degree equations of the junctions, and the length, in those variables.
    pub degrees: Vec<Option<[Id; 2]>>,
    pub length: [Id; 2],
}

impl<'g> Reduced<'g> {
    pub fn derive(statement: Statement<'g>, chain: &'g Chain, log: &mut Log) -> Derived<Self> {
        let (whole, graph) = (statement.graph, &chain.graph);
        let by_place: FxHashMap<_, _> = whole.nodes().map(|it| (whole.position(it), it)).collect();
        let mut reduced = Reduced {
            statement,
            chain,
            links: Links::contracted(graph),
            nodes: graph.nodes().map(|node| by_place[&graph.position(node)]).collect(),
            names: vec![String::new(); graph.strands().count()],
            swaps: vec![None; whole.edges().len()],
            degrees: Vec::new(),
            length: [0; 2],
        };
        log.comment("Cells beside the chain of blocks have no link.")?;
        reduced.drop_side_rooms(log)?;
        log.comment("The links of a corridor are equal.")?;
        reduced.contract_corridors(log)?;
        for node in graph.nodes() {
            let old = reduced.nodes[node];
            let edges = || whole.exits(old).map(|(edge, _)| edge);
            let restate = || reduced.restate(statement.degree(old), edges(), log);
            let degree = (!graph.is_in_corridor(node)).then(restate).transpose()?;
            reduced.degrees.push(degree);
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
                exits().filter(|it| on_chain.contains(&it.1)).collect();
            let (first, inflow) = (log.next_id(), statement.inflow(room.clone()));
            log.sum(inflow.clone())?;
            if let Some(&(_, gate)) = doorways.first().filter(|it| it.1 != START) {
                log.sum(inflow.plus(statement.balance(gate)))?;
            }
            let degrees = |half| Sum::of(room.iter().map(|&node| statement.degree(node)[half]));
            let names: Vec<String> = doorways.iter().map(|it| statement.link(it.0)).collect();
            for alone in &names {
                let literal = |name: &String| if name == alone { not(name) } else { name.clone() };
                odd_clause(degrees, names.iter().map(literal).collect(), log)?;
            }
            let helpers = first..log.next_id();
            for (edge, _) in doorways.iter().copied().chain(exits()) {
                if self.swaps[edge].is_none() {
                    let name = statement.link(edge);
                    self.swaps[edge] = Some([log.clause([not(&name)])?.to_string(), name]);
                }
            }
            log.forget(helpers)?;
        }
        Ok(())
    }

    fn contract_corridors(&mut self, log: &mut Log) -> Derived<()> {
        let (statement, graph) = (self.statement, &self.chain.graph);
        for edge in graph.edges() {
            let [one, other] = graph.ends(edge).map(|end| self.nodes[end]);
            let old = statement.graph.edge(one, other);
            let (own, shared) =
                (statement.link(old), &mut self.names[self.links.link(edge).variable()]);
            if shared.is_empty() {
                *shared = own;
            } else {
                let ids =
                    [log.clause([not(&own), shared.clone()])?, log.clause([own, not(shared)])?];
                self.swaps[old] = Some(ids.map(|id| id.to_string()));
            }
        }
        for node in graph.nodes().filter(|&node| !graph.is_in_corridor(node)) {
            self.names[self.links.visited(node).variable()] = statement.visited(self.nodes[node]);
        }
        Ok(())
    }

    /// An equation in which these links have a plus.
    fn restate(
        &self,
        equation: [Id; 2],
        edges: impl Iterator<Item = Edge> + Clone,
        log: &mut Log,
    ) -> Derived<[Id; 2]> {
        let swaps = || edges.clone().filter_map(|edge| self.swaps[edge].as_ref());
        if swaps().next().is_none() {
            return Ok(equation);
        }
        let mut half = |half| log.sum(Sum::of(swaps().map(|it| &it[half])).plus(equation[half]));
        Ok([half(AT_LEAST)?, half(AT_MOST)?])
    }

    /// A variable that the statement lacks must be defined before it is used.
    pub fn name(&self, lit: Lit) -> String {
        let variable = lit.variable();
        let name = self.names.get(variable).map_or_else(|| format!("y{variable}"), String::clone);
        if lit.is_positive() { name } else { not(&name) }
    }

    pub fn inflow(&self, region: impl IntoIterator<Item = Node>) -> Sum {
        self.statement.inflow(region.into_iter().map(|node| self.nodes[node]))
    }

    /// One half of the degree equations of these nodes. Those inside a corridor say nothing.
    pub fn degrees_of(&self, nodes: impl IntoIterator<Item = Node>, half: usize) -> Sum {
        Sum::of(nodes.into_iter().filter_map(|node| Some(self.degrees[node]?[half])))
    }
}

/// From equations in which just these literals have odd coefficients, and which are odd if they are
/// all false, derives that one is true.
pub(super) fn odd_clause(
    equations: impl Fn(usize) -> Sum,
    literals: Vec<String>,
    log: &mut Log,
) -> Derived {
    let mut half = |half| log.sum(literals.iter().fold(equations(half), Sum::plus).divided_by(2));
    let halves = [half(AT_LEAST)?, half(AT_MOST)?];
    let clause = log.sum(Sum::of(halves))?;
    log.forget(halves[0]..clause).map(|()| clause)
}

/// The connected parts of what is left without the `kept` nodes.
fn rooms(graph: &Graph, kept: &FxHashSet<Node>) -> Vec<Vec<Node>> {
    let (mut seen, mut rooms) = (kept.clone(), Vec::new());
    for first in graph.nodes() {
        let (mut room, mut next) = (Vec::from_iter(seen.insert(first).then_some(first)), 0);
        while let Some(&node) = room.get(next) {
            room.extend(graph.neighbours(node).filter(|&other| seen.insert(other)));
            next += 1;
        }
        rooms.extend(Some(room).filter(|room| !room.is_empty()));
    }
    rooms
}
