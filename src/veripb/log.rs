//! The lines of a proof in VeriPB's format, version 3.

use std::fmt::{Display, Write as _};
use std::io::Write;
use std::ops::Range;

use crate::budget::Budget;
use crate::dimacs::ExportError;

/// The number of a constraint. The statement's count from 1, and each step of the proof adds one.
pub(super) type Id = usize;

/// A step's constraint, unless the writer or a limit ends the proof.
pub(super) type Derived<T = Id> = Result<T, ExportError>;

/// A sum of constraints, in reverse Polish notation. A literal stands for "it is at least 0".
#[derive(Clone, Default)]
pub(super) struct Sum(String);

impl Sum {
    pub fn of(operands: impl IntoIterator<Item: Display>) -> Sum {
        operands.into_iter().fold(Sum::default(), Sum::plus)
    }

    pub fn plus(mut self, operand: impl Display) -> Sum {
        let sign = if self.0.is_empty() { "" } else { " +" };
        _ = write!(self.0, " {operand}{sign}");
        self
    }

    pub fn plus_times(self, factor: usize, operand: impl Display) -> Sum {
        if factor == 0 { self } else { self.plus(format_args!("{operand} {factor} *")) }
    }

    /// Division rounds the coefficients and the degree up, which is where integers come in.
    pub fn divided_by(self, divisor: usize) -> Sum {
        Sum(format!("{} {divisor} d", self.0))
    }
}

/// What a new variable means, for each of its values.
pub(super) struct Definition {
    pub if_true: Id,
    pub if_false: Id,
}

pub(super) struct Log<'w> {
    out: &'w mut dyn Write,
    budget: &'w Budget<'w>,
    last: Id,
}

impl<'w> Log<'w> {
    pub fn begin(constraints: usize, budget: &'w Budget, out: &'w mut dyn Write) -> Derived<Self> {
        writeln!(out, "pseudo-Boolean proof version 3.0\nf {constraints} ;")?;
        Ok(Log { out, budget, last: constraints })
    }

    pub fn next_id(&self) -> Id {
        self.last + 1
    }

    pub fn comment(&mut self, text: &str) -> Derived<()> {
        Ok(writeln!(self.out, "% {text}")?)
    }

    pub fn sum(&mut self, sum: Sum) -> Derived {
        self.step(format_args!("pol{} ;", sum.0))
    }

    /// A clause that follows by reverse unit propagation.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = String>) -> Derived {
        self.step(format_args!("rup {}>= 1 ;", terms(literals)))
    }

    /// Gives a new variable the meaning "at least `count` of the literals".
    pub fn define(&mut self, name: &str, count: usize, literals: &[String]) -> Derived<Definition> {
        let true_ones = terms(literals.iter().cloned());
        let false_ones = terms(literals.iter().map(|literal| not(literal)));
        let rest = literals.len() + 1 - count;
        Ok(Definition {
            if_true: self
                .step(format_args!("red {count} ~{name} {true_ones}>= {count} : {name} -> 0 ;"))?,
            if_false: self
                .step(format_args!("red {rest} {name} {false_ones}>= {rest} : {name} -> 1 ;"))?,
        })
    }

    /// What is no longer needed would only slow the checker.
    pub fn forget(&mut self, ids: Range<Id>) -> Derived<()> {
        if !ids.is_empty() {
            writeln!(self.out, "del range {} {} ;", ids.start, ids.end)?;
        }
        Ok(())
    }

    pub fn forget_one(&mut self, id: Id) -> Derived<()> {
        self.forget(id..id + 1)
    }

    pub fn conclude(mut self) -> Derived<()> {
        let id = self.clause([])?;
        Ok(writeln!(
            self.out,
            "output NONE ;\nconclusion UNSAT : {id} ;\nend pseudo-Boolean proof ;"
        )?)
    }

    fn step(&mut self, line: impl Display) -> Derived {
        self.budget.check_clock()?;
        writeln!(self.out, "{line}")?;
        self.last += 1;
        Ok(self.last)
    }
}

pub(super) fn not(literal: &str) -> String {
    literal.strip_prefix('~').map_or_else(|| format!("~{literal}"), str::to_owned)
}

fn terms(literals: impl IntoIterator<Item = String>) -> String {
    literals.into_iter().flat_map(|literal| ["1 ".into(), literal, " ".into()]).collect()
}
