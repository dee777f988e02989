//! `tempter opb`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::Target;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch, export, interrupt};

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
    let mut source = source.open(&resources.allowance)?;
    source.expect_single("choose one with --case K")?;
    if output.is_some() {
        interrupt::catch_signals()?;
    }
    batch::run(source, &resources, move |job, limits, report| {
        let target = Target::open(output.as_deref().unwrap_or(Path::new("-")))?;
        let stopped = export::opb(job.task()?, limits, target, report)?;
        report.end(stopped);
        Ok(())
    })
}
