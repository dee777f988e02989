//! The edge model: a variable for each cell and for each pair of neighbours, without time.
//!
//! Its degree clauses allow a path from the start to the door plus any subtours. Cut-set
//! constraints, added lazily, rule those out. Every clause here holds for every path.

mod degrees;
mod rules;

use self::degrees::at_least_two_if;
pub(crate) use self::rules::add_if;
use crate::budget::{Stop, Tally};
use crate::cnf::{Assignment, Formula, Lit, Note};
use crate::graph::{Edge, EdgeSet, Equivalences, Graph, Node, Plane};

/// The variables `visited[c]` and `link[c, d]`: first one for each node, then one for each edge.
#[derive(Clone, Copy)]
pub(crate) struct Links<'g> {
    pub graph: &'g Graph,
    first: usize,
    /// With these, there is one variable for each equivalence class instead. Clauses may then repeat
    /// a literal, which varisat allows and strict DIMACS does not.
    classes: Option<&'g Equivalences>,
}

impl<'g> Links<'g> {
    /// Makes the variables and their degree clauses, and the clauses of the graph's rules.
    pub fn encode(graph: &'g Graph, formula: &mut Formula) -> Result<Self, Stop> {
        let first = formula.fresh_many(graph.len() + graph.edges().len())?;
        Links { graph, first, classes: None }.with_clauses(formula)
    }

    /// The same in an empty formula, with one variable for all of a corridor.
    pub fn encode_contracted(graph: &'g Graph, formula: &mut Formula) -> Result<Self, Stop> {
        assert_eq!(formula.fresh_many(graph.equivalences().count())?, 0, "the formula is empty");
        Links::contracted(graph).with_clauses(formula)
    }

    /// The variables that [`Links::encode_contracted`] makes.
    pub fn contracted(graph: &'g Graph) -> Self {
        Links { graph, first: 0, classes: Some(graph.equivalences()) }
    }

    fn with_clauses(self, formula: &mut Formula) -> Result<Self, Stop> {
        self.degrees(formula)?;
        self.graph.plane().map_or(Ok(()), |plane| self.no_unit_squares(plane, formula))?;
        self.rules(formula)?;
        Ok(self)
    }

    pub fn visited(self, node: Node) -> Lit {
        Lit::positive(self.classes.map_or(self.first + node, |classes| classes.of_node(node)))
    }

    pub fn link(self, edge: Edge) -> Lit {
        let own = self.first + self.graph.len() + edge;
        Lit::positive(self.classes.map_or(own, |classes| classes.of_edge(edge)))
    }

    /// That a cell is the path's first or its last, by the node of that `end`. `None` if it cannot be.
    pub fn at_end(self, end: Node, cell: Node) -> Option<Lit> {
        match self.graph.is_virtual(end) {
            true => self.graph.edge_between(end, cell).map(|edge| self.link(edge)),
            false => (cell == end).then(|| self.visited(end)),
        }
    }

    /// The links along a route.
    pub fn along(self, route: &[Node]) -> Vec<Lit> {
        let mut links: Vec<Lit> = self.graph.edges_along(route).map(|it| self.link(it)).collect();
        links.dedup();
        links
    }

    /// The clause against a route: one of its links is not used.
    pub fn other_than(self, route: &[Node]) -> impl Iterator<Item = Lit> + use<> {
        self.along(route).into_iter().map(|link| !link)
    }

    /// The route and the subtours in a model.
    pub fn decode(self, model: &Assignment) -> EdgeSet<'g> {
        EdgeSet::new(self.graph, self.graph.edges().filter(|&edge| model.holds(self.link(edge))))
    }

    /// The smallest subtours are ruled out from the outset.
    fn no_unit_squares(self, plane: Plane, formula: &mut Formula) -> Result<(), Stop> {
        plane.squares().try_for_each(|square| {
            formula.add(square.map(|side| !self.link(side)));
            formula.checkpoint()
        })
    }

    /// The path visits exactly as many nodes of each phase as `steps` moves take.
    pub fn count(self, steps: usize, formula: &mut Formula) -> Result<(), Stop> {
        let graph = self.graph;
        for (phase, needed) in (0..graph.period()).zip(graph.needed_by_phase(steps)) {
            let cells = graph.nodes().filter(|&node| graph.phase(node) == phase);
            formula.exactly(needed, &cells.map(|node| self.visited(node)).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// The cut-set constraint of a region without an end: if one of its cells is visited, two links
    /// leave it.
    pub fn cut(self, region: &[Node], formula: &mut Formula) -> Result<(), Stop> {
        let graph = self.graph;
        let mut sorted = region.to_vec();
        sorted.sort_unstable();
        let mut border = Vec::new();
        for &node in &sorted {
            let outward = graph.exits(node).filter(|(_, next)| sorted.binary_search(next).is_err());
            border.extend(outward.map(|(edge, _)| self.link(edge)));
        }
        formula.context.count(Tally { cuts: 1, ..Tally::default() });
        let entered = formula.fresh();
        let is_short = border.len() <= formula.context.tuning.short_cut_set;
        formula.note(|| Note::Cut {
            region: sorted.clone(),
            entered,
            border: border.clone(),
            is_short,
        });
        sorted.iter().for_each(|&node| formula.add([!self.visited(node), entered]));
        // "Two" is quadratic in the border. For a long one, "one" rules out the cycle as well.
        if is_short {
            at_least_two_if(entered, &border, formula);
        } else {
            formula.add(border.into_iter().chain([!entered]));
        }
        formula.checkpoint()
    }
}
