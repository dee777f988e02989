//! `tempter cnf`.

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tempter::AtMostOne;
use tempter::dimacs::{Encoding, Formulation};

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
    encoding: EncodingArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(clap::Args, Clone, Copy)]
pub struct EncodingArgs {
    /// The formula [default: time]
    #[arg(long, value_enum)]
    engine: Option<FormulaName>,

    /// Leave out the pre-filter
    #[arg(long)]
    no_filter: bool,

    /// Only the four textbook families of clauses, with no pre-filter and no pruning
    #[arg(long)]
    plain: bool,

    /// How "at most one" is encoded [default: grouped, or pairwise with --plain]
    #[arg(long, value_name = "ENCODING", value_parser = amo_parser())]
    amo: Option<AtMostOne>,
}

pub fn amo_parser() -> impl TypedValueParser<Value = AtMostOne> {
    let named = |name: String| AtMostOne::ALL.iter().find(|amo| amo.name() == name).copied();
    PossibleValuesParser::new(AtMostOne::ALL.iter().map(|amo| amo.name()))
        .map(move |name| named(name).expect("clap has checked the name"))
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum FormulaName {
    /// The time-indexed formula
    Time,
    /// The edge formula with its connectivity, for large mazes
    Edge,
}

pub const AMO_IS_FOR_TIME: &str = "--amo is for the time-indexed formula, which is --engine time";

impl EncodingArgs {
    pub fn get(self) -> Result<Formulation> {
        let is_edge = self.engine == Some(FormulaName::Edge);
        ensure!(
            !(is_edge && self.plain),
            "--plain is a time-indexed formula, so it cannot go with --engine edge"
        );
        ensure!(!is_edge || self.amo.is_none(), AMO_IS_FOR_TIME);
        let encoding = if self.plain { Encoding::Plain } else { encoding(is_edge, self.no_filter) };
        Ok(self.amo.into_iter().fold(encoding.into(), Formulation::at_most_one))
    }

    pub fn is_given(self) -> bool {
        self.engine.is_some() || self.no_filter || self.plain || self.amo.is_some()
    }
}

pub fn encoding(is_edge: bool, no_filter: bool) -> Encoding {
    match (is_edge, no_filter) {
        (false, false) => Encoding::Filtered,
        (false, true) => Encoding::Unfiltered,
        (true, false) => Encoding::Edge,
        (true, true) => Encoding::EdgeUnfiltered,
    }
}

pub fn run(Args { source, destination, encoding, resources }: Args) -> Result<Status> {
    let (formulation, source) = (encoding.get()?, source.open(&resources.allowance)?);
    let kind = (folder::CNF, &*formulation.to_string());
    destination.export(source, &resources, kind, move |task, limits, target, report| {
        export::cnf(task, formulation, limits, target, report)
    })
}
