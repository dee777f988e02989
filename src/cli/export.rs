//! Writing a case's formula or statement, which a limit may cut short.

use std::io::Write;

use anyhow::{Result, anyhow};
use tempter::dimacs::{self, Encoding, ExportError};
use tempter::{Cause, Limits, Task, veripb};

use crate::files::Target;
use crate::report::Report;

/// Returns the limit that stopped it, if any.
pub fn cnf(
    task: Task,
    encoding: Encoding,
    limits: &Limits,
    target: Target,
    report: &mut Report,
) -> Result<Option<Cause>> {
    within_limits(target, report, |out| {
        dimacs::write_task(task, encoding, limits, out).map(drop).map_err(unwrapped)
    })
}

/// Returns the limit that stopped it, if any.
pub fn opb(
    task: Task,
    limits: &Limits,
    target: Target,
    report: &mut Report,
) -> Result<Option<Cause>> {
    within_limits(target, report, |out| veripb::write(task, limits, out).map_err(with_advice))
}

/// A limit passes through the target as an error, so that no part of a file is kept.
fn within_limits(
    target: Target,
    report: &mut Report,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<Option<Cause>> {
    match target.write(report, write) {
        Ok(()) => Ok(None),
        Err(error) => error.downcast().map(Some),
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
