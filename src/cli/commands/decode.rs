//! `tempter decode`.

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use tempter::dimacs;

use crate::format::{Format, stopped};
use crate::report::Report;
use crate::{Status, files, terminal};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  cadical maze.cnf | tempter decode maze.cnf")]
pub struct Args {
    /// A formula that `tempter cnf` or `tempter opb --numbered` wrote
    #[arg(value_name = "FORMULA")]
    cnf: PathBuf,

    /// What the solver printed [default: standard input]
    output: Option<PathBuf>,

    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Args { cnf, output, json }: Args) -> Result<Status> {
    let pieces = RefCell::new(Vec::new());
    let keep = |piece| pieces.borrow_mut().push(piece);
    let mut report = Report::new(1, &keep);
    let formula = files::open(&cnf)?;
    let decoded = match output.filter(|path| path.as_os_str() != "-") {
        Some(path) => dimacs::decode(formula, files::open(&path)?)?,
        None => {
            if io::stdin().is_terminal() {
                terminal::say("waiting for the solver's output; Ctrl-D ends it");
            }
            dimacs::decode(formula, io::stdin().lock())?
        }
    };
    let answer = &decoded.outcome.answer;
    Format { path: true, json }.answer(answer, &decoded, &decoded.puzzle, &mut report);
    report.end(stopped(answer));
    pieces.borrow().iter().chain([&report.output]).try_for_each(terminal::print)?;
    report.remarks.iter().for_each(terminal::say);
    Ok(if report.is_incomplete { Status::Incomplete } else { Status::Done })
}
