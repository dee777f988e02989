//! `tempter show`.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use tempter::draw::{Booklet, Scene};
use tempter::grade::{GradeError, Grading};
use tempter::{Answer, Limits, Options, Path, Puzzle};

use crate::files::{Kind, Overwrite};
use crate::pictures::DrawArgs;
use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::{Job, SourceArgs};
use crate::{Status, interrupt};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter show models/zip.txt --svg zip.svg")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Print each puzzle as JSON, in place of the text form
    #[arg(long)]
    json: bool,

    /// Print each puzzle as a Graphviz file, in place of the text form
    #[arg(long, conflicts_with = "json")]
    dot: bool,

    /// Draw the one puzzle as a picture in this file, in place of the text form
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Draw each puzzle as case-K.svg in this folder, in place of the text form
    #[arg(long, value_name = "DIR", conflicts_with = "svg")]
    svg_dir: Option<PathBuf>,

    /// Write all puzzles, their grades and their solutions as one page to print, in place of the text form
    #[arg(long, value_name = "FILE.html")]
    booklet: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,

    #[command(flatten)]
    resources: ResourceArgs,
}

/// A puzzle for the booklet, with its grade or what stands in place of that, and a solution.
type Entry = (Puzzle, String, Option<Path>);

pub fn run(args: Args) -> Result<Status> {
    let Args { source, json, dot, svg, svg_dir, booklet, overwrite, resources } = args;
    let draw = DrawArgs { show: false, dot, svg, svg_dir, overwrite };
    let is_text = !draw.is_wanted() && booklet.is_none();
    let gallery = draw.prepare(source.open(&resources.allowance)?)?;
    if booklet.is_some() {
        interrupt::catch_signals()?;
    }
    let file = booklet.map(|path| overwrite.open(&path, Kind::Booklet)).transpose()?;
    let entries = Arc::new(Mutex::new(BTreeMap::new()));
    let gathered = file.is_some().then(|| Arc::clone(&entries));
    let status = gallery.run(&resources, move |job, easel, limits, report| {
        let puzzle = &job.puzzle;
        if let Some(entries) = &gathered {
            let entry = entry(&job, limits, report)?;
            entries.lock().expect("nothing panics with it").insert(job.number, entry);
        }
        let scene = || Scene::of_puzzle(puzzle);
        easel.draw(scene, report, |report| {
            if json {
                report.print(format_args!("{}\n", puzzle.to_json()));
            } else if is_text && report.has_time_for(puzzle) {
                report.print(format_args!("{puzzle}\n"));
            }
        })
    })?;
    let entries = entries.lock().expect("nothing panics with it");
    // Without a puzzle there is nothing to print, and an older booklet stays.
    if let Some(file) = file.filter(|_| !interrupt::is_signalled() && !entries.is_empty()) {
        let mut booklet = Booklet::default();
        for (puzzle, grade, solution) in entries.values() {
            booklet.add(puzzle, grade, solution.as_ref());
        }
        file.print(&mut io::stdout(), booklet)?;
    }
    Ok(status)
}

fn entry(job: &Job, limits: &Limits, report: &mut Report) -> Result<Entry> {
    let task = job.task()?;
    let solved = |remark| match task.solve(Options::default(), limits).answer {
        Answer::Yes(path) => (remark, Some(path), None),
        Answer::No(_) => ("no solution", None, None),
        Answer::Unknown(cause) => (remark, None, Some(cause)),
    };
    let (remark, solution, stopped) = match task.grade(limits) {
        Ok(Grading::One(graded)) => {
            return Ok((job.puzzle.clone(), graded.grade.to_string(), Some(graded.solution)));
        }
        Ok(Grading::NoSolution) => ("no solution", None, None),
        Ok(Grading::Several) => solved("several solutions"),
        Err(GradeError::Extension(_)) => solved("not graded"),
        Err(GradeError::Stopped(cause)) => ("not graded", None, Some(cause)),
        Err(error) => return Err(error.into()),
    };
    report.remark(format_args!("the booklet says \"{remark}\" in place of a grade"));
    report.end(stopped);
    Ok((job.puzzle.clone(), remark.into(), solution))
}
