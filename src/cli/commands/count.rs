//! `tempter count`.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use tempter::draw::Scene;
use tempter::request::{Count, Counted};
use tempter::{Cause, Completion, Event, Limits, Paths, Puzzle, Task};

use crate::files::{Group, Kind, Overwrite};
use crate::folder::{Folder, Series};
use crate::format::print_moves;
use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::{Job, SourceArgs};
use crate::{Status, batch, pictures};

const PICTURES: Series = Series("case-#-path-#.svg", Kind::Picture);

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter count --fill --limit 2 --show models/level.txt")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    count: Count,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    overwrite: Overwrite,

    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
struct Output {
    /// Add the moves, cells or nodes of each path that --limit finds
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

pub fn run(Args { source, count, output, overwrite, resources }: Args) -> Result<Status> {
    count.check(&source.input)?;
    let source = source.open(&resources.allowance)?;
    let folder = Folder::for_pictures(output.svg_dir.as_deref(), overwrite, &source)?;
    let shared = folder.clone();
    let status = batch::run(source, &resources, move |job, limits, report| {
        answer(&job, count, &output, shared.as_deref(), limits, report)
    });
    folder.iter().fold(status, |status, folder| folder.close_pictures(&[PICTURES], status))
}

fn answer(
    job: &Job,
    count: Count,
    output: &Output,
    folder: Option<&Folder>,
    limits: &Limits,
    report: &mut Report,
) -> Result<()> {
    // Better to hear now than after the search. The draft vanishes again.
    folder.map(|folder| folder.open(PICTURES, &[job.number, 1])).transpose()?;
    let need = Arc::new(OnceLock::new());
    let heard = need.clone();
    let limits = &limits.clone().also_observe(move |event| {
        if matches!(event, Event::NeedsMemory { .. }) {
            heard.get_or_init(|| event);
        }
    });
    let counted = count.answer(&job.puzzle, output.json, limits)?;
    report.end(counted.stopped());
    match &counted {
        _ if output.json => report.print_json(&counted),
        Counted::Listed(paths) => print_list(paths, &job.puzzle, output, report),
        Counted::Total(Completion(Ok(total))) => report.print(format_args!("{total}\n")),
        _ => report.print("UNKNOWN\n"),
    }
    if let Counted::Listed(paths) = &counted {
        return draw(job.task()?, paths, output, folder, report);
    } else if matches!(counted.stopped(), Some(Cause::Memory | Cause::TooWide)) {
        need.get().into_iter().for_each(|need| report.remark(need));
        if count.all && output.json {
            report.remark("without --json only the total is kept, which takes far less memory");
        }
        report.remark("--limit N needs no sweep, and counts up to N on a maze of any width");
    }
    Ok(())
}

fn draw(
    task: Task,
    paths: &Paths,
    output: &Output,
    folder: Option<&Folder>,
    report: &mut Report,
) -> Result<()> {
    let number = report.number;
    let picture = |index| folder.map(|folder| folder.open(PICTURES, &[number, index])).transpose();
    let (found, mut group) = (&paths.found, Group::default());
    let mut drawn = 0;
    for (index, path) in
        found.iter().enumerate().filter(|_| output.show || output.svg_dir.is_some())
    {
        let title = format!("Path {}, T = {}", index + 1, task.steps);
        let mut scene = Scene::of_path(task.puzzle, title, Some(path.clone()));
        let other = usize::from(index == 0);
        if let Some(path) = found.get(other) {
            scene = scene.parting_from(path, &format!("path {}", other + 1));
        }
        if output.svg_dir.is_some() && !report.has_time_for(scene.svg())
            || output.show && !report.has_time_for(scene.text())
        {
            break;
        }
        drawn += 1;
        picture(index + 1)?.map_or(Ok(()), |file| group.print(file, report, scene.svg()))?;
        if output.show {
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

fn print_list(paths: &Paths, puzzle: &Puzzle, output: &Output, report: &mut Report) {
    let Paths { found, exhausted, stopped, .. } = paths;
    let words = match (exhausted, stopped) {
        (true, _) => "exactly",
        (false, None) => "at least",
        (false, Some(_)) => "UNKNOWN, at least",
    };
    report.print(format_args!("{words} {}", found.len()));
    for (index, path) in found.iter().enumerate().filter(|_| output.path) {
        // Blanks part a path's own cells, so they cannot also part the paths.
        if index > 0 && !path.has_four_moves() {
            report.print(" |");
        }
        print_moves(path, puzzle, report);
    }
    report.print('\n');
}
