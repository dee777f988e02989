//! `tempter solve`.

use anyhow::Result;
use tempter::Cause;
use tempter::request::Solve;

use crate::external::Solver;
use crate::format::{Format, stopped};
use crate::pictures::DrawArgs;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, interrupt};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter solve --path models/sample.txt")]
pub struct Args {
    #[command(flatten)]
    pub source: SourceArgs,

    #[command(flatten)]
    solve: Solve,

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

pub fn run(Args { source, solve, solver, format, draw, resources }: Args) -> Result<Status> {
    solve.check()?;
    let solver = solver.map(|solver| solve.formula.chosen().map(|it| (solver, it))).transpose()?;
    // Only JSON and pictures show a conflict.
    let solve =
        Solve { no_conflict: solve.no_conflict || !(format.json || draw.is_wanted()), ..solve };
    let gallery = draw.prepare(source.open(&resources.allowance)?)?;
    if solver.is_some() {
        interrupt::catch_signals()?;
    }
    let timeout = resources.allowance.timeout();
    gallery.run(&resources, move |job, easel, limits, report| {
        let task = job.task()?;
        let solved = match &solver {
            Some((solver, formulation)) => solve.answer_by(task, limits, || {
                match solver.decide(task, *formulation, limits, timeout, report) {
                    Err(_) if interrupt::is_stopping() => Ok(Cause::Cancelled.into()),
                    decided => decided,
                }
            })?,
            None => solve.answer(task, limits)?,
        };
        let answer = &solved.outcome.answer;
        report.end(stopped(answer));
        let scene = || solved.scene(task);
        easel.draw(scene, report, |report| format.answer(answer, &solved, task.puzzle, report))
    })
}
