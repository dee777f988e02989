//! `tempter gen`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tempter::MAX_CELLS;

use crate::contest::END_MARK;
use crate::contest::dice::{self, Dice};
use crate::contest::families::{Family, Size};
use crate::contest::generator::{DEFAULT_CASES, Generator, Kind, Plan};
use crate::progress::Watch;
use crate::{Status, files, interrupt, terminal};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter gen --seed 1 --answers test.ans > test.in")]
pub struct Args {
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES)]
    cases: usize,

    /// Rows and columns of every maze [default: from 2x2 to 6x6]
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: Option<Size>,

    /// What the mazes look like
    #[arg(long, value_enum, default_value = "scattered")]
    family: Family,

    /// The share of walls in scattered mazes, such as 0.2 [default: from 0 to 0.35]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    density: Option<f64>,

    /// How T is chosen
    #[arg(long, value_enum, default_value = "mixed")]
    kind: Kind,

    /// The same seed gives the same bytes [default: a new one, shown on standard error]
    #[arg(long)]
    seed: Option<u64>,

    /// Write YES or NO for each case to this file
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
}

fn size(text: &str) -> Result<Size, String> {
    let side = |text: &str| text.trim().parse().ok().map(NonZeroUsize::get);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(r, c)| side(r).zip(side(c)));
    let (rows, columns) = sides.ok_or("expected rows and columns, such as 6x6")?;
    if !(2..=MAX_CELLS).contains(&rows.saturating_mul(columns)) {
        return Err(format!("a maze has from 2 to {MAX_CELLS} cells"));
    }
    Ok(Size { rows, columns })
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..1.0).contains(share));
    share.ok_or("expected a share from 0 to below 1, such as 0.2")
}

pub fn run(Args { cases, size, family, density, kind, seed, answers }: Args) -> Result<Status> {
    ensure!(
        density.is_none() || family == Family::Scattered,
        "--density is for --family scattered"
    );
    let seed = seed.unwrap_or_else(|| {
        let seed = dice::fresh_seed();
        terminal::say(format_args!("seed {seed}"));
        seed
    });
    let plan = Plan { kind, size, family, density, ..Plan::default() };
    let generator = Generator::new(plan, Dice::new(seed, 0));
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
    for number in 1..=cases {
        status_line.show(|| format!("case {number} of {cases}"));
        let test = generator.next_test()?;
        status_line.clear();
        terminal::print(&test.case.to_string())?;
        keep_answer(test.answer())?;
    }
    terminal::print(END_MARK)
}
