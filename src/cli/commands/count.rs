//! `tempter count`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use tempter::draw::Scene;
use tempter::{Cause, Limits, Paths, Puzzle, Task};

use crate::files::{self, Target};
use crate::format::Moves;
use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch, interrupt, json, pictures};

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

#[derive(clap::Args)]
struct Asked {
    /// List up to N paths by SAT, on a maze of any width: "exactly k" or "at least N"
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,

    /// Count the paths of any length; --json also gives each length's
    #[arg(long, conflicts_with_all = ["limit", "steps", "fill"])]
    all: bool,

    /// Add the moves of each path that --limit finds
    #[arg(long, requires = "limit")]
    path: bool,

    /// Draw each path that --limit finds
    #[arg(long, requires = "limit", conflicts_with = "json")]
    show: bool,

    /// Draw each path that --limit finds as case-K-path-J.svg in this folder
    #[arg(long, value_name = "DIR", requires = "limit")]
    svg_dir: Option<PathBuf>,

    /// Print a JSON object for each case
    #[arg(long)]
    json: bool,
}

pub fn run(Args { source, asked, resources }: Args) -> Result<Status> {
    let source = source.open(&resources.allowance)?;
    if let Some(folder) = &asked.svg_dir {
        files::create_folder(folder)?;
        interrupt::catch_signals()?;
    }
    batch::run(source, &resources, move |job, limits, report| match asked.limit {
        Some(limit) => list(job.task()?, limit.get(), &asked, limits, report),
        None => {
            let stopped = match asked.all {
                true => count_all(&job.puzzle, asked.json, limits, report),
                false => count(job.task()?, asked.json, limits, report),
            };
            report.end(stopped);
            if matches!(stopped, Some(Cause::Memory | Cause::TooWide)) {
                report
                    .remark("--limit N needs no sweep, and counts up to N on a maze of any width");
            }
            Ok(())
        }
    })
}

/// Each of these returns the limit that stopped it, if any.
fn count(task: Task, json: bool, limits: &Limits, report: &mut Report) -> Option<Cause> {
    let (started, count) = (Instant::now(), task.count(limits));
    let stopped = count.as_ref().err().copied();
    if json {
        let line = json::Line::new(report).with_text("count", count.ok());
        line.with_ending(stopped).finish(started.elapsed());
    } else {
        report.print(count.map_or("UNKNOWN\n".into(), |count| format!("{count}\n")));
    }
    stopped
}

fn count_all(puzzle: &Puzzle, json: bool, limits: &Limits, report: &mut Report) -> Option<Cause> {
    let (started, counts) = (Instant::now(), puzzle.count_all(limits));
    let (stopped, counts) = (counts.as_ref().err().copied(), counts.as_ref().ok());
    if json {
        let by_length = counts.map(|counts| {
            let each = counts.by_length.iter().map(|(steps, count)| (steps, json::Text(count)));
            each.collect::<std::collections::BTreeMap<_, _>>()
        });
        let line = json::Line::new(report).with_text("count", counts.map(|counts| &counts.total));
        line.with("by_length", by_length).with_ending(stopped).finish(started.elapsed());
    } else {
        report.print(counts.map_or("UNKNOWN\n".into(), |counts| format!("{}\n", counts.total)));
    }
    stopped
}

fn list(
    task: Task,
    limit: usize,
    asked: &Asked,
    limits: &Limits,
    report: &mut Report,
) -> Result<()> {
    let name = format!("case-{}-path", report.number);
    let picture = |index: usize| {
        let file = asked.svg_dir.as_ref().map(|folder| folder.join(format!("{name}-{index}.svg")));
        file.as_deref().map(Target::open).transpose()
    };
    // Better to hear now than after the search. The draft vanishes again.
    picture(1)?;
    let (started, paths) = (Instant::now(), task.paths(limit, limits));
    print_list(&paths, task.puzzle.start().is_none(), started, asked, report);
    let found = &paths.found;
    for (index, path) in found.iter().enumerate().filter(|_| asked.show || asked.svg_dir.is_some())
    {
        let title = format!("Path {}, T = {}", index + 1, task.steps);
        let mut scene = Scene::of_path(task.puzzle, title, Some(path.clone()));
        let other = usize::from(index == 0);
        if let Some(path) = found.get(other) {
            scene = scene.parting_from(path, &format!("path {}", other + 1));
        }
        picture(index + 1)?.map_or(Ok(()), |file| file.print(report, scene.svg()))?;
        if asked.show {
            report.print(pictures::in_text(&scene));
        }
    }
    Ok(())
}

fn print_list(
    paths: &Paths,
    has_free_start: bool,
    started: Instant,
    asked: &Asked,
    report: &mut Report,
) {
    let Paths { found, exhausted, stopped, .. } = paths;
    report.end(*stopped);
    if asked.json {
        let mut line = json::Line::new(report)
            .with("count", found.len().to_string())
            .with("complete", exhausted)
            .with_text("reason", *stopped)
            .with("paths", json::List(|| found.iter().map(json::Text)));
        if has_free_start {
            let starts = || found.iter().map(|path| [path.start().row, path.start().column]);
            line = line.with("starts", json::List(starts));
        }
        return line.finish(started.elapsed());
    }
    let words = match (exhausted, stopped) {
        (true, _) => "exactly",
        (false, None) => "at least",
        (false, Some(_)) => "UNKNOWN, at least",
    };
    report.print(format_args!("{words} {}", found.len()));
    for path in found.iter().filter(|_| asked.path) {
        report.print(format_args!(" {}", Moves(path, has_free_start)));
    }
    report.print('\n');
}
