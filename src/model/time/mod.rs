//! The time-indexed model: `x[t, c]` says that the dog is on cell `c` at second `t`.
//!
//! One function for each family of clauses, in the order of `docs/encoding.md`. The models of the
//! formula, projected on `x`, are exactly the paths of T steps.

mod seconds;
mod slots;

use self::slots::{BySecond, Slots};
use super::edge::Links;
use crate::budget::{Budget, Stop};
use crate::cnf::{Assignment, Formula, Lit};
use crate::graph::{Block, Graph, Node, Route, START, colours};

/// About how many literals the formula has for each `x[t, c]`.
const LITERALS_PER_SLOT: usize = 24;

/// The fewest steps for which links and counts are worth their clauses.
const LONG_PATH: usize = 17;

/// A colour is tight if no more than one in this many of all cells is a spare one of it. A lower
/// number adds links and counts more often, which costs clauses and saves search.
const TIGHT: usize = 8;
/// On a pre-filtered maze of up to `SHORT_SEARCH` cells varisat is done so soon that the clauses
/// must be twice as sure to pay.
const TIGHT_IN_SHORT_SEARCH: usize = 16;
const SHORT_SEARCH: usize = 49;

/// The formula for one case, and the meaning of its variables.
pub(crate) struct TimeModel<'b> {
    pub formula: Formula<'b>,
    graph: &'b Graph,
    steps: usize,
    x: Slots,
}

type AtMostOne<'b> = fn(&mut Formula<'b>, &[Lit]) -> Result<(), Stop>;

impl<'b> TimeModel<'b> {
    /// The four textbook families over every cell and second, and nothing else.
    pub fn plain(graph: &'b Graph, steps: u64, budget: &'b Budget<'b>) -> Result<Self, Stop> {
        let steps = usize::try_from(steps).map_err(|_| Stop::MEMORY)?;
        let mut formula = Formula::new(budget);
        let x = Slots::all(graph, steps, &mut formula)?;
        formula.reserve(formula.variables().saturating_mul(3 * (graph.len() + steps) / 2))?;
        let mut model = TimeModel { formula, graph, steps, x };
        let seconds = model.x.by_second(steps, graph.nodes());
        model.ends();
        model.some_cell_each_second(&seconds);
        seconds.iter().try_for_each(|cells| model.formula.at_most_one_pairwise(cells))?;
        model.adjacency()?;
        model.no_revisits(Formula::at_most_one_pairwise)?;
        Ok(model)
    }

    /// The same families over fewer variables, with implied clauses where they pay.
    ///
    /// `blocks` is the graph's chain, or empty. `None` means that pruning alone shows the formula
    /// false: some second has no cell left, or some colour too few.
    pub fn strengthened(
        graph: &'b Graph,
        blocks: &[Block],
        steps: u64,
        budget: &'b Budget<'b>,
    ) -> Result<Option<Self>, Stop> {
        if steps >= graph.len() as u64 {
            return Ok(None);
        }
        let steps = steps as usize;
        let mut formula = Formula::new(budget);
        let x = Slots::pruned(graph, blocks, steps, &mut formula)?;
        formula.reserve(formula.variables().saturating_mul(LITERALS_PER_SLOT))?;
        let mut model = TimeModel { formula, graph, steps, x };
        let seconds = model.x.by_second(steps, graph.nodes());
        let has_ends = model.x.at(0, START).and(model.x.at(steps, graph.door())).is_some();
        let Some(spare) = model.spare_cells() else { return Ok(None) };
        if !has_ends || seconds.iter().any(<[Lit]>::is_empty) {
            return Ok(None);
        }
        model.ends();
        model.some_cell_each_second(&seconds);
        model.no_two_near_cells()?;
        model.adjacency()?;
        model.no_revisits(Formula::at_most_one)?;

        let is_tight = model.tight_colours(spare, !blocks.is_empty());
        if is_tight.contains(&true) {
            let links = Links::encode(graph, &mut model.formula)?;
            model.tie(links)?;
            for colour in (0..2).filter(|&colour| is_tight[colour]) {
                model.count(links, colour, spare[colour])?;
            }
        }
        Ok(Some(model))
    }

    /// The colours of which a long path can spare so few cells that it is a pigeonhole problem.
    fn tight_colours(&self, spare: [usize; 2], is_filtered: bool) -> [bool; 2] {
        let cells = self.graph.len();
        let is_short_search = is_filtered && cells <= SHORT_SEARCH;
        let few = cells / if is_short_search { TIGHT_IN_SHORT_SEARCH } else { TIGHT };
        spare.map(|spare| self.steps >= LONG_PATH && spare <= few)
    }

    /// The dog is on the start at second 0, and on the door at second T.
    fn ends(&mut self) {
        self.formula.add(self.x.at(0, START));
        self.formula.add(self.x.at(self.steps, self.graph.door()));
    }

    /// At each second the dog is on some cell.
    fn some_cell_each_second(&mut self, seconds: &BySecond) {
        seconds.iter().for_each(|cells| self.formula.add(cells.iter().copied()));
    }

    /// At no second is the dog on two cells that share a neighbour.
    ///
    /// That makes it one cell a second, with far fewer clauses than all pairs. Second T has only
    /// the door. If second t + 1 has one cell, then by adjacency all cells at t are its neighbours.
    fn no_two_near_cells(&mut self) -> Result<(), Stop> {
        let TimeModel { formula, graph, x, .. } = self;
        let mut near = Vec::with_capacity(8);
        for node in graph.nodes() {
            near.clear();
            for between in graph.neighbours(node) {
                for other in graph.neighbours(between) {
                    if other > node && !near.contains(&other) {
                        near.push(other);
                    }
                }
            }
            for &other in &near {
                x.shared(node, other).for_each(|(here, there)| formula.add([!here, !there]));
            }
            formula.checkpoint()?;
        }
        Ok(())
    }

    /// A second after it is on a cell, the dog is on a neighbour.
    fn adjacency(&mut self) -> Result<(), Stop> {
        let TimeModel { formula, graph, x, steps } = self;
        for node in graph.nodes() {
            for (second, here) in x.of(node).filter(|(second, _)| second < steps) {
                let there = graph.neighbours(node).filter_map(|next| x.at(second + 1, next));
                formula.add([!here].into_iter().chain(there));
            }
            formula.checkpoint()?;
        }
        Ok(())
    }

    /// Each cell has at most one second. For the door that is T, so it is not crossed early.
    fn no_revisits(&mut self, at_most_one: AtMostOne<'b>) -> Result<(), Stop> {
        let mut seconds = Vec::with_capacity(32);
        self.graph.nodes().try_for_each(|node| {
            seconds.clear();
            seconds.extend(self.x.of(node).map(|(_, lit)| lit));
            at_most_one(&mut self.formula, &seconds)
        })
    }

    /// A visited cell has a second, and a link leads to the cell just before or just after.
    fn tie(&mut self, links: Links) -> Result<(), Stop> {
        let TimeModel { formula, graph, x, .. } = self;
        for node in graph.nodes() {
            formula.add(x.of(node).map(|(_, lit)| lit).chain([!links.visited(node)]));
            // Each link has one cell of colour 0, and tying it there is enough.
            for (edge, next) in graph.exits(node).filter(|_| graph.colour(node) == 0) {
                for (second, here) in x.of(node) {
                    let before = second.checked_sub(1).and_then(|second| x.at(second, next));
                    let there = before.into_iter().chain(x.at(second + 1, next));
                    formula.add([!here, !links.link(edge)].into_iter().chain(there));
                }
            }
            formula.checkpoint()?;
        }
        Ok(())
    }

    /// No more than the spare cells of a colour stay unvisited.
    fn count(&mut self, links: Links, colour: usize, spare: usize) -> Result<(), Stop> {
        let of_colour = self.cells_with_a_second().filter(|&n| self.graph.colour(n) == colour);
        let skipped: Vec<Lit> = of_colour.map(|node| !links.visited(node)).collect();
        self.formula.at_most(spare, &skipped)
    }

    /// How many cells of each colour the path must skip, unless there are too few.
    fn spare_cells(&self) -> Option<[usize; 2]> {
        let cells = colours::count(self.graph, self.cells_with_a_second());
        let needed = colours::needed(self.steps);
        Some([cells[0].checked_sub(needed[0])?, cells[1].checked_sub(needed[1])?])
    }

    fn cells_with_a_second(&self) -> impl Iterator<Item = Node> {
        self.graph.nodes().filter(|&node| self.x.of(node).len() > 0)
    }

    /// Each `x[t, c]` as its variable, second and node, in the order of the variables.
    pub fn slots(&self) -> impl Iterator<Item = (Lit, usize, Node)> {
        let of = |node| self.x.of(node).map(move |(second, lit)| (lit, second, node));
        self.graph.nodes().flat_map(of)
    }

    /// How easily a path that is built back from the door leaves this cell stranded: the later
    /// its seconds, and the fewer its neighbours, the sooner it must be taken.
    fn urgency(&self, node: Node) -> usize {
        let (first, last) = self.x.first_and_last(node);
        let closed_sides = 4 - self.graph.degree(node);
        // The first second counts double, as after it the cell is lost for good.
        2 * first + last + closed_sides
    }

    /// All variables, in a good order for a solver that first tries each as false.
    ///
    /// The seconds come last to first. Within one, the solver rules out cell after cell until one
    /// is left, so it builds the path back from the door and always takes the most urgent cell.
    pub fn decision_order(&self) -> Vec<Lit> {
        let mut nodes: Vec<Node> = self.cells_with_a_second().collect();
        nodes.sort_by_key(|&node| self.urgency(node));
        let seconds = self.x.by_second(self.steps, nodes.iter().copied());
        let mut order = Vec::with_capacity(self.formula.variables());
        seconds.iter().rev().for_each(|cells| order.extend_from_slice(cells));
        order.extend((order.len()..self.formula.variables()).map(Lit::positive));
        order
    }

    /// The route in a model of the formula.
    pub fn decode(&self, model: &Assignment) -> Route {
        let mut route = vec![START; self.steps + 1];
        let taken = self.slots().filter(|&(lit, ..)| model.holds(lit));
        taken.for_each(|(_, second, node)| route[second] = node);
        route
    }
}

#[cfg(test)]
mod tests;
