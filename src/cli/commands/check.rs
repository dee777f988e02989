//! `tempter check`.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempter::request::{Judgement, Verdict};
use tempter::{Options, Task};

use crate::progress::Watch;
use crate::resources::Allowance;
use crate::source::SourceArgs;
use crate::{Status, files, terminal};

/// The answers are held whole. With this limit, endless ones do not take all memory.
const MOST_MEGABYTES: u64 = 256;

#[derive(clap::Args)]
#[command(mut_arg("file", |it| it.index(1).required(true).value_name("INPUT").help("The puzzles, or -")))]
#[command(after_help = "Exit codes: 0 right, 1 wrong, 2 an error, 3 undecided.\n\n\
                        Example:\n  tempter --path models/sample.txt | tempter check models/sample.txt -")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// A line for each case, as --path prints it; - is standard input
    #[arg(index = 2)]
    answers: PathBuf,

    /// Print a JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    allowance: Allowance,
}

pub fn run(Args { source: args, answers, json, allowance }: Args) -> Result<Status> {
    let is_one_stream = answers.as_os_str() == "-" && args.file.as_ref() == Some(&answers);
    ensure!(!is_one_stream, "the puzzles and the answers cannot both be standard input");
    let mut source = args.open(&allowance)?;
    let puzzles: Result<Vec<_>> = source.by_ref().map(|job| Ok(job?.puzzle)).collect();
    source.say_notes();
    let (puzzles, watch, limits) = (puzzles?, Watch::new(allowance.verbose), allowance.limits());
    let decide = |number, task: Task| {
        watch.over(number, &limits, |limits| task.solve(Options::default(), limits).answer)
    };
    let judgement = Judgement::of(&read(&answers)?, &puzzles, &args.input, decide)?;
    let line = match json {
        true => serde_json::to_string(&judgement)?,
        false => terminal::tame(&judgement.to_string()),
    };
    terminal::print_verdict(line + "\n")?;
    Ok(match judgement.verdict {
        Verdict::Right => Status::Done,
        Verdict::Wrong => Status::Finding,
        Verdict::Undecided => Status::Incomplete,
    })
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let file: Box<dyn Read> =
        if path.as_os_str() == "-" { Box::new(io::stdin()) } else { Box::new(files::open(path)?) };
    let (mut bytes, most) = (Vec::new(), MOST_MEGABYTES * 1_000_000);
    let size = file.take(most + 1).read_to_end(&mut bytes).context("cannot read the answers")?;
    ensure!(size as u64 <= most, "the answers are longer than the limit of {MOST_MEGABYTES} MB");
    Ok(bytes)
}
