//! `tempter prove`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tempter::dimacs::{Formulation, Proof};
use tempter::veripb::Naming;
use tempter::{Limits, veripb};

use super::cnf::EncodingArgs;
use crate::files::{self, Draft, Target};
use crate::folder::Folder;
use crate::format::{Format, Said};
use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::{Job, SourceArgs};
use crate::{Status, batch, export, interrupt};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter prove --format veripb models/gap.txt --out-dir proofs")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Write a formula and a proof in this folder for each NO: case-K.cnf and .drat, or .opb and .pbp
    #[arg(long, value_name = "DIR")]
    out_dir: PathBuf,

    /// The kind of proof
    #[arg(long = "format", value_enum, value_name = "FORMAT", default_value = "drat")]
    kind: ProofName,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    format: Format,

    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum ProofName {
    /// A refutation of the exported CNF, for any DRAT checker
    Drat,
    /// Cutting planes from the statement of `opb`, for VeriPB; nothing else need be trusted
    Veripb,
}

pub fn run(Args { source, out_dir, kind, encoding, format, resources }: Args) -> Result<Status> {
    ensure!(
        kind == ProofName::Drat || !encoding.is_given(),
        "--amo, --engine, --no-filter and --plain choose a CNF, so they are for --format drat"
    );
    let (encoding, source) = (encoding.get()?, source.open(&resources.allowance)?);
    let extension = if kind == ProofName::Drat { "cnf" } else { "opb" };
    let folder = Arc::new(Folder::create(&out_dir, extension)?);
    let shared = folder.clone();
    interrupt::catch_signals()?;
    let status = batch::run(source, &resources, move |job, limits, report| {
        shared.with_file(job.number, |formula| match kind {
            ProofName::Drat => in_drat(&job, encoding, formula, format, limits, report),
            ProofName::Veripb => in_veripb(&job, formula, format, limits, report),
        })
    });
    folder.say_summary();
    status
}

fn in_veripb(
    job: &Job,
    formula: &Path,
    format: Format,
    limits: &Limits,
    report: &mut Report,
) -> Result<()> {
    let (task, started) = (job.task()?, Instant::now());
    let (statement, pbp) = (Target::open(formula)?, formula.with_extension("pbp"));
    let veripb::Proof { outcome, refutation, mut unproved, .. } =
        match veripb::prove(task, limits, || Draft::open(&pbp)) {
            Err(veripb::Error::Export(error)) => {
                return Err(error).context(files::cannot_write(&pbp));
            }
            proved => proved.map_err(export::with_advice)?,
        };
    // The answer waits for the export, which its stats include, but outlives a failure of it.
    let exported = refutation
        .map(|proof| (proof, export::opb(task, Naming::Meaningful, limits, statement, report)));
    format.answer(&Said::of(outcome, task.puzzle, started), report);
    if let Some((proof, stopped)) = exported {
        unproved = stopped?.err();
        if unproved.is_none() {
            proof.commit().with_context(|| files::cannot_write(&pbp))?;
        }
    }
    if let Some(cause) = unproved {
        report.remark(format_args!("no proof was written: {cause}"));
        report.is_incomplete = true;
    }
    Ok(())
}

fn in_drat(
    job: &Job,
    formulation: Formulation,
    formula: &Path,
    format: Format,
    limits: &Limits,
    report: &mut Report,
) -> Result<()> {
    let (task, started) = (job.task()?, Instant::now());
    let said = |outcome| Said::of(outcome, task.puzzle, started);
    let (cnf, drat) = (Target::open(formula)?, formula.with_extension("drat"));
    let Proof { outcome, refutation, .. } = formulation
        .prove(task, limits, || Draft::open(&drat))
        .with_context(|| files::cannot_write(&drat))?;
    let Some((proof, content)) = refutation else {
        format.answer(&said(outcome), report);
        return Ok(());
    };
    let exported = export::cnf(task, formulation, limits, cnf, report);
    if let Ok(Err(cause)) = exported {
        format.answer(&said(cause.into()), report);
        return Ok(());
    }
    format.answer(&said(outcome), report);
    drop(exported?);
    proof.commit().with_context(|| files::cannot_write(&drat))?;
    let Some(refuter) = export::refuter(&content) else { return Ok(()) };
    let or_veripb = if task.puzzle.to_maze().is_some() { " or --format veripb" } else { "" };
    report.remark(format_args!(
        "{refuter}, so the formula is a bare contradiction and its proof proves nothing \
             about the maze: use --plain{or_veripb} for one that does"
    ));
    Ok(())
}
