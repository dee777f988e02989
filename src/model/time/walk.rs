//! The families of clauses over `x[t, c]`, in the order of `docs/encoding.md`.

use super::seconds;
use super::slots::{BySecond, Slots};
use crate::budget::{Budget, Stop};
use crate::cnf::{AtMostOne, Formula, Lit};
use crate::graph::{Graph, Node, START};
use crate::model::edge::Links;

/// The variables for a route's first `steps` moves. Mostly those are all of them.
pub(crate) struct Walk<'g> {
    pub(super) graph: &'g Graph,
    pub(super) steps: usize,
    pub(super) x: Slots,
}

impl<'g> Walk<'g> {
    /// Gives the edge model seconds: along its links from the start, for the whole route if its
    /// `steps` are given, and else up to the last timed cell.
    pub fn along(
        links: Links<'g>,
        steps: Option<usize>,
        formula: &mut Formula,
    ) -> Result<Self, Stop> {
        let graph = links.graph;
        let last_clue = graph.timed().last().map_or(0, |&(second, _)| second).min(graph.len());
        let (seconds, last) = match steps {
            Some(steps) => (seconds::possible(graph, &[], steps), steps),
            None => (seconds::up_to(graph, last_clue), last_clue),
        };
        let walk = Walk { graph, steps: last, x: Slots::pruned(graph, seconds, last, formula)? };
        formula.add_some(walk.x.at(0, START));
        walk.timed(formula);
        walk.by_second(formula.context.budget)?.iter().try_for_each(|cells| {
            formula.add_some(cells.iter().copied());
            formula.at_most_one(cells)
        })?;
        walk.adjacency(formula)?;
        walk.backward_adjacency(formula)?;
        walk.no_revisits(AtMostOne::Grouped, formula)?;
        walk.links_follow(links, graph.nodes(), formula)?;
        if steps.is_some() {
            walk.visited_cells_have_a_second(links, formula);
        }
        Ok(walk)
    }

    /// `x[second, node]`, unless it is known to be false.
    pub fn at(&self, second: usize, node: Node) -> Option<Lit> {
        self.x.at(second, node)
    }

    /// The seconds at which the route is on a cell, and not on a virtual end.
    pub(super) fn on_cells(&self) -> std::ops::RangeInclusive<usize> {
        self.graph.route_second(0)
            ..=self.steps - usize::from(self.graph.is_virtual(self.graph.door()))
    }

    pub(super) fn by_second(&self, budget: &Budget) -> Result<BySecond, Stop> {
        self.x.by_second(self.steps, self.graph.nodes(), budget)
    }

    /// The dog is on the start at second 0, and on the door at second T.
    pub(super) fn ends(&self, formula: &mut Formula) {
        formula.family("Ends: the path begins on the start, and is at its end at second T");
        formula.add(self.x.at(0, START));
        formula.add(self.x.at(self.steps, self.graph.door()));
    }

    /// At each second the dog is on some cell.
    pub(super) fn some_cell_each_second(&self, seconds: &BySecond, formula: &mut Formula) {
        formula.family("Some cell: at each second the path is on some cell");
        seconds.iter().for_each(|cells| formula.add(cells.iter().copied()));
    }

    /// At no second is the dog on two cells.
    pub(super) fn no_two_cells(
        &self,
        amo: AtMostOne,
        seconds: &BySecond,
        formula: &mut Formula,
    ) -> Result<(), Stop> {
        formula.family("One cell: at no second is the path on two cells");
        seconds.iter().try_for_each(|cells| formula.at_most_one_by(amo, cells))
    }

    /// At no second is the dog on two cells that share a neighbour.
    ///
    /// That makes it one cell a second, with far fewer clauses than all pairs. Second T has only
    /// the door. If second t + 1 has one cell, then by adjacency all cells at t are its neighbours.
    /// A virtual end has half the maze for neighbours, but only one second. So the cells that share
    /// just the last node exclude each other at the second before it, and no more is needed.
    pub(super) fn no_two_near_cells(&self, formula: &mut Formula) -> Result<(), Stop> {
        let Walk { graph, x, steps } = self;
        formula.family("One cell: at no second is the path on two cells that share a neighbour");
        let mut near = Vec::with_capacity(8);
        for node in graph.nodes() {
            near.clear();
            for between in graph.neighbours(node).filter(|&between| !graph.is_virtual(between)) {
                for other in graph.neighbours(between) {
                    if other > node && !graph.is_virtual(node) && !near.contains(&other) {
                        near.push(other);
                    }
                }
            }
            for &other in &near {
                x.shared(node, other).for_each(|(here, there)| formula.add([!here, !there]));
            }
            formula.checkpoint()?;
        }
        if graph.is_virtual(graph.door()) {
            let last_cells = graph.neighbours(graph.door()).filter_map(|n| x.at(steps - 1, n));
            formula.at_most_one(&last_cells.collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// A second after it is on a cell, the dog is on a neighbour.
    pub(super) fn adjacency(&self, formula: &mut Formula) -> Result<(), Stop> {
        formula.family("Adjacency: a second later the path is on a neighbour");
        self.beside(|second| (second < self.steps).then_some(second + 1), formula)
    }

    /// A second before it is on a cell, the dog is on a neighbour. This is implied, and lets a timed
    /// cell propagate backwards too.
    pub(super) fn backward_adjacency(&self, formula: &mut Formula) -> Result<(), Stop> {
        formula.family("Adjacency backwards: a second earlier the path is on a neighbour");
        self.beside(|second| second.checked_sub(1), formula)
    }

    #[inline]
    fn beside(
        &self,
        when: impl Fn(usize) -> Option<usize>,
        formula: &mut Formula,
    ) -> Result<(), Stop> {
        let Walk { graph, x, .. } = self;
        for node in graph.nodes() {
            for (then, here) in x.of(node).filter_map(|(second, here)| Some((when(second)?, here)))
            {
                let there = graph.neighbours(node).filter_map(|next| x.at(then, next));
                formula.add([!here].into_iter().chain(there));
            }
            formula.checkpoint()?;
        }
        Ok(())
    }

    /// Each cell has at most one second. For the door that is T, so it is not crossed early.
    pub(super) fn no_revisits(&self, amo: AtMostOne, formula: &mut Formula) -> Result<(), Stop> {
        formula.family("No revisits: each cell has at most one second");
        let mut seconds = Vec::with_capacity(32);
        self.graph.nodes().try_for_each(|node| {
            seconds.clear();
            seconds.extend(self.x.of(node).map(|(_, lit)| lit));
            formula.at_most_one_by(amo, &seconds)
        })
    }

    pub(super) fn visited_cells_have_a_second(&self, links: Links, formula: &mut Formula) {
        for node in self.graph.nodes() {
            formula.add(self.x.of(node).map(|(_, lit)| lit).chain([!links.visited(node)]));
        }
    }

    /// A link of one of these nodes leads to the cell just before or just after it.
    pub(super) fn links_follow(
        &self,
        links: Links,
        nodes: impl Iterator<Item = Node>,
        formula: &mut Formula,
    ) -> Result<(), Stop> {
        let Walk { graph, x, steps } = self;
        for node in nodes {
            // Where the walk ends early, its last cell has a link that leads on.
            let is_known = |&(second, _): &(usize, Lit)| second < *steps || node == graph.door();
            for (edge, next) in graph.exits(node) {
                for (second, here) in x.of(node).filter(is_known) {
                    let before = second.checked_sub(1).and_then(|second| x.at(second, next));
                    let there = before.into_iter().chain(x.at(second + 1, next));
                    formula.add([!here, !links.link(edge)].into_iter().chain(there));
                }
            }
            formula.checkpoint()?;
        }
        Ok(())
    }
}
