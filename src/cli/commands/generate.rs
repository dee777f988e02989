//! `tempter gen`.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use tempter::generate::{Family, GenerateError, Generator, Kind, Plan};
use tempter::{Cause, Limits};

use crate::contest::{DEFAULT_CASES, END_MARK};
use crate::files::Target;
use crate::progress::Watch;
use crate::{Status, interrupt, resources, seed, terminal, values};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter gen --seed 1 --answers test.ans > test.in")]
pub struct Args {
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES)]
    cases: usize,

    /// Rows and columns of every maze [default: from 2x2 to 6x6]
    #[arg(long, value_name = "RxC", value_parser = values::size)]
    size: Option<(usize, usize)>,

    /// What the mazes look like
    #[arg(long, value_enum, default_value = "scattered")]
    family: FamilyName,

    /// The share of walls in scattered mazes, such as 0.2 [default: from 0 to 0.35]
    #[arg(long, value_name = "SHARE", value_parser = values::share)]
    density: Option<f64>,

    /// How T is chosen
    #[arg(long, value_enum, default_value = "mixed")]
    kind: KindName,

    /// The same seed gives the same bytes [default: a new one, shown on standard error]
    #[arg(long)]
    seed: Option<u64>,

    /// Write YES or NO for each case to this file
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// End the file if a case is not found in this time
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,

    /// Show on standard error what was tried, and for how long
    #[arg(short, long)]
    verbose: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum FamilyName {
    /// Each cell is a wall by chance
    #[value(alias = "scatter", alias = "walls")]
    Scattered,
    /// Square rooms with a doorway in most walls
    Rooms,
    /// Corridors one cell wide, with some loops
    Corridors,
    /// Open caverns with ragged edges
    Cave,
}

impl From<FamilyName> for Family {
    fn from(name: FamilyName) -> Family {
        match name {
            FamilyName::Scattered => Family::Scattered,
            FamilyName::Rooms => Family::Rooms,
            FamilyName::Corridors => Family::Corridors,
            FamilyName::Cave => Family::Cave,
        }
    }
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum KindName {
    /// Any T that has a path
    Feasible,
    /// The greatest T that has a path
    Longest,
    /// Two more than the longest
    #[value(alias = "over-longest", alias = "just-over")]
    Over,
    /// A T without a path, between two that have one
    Gap,
    /// A T of the wrong parity
    Parity,
    /// A T without a path that the pre-filter lets through
    Hard,
    /// The usual kinds and the edge cases, half YES and half NO
    Mixed,
}

impl From<KindName> for Kind {
    fn from(name: KindName) -> Kind {
        match name {
            KindName::Feasible => Kind::Feasible,
            KindName::Longest => Kind::Longest,
            KindName::Over => Kind::Over,
            KindName::Gap => Kind::Gap,
            KindName::Parity => Kind::Parity,
            KindName::Hard => Kind::Hard,
            KindName::Mixed => Kind::Mixed,
        }
    }
}

pub fn run(args: Args) -> Result<Status> {
    let Args { cases, size, family, density, kind, seed, answers, timeout, verbose } = args;
    ensure!(
        density.is_none() || family == FamilyName::Scattered,
        "--density is for --family scattered"
    );
    let seed = seed::given_or_fresh(seed);
    let plan = Plan::default().kind(kind.into()).family(family.into());
    let plan = size.map_or(plan, |(rows, columns)| plan.size(rows, columns));
    let mut generator = Generator::new(density.into_iter().fold(plan, Plan::density), seed);
    if answers.is_some() {
        interrupt::catch_signals()?;
    }
    let mut output =
        Output { answers: answers.as_deref().map(Target::open).transpose()?, is_read: true };
    let limits = resources::limits_within(resources::DEFAULT_MEMORY);
    let (limits, watch) = (timeout.into_iter().fold(limits, Limits::timeout), Watch::new(verbose));
    let (mut answers, mut status) = (String::new(), Status::Done);
    for number in 1..=cases {
        let next = || watch.over(number, &limits, |limits| generator.next_test(limits));
        match watch.showing(|| format!("making {cases} cases: {}", watch.status(number)), next) {
            Ok(test) => {
                output.print(&test.case.to_string())?;
                answers.extend(output.answers.iter().flat_map(|_| [test.answer(), "\n"]));
            }
            Err(GenerateError::Stopped(Cause::Timeout)) => {
                terminal::say(format_args!("case {number}: none was found within the time limit"));
                status = Status::Incomplete;
                break;
            }
            Err(GenerateError::Stopped(Cause::Cancelled)) => bail!("interrupted at case {number}"),
            Err(error) => bail!("{error}: try another --kind, --size, --family or --density"),
        }
    }
    output.print(END_MARK)?;
    output.answers.map_or(Ok(()), |target| target.print(&mut io::stdout(), answers))?;
    Ok(status)
}

struct Output {
    answers: Option<Target>,
    /// Whether standard output still has a reader.
    is_read: bool,
}

impl Output {
    /// A reader that has had enough ends the work, unless a file of answers is still owed.
    fn print(&mut self, text: &str) -> Result<()> {
        let is_owed = matches!(self.answers, Some(Target::File(_)));
        match self.is_read.then(|| terminal::print(text)) {
            Some(Err(error)) if is_owed && terminal::is_closed_pipe(&error) => self.is_read = false,
            printed => printed.unwrap_or(Ok(()))?,
        }
        Ok(())
    }
}
