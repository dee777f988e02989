//! A puzzle's rules in the time-indexed model, one family of clauses for each.

use super::Walk;
use crate::budget::Stop;
use crate::cnf::{Formula, Lit};
use crate::graph::Node;
use crate::model::closing::{self, Ends};

impl Walk<'_> {
    pub(super) fn rules(&self, formula: &mut Formula) -> Result<(), Stop> {
        formula.family("Doors: a door can only be the last cell");
        self.doors(formula);
        formula.family("Visits: a cell with a clue has some second");
        self.visits(formula);
        formula.family("Timed cells: each has its own second");
        self.timed(formula);
        formula.family("Links: the two cells of a link follow each other");
        self.links(formula)?;
        formula.family("Order: each waypoint comes after the one before it");
        self.order(formula)?;
        formula.family("Loop: the last cell is beside the first, and each loop is written one way");
        if self.graph.is_loop() { closing::close(self.graph, self, formula) } else { Ok(()) }
    }

    /// One of several doors can only be the last cell.
    fn doors(&self, formula: &mut Formula) {
        for door in self.graph.inner_doors() {
            let early = self.x.of(door).filter(|&(second, _)| second + 1 != self.steps);
            early.for_each(|(_, here)| formula.add([!here]));
        }
    }

    /// A cell that any clue asks for has some second.
    fn visits(&self, formula: &mut Formula) {
        for node in self.graph.required() {
            formula.add_some(self.x.of(node).map(|(_, here)| here));
        }
    }

    /// A timed cell has its second.
    pub(super) fn timed(&self, formula: &mut Formula) {
        for &(second, node) in self.graph.timed() {
            formula.add_some(self.x.at(second, node));
        }
    }

    /// A second before or after the dog is on one cell of a link, it is on the other. In a loop, the
    /// first second comes after the last.
    fn links(&self, formula: &mut Formula) -> Result<(), Stop> {
        let (first, last) = self.on_cells().into_inner();
        let round = |second| self.graph.is_loop().then_some(second);
        for (one, other) in self.graph.links().iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            for (second, here) in self.x.of(one) {
                let before = if second > first { Some(second - 1) } else { round(last) };
                let after = if second < last { Some(second + 1) } else { round(first) };
                let beside = before.into_iter().chain(after.filter(|_| after != before));
                formula.add(beside.filter_map(|then| self.x.at(then, other)).chain([!here]));
            }
            formula.checkpoint()?;
        }
        Ok(())
    }

    /// `by[k, t]` says that waypoint k has been visited by second t. It turns true when the dog is
    /// there, stays true, and is true of the waypoint before as well.
    fn order(&self, formula: &mut Formula) -> Result<(), Stop> {
        let (waypoints, seconds) = (self.graph.waypoints(), self.steps + 1);
        if waypoints.len() < 2 {
            return Ok(());
        }
        let first = formula.fresh_many(seconds.saturating_mul(waypoints.len()))?;
        let by = |k: usize, second: usize| Lit::positive(first + k * seconds + second);
        for (k, &waypoint) in waypoints.iter().enumerate() {
            for (second, here) in self.x.of(waypoint) {
                formula.add([!here, by(k, second)]);
                if second > 0 {
                    formula.add([!here, !by(k, second - 1)]);
                }
            }
            (1..seconds).for_each(|second| formula.add([!by(k, second - 1), by(k, second)]));
            if k > 0 {
                (0..seconds).for_each(|second| formula.add([!by(k, second), by(k - 1, second)]));
            }
            formula.checkpoint()?;
        }
        Ok(())
    }
}

impl Ends for Walk<'_> {
    fn is_first(&self, cell: Node) -> Option<Lit> {
        self.x.at(*self.on_cells().start(), cell)
    }

    fn is_second(&self, _: Node, cell: Node) -> Option<Lit> {
        self.x.at(self.on_cells().nth(1)?, cell)
    }

    fn is_last(&self, cell: Node) -> Option<Lit> {
        self.x.at(*self.on_cells().end(), cell)
    }

    fn takes(&self, cell: Node) -> Vec<Lit> {
        self.x.of(cell).map(|(_, here)| here).collect()
    }
}
