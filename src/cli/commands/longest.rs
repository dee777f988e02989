//! `tempter longest`.

use std::time::Instant;

use anyhow::Result;
use tempter::draw::Scene;
use tempter::{Longest, Path};

use crate::format::Format;
use crate::pictures::DrawArgs;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch, json};

#[derive(clap::Args)]
#[command(after_help = "Any T is ignored.\n\nExample:\n  tempter longest --show models/level.txt")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    format: Format,

    #[command(flatten)]
    draw: DrawArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(Args { source, format, draw, resources }: Args) -> Result<Status> {
    let mut source = source.open(&resources.allowance)?;
    let gallery = draw.prepare(&mut source)?;
    let status = batch::run(source, &resources, move |job, limits, report| {
        let (easel, started) = (draw.open(job.number)?, Instant::now());
        let longest = job.puzzle.longest(limits);
        let Longest { ref path, at_most, stopped, .. } = longest;
        let (found, elapsed) = (path.as_ref().map(Path::steps), started.elapsed());
        let result = match (found, stopped) {
            (Some(steps), None) => steps.to_string(),
            (None, None) => "none".into(),
            (Some(steps), Some(_)) => format!("UNKNOWN {steps}..{at_most}"),
            (None, Some(_)) => format!("UNKNOWN ..{at_most}"),
        };
        report.end(stopped);
        let scene = || Scene::of_path(&job.puzzle, format!("Longest T: {result}"), path.clone());
        easel.draw(scene, report, |report| match format.json {
            true => json::print(&longest, elapsed, report),
            false => format.line(&result, path.as_ref(), job.puzzle.start().is_none(), report),
        })
    });
    gallery.close(status)
}
