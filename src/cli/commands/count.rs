//! `tempter count`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use tempter::draw::Scene;
use tempter::{Cause, Completion, Limits, Paths, Puzzle, Task};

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
        json::print(Completion(count.as_ref().map_err(|&cause| cause)), started.elapsed(), report);
    } else {
        report.print(count.map_or("UNKNOWN\n".into(), |count| format!("{count}\n")));
    }
    stopped
}

fn count_all(puzzle: &Puzzle, json: bool, limits: &Limits, report: &mut Report) -> Option<Cause> {
    let (started, counts) = (Instant::now(), puzzle.count_all(limits));
    let counts = counts.as_ref().map_err(|&cause| cause);
    if json {
        json::print(Completion(counts), started.elapsed(), report);
    } else {
        report.print(counts.map_or("UNKNOWN\n".into(), |counts| format!("{}\n", counts.total)));
    }
    counts.err()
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
        return json::print(paths, started.elapsed(), report);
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
