//! `tempter show`.

use std::path::PathBuf;

use anyhow::Result;
use tempter::draw::Scene;

use crate::pictures::DrawArgs;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter show models/zip.txt --svg zip.svg")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Print each puzzle as JSON, in place of the text form
    #[arg(long)]
    json: bool,

    /// Draw the one puzzle as a picture in this file, in place of the text form
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Draw each puzzle as case-K.svg in this folder, in place of the text form
    #[arg(long, value_name = "DIR", conflicts_with = "svg")]
    svg_dir: Option<PathBuf>,
}

pub fn run(Args { source, json, svg, svg_dir }: Args) -> Result<Status> {
    let is_text = svg.is_none() && svg_dir.is_none();
    let (mut source, draw) =
        (source.open(&Default::default())?, DrawArgs::files_only(svg, svg_dir));
    draw.prepare(&mut source)?;
    batch::run(source, &ResourceArgs::default(), move |job, _, report| {
        let puzzle = &job.puzzle;
        draw.open(job.number)?.draw(
            || Scene::of_puzzle(puzzle),
            report,
            |report| {
                if json {
                    report.print(format_args!("{}\n", puzzle.to_json()));
                } else if is_text {
                    report.print(format_args!("{puzzle}\n"));
                }
            },
        )
    })
}
