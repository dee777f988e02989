//! `tempter cnf`.

use anyhow::Result;
use tempter::request::Formula;

use crate::destination::Destination;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, export, folder};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter cnf models/sample.txt --case 2 -o maze.cnf")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    destination: Destination,

    #[command(flatten)]
    formula: Formula,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(Args { source, destination, formula, resources }: Args) -> Result<Status> {
    let (formulation, source) = (formula.chosen()?, source.open(&resources.allowance)?);
    let kind = (folder::CNF, &*formulation.to_string());
    destination.export(source, &resources, kind, move |task, limits, target, report| {
        export::cnf(task, formulation, limits, target, report)
    })
}
