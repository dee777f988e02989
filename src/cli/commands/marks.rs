//! `tempter grade --marks`.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempter::Task;
use tempter::grade::{Advice, Marks};

use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch, files};

/// Every fact about the largest level that can be graded fits in a tenth of this.
const MOST_BYTES: usize = 10_000_000;

pub fn run(
    source: &SourceArgs,
    file: &Path,
    next_move: bool,
    json: bool,
    resources: &ResourceArgs,
) -> Result<Status> {
    let is_piped = |path: Option<&Path>| path.is_none_or(|path| path.as_os_str() == "-");
    ensure!(
        !is_piped(Some(file)) || !is_piped(source.file.as_deref()),
        "the level and the marks cannot both come from standard input"
    );
    let marks = match is_piped(Some(file)) {
        true => read(io::stdin()).context("the marks on standard input")?,
        false => read(files::open(file)?).with_context(|| file.display().to_string())?,
    };
    let mut source = source.open(&resources.allowance)?;
    source.expect_single("choose the level of the marks with --case K")?;
    batch::run(source, resources, move |job, limits, report| {
        let advise = if next_move { Task::advise_next_move } else { Task::advise };
        report.conclude(advise(job.task()?, &marks, limits), json, print)
    })
}

fn read(bytes: impl Read) -> Result<Marks> {
    let mut text = String::new();
    let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
    decoded.take(MOST_BYTES as u64 + 1).read_to_string(&mut text)?;
    ensure!(text.len() <= MOST_BYTES, "the marks take at most {MOST_BYTES} bytes");
    Ok(text.parse()?)
}

fn print(Advice { check, hint, .. }: &Advice, report: &mut Report) {
    report.print(format_args!("{}\n", check.status));
    match hint {
        Some(hint) if check.mistakes.is_empty() => report.print(format_args!("{hint}\n")),
        _ => check.mistakes.iter().for_each(|it| report.print(format_args!("{}\n", it.text))),
    }
}
