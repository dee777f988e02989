//! `tempter opb`.

use anyhow::Result;
use tempter::request::Opb;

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

    #[command(flatten)]
    opb: Opb,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(Args { source, destination, opb, resources }: Args) -> Result<Status> {
    let (naming, encoding) = (opb.naming(), if opb.numbered { "flow numbered" } else { "flow" });
    let source = source.open(&resources.allowance)?;
    destination.export(
        source,
        &resources,
        (folder::OPB, encoding),
        move |task, limits, target, report| export::opb(task, naming, limits, target, report),
    )
}
