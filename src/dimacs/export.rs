//! Writing a case's formula, and varisat's proof that it has no model.

use std::io::{self, BufWriter, Write};

use super::{Proof, header};
use crate::answer::Cause;
use crate::budget::{Context, Limits, Stop, Tally};
use crate::cnf::Formula;
use crate::engine::sat::time::{Formulation, Posed, SOLVING, pose};
use crate::maze::Task;
use crate::reason::Reason;
use crate::solver;

/// The clauses written between two looks at the clock.
pub(super) const CHECK_EVERY: usize = 1 << 14;

/// Whether a formula says anything about its maze.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// It encodes the case.
    Encoded,
    /// It is a bare contradiction, because the pre-filter says NO.
    Filtered(Reason),
    /// It is a bare contradiction, because the encoder's pruning leaves no room for a path.
    Pruned,
}

impl Content {
    pub(super) fn of(posed: &Posed, task: Task) -> Content {
        match posed {
            Posed::Time(_) | Posed::Edge(_) => Content::Encoded,
            Posed::Filtered(argument) => Content::Filtered(argument.clone().about(task.puzzle)),
            Posed::Pruned => Content::Pruned,
        }
    }
}

/// What an export wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// Whether it says anything about the maze.
    pub content: Content,
    /// The variables that its header declares.
    pub variables: usize,
    /// The clauses, or pseudo-Boolean constraints, likewise.
    pub clauses: usize,
}

/// Why a formula was not written in full.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Cause),
}

/// A formula has many short lines, so a buffer well above the default saves system calls.
pub(crate) fn buffered<W: Write>(out: W) -> BufWriter<W> {
    BufWriter::with_capacity(1 << 16, out)
}

/// Gives the two numbers of the header.
fn write_clauses(
    formula: &Formula,
    context: Context,
    out: &mut impl Write,
) -> Result<(usize, usize), ExportError> {
    context.count(Tally::of_formula(formula.variables(), formula.clause_count()));
    writeln!(out, "p cnf {} {}", formula.variables(), formula.clause_count())?;
    for (index, clause) in formula.clauses_from(0).enumerate() {
        clause.iter().try_for_each(|lit| write!(out, "{} ", lit.dimacs()))?;
        out.write_all(b"0\n")?;
        if index % CHECK_EVERY == 0 {
            context.budget.check_clock()?;
        }
    }
    Ok((formula.variables(), formula.clause_count()))
}

impl Formulation {
    /// Writes the task's formula as DIMACS. `out` needs no buffering.
    ///
    /// # Errors
    /// If `out` fails or a limit is reached. Part of the formula may have been written.
    pub fn write(
        self,
        task: Task,
        limits: &Limits,
        out: impl Write,
    ) -> Result<Written, ExportError> {
        let mut out = buffered(out);
        let mut write_all = |posed: Posed, context: Context| {
            context.timed("export", || {
                header::write(task, self, &posed, &mut out)?;
                let (variables, clauses) = posed
                    .with_formula(context, |formula| write_clauses(formula, context, &mut out))?;
                out.flush()?;
                Ok(Written { content: Content::of(&posed, task), variables, clauses })
            })
        };
        let written =
            limits.run(|context| pose(task, self, context, |posed| Ok(write_all(posed, context))));
        written.map_err(Stop::cause)?
    }

    /// Solves the formula that [`Formulation::write`] gives, and has varisat write a DRAT proof. The
    /// refutation also tells whether that formula says anything about the maze.
    ///
    /// `open` makes an empty place for the proof. It is called again if the work must start over.
    ///
    /// # Errors
    /// If `open` or its writer fails.
    pub fn prove<W: Write>(
        self,
        task: Task,
        limits: &Limits,
        mut open: impl FnMut() -> io::Result<W>,
    ) -> io::Result<Proof<(W, Content)>> {
        let mut attempt = |posed: Posed, context: Context| {
            let mut drat = open()?;
            let order = posed.decision_order();
            let solve = |formula: &Formula| {
                solver::solve_with_proof(formula, &order, &[], context, &mut drat)
            };
            Ok(match context.timed(SOLVING, || posed.with_formula(context, solve))? {
                Err(stop) => Proof::new(stop.cause(), None),
                Ok(Some(model)) => {
                    Proof::new(posed.decision(task, Some(model)).about(task.puzzle), None)
                }
                Ok(None) => {
                    drat.flush()?;
                    Proof::new(
                        posed.decision(task, None).about(task.puzzle),
                        Some((drat, Content::of(&posed, task))),
                    )
                }
            })
        };
        limits
            .run(|context| pose(task, self, context, |posed| Ok(attempt(posed, context))))
            .unwrap_or_else(|stop| Ok(Proof::new(stop.cause(), None)))
    }
}
