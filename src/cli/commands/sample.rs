//! `tempter sample`.

use std::path::PathBuf;

use anyhow::Result;
use tempter::draw::Scene;
use tempter::request::{Sample, Whole};

use crate::album::Album;
use crate::files::Overwrite;
use crate::format::print_moves;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, terminal};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter sample --count 3 --seed 1 --show models/filled.txt")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    sample: Sample,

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
    /// Draw each path
    #[arg(long, conflicts_with = "json")]
    show: bool,

    /// Draw each path as case-K-path-J.svg in this folder
    #[arg(long, value_name = "DIR")]
    svg_dir: Option<PathBuf>,

    /// Print a JSON object for each case
    #[arg(long)]
    json: bool,
}

pub fn run(Args { source, mut sample, output, overwrite, resources }: Args) -> Result<Status> {
    let source = source.open(&resources.allowance)?;
    let album = Album::open(output.show, output.svg_dir.as_deref(), overwrite, &source)?;
    sample.seed = Some(Whole(terminal::shown_seed(sample.seed)));
    album.run(source, &resources, move |job, album, limits, report| {
        let task = job.task()?;
        let drawn = sample.answer(task, limits);
        report.end(drawn.stopped());
        match drawn.0.as_deref() {
            _ if output.json => report.print_json(&drawn),
            Err(_) => report.print("UNKNOWN\n"),
            Ok([]) => report.print("NO\n"),
            Ok(paths) => paths.iter().for_each(|path| {
                report.print("YES");
                print_moves(path, task.puzzle, report);
                report.print('\n');
            }),
        }
        let scenes = (1..).zip(drawn.0.into_iter().flatten()).map(|(number, path)| {
            Scene::of_path(task.puzzle, format!("Sample {number}, T = {}", task.steps), Some(path))
        });
        album.draw(scenes, report)
    })
}
