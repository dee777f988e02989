//! `tempter longest`.

use anyhow::Result;
use tempter::draw::Scene;
use tempter::{Longest, Path};

use crate::Status;
use crate::format::Format;
use crate::pictures::DrawArgs;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;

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
    let gallery = draw.prepare(source.open(&resources.allowance)?)?;
    gallery.run(&resources, move |job, easel, limits, report| {
        let longest = job.puzzle.longest(limits);
        let Longest { ref path, at_most, stopped, .. } = longest;
        let result = match (path.as_ref().map(Path::steps), stopped) {
            (Some(steps), None) => steps.to_string(),
            (None, None) => "none".into(),
            (Some(steps), Some(_)) => format!("UNKNOWN {steps}..{at_most}"),
            (None, Some(_)) => format!("UNKNOWN ..{at_most}"),
        };
        report.end(stopped);
        let scene = || Scene::of_path(&job.puzzle, format!("Longest T: {result}"), path.clone());
        easel.draw(scene, report, |report| match format.json {
            true => report.print_json(&longest),
            false => format.line(&result, path.as_ref(), &job.puzzle, report),
        })
    })
}
