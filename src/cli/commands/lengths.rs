//! `tempter lengths`.

use std::time::Instant;

use anyhow::Result;

use crate::batch::{self, Report};
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, json};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter lengths models/gap.txt")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Print a JSON object for each case
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(Args { source, json, resources }: Args) -> Result<Status> {
    batch::run(source.open()?, &resources, move |job, limits| {
        let started = Instant::now();
        let lengths = tempter::lengths(&job.maze, limits);
        let output = if json {
            json::Line::for_case(job.number)
                .with("lengths", &lengths.feasible)
                .with("undecided", &lengths.undecided)
                .with_ending(lengths.stopped)
                .finish(started.elapsed())
        } else if lengths.stopped.is_some() {
            format!("{}; UNKNOWN: {}\n", compact(&lengths.feasible), compact(&lengths.undecided))
        } else {
            compact(&lengths.feasible) + "\n"
        };
        Ok(Report::new(job.number, output, lengths.stopped))
    })
}

/// Rising lengths as `4..18 step 2, 22`.
fn compact(lengths: &[u64]) -> String {
    let run = |run: &[u64]| match run {
        [first, _, .., last] => vec![format!("{first}..{last} step 2")],
        short => short.iter().map(u64::to_string).collect(),
    };
    let parts: Vec<String> = lengths.chunk_by(|a, b| a + 2 == *b).flat_map(run).collect();
    if parts.is_empty() { "none".into() } else { parts.join(", ") }
}

#[cfg(test)]
mod tests {
    use super::compact;

    #[test]
    fn runs_of_three_or_more_become_ranges() {
        assert_eq!(compact(&[]), "none");
        assert_eq!(compact(&[2, 4, 8]), "2, 4, 8");
        assert_eq!(compact(&[4, 6, 8, 12, 16, 18, 20]), "4..8 step 2, 12, 16..20 step 2");
    }
}
