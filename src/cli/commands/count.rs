//! `tempter count`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use anyhow::Result;
use tempter::draw::Scene;
use tempter::{Cause, Completion, Count, Counts, Event, Limits, Paths, Task};

use crate::files::{Group, Kind};
use crate::folder::{Folder, FolderArgs, Series};
use crate::format::Moves;
use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::{Job, SourceArgs};
use crate::{Status, batch, interrupt, json, pictures};

const PICTURES: Series = Series("case-#-path-#.svg", Kind::Picture);

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter count --fill --limit 2 --show models/level.txt")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    asked: Asked,

    #[command(flatten)]
    rule: FolderArgs,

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

    /// Count the paths of at most T steps; --json also gives each length's
    #[arg(long, conflicts_with_all = ["limit", "all"])]
    at_most: bool,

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

pub fn run(Args { source, asked, rule, resources }: Args) -> Result<Status> {
    let source = source.open(&resources.allowance)?;
    let folder =
        asked.svg_dir.as_ref().map(|path| Folder::create(path, rule).map(Arc::new)).transpose()?;
    if folder.is_some() {
        interrupt::catch_signals()?;
    }
    let shared = folder.clone();
    let status = batch::run(source, &resources, move |job, limits, report| match asked.limit {
        Some(limit) => list(job.task()?, limit.get(), &asked, shared.as_deref(), limits, report),
        None => count(&job, &asked, limits, report),
    });
    folder.iter().fold(status, |status, folder| folder.close_pictures(&[PICTURES], status))
}

fn count(job: &Job, asked: &Asked, limits: &Limits, report: &mut Report) -> Result<()> {
    let need = Arc::new(OnceLock::new());
    let heard = need.clone();
    let limits = &limits.clone().also_observe(move |event| {
        if matches!(event, Event::NeedsMemory { .. }) {
            heard.get_or_init(|| event);
        }
    });
    let (started, total) = (Instant::now(), |counts: &Counts| counts.total.to_string());
    let stopped = match (asked.all, asked.at_most) {
        (true, _) if asked.json => {
            print(job.puzzle.count_all(limits), total, started, asked, report)
        }
        (true, _) => {
            print(job.puzzle.count_total(limits), Count::to_string, started, asked, report)
        }
        (_, true) => print(job.task()?.count_at_most(limits), total, started, asked, report),
        _ => print(job.task()?.count(limits), Count::to_string, started, asked, report),
    };
    report.end(stopped);
    if matches!(stopped, Some(Cause::Memory | Cause::TooWide)) {
        need.get().into_iter().for_each(|need| report.remark(need));
        if asked.all && asked.json {
            report.remark("without --json only the total is kept, which takes far less memory");
        }
        report.remark("--limit N needs no sweep, and counts up to N on a maze of any width");
    }
    Ok(())
}

/// Returns the limit that stopped the count, if any.
fn print<T>(
    counted: Result<T, Cause>,
    total: impl Fn(&T) -> String,
    started: Instant,
    asked: &Asked,
    report: &mut Report,
) -> Option<Cause>
where
    for<'r> Completion<'r, T>: serde::Serialize,
{
    let counted = counted.as_ref().map_err(|&cause| cause);
    if asked.json {
        json::print(Completion(counted), started.elapsed(), report);
    } else {
        report.print(counted.map_or("UNKNOWN".into(), total) + "\n");
    }
    counted.err()
}

fn list(
    task: Task,
    limit: usize,
    asked: &Asked,
    folder: Option<&Folder>,
    limits: &Limits,
    report: &mut Report,
) -> Result<()> {
    let number = report.number;
    let picture = |index| folder.map(|folder| folder.open(PICTURES, &[number, index])).transpose();
    // Better to hear now than after the search. The draft vanishes again.
    picture(1)?;
    let (started, paths) = (Instant::now(), task.paths(limit, limits));
    print_list(&paths, task.puzzle.start().is_none(), started, asked, report);
    let (found, mut group) = (&paths.found, Group::default());
    let mut drawn = 0;
    for (index, path) in found.iter().enumerate().filter(|_| asked.show || asked.svg_dir.is_some())
    {
        let title = format!("Path {}, T = {}", index + 1, task.steps);
        let mut scene = Scene::of_path(task.puzzle, title, Some(path.clone()));
        let other = usize::from(index == 0);
        if let Some(path) = found.get(other) {
            scene = scene.parting_from(path, &format!("path {}", other + 1));
        }
        if asked.svg_dir.is_some() && !report.has_time_for(scene.svg())
            || asked.show && !report.has_time_for(scene.text())
        {
            break;
        }
        drawn += 1;
        picture(index + 1)?.map_or(Ok(()), |file| group.print(file, report, scene.svg()))?;
        if asked.show {
            report.print(pictures::in_text(&scene));
        }
    }
    // After Ctrl-C, old pictures give way only to new ones.
    let Some(folder) = folder.filter(|_| !(report.is_cancelled && drawn == 0)) else {
        return Ok(());
    };
    let later = (drawn + 1..).map(|index| folder.file(PICTURES, &[number, index]));
    later.take_while(|file| file.exists()).for_each(|file| _ = group.remove(&file, Kind::Picture));
    folder.commit(group)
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
