//! `tempter count`.

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::Result;
use tempter::draw::Scene;
use tempter::{Case, Cause, Limits, Paths};

use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch, json, pictures};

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
    batch::run(source.open()?, &resources, move |job, limits, report| {
        let case = job.into_case()?;
        match asked.limit {
            Some(limit) => list(&case, limit.get(), asked, limits, report),
            None => sweep(&case, asked, limits, report),
        }
        Ok(())
    })
}

fn sweep(case: &Case, asked: Asked, limits: &Limits, report: &mut Report) {
    let started = Instant::now();
    let count = tempter::count(case, limits);
    let stopped = count.as_ref().err().copied();
    if asked.json {
        let line = json::Line::new(report).with_text("count", count.ok());
        line.with_ending(stopped).finish(started.elapsed());
    } else {
        report.print(count.map_or("UNKNOWN\n".into(), |count| format!("{count}\n")));
    }
    report.end(stopped);
    if matches!(stopped, Some(Cause::Memory | Cause::TooWide)) {
        report.remark("--limit N needs no sweep, and counts up to N on a maze of any width");
    }
}

fn list(case: &Case, limit: usize, asked: Asked, limits: &Limits, report: &mut Report) {
    let started = Instant::now();
    let Paths { found, exhausted, stopped, .. } = tempter::paths(case, limit, limits);
    report.end(stopped);
    if asked.json {
        return json::Line::new(report)
            .with("count", found.len().to_string())
            .with("complete", exhausted)
            .with_text("reason", stopped)
            .with("paths", json::List(|| found.iter().map(json::Text)))
            .finish(started.elapsed());
    }
    let words = match (exhausted, stopped) {
        (true, _) => "exactly",
        (false, None) => "at least",
        (false, Some(_)) => "UNKNOWN, at least",
    };
    report.print(format_args!("{words} {}", found.len()));
    found.iter().filter(|_| asked.path).for_each(|path| report.print(format_args!(" {path}")));
    report.print('\n');
    for (index, path) in (1..).zip(found).filter(|_| asked.show) {
        let title = format!("Path {index}, T = {}", case.steps);
        report.print(pictures::in_text(&Scene::of_path(&case.maze, title, Some(path))));
    }
}
