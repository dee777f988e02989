//! `tempter cnf`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempter::dimacs::{self, Encoding, ExportError};
use tempter::{Cause, Limits, Task};

use crate::files::Target;
use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch, files, interrupt};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter cnf models/sample.txt --case 2 -o maze.cnf")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write case-K.cnf in this folder for each case
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(clap::Args, Clone, Copy)]
pub struct EncodingArgs {
    /// Leave out the pre-filter
    #[arg(long)]
    no_filter: bool,

    /// Only the four textbook families of clauses, with no pre-filter and no pruning
    #[arg(long)]
    plain: bool,
}

impl EncodingArgs {
    pub fn get(self) -> Encoding {
        match self {
            EncodingArgs { plain: true, .. } => Encoding::Plain,
            EncodingArgs { no_filter: true, .. } => Encoding::Unfiltered,
            _ => Encoding::Filtered,
        }
    }
}

pub fn run(Args { source, output, out_dir, encoding, resources }: Args) -> Result<Status> {
    let mut source = source.open()?;
    match &out_dir {
        Some(folder) => files::create_folder(folder)?,
        None => {
            source.expect_single("choose one with --case K, or write all with --out-dir DIR")?
        }
    }
    if out_dir.is_some() || output.is_some() {
        interrupt::catch_signals()?;
    }
    batch::run(source, &resources, move |job, limits, report| {
        let in_folder = out_dir.as_ref().map(|folder| files::case_file(folder, job.number, "cnf"));
        let path = in_folder.as_deref().or(output.as_deref()).unwrap_or(Path::new("-"));
        let stopped = export(job.task()?, encoding.get(), limits, Target::open(path)?, report)?;
        report.end(stopped);
        Ok(())
    })
}

/// Writes the formula. Returns the limit that stopped it, if any.
pub fn export(
    task: Task,
    encoding: Encoding,
    limits: &Limits,
    target: Target,
    report: &mut Report,
) -> Result<Option<Cause>> {
    let write = |out: &mut dyn Write| match dimacs::write_task(task, encoding, limits, out) {
        Ok(_) => Ok(None),
        Err(ExportError::Io(error)) => Err(error.into()),
        Err(ExportError::Stopped(cause)) => Err(cause.into()),
        Err(other) => Err(other.into()),
    };
    target.write(report, write).or_else(|error| error.downcast().map(Some))
}
