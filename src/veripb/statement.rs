//! A case as linear constraints over all its free cells. `docs/proofs.md` has them as a table.
//!
//! A loop is a path from a cell that it must take to a second copy of that cell, which is called `0_0`.
//!
//! Nothing here is pruned or derived, as a sceptic must trust it. The ids of the constraints follow
//! from the order in which they are written.

use std::io::{self, Write};

use super::equation::Equation;
use super::log::{Derived, Id, Sum};
use crate::budget::{Context, Tally};
use crate::dimacs::{Content, Written, rules_as_json};
use crate::graph::{Edge, Graph, Node, START};
use crate::maze::{Position, Task, one_line};

/// What the statement calls its variables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Naming {
    /// By their meaning, such as `v2_3`. Proofs use these names.
    #[default]
    Meaningful,
    /// `x1`, `x2` and so on, as the PB Competition demands. Comments give their meanings.
    Numbered,
}

#[derive(Clone, Copy)]
pub(super) struct Statement<'g> {
    pub graph: &'g Graph,
    pub task: Task<'g>,
    pub naming: Naming,
}

impl Statement<'_> {
    pub fn visited(self, node: Node) -> String {
        self.name(node, || format!("v{}", self.cell(node)))
    }

    pub fn link(self, edge: Edge) -> String {
        let mut ends = self.graph.ends(edge);
        ends.sort_by_key(|&node| self.graph.position(node));
        self.name(self.graph.len() + edge, || {
            format!("l{}_{}", self.cell(ends[0]), self.cell(ends[1]))
        })
    }

    fn flow_bit(self, from: Node, to: Node, bit: u32) -> String {
        let (graph, bits) = (self.graph, self.bits() as usize);
        let arc = 2 * graph.edge(from, to) + usize::from(from > to);
        let index = graph.len() + graph.edges().len() + arc * bits + bit as usize;
        self.name(index, || format!("f{}_{}_{bit}", self.cell(from), self.cell(to)))
    }

    /// The cells come first, then the links, then the bits of the flows.
    fn name(self, index: usize, meaning: impl FnOnce() -> String) -> String {
        if self.naming == Naming::Numbered { format!("x{}", index + 1) } else { meaning() }
    }

    /// All variables, in the order of their numbers.
    fn variables(self) -> impl Iterator<Item = String> {
        let ends = self.graph.edges().map(move |edge| self.graph.ends(edge));
        let arcs = ends.flat_map(|[a, b]| [(a.min(b), a.max(b)), (a.max(b), a.min(b))]);
        let flows =
            arcs.flat_map(move |(a, b)| (0..self.bits()).map(move |it| self.flow_bit(a, b, it)));
        let cells = self.graph.nodes().map(move |node| self.visited(node));
        cells.chain(self.graph.edges().map(move |edge| self.link(edge))).chain(flows)
    }

    fn cell(self, node: Node) -> String {
        let at = if self.graph.is_virtual(node) {
            Position::new(0, 0)
        } else {
            self.graph.position(node)
        };
        format!("{}_{}", at.row, at.column)
    }

    /// Enough for a unit to every cell but the start.
    fn bits(self) -> u32 {
        (self.graph.len() - 1).ilog2() + 1
    }

    /// The flow from one cell to another, with a sign.
    fn flow(self, sign: char, from: Node, to: Node) -> String {
        let term = |bit| format!("{sign}{} {} ", 1 << bit, self.flow_bit(from, to, bit));
        (0..self.bits()).map(term).collect()
    }

    fn sum_of_links(self, edges: impl Iterator<Item = Edge>) -> String {
        let term = |edge| format!("+1 {} ", self.link(edge));
        edges.map(term).collect()
    }

    /// The OPB grammar has no empty sum, so that is written as 0 times a variable.
    fn equation(self, sum: &str, value: u64) -> String {
        match sum {
            "" => format!("+0 {} = {value}", self.visited(START)),
            _ => format!("{sum}= {value}"),
        }
    }

    /// The header's `intsize`: the bits of the greatest sum of one constraint's numbers, without signs.
    fn integer_size(self) -> u32 {
        let (graph, most_flow) = (self.graph, (1_u128 << self.bits()) - 1);
        let of_cell = |node| {
            let links = graph.exits(node).count() as u128;
            let degree = links + if graph.is_end(node) { 1 } else { 2 };
            let balance = if node == START { 0 } else { 2 * links * most_flow + 1 };
            degree.max(balance)
        };
        let links = graph.edges().len() as u128;
        let (length, capacity) =
            (links + u128::from(self.task.steps), links.min(1) * 3 * most_flow);
        let end = 2;
        graph.nodes().map(of_cell).fold(length.max(capacity).max(end), u128::max).ilog2() + 1
    }

    pub fn degree(self, node: Node) -> Equation {
        nth_equation(node)
    }

    pub fn length(self) -> Equation {
        nth_equation(self.graph.len())
    }

    /// The start has none.
    pub fn balance(self, node: Node) -> Id {
        self.length().at_most + node
    }

    /// The net flow into a region without the start is at least its visited cells. With that, unit
    /// propagation refutes a visited cell in a region that no link leaves.
    pub fn inflow(self, region: impl IntoIterator<Item = Node>) -> Sum {
        Sum::of(region.into_iter().map(|node| self.balance(node)))
    }

    /// The last id. After the balances come the capacities and the two ends.
    pub fn constraints(self) -> usize {
        self.balance(self.graph.door()) + self.graph.edges().len() + 2
    }

    pub fn write(self, context: Context, out: &mut impl Write) -> Derived<Written> {
        let graph = self.graph;
        let variables = graph.len() + graph.edges().len() * (1 + 2 * self.bits() as usize);
        // Here an equation counts once.
        let equations = graph.len() + 1;
        let constraints = self.constraints() - equations;
        context.count(Tally::of_formula(variables, constraints));
        write!(out, "* #variable= {variables} #constraint= {constraints}")?;
        match self.naming {
            Naming::Meaningful => {
                writeln!(out, " #equal= {equations} intsize= {}", self.integer_size())?
            }
            // The competition added those two in 2024, and clasp 3.3 refuses them.
            Naming::Numbered => writeln!(out)?,
        }
        self.describe(out)?;
        if self.naming == Naming::Numbered {
            let meanings = Statement { naming: Naming::Meaningful, ..self }.variables();
            for (variable, meaning) in self.variables().zip(meanings) {
                context.budget.check_clock()?;
                writeln!(out, "* varname {variable} {meaning}")?;
            }
        }

        let mut family = |name: &str, lines: &mut dyn Iterator<Item = String>| -> Derived<()> {
            writeln!(out, "* {name}")?;
            for line in lines {
                context.budget.check_clock()?;
                writeln!(out, "{line} ;")?;
            }
            Ok(())
        };
        family("degrees", &mut graph.nodes().map(|node| self.degree_line(node)))?;
        family("length", &mut [self.length_line()].into_iter())?;
        family("balance", &mut (START + 1..graph.len()).map(|node| self.balance_line(node)))?;
        family("capacity", &mut graph.edges().map(|edge| self.capacity_line(edge)))?;
        family("ends", &mut [START, graph.door()].into_iter().map(|end| self.end_line(end)))?;
        Ok(Written { content: Content::Encoded, variables, clauses: constraints })
    }

    /// The whole case, so that the file can be audited by itself.
    fn describe(self, out: &mut impl Write) -> io::Result<()> {
        let Task { puzzle, steps } = self.task;
        let is_maze = puzzle.board().has_four_moves() && !puzzle.is_loop();
        let version = if is_maze { 1 } else { 3 } + u32::from(self.naming == Naming::Numbered);
        writeln!(out, "* format: tempter-opb {version}\n* steps: {steps}")?;
        if !is_maze {
            writeln!(out, "* puzzle: {}", rules_as_json(puzzle))?;
            if puzzle.is_loop() {
                writeln!(out, "* return: 0_0 is a copy of {}", self.cell(START))?;
            }
            let mut nodes = puzzle.positions().filter_map(|at| Some((at, puzzle.node_name(at)?)));
            return nodes.try_for_each(|(at, name)| {
                writeln!(out, "* node: 1_{} {}", at.column, one_line(name))
            });
        }
        puzzle.row_texts().try_for_each(|row| writeln!(out, "* row: {row}"))?;
        puzzle.fences().try_for_each(|(one, other)| {
            writeln!(out, "* fence: {},{} {},{}", one.row, one.column, other.row, other.column)
        })
    }

    fn degree_line(self, node: Node) -> String {
        let links = self.sum_of_links(self.graph.exits(node).map(|(edge, _)| edge));
        match self.graph.is_end(node) {
            true => self.equation(&links, 1),
            false => format!("{links}-2 {} = 0", self.visited(node)),
        }
    }

    fn length_line(self) -> String {
        self.equation(&self.sum_of_links(self.graph.edges()), self.task.steps)
    }

    fn balance_line(self, node: Node) -> String {
        let in_less_out = |next| self.flow('+', next, node) + &self.flow('-', node, next);
        let net: String = self.graph.neighbours(node).map(in_less_out).collect();
        format!("{net}-1 {} >= 0", self.visited(node))
    }

    fn capacity_line(self, edge: Edge) -> String {
        let [one, other] = self.graph.ends(edge);
        let both_ways = self.flow('-', one, other) + &self.flow('-', other, one);
        format!("+{} {} {both_ways}>= 0", (1 << self.bits()) - 1, self.link(edge))
    }

    fn end_line(self, end: Node) -> String {
        format!("+1 {} >= 1", self.visited(end))
    }
}

/// The equations come first, and are counted from 0.
fn nth_equation(index: usize) -> Equation {
    Equation { at_least: 2 * index + 1, at_most: 2 * index + 2 }
}
