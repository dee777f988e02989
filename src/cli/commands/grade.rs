//! `tempter grade`.

use std::time::Instant;

use anyhow::Result;
use tempter::grade::{Deduction, GradeError, Graded, Grading};

use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch, json};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter grade --explain models/zip.txt")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// List the deductions in order, so that the first is a hint
    #[arg(long, conflicts_with = "json")]
    explain: bool,

    /// Print a JSON object for each puzzle, with its deductions
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(Args { source, explain, json, resources }: Args) -> Result<Status> {
    batch::run(source.open(&resources.allowance)?, &resources, move |job, limits, report| {
        let started = Instant::now();
        let (grading, stopped) = match job.task()?.grade(limits) {
            Ok(grading) => (Some(grading), None),
            Err(GradeError::Stopped(cause)) => (None, Some(cause)),
            Err(error) => return Err(error.into()),
        };
        let (solutions, words, graded) = match &grading {
            Some(Grading::NoSolution) => (Some("none"), "no solution", None),
            Some(Grading::Several) => (Some("several"), "several solutions", None),
            Some(Grading::One(graded)) => (Some("one"), "", Some(graded)),
            None => (None, "UNKNOWN", None),
        };
        match graded {
            _ if json => json::Line::new(report)
                .with("solutions", solutions)
                .with_text("grade", graded.map(|it| it.grade))
                .with("score", graded.map(|it| it.score))
                .with_path(graded.map(|it| &it.solution))
                .with("deductions", graded.map(|it| &it.deductions))
                .with_ending(stopped)
                .finish(started.elapsed()),
            Some(graded) => print(graded, explain, report),
            None => report.print(format_args!("{words}\n")),
        }
        report.end(stopped);
        Ok(())
    })
}

fn print(Graded { grade, score, deductions, .. }: &Graded, explain: bool, report: &mut Report) {
    report.print(format_args!("{grade} {score}\n"));
    for (number, deduction @ Deduction { grade, steps, .. }) in
        (1..).zip(deductions).filter(|_| explain)
    {
        report.print(format_args!("{number:>4}. {:<7}{deduction}\n", grade.to_string()));
        steps.iter().for_each(|step| report.print(format_args!("{:13}- {step}\n", "")));
    }
}
