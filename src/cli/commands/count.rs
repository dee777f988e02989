//! `tempter count`.

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::Result;
use tempter::draw::Scene;
use tempter::{Case, Cause, Limits, Paths};

use crate::batch::{self, Report};
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, json, pictures};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter count --fill --limit 2 --show models/level.txt")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    asked: Asked,

    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(clap::Args, Clone, Copy)]
struct Asked {
    /// List up to N paths by SAT, on a maze of any width: "exactly k" or "at least N"
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,

    /// Add the moves of each path that --limit finds
    #[arg(long, requires = "limit")]
    path: bool,

    /// Draw each path that --limit finds
    #[arg(long, requires = "limit", conflicts_with = "json")]
    show: bool,

    /// Print a JSON object for each case
    #[arg(long)]
    json: bool,
}

pub fn run(Args { source, asked, resources }: Args) -> Result<Status> {
    batch::run(source.open()?, &resources, move |job, limits| {
        let (number, case) = (job.number, job.into_case()?);
        Ok(match asked.limit {
            Some(limit) => list(number, &case, limit.get(), asked, limits),
            None => sweep(number, &case, asked, limits),
        })
    })
}

fn sweep(number: usize, case: &Case, asked: Asked, limits: &Limits) -> Report {
    let started = Instant::now();
    let count = tempter::count(case, limits);
    let stopped = count.as_ref().err().copied();
    let output = if asked.json {
        let line = json::Line::for_case(number).with_text("count", count.ok());
        line.with_ending(stopped).finish(started.elapsed())
    } else {
        count.map_or("UNKNOWN\n".into(), |count| format!("{count}\n"))
    };
    let mut report = Report::new(number, output, stopped);
    if matches!(stopped, Some(Cause::Memory | Cause::TooWide)) {
        let advice = "--limit N needs no sweep, and counts up to N on a maze of any width";
        report.remarks.push(format!("case {number}: {advice}"));
    }
    report
}

fn list(number: usize, case: &Case, limit: usize, asked: Asked, limits: &Limits) -> Report {
    let started = Instant::now();
    let Paths { found, exhausted, stopped, .. } = tempter::paths(case, limit, limits);
    let moves = || found.iter().map(ToString::to_string);
    if asked.json {
        let output = json::Line::for_case(number)
            .with("count", found.len().to_string())
            .with("complete", exhausted)
            .with_text("reason", stopped)
            .with("paths", moves().collect::<Vec<_>>())
            .finish(started.elapsed());
        return Report::new(number, output, stopped);
    }
    let mut output = match (exhausted, stopped) {
        (true, _) => format!("exactly {}", found.len()),
        (false, None) => format!("at least {}", found.len()),
        (false, Some(_)) => format!("UNKNOWN, at least {}", found.len()),
    };
    if asked.path {
        output.extend(moves().flat_map(|moves| [" ".into(), moves]));
    }
    output.push('\n');
    for (index, path) in (1..).zip(found).filter(|_| asked.show) {
        let title = format!("Path {index}, T = {}", case.steps);
        output += &pictures::in_text(&Scene::of_path(&case.maze, title, Some(path)));
    }
    Report::new(number, output, stopped)
}
