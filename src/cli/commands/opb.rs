//! `tempter opb`.

use anyhow::Result;
use tempter::veripb::Naming;

use crate::destination::Destination;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, export, folder};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter opb models/gap.txt -o gap.opb")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    destination: Destination,

    /// Call the variables x1, x2, …, as the PB Competition and its solvers demand
    #[arg(long)]
    numbered: bool,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(Args { source, destination, numbered, resources }: Args) -> Result<Status> {
    let (naming, encoding) =
        if numbered { (Naming::Numbered, "flow numbered") } else { (Naming::Meaningful, "flow") };
    let source = source.open(&resources.allowance)?;
    destination.export(
        source,
        &resources,
        (folder::OPB, encoding),
        move |task, limits, target, report| export::opb(task, naming, limits, target, report),
    )
}
