//! A formula for people: the clauses of its DIMACS file, family by family, and with names for numbers.

use std::io::Write;

use rustc_hash::FxHashMap;

use super::export::{CHECK_EVERY, Content, ExportError, Written, buffered};
use crate::budget::{Context, Limits, Stop};
use crate::cnf::{Formula, Lit};
use crate::engine::sat::time::{Formulation, Posed, pose};
use crate::maze::{Position, Puzzle, Task};

/// The second and the cell of each variable that has them.
type Slots = FxHashMap<usize, (usize, Position)>;

impl Formulation {
    /// Writes the formula of [`Formulation::write`] for a hand-out. Only a time-indexed one has names
    /// for its variables and its families.
    ///
    /// # Errors
    /// If `out` fails or a limit is reached. Part of the text may have been written.
    pub fn explain(
        self,
        task: Task,
        limits: &Limits,
        out: impl Write,
    ) -> Result<Written, ExportError> {
        let mut out = buffered(out);
        let mut write_all = |posed: Posed, context: Context| {
            let (mut slots, content) = (Slots::default(), Content::of(&posed, task));
            if let Posed::Time(model) = &posed {
                slots.extend(model.slots().map(|(lit, t, at)| (lit.variable(), (t, at))));
            }
            posed.with_formula(context, |formula| {
                let (variables, clauses) = (formula.variables(), formula.clause_count());
                let written = Written { content, variables, clauses };
                write_heading(task, &written, &slots, &mut out)?;
                write_families(formula, task.puzzle, &slots, &mut out)?;
                out.flush()?;
                Ok(written)
            })
        };
        let written = limits.run(|context| {
            pose(task, self, context.with_notes(), |posed| Ok(write_all(posed, context)))
        });
        written.map_err(Stop::cause)?
    }
}

fn write_heading(
    task: Task,
    Written { content, variables, clauses }: &Written,
    slots: &Slots,
    out: &mut impl Write,
) -> std::io::Result<()> {
    writeln!(out, "{}\n", task.to_string().trim_end())?;
    writeln!(out, "Variables: {variables}. Clauses: {clauses}.")?;
    match content {
        Content::Filtered(reason) => return writeln!(out, "The pre-filter says NO: {reason}."),
        Content::Pruned => return writeln!(out, "Pruning leaves no room for a path."),
        Content::Encoded if task.puzzle.is_graph() => {
            writeln!(out, "x[t,v] means: on node v at second t.")?;
        }
        Content::Encoded => writeln!(out, "x[t,r,c] means: in row r, column c at second t.")?,
    }
    if slots.len() < *variables {
        writeln!(out, "a[n] is an auxiliary variable, with the number n in DIMACS.")?;
    }
    if task.puzzle.start().and(task.puzzle.only_door()).is_none() {
        let place = "a place outside, from which the path comes or to which it goes";
        writeln!(out, "An end that is not fixed is {place}. Its variables are among the a[n].")?;
    }
    Ok(())
}

fn write_families(
    formula: &Formula,
    puzzle: &Puzzle,
    slots: &Slots,
    out: &mut impl Write,
) -> Result<(), ExportError> {
    let name = |lit: &Lit| {
        let sign = if lit.is_positive() { "" } else { "¬" };
        match slots.get(&lit.variable()).map(|&(t, at)| (t, at, puzzle.node_name(at))) {
            Some((t, _, Some(node))) => format!("{sign}x[{t},{node}]"),
            Some((t, at, None)) => format!("{sign}x[{t},{},{}]", at.row, at.column),
            None => format!("{sign}a[{}]", lit.variable() + 1),
        }
    };
    let place = if puzzle.is_graph() { "node" } else { "cell" };
    let mut families = formula.families().iter().peekable();
    for (index, clause) in formula.clauses_from(0).enumerate() {
        // Of the families that begin here, all but the last are empty.
        let begun = std::iter::from_fn(|| families.next_if(|&&(first, _)| first == index));
        begun.last().map_or(Ok(()), |(_, meaning)| {
            writeln!(out, "\n{}.", meaning.replace("cell", place))
        })?;
        writeln!(out, "  {}", Vec::from_iter(clause.iter().map(name)).join(" ∨ "))?;
        if index % CHECK_EVERY == 0 {
            formula.context.budget.check_clock()?;
        }
    }
    Ok(())
}
