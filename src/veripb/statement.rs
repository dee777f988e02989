//! A case as linear constraints over all its free cells. `docs/proofs.md` has them as a table.
//!
//! Nothing here is pruned or derived, as a sceptic must trust it. VeriPB numbers the constraints in
//! their order from 1, and takes an equation for two: at least, and then at most.

use std::fmt::Write as _;
use std::io::Write;

use crate::budget::Budget;
use crate::dimacs::ExportError;
use crate::graph::{Edge, Graph, Node, START};
use crate::maze::Task;

/// The number of a constraint.
pub(super) type Id = usize;

/// The two halves of an equation.
pub(super) const AT_LEAST: usize = 0;
pub(super) const AT_MOST: usize = 1;

#[derive(Clone, Copy)]
pub(super) struct Statement<'g> {
    pub graph: &'g Graph,
    pub task: Task<'g>,
}

impl Statement<'_> {
    pub fn visited(self, node: Node) -> String {
        format!("v{}", self.cell(node))
    }

    pub fn link(self, edge: Edge) -> String {
        let mut ends = self.graph.ends(edge);
        ends.sort_by_key(|&node| self.graph.position(node));
        format!("l{}_{}", self.cell(ends[0]), self.cell(ends[1]))
    }

    fn cell(self, node: Node) -> String {
        let at = self.graph.position(node);
        format!("{}_{}", at.row, at.column)
    }

    /// Enough for a unit to every cell but the start.
    fn bits(self) -> u32 {
        (self.graph.len() - 1).ilog2() + 1
    }

    /// The flow from one cell to another, with a sign.
    fn flow(self, sign: char, from: Node, to: Node) -> String {
        let (from, to, mut terms) = (self.cell(from), self.cell(to), String::new());
        (0..self.bits())
            .for_each(|bit| _ = write!(terms, "{sign}{} f{from}_{to}_{bit} ", 1 << bit));
        terms
    }

    pub fn degree(self, node: Node) -> [Id; 2] {
        [2 * node + 1, 2 * node + 2]
    }

    pub fn length(self) -> [Id; 2] {
        self.degree(self.graph.len())
    }

    /// The start has none.
    pub fn balance(self, node: Node) -> Id {
        self.length()[AT_MOST] + node
    }

    pub fn constraints(self) -> usize {
        self.balance(self.graph.door()) + self.graph.edges().len() + 2
    }

    pub fn write(self, budget: &Budget, out: &mut impl Write) -> Result<(), ExportError> {
        let (graph, bits) = (self.graph, self.bits() as usize);
        let variables = graph.len() + graph.edges().len() * (1 + 2 * bits);
        let lines = self.constraints() - graph.len() - 1;
        writeln!(out, "* #variable= {variables} #constraint= {lines}")?;
        writeln!(out, "* format: tempter-opb 1\n* steps: {}", self.task.steps)?;
        self.task.puzzle.row_texts().try_for_each(|row| writeln!(out, "* row: {row}"))?;
        let mut line = |text: String| -> Result<(), ExportError> {
            budget.check_clock()?;
            Ok(writeln!(out, "{text}")?)
        };
        let plus = |edge| format!("+1 {} ", self.link(edge));

        line("* degrees".into())?;
        for node in graph.nodes() {
            let links: String = graph.exits(node).map(|(edge, _)| plus(edge)).collect();
            line(match graph.is_end(node) {
                true => format!("{links}= 1 ;"),
                false => format!("{links}-2 {} = 0 ;", self.visited(node)),
            })?;
        }
        line("* length".into())?;
        line(format!("{}= {} ;", graph.edges().map(plus).collect::<String>(), self.task.steps))?;
        line("* balance".into())?;
        for node in START + 1..graph.len() {
            let net = |next| self.flow('+', next, node) + &self.flow('-', node, next);
            let net: String = graph.neighbours(node).map(net).collect();
            line(format!("{net}-1 {} >= 0 ;", self.visited(node)))?;
        }
        line("* capacity".into())?;
        for edge in graph.edges() {
            let [one, other] = graph.ends(edge);
            let both = self.flow('-', one, other) + &self.flow('-', other, one);
            line(format!("+{} {} {both}>= 0 ;", (1 << bits) - 1, self.link(edge)))?;
        }
        line("* ends".into())?;
        [START, graph.door()]
            .into_iter()
            .try_for_each(|end| line(format!("+1 {} >= 1 ;", self.visited(end))))
    }
}
