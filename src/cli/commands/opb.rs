//! `tempter opb`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tempter::dimacs::ExportError;
use tempter::{Cause, Limits, Task, veripb};

use crate::files::Target;
use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch, interrupt};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter opb models/gap.txt -o gap.opb")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(Args { source, output, resources }: Args) -> Result<Status> {
    let mut source = source.open()?;
    source.expect_single("choose one with --case K")?;
    if output.is_some() {
        interrupt::catch_signals()?;
    }
    batch::run(source, &resources, move |job, limits, report| {
        let target = Target::open(output.as_deref().unwrap_or(Path::new("-")))?;
        let stopped = export(job.task()?, limits, target, report)?;
        report.end(stopped);
        Ok(())
    })
}

/// Writes the statement. Returns the limit that stopped it, if any.
pub fn export(
    task: Task,
    limits: &Limits,
    target: Target,
    report: &mut Report,
) -> Result<Option<Cause>> {
    let write =
        |out: &mut dyn Write| veripb::write(task, limits, out).map(|()| None).map_err(plain);
    target.write(report, write).or_else(|error| error.downcast().map(Some))
}

/// The error as what it wraps, or with advice.
pub fn plain(error: veripb::Error) -> anyhow::Error {
    match error {
        veripb::Error::Export(ExportError::Io(error)) => error.into(),
        veripb::Error::Export(ExportError::Stopped(cause)) => cause.into(),
        other => anyhow!("{other}: `cnf` and `prove --format drat` take every rule"),
    }
}
