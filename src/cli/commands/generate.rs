//! `tempter gen`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use tempter::MAX_CELLS;
use tempter::generate::{Family, GenerateError, Generator, Kind, Plan};

use crate::contest::{DEFAULT_CASES, END_MARK, fresh_seed};
use crate::progress::Watch;
use crate::{Status, files, interrupt, resources, terminal};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter gen --seed 1 --answers test.ans > test.in")]
pub struct Args {
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES)]
    cases: usize,

    /// Rows and columns of every maze [default: from 2x2 to 6x6]
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: Option<(usize, usize)>,

    /// What the mazes look like
    #[arg(long, value_enum, default_value = "scattered")]
    family: FamilyName,

    /// The share of walls in scattered mazes, such as 0.2 [default: from 0 to 0.35]
    #[arg(long, value_name = "SHARE", value_parser = share)]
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
    /// All of these and the edge cases, half YES and half NO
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
            KindName::Mixed => Kind::Mixed,
        }
    }
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let side = |text: &str| text.trim().parse().ok().map(NonZeroUsize::get);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(r, c)| side(r).zip(side(c)));
    let (rows, columns) = sides.ok_or("expected rows and columns, such as 6x6")?;
    if !(2..=MAX_CELLS).contains(&rows.saturating_mul(columns)) {
        return Err(format!("a maze has from 2 to {MAX_CELLS} cells"));
    }
    Ok((rows, columns))
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..1.0).contains(share));
    share.ok_or("expected a share from 0 to below 1, such as 0.2")
}

pub fn run(Args { cases, size, family, density, kind, seed, answers }: Args) -> Result<Status> {
    ensure!(
        density.is_none() || family == FamilyName::Scattered,
        "--density is for --family scattered"
    );
    let seed = seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        terminal::say(format_args!("seed {seed}"));
        seed
    });
    let plan = Plan::default().kind(kind.into()).family(family.into());
    let plan = size.map_or(plan, |(rows, columns)| plan.size(rows, columns));
    let generator = Generator::new(density.into_iter().fold(plan, Plan::density), seed);
    match answers {
        Some(path) => {
            interrupt::catch_signals()?;
            let cannot_write = || files::cannot_write(&path);
            let mut draft = files::Draft::open(&path).with_context(cannot_write)?;
            print(generator, cases, |answer| {
                writeln!(draft, "{answer}").with_context(cannot_write)
            })?;
            draft.commit().with_context(cannot_write)?;
        }
        None => print(generator, cases, |_| Ok(()))?,
    }
    Ok(Status::Done)
}

fn print(
    mut generator: Generator,
    cases: usize,
    mut keep_answer: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let mut status_line = Watch::new(false).status_line();
    let limits = resources::limits_within(resources::DEFAULT_MEMORY);
    for number in 1..=cases {
        status_line.show(|| format!("case {number} of {cases}"));
        let test = match generator.next_test(&limits) {
            Err(error @ GenerateError::NotFound) => {
                bail!("{error}: try another --kind, --size, --family or --density")
            }
            test => test?,
        };
        status_line.clear();
        terminal::print(&test.case.to_string())?;
        keep_answer(test.answer())?;
    }
    terminal::print(END_MARK)
}
