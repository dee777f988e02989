//! `tempter cnf`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tempter::dimacs::Encoding;

use crate::files::Target;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch, export, files, interrupt};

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
    /// The formula [default: time]
    #[arg(long, value_enum)]
    engine: Option<FormulaName>,

    /// Leave out the pre-filter
    #[arg(long)]
    no_filter: bool,

    /// Only the four textbook families of clauses, with no pre-filter and no pruning
    #[arg(long)]
    plain: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum FormulaName {
    /// The time-indexed formula
    Time,
    /// The edge formula with its connectivity, for large mazes
    Edge,
}

impl EncodingArgs {
    pub fn get(self) -> Result<Encoding> {
        let is_edge = self.engine == Some(FormulaName::Edge);
        ensure!(
            !(is_edge && self.plain),
            "--plain is a time-indexed formula, so it cannot go with --engine edge"
        );
        Ok(if self.plain { Encoding::Plain } else { encoding(is_edge, self.no_filter) })
    }

    pub fn is_given(self) -> bool {
        self.engine.is_some() || self.no_filter || self.plain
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

pub fn run(Args { source, output, out_dir, encoding, resources }: Args) -> Result<Status> {
    let (encoding, mut source) = (encoding.get()?, source.open(&resources.allowance)?);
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
        let stopped = export::cnf(job.task()?, encoding, limits, Target::open(path)?, report)?;
        report.end(stopped);
        Ok(())
    })
}
