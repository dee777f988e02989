//! The edge model: a variable for each cell and for each pair of neighbours, without time.
//!
//! Its degree clauses allow a path from the start to the door plus any subtours. Cut-set
//! constraints, added lazily, rule those out. Every clause here holds for every path.

mod rules;

pub(crate) use self::rules::add_if;
use crate::budget::{Stop, Tally};
use crate::cnf::{Assignment, Formula, Lit, Note};
use crate::graph::{Edge, EdgeSet, Equivalences, Graph, Node, colours};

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
        self.no_unit_squares(formula)?;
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

    fn degrees(self, formula: &mut Formula) -> Result<(), Stop> {
        let mut around = Vec::with_capacity(4);
        let is_implied = |node| self.classes.is_some() && self.graph.is_in_corridor(node);
        for node in self.graph.nodes().filter(|&node| !is_implied(node)) {
            around.clear();
            around.extend(self.graph.exits(node).map(|(edge, _)| self.link(edge)));
            if self.graph.is_end(node) {
                one_link(self.visited(node), &around, formula)?;
            } else {
                no_link_or_two(self.visited(node), &around, formula);
            }
            formula.checkpoint()?;
        }
        Ok(())
    }

    /// The smallest subtours are ruled out from the outset.
    fn no_unit_squares(self, formula: &mut Formula) -> Result<(), Stop> {
        self.graph.squares().iter().try_for_each(|square| {
            formula.add(square.sides().map(|side| !self.link(side)));
            formula.checkpoint()
        })
    }

    /// The path visits exactly as many cells of each colour as `steps` moves take.
    pub fn count(self, steps: usize, formula: &mut Formula) -> Result<(), Stop> {
        let graph = self.graph;
        for (colour, needed) in colours::needed(steps).into_iter().enumerate() {
            let cells = graph.nodes().filter(|&node| graph.colour(node) == colour);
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

/// The start and the door are visited, and have exactly one link.
fn one_link(visited: Lit, links: &[Lit], formula: &mut Formula) -> Result<(), Stop> {
    formula.add([visited]);
    formula.add(links.iter().copied().chain([!visited]));
    formula.at_most_one(links)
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
