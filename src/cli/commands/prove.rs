//! `tempter prove`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use tempter::dimacs::{self, Content, Proof};

use super::cnf::{self, EncodingArgs};
use crate::files::{self, Draft, Target};
use crate::format::{Format, Said};
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch, interrupt};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter prove --plain models/gap.txt --out-dir proofs")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Write case-K.cnf and case-K.drat in this folder for each NO
    #[arg(long, value_name = "DIR")]
    out_dir: PathBuf,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    format: Format,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(Args { source, out_dir, encoding, format, resources }: Args) -> Result<Status> {
    let source = source.open()?;
    files::create_folder(&out_dir)?;
    interrupt::catch_signals()?;
    batch::run(source, &resources, move |job, limits, report| {
        let (number, task, started) = (job.number, job.task()?, Instant::now());
        let said = |outcome| Said::of(outcome, task.puzzle, started);
        let [cnf, drat] = ["cnf", "drat"].map(|kind| files::case_file(&out_dir, number, kind));
        let cnf = Target::open(&cnf)?;
        let Proof { outcome, refutation, .. } =
            dimacs::prove_task(task, encoding.get(), limits, || Draft::open(&drat))
                .with_context(|| files::cannot_write(&drat))?;
        let Some((proof, content)) = refutation else {
            format.answer(&said(outcome), report);
            return Ok(());
        };
        let exported = cnf::export(task, encoding.get(), limits, cnf, report);
        if let Ok(Some(cause)) = exported {
            format.answer(&said(cause.into()), report);
            return Ok(());
        }
        format.answer(&said(outcome), report);
        exported?;
        proof.commit().with_context(|| files::cannot_write(&drat))?;
        let refuter = match content {
            Content::Encoded => return Ok(()),
            Content::Filtered(reason) => format!("the pre-filter says NO ({reason})"),
            _ => "the encoder's pruning says NO".into(),
        };
        report.remark(format_args!(
            "{refuter}, so the formula is a bare contradiction and its proof proves nothing \
             about the maze: use --plain for one that does"
        ));
        Ok(())
    })
}
