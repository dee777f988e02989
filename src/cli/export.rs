//! Writing a case's formula or statement, which a limit may cut short.

use std::io::Write;

use anyhow::{Result, anyhow};
use tempter::dimacs::{Content, ExportError, Formulation, Written};
use tempter::veripb::Naming;
use tempter::{Cause, Limits, Task, veripb};

use crate::files::{Group, Target};
use crate::report::Report;

/// What was written, with the file for the caller to commit; or the limit that stopped it.
pub type Exported = Result<(Written, Group), Cause>;

pub fn cnf(
    task: Task,
    formulation: Formulation,
    limits: &Limits,
    target: Target,
    report: &mut Report,
) -> Result<Exported> {
    within_limits(target, report, |out| formulation.write(task, limits, out).map_err(unwrapped))
}

pub fn opb(
    task: Task,
    naming: Naming,
    limits: &Limits,
    target: Target,
    report: &mut Report,
) -> Result<Exported> {
    within_limits(target, report, |out| {
        veripb::write(task, naming, limits, out).map_err(with_advice)
    })
}

/// A limit passes through the target as an error, so that no part of a file is kept.
fn within_limits(
    target: Target,
    report: &mut Report,
    write: impl FnOnce(&mut dyn Write) -> Result<Written>,
) -> Result<Exported> {
    let mut group = Group::default();
    let written = group.write(target, report, write);
    written.map(|written| Ok((written, group))).or_else(|error| error.downcast().map(Err))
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
