//! `tempter grade`.

use std::path::PathBuf;

use anyhow::Result;
use tempter::grade::{Deduction, Graded, Grading};

use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter grade --explain models/zip.txt")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// List the deductions in order
    #[arg(long, conflicts_with = "json")]
    explain: bool,

    /// Check a player's marks on the one level, and give the next hint. FILE has a JSON array of facts
    #[arg(long, value_name = "FILE", conflicts_with = "explain")]
    marks: Option<PathBuf>,

    /// Make the hint the next move from the tip of the line, with the steps that lead to it
    #[arg(long, requires = "marks")]
    next_move: bool,

    /// Print a JSON object for each puzzle, with its deductions or its hint
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(Args { source, explain, marks, next_move, json, resources }: Args) -> Result<Status> {
    if let Some(marks) = marks {
        return super::marks::run(&source, &marks, next_move, json, &resources);
    }
    batch::run(source.open(&resources.allowance)?, &resources, move |job, limits, report| {
        report.conclude(job.task()?.grade(limits), json, |grading, report| match grading {
            Grading::One(graded) => print(graded, explain, report),
            Grading::NoSolution => report.print("no solution\n"),
            Grading::Several => report.print("several solutions\n"),
        })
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
