//! `tempter prove`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tempter::dimacs::{self, Formulation, Proof};
use tempter::request::Formula;
use tempter::veripb::Naming;
use tempter::{Cause, Limits, Outcome, Task, veripb};

use crate::export::Exported;
use crate::files::{self, DRAT_MARK, Draft, Overwrite, Target};
use crate::folder::{CNF, Folder, OPB, Pair};
use crate::format::Format;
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

    /// The kind of proof [default: veripb for a maze; else drat, on a formula that is no bare contradiction]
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
        let (prover, started) = (Prover { task, limits, pair, path, overwrite }, Instant::now());
        let (outcome, evidence) = match chosen {
            Some(formulation) => prover.of_chosen_formula(formulation, formula, report)?,
            None if is_veripb => prover.in_veripb(formula, report)?,
            None => prover.of_real_formula(formula, report)?,
        };
        // The answer waits for the export, which its stats include, but outlives a failure of it.
        format.answer((&outcome.answer, &outcome), task.puzzle, started, report);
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

/// One case, and the file for its proof.
struct Prover<'a> {
    task: Task<'a>,
    limits: &'a Limits,
    pair: Pair,
    path: PathBuf,
    overwrite: Overwrite,
}

type Proved = Result<(Outcome, Option<Evidence>)>;

impl Prover<'_> {
    fn open(&self) -> std::io::Result<Draft> {
        let mut draft = self.overwrite.draft(&self.path, self.pair.proof.1)?;
        if self.pair == CNF {
            writeln!(draft, "{DRAT_MARK}")?;
        }
        Ok(draft)
    }

    fn in_veripb(&self, statement: Target, report: &mut Report) -> Proved {
        let &Prover { task, limits, .. } = self;
        let Proof { outcome, refutation, unproved, .. } =
            match veripb::prove(task, limits, || self.open()) {
                Err(veripb::Error::Export(error)) => {
                    return Err(error).context(files::cannot_write(&self.path));
                }
                proved => proved.map_err(export::with_advice)?,
            };
        let export =
            |proof| Ok((proof, export::opb(task, Naming::Meaningful, limits, statement, report)));
        Ok((outcome, refutation.map(export).or(unproved.map(Err))))
    }

    fn of_real_formula(&self, cnf: Target, report: &mut Report) -> Proved {
        let &Prover { task, limits, .. } = self;
        let Proof { outcome, refutation, unproved, .. } =
            dimacs::certify(task, limits, || self.open())
                .with_context(|| files::cannot_write(&self.path))?;
        let export =
            |(proof, formulation)| Ok((proof, export::cnf(task, formulation, limits, cnf, report)));
        Ok((outcome, refutation.map(export).or(unproved.map(Err))))
    }

    /// Here the formula decides the case too, so a limit on its export makes the case UNKNOWN.
    fn of_chosen_formula(
        &self,
        formulation: Formulation,
        cnf: Target,
        report: &mut Report,
    ) -> Proved {
        let &Prover { task, limits, .. } = self;
        let Proof { outcome, refutation, .. } = formulation
            .prove(task, limits, || self.open())
            .with_context(|| files::cannot_write(&self.path))?;
        let Some((proof, _)) = refutation else { return Ok((outcome, None)) };
        Ok(match export::cnf(task, formulation, limits, cnf, report) {
            Ok(Err(cause)) => (cause.into(), None),
            exported => (outcome, Some(Ok((proof, exported)))),
        })
    }
}
