//! `tempter prove`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use tempter::dimacs::{self, Proof};
use tempter::request::Formula;
use tempter::veripb::Naming;
use tempter::{Cause, Outcome, Task, veripb};

use crate::export::{Export, Exported};
use crate::files::{self, DRAT_MARK, Draft, Overwrite};
use crate::folder::{CNF, Folder, OPB, Pair};
use crate::format::{Format, stopped};
use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch, export, interrupt};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter prove models/gap.txt --out-dir proofs")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Write a formula and a proof in this folder for each NO: case-K.opb and .pbp, or .cnf and .drat
    #[arg(long, value_name = "DIR")]
    out_dir: PathBuf,

    /// The kind of proof [default: veripb where it applies; else drat, on a formula that is no bare contradiction]
    #[arg(long = "format", value_enum, value_name = "FORMAT")]
    kind: Option<ProofName>,

    #[command(flatten)]
    formula: Formula,

    #[command(flatten)]
    format: Format,

    #[command(flatten)]
    overwrite: Overwrite,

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

pub fn run(args: Args) -> Result<Status> {
    let Args { source, out_dir, kind, formula, format, overwrite, resources } = args;
    ensure!(
        kind != Some(ProofName::Veripb) || formula == Formula::default(),
        "--amo, --engine, --no-filter and --plain choose a CNF, so they are for --format drat"
    );
    let is_chosen = kind == Some(ProofName::Drat) || formula != Formula::default();
    let chosen = is_chosen.then(|| formula.chosen()).transpose()?;
    let source = source.open(&resources.allowance)?;
    let folder = Arc::new(Folder::create(&out_dir, overwrite, source.is_one_case())?);
    let shared = folder.clone();
    interrupt::catch_signals()?;
    let status = batch::run(source, &resources, move |job, limits, report| {
        let (task, number) = (job.task()?, job.number);
        let is_veripb = chosen.is_none() && (kind.is_some() || veripb::applies(task));
        let pair = if is_veripb { OPB } else { CNF };
        let formula = shared.open(pair.formula, &[number])?;
        let path = shared.file(pair.proof, &[number]);
        overwrite.check(&path, pair.proof.1)?;
        let open = || {
            let mut draft = overwrite.draft(&path, pair.proof.1)?;
            if pair == CNF {
                writeln!(draft, "{DRAT_MARK}")?;
            }
            Ok(draft)
        };
        let cannot_write = || files::cannot_write(&path);
        let (mut outcome, proof) = match chosen {
            Some(formulation) => {
                let proof = formulation.prove(task, limits, open).with_context(cannot_write)?;
                parts(proof, |(draft, _)| (draft, Export::Cnf(formulation)))
            }
            None if is_veripb => {
                let proof = match veripb::prove(task, limits, open) {
                    Err(veripb::Error::Export(error)) => Err(error).with_context(cannot_write),
                    proved => proved.map_err(export::with_advice),
                };
                parts(proof?, |draft| (draft, Export::Opb(Naming::Meaningful)))
            }
            None => {
                let proof = dimacs::certify(task, limits, open).with_context(cannot_write)?;
                parts(proof, |(draft, formulation)| (draft, Export::Cnf(formulation)))
            }
        };
        let export = |(draft, it): Refutation| (draft, it.write(task, limits, formula, report));
        let mut evidence = proof.map(|proof| proof.map(export));
        // A chosen formula decides the case too, so a limit on its export makes the case UNKNOWN.
        if let (Some(_), Some(Ok((_, Ok(Err(cause)))))) = (chosen, &evidence) {
            (outcome, evidence) = ((*cause).into(), None);
        }
        // The answer waits for the export, which its stats include, but outlives a failure of it.
        format.answer(&outcome.answer, &outcome, task.puzzle, report);
        report.end(stopped(&outcome.answer));
        if let Some(evidence) = evidence {
            save(evidence, &shared, pair, task, report)?;
        }
        remove_outdated(&shared, number, task)
    });
    for pair in [CNF, OPB] {
        for (number, _) in folder.surplus(pair.proof, &status)? {
            folder.remove_proof(pair, number)?;
        }
    }
    folder.say_summary();
    status
}

/// A proof, and the formula that it refutes.
type Refutation = (Draft, Export);

/// The outcome, and for a NO its refutation or the limit that left it without one.
fn parts<R>(
    Proof { outcome, refutation, unproved, .. }: Proof<R>,
    with_formula: impl FnOnce(R) -> Refutation,
) -> (Outcome, Option<Result<Refutation, Cause>>) {
    (outcome, refutation.map(with_formula).map(Ok).or(unproved.map(Err)))
}

/// For a NO: its proof and the export of its formula, or the limit that left it without a proof.
type Evidence = Result<(Draft, Result<Exported>), Cause>;

fn save(
    evidence: Evidence,
    folder: &Folder,
    pair: Pair,
    task: Task,
    report: &mut Report,
) -> Result<()> {
    let cause = match evidence {
        Ok((proof, exported)) => match exported? {
            Ok((written, mut group)) => {
                group.add(proof)?;
                folder.commit_formula(group, pair, report.number, task)?;
                export::refuter(&written.content).inspect(|it| own_up(it, task, report));
                return Ok(());
            }
            Err(cause) => cause,
        },
        Err(cause) => cause,
    };
    report.remark(format_args!("no proof was written: {cause}"));
    report.is_incomplete = true;
    Ok(())
}

fn own_up(refuter: &str, task: Task, report: &mut Report) {
    let or_veripb = if veripb::applies(task) { " or --format veripb" } else { "" };
    report.remark(format_args!(
        "{refuter}, so the formula is a bare contradiction and its proof proves nothing \
         about the maze: use --plain{or_veripb} for one that does"
    ));
}

/// An older proof stays only beside a formula of this very case, in either format.
fn remove_outdated(folder: &Folder, number: usize, task: Task) -> Result<()> {
    for pair in [CNF, OPB].into_iter().filter(|_| !interrupt::is_signalled()) {
        let is_orphan = !folder.file(pair.formula, &[number]).exists();
        if is_orphan || folder.holds_another(pair, number, task) {
            folder.remove_proof(pair, number)?;
        }
    }
    Ok(())
}
