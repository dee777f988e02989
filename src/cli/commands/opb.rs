//! `tempter opb`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tempter::{Cause, Limits, Task, veripb};

use super::cnf;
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
    cnf::write_within_limits(target, report, |out| veripb::write(task, limits, out).map_err(plain))
}

/// The error as what it wraps, or with advice.
pub fn plain(error: veripb::Error) -> anyhow::Error {
    match error {
        veripb::Error::Export(error) => cnf::unwrapped(error),
        other => anyhow!("{other}: `cnf` and `prove --format drat` take every rule"),
    }
}
