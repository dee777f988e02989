//! `tempter count`.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use tempter::draw::Scene;
use tempter::request::{Count, Counted};
use tempter::{Cause, Completion, CountsByCell, Event, Limits, Paths, Puzzle, Task};

use crate::Status;
use crate::album::Album;
use crate::files::Overwrite;
use crate::format::print_moves;
use crate::pictures::DrawArgs;
use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("drawn").args(["limit", "by_cell"]).multiple(true),
    after_help = "Examples:\n  tempter count --fill --limit 2 --show models/level.txt\n  tempter count --by-cell --steps 14 --show models/filled.txt"
)]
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

    /// Draw each path that --limit finds, or the heat map of --by-cell
    #[arg(long, requires = "drawn", conflicts_with = "json")]
    show: bool,

    /// Print the heat map of --by-cell as a Graphviz file, in place of the counts
    #[arg(long, requires = "by_cell", conflicts_with_all = ["json", "show"])]
    dot: bool,

    /// Draw the one case's heat map of --by-cell in this file
    #[arg(long, value_name = "FILE", requires = "by_cell")]
    svg: Option<PathBuf>,

    /// Draw each path as case-K-path-J.svg in this folder, or each heat map as case-K.svg
    #[arg(long, value_name = "DIR", requires = "drawn", conflicts_with = "svg")]
    svg_dir: Option<PathBuf>,

    /// Print a JSON object for each case
    #[arg(long)]
    json: bool,
}

pub fn run(Args { source, count, output, overwrite, resources }: Args) -> Result<Status> {
    count.check(&source.input)?;
    let source = source.open(&resources.allowance)?;
    let Output { path, show, dot, svg, svg_dir, json } = output;
    let printer = Printer { count, with_paths: path, json };
    if count.by_cell {
        let gallery = DrawArgs { show, dot, svg, svg_dir, overwrite }.prepare(source)?;
        return gallery.run(&resources, move |job, easel, limits, report| {
            let counted = printer.count(&job.puzzle, limits, report)?;
            let scene = || match &counted {
                Counted::ByCell(Completion(Ok(counts))) => Scene::of_counts(&job.puzzle, counts),
                _ => Scene::of_path(&job.puzzle, "Paths: UNKNOWN", None),
            };
            easel.draw(scene, report, |report| printer.print(&counted, &job.puzzle, show, report))
        });
    }
    let album = Album::open(show, svg_dir.as_deref(), overwrite, &source)?;
    album.run(source, &resources, move |job, album, limits, report| {
        let counted = printer.count(&job.puzzle, limits, report)?;
        printer.print(&counted, &job.puzzle, show, report);
        let Counted::Listed(paths) = &counted else { return Ok(()) };
        album.draw(scenes(job.task()?, paths), report)
    })
}

struct Printer {
    count: Count,
    with_paths: bool,
    json: bool,
}

impl Printer {
    /// Counts, and says what may help if the maze is too wide.
    fn count(&self, puzzle: &Puzzle, limits: &Limits, report: &mut Report) -> Result<Counted> {
        let Printer { count, json, .. } = *self;
        let need = Arc::new(OnceLock::new());
        let heard = need.clone();
        let limits = &limits.clone().also_observe(move |event| {
            if matches!(event, Event::NeedsMemory { .. }) {
                heard.get_or_init(|| event);
            }
        });
        let counted = count.answer(puzzle, json, limits)?;
        report.end(counted.stopped());
        if count.limit.is_none()
            && matches!(counted.stopped(), Some(Cause::Memory | Cause::TooWide))
        {
            need.get().into_iter().for_each(|need| report.remark(need));
            if count.all && json && !count.by_cell {
                report.remark("without --json only the total is kept, which takes far less memory");
            }
            report.remark("--limit N needs no sweep, and counts up to N on a maze of any width");
        }
        Ok(counted)
    }

    /// A heat map in the terminal takes the place of the counts by cell.
    fn print(&self, counted: &Counted, puzzle: &Puzzle, is_shown: bool, report: &mut Report) {
        match counted {
            _ if self.json => report.print_json(counted),
            Counted::Listed(paths) => print_list(paths, puzzle, self.with_paths, report),
            Counted::Total(Completion(Ok(total))) => report.print(format_args!("{total}\n")),
            Counted::ByCell(Completion(Ok(counts))) => {
                report.print(format_args!("{}\n", counts.total));
                if !is_shown {
                    print_by_cell(counts, puzzle, report);
                }
            }
            _ => report.print("UNKNOWN\n"),
        }
    }
}

/// A line for each row, or for each node with its name.
fn print_by_cell(counts: &CountsByCell, puzzle: &Puzzle, report: &mut Report) {
    let width = counts.total.to_string().len();
    for (at, count) in puzzle.positions().zip(&counts.by_cell) {
        let after = if at.column == puzzle.columns() { '\n' } else { ' ' };
        match puzzle.node_name(at) {
            Some(node) => report.print(format_args!("{node} {count}\n")),
            None => report.print(format_args!("{count:>width$}{after}")),
        }
    }
}

/// Each path, with the place where it parts from the first.
fn scenes<'p>(task: Task<'p>, paths: &'p Paths) -> impl Iterator<Item = Scene<'p>> {
    paths.found.iter().enumerate().map(move |(index, path)| {
        let title = format!("Path {}, T = {}", index + 1, task.steps);
        let scene = Scene::of_path(task.puzzle, title, Some(path.clone()));
        let other = usize::from(index == 0);
        match paths.found.get(other) {
            Some(path) => scene.parting_from(path, &format!("path {}", other + 1)),
            None => scene,
        }
    })
}

fn print_list(paths: &Paths, puzzle: &Puzzle, with_paths: bool, report: &mut Report) {
    let Paths { found, exhausted, stopped, .. } = paths;
    let words = match (exhausted, stopped) {
        (true, _) => "exactly",
        (false, None) => "at least",
        (false, Some(_)) => "UNKNOWN, at least",
    };
    report.print(format_args!("{words} {}", found.len()));
    for (index, path) in found.iter().enumerate().filter(|_| with_paths) {
        // Blanks part a path's own cells, so they cannot also part the paths.
        if index > 0 && !path.has_four_moves() {
            report.print(" |");
        }
        print_moves(path, puzzle, report);
    }
    report.print('\n');
}
