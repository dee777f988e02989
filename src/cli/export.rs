//! Writing a case's formula or statement, which a limit may cut short.

use anyhow::{Result, anyhow};
use tempter::dimacs::{Content, ExportError, Formulation, Written};
use tempter::request::Formula;
use tempter::veripb::Naming;
use tempter::{Cause, Limits, Task, veripb};

use crate::files::{Group, Target};
use crate::folder::{CNF, OPB, Pair};
use crate::report::Report;

/// What was written, with the file for the caller to commit; or the limit that stopped it.
pub type Exported = Result<(Written, Group), Cause>;

#[derive(clap::Args)]
pub struct Cnf {
    /// Print the formula for people: family by family, with x[t,r,c] in place of numbers
    #[arg(long, conflicts_with = "out_dir")]
    explain: bool,

    #[command(flatten)]
    formula: Formula,
}

impl Cnf {
    pub fn chosen(self) -> Result<Export> {
        Ok(match self.explain {
            true => Export::Explanation(self.formula.named()?),
            false => Export::Cnf(self.formula.chosen()?),
        })
    }
}

#[derive(Clone, Copy)]
pub enum Export {
    Cnf(Formulation),
    Explanation(Formulation),
    Opb(Naming),
}

impl Export {
    /// Its files in a folder, and what a manifest calls its encoding.
    pub fn names(self) -> (Pair, String) {
        match self {
            Export::Cnf(it) | Export::Explanation(it) => (CNF, it.to_string()),
            Export::Opb(Naming::Numbered) => (OPB, "flow numbered".into()),
            Export::Opb(_) => (OPB, "flow".into()),
        }
    }

    /// A limit passes through the target as an error, so that no part of a file is kept.
    pub fn write(
        self,
        task: Task,
        limits: &Limits,
        target: Target,
        report: &mut Report,
    ) -> Result<Exported> {
        let mut group = Group::default();
        let written = group.write(target, report, |out| match self {
            Export::Cnf(formulation) => formulation.write(task, limits, out).map_err(unwrapped),
            Export::Explanation(it) => it.explain(task, limits, out).map_err(unwrapped),
            Export::Opb(naming) => veripb::write(task, naming, limits, out).map_err(with_advice),
        });
        written.map(|written| Ok((written, group))).or_else(|error| error.downcast().map(Err))
    }
}

/// Who has refuted a case before it was encoded, if anyone.
pub fn refuter(content: &Content) -> Option<String> {
    match content {
        Content::Encoded => None,
        Content::Filtered(reason) => Some(format!("the pre-filter says NO ({reason})")),
        _ => Some("the encoder's pruning says NO".into()),
    }
}

/// The error as what it wraps, so that a closed pipe and a limit are known for what they are.
fn unwrapped(error: ExportError) -> anyhow::Error {
    match error {
        ExportError::Io(error) => error.into(),
        ExportError::Stopped(cause) => cause.into(),
        other => other.into(),
    }
}

pub fn with_advice(error: veripb::Error) -> anyhow::Error {
    match error {
        veripb::Error::Export(error) => unwrapped(error),
        other => anyhow!("{other}: `cnf` and `prove --format drat` take every rule"),
    }
}
