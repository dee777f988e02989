//! `tempter solve`.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tempter::dimacs::{Encoding, Formulation};
use tempter::draw::Scene;
use tempter::{Answer, AtMostOne, Cause, Engine, Options};

use super::cnf;
use crate::external::Solver;
use crate::format::{Format, Said};
use crate::pictures::DrawArgs;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch, interrupt};

/// A conflict begins with a solve by our own default methods. After a NO from others, which may be
/// far faster on the case, it gets this long, and this multiple of their time.
const LEAST_TIME_FOR_CONFLICT: Duration = Duration::from_secs(2);
const CONFLICT_TIME_FACTOR: u32 = 16;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter solve --path models/sample.txt")]
pub struct Args {
    #[command(flatten)]
    pub source: SourceArgs,

    /// What decides the cases that pass the pre-filter
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,

    /// Leave out the pre-filter, so that the engine must refute by itself
    #[arg(long)]
    no_filter: bool,

    /// How the time-indexed formula encodes "at most one"; implies --engine time [default: grouped]
    #[arg(long, value_name = "ENCODING", value_parser = cnf::amo_parser())]
    amo: Option<AtMostOne>,

    /// Solve only the four textbook families of clauses, with no pre-filter; implies --engine time
    #[arg(long)]
    plain: bool,

    /// Decide with this SAT solver, on the formula of `time` or `edge`; {cnf} and {out} stand for its files
    #[arg(long, value_name = "COMMAND", value_parser = Solver::parse)]
    solver: Option<Solver>,

    #[command(flatten)]
    format: Format,

    #[command(flatten)]
    draw: DrawArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum EngineName {
    /// `time` up to 49 cells; above that, local search, a sweep and `edge` share the time
    Auto,
    /// varisat on the time-indexed formula
    Time,
    /// varisat on the edge model, with a core-guided bound
    Edge,
    /// The reference depth-first search
    Dfs,
}

pub fn run(args: Args) -> Result<Status> {
    let Args { source, engine, no_filter, amo, plain, solver, format, draw, resources } = args;
    let may_be_time = matches!(engine, EngineName::Auto | EngineName::Time);
    ensure!(may_be_time || amo.is_none(), cnf::AMO_IS_FOR_TIME);
    ensure!(may_be_time || !plain, "--plain is a time-indexed formula, which is --engine time");
    let engine = if amo.is_some() || plain { EngineName::Time } else { engine };
    ensure!(
        solver.is_none() || engine != EngineName::Dfs,
        "--solver cannot be used with --engine dfs, which has no formula"
    );
    let mut source = source.open(&resources.allowance)?;
    let gallery = draw.prepare(&mut source)?;
    if solver.is_some() {
        interrupt::catch_signals()?;
    }
    let options = Options::default().filter(!no_filter).engine(match engine {
        EngineName::Auto => Engine::Auto,
        EngineName::Time => Engine::Time,
        EngineName::Edge => Engine::Edge,
        EngineName::Dfs => Engine::Dfs,
    });
    let encoding =
        if plain { Encoding::Plain } else { cnf::encoding(engine == EngineName::Edge, no_filter) };
    let formulation = amo.into_iter().fold(encoding.into(), Formulation::at_most_one);
    let timeout = resources.allowance.timeout;
    gallery.close(batch::run(source, &resources, move |job, limits, report| {
        let (easel, task, started) = (draw.open(job.number)?, job.task()?, Instant::now());
        let outcome = match &solver {
            Some(solver) => match solver.decide(task, formulation, limits, timeout, report) {
                Err(_) if interrupt::is_stopping() => Cause::Cancelled.into(),
                decided => decided?,
            },
            None if engine == EngineName::Time => formulation.solve(task, limits),
            None => task.solve(options, limits),
        };
        report.is_cancelled = matches!(outcome.answer, Answer::Unknown(Cause::Cancelled));
        let mut said = Said::of(outcome, task.puzzle, started);
        let has_clues = task.puzzle.clues().next().is_some();
        if has_clues
            && matches!(said.outcome.answer, Answer::No(_))
            && (format.json || draw.is_wanted())
        {
            // The answer stands even if a limit or Ctrl-C comes before its explanation.
            let left = timeout.map(|timeout| timeout.saturating_sub(started.elapsed()));
            let share = (solver.is_some() || engine != EngineName::Auto)
                .then(|| LEAST_TIME_FOR_CONFLICT + CONFLICT_TIME_FACTOR * started.elapsed());
            let time = left.into_iter().chain(share).min();
            let limits = time.into_iter().fold(limits.clone(), tempter::Limits::timeout);
            said.conflict = task.conflict(&limits).ok().flatten();
        }
        let scene = || {
            let scene = Scene::of_answer(task, &said.outcome.answer);
            said.conflict.iter().fold(scene, Scene::with_conflict)
        };
        easel.draw(scene, report, |report| format.answer(&said, report))
    }))
}
