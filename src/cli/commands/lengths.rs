//! `tempter lengths`.

use anyhow::Result;
use tempter::Spectrum;

use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch};

#[derive(clap::Args)]
#[command(after_help = "Any T is ignored.\n\nExample:\n  tempter lengths models/gap.txt")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Print a JSON object for each case
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(Args { source, json, resources }: Args) -> Result<Status> {
    batch::run(source.open(&resources.allowance)?, &resources, move |job, limits, report| {
        let spectrum = job.puzzle.lengths(limits);
        let Spectrum { feasible, undecided, stopped, .. } = &spectrum;
        match stopped {
            _ if json => report.print_json(&spectrum),
            None => report.print(format_args!("{feasible}\n")),
            Some(_) if feasible.is_empty() => report.print(format_args!("UNKNOWN: {undecided}\n")),
            Some(_) => report.print(format_args!("{feasible}; UNKNOWN: {undecided}\n")),
        }
        report.end(*stopped);
        Ok(())
    })
}
