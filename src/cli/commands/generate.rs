//! `tempter gen`.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use tempter::generate::{Family, GenerateError, Generator, Kind, Plan, Test};
use tempter::request::{self, Generate, HEAVY_CASES, Part, Resources, Seconds};
use tempter::{Cause, Limits};

use crate::contest::{END_MARK, judge_input, ladder};
use crate::files::{Group, Overwrite, Target};
use crate::progress::Watch;
use crate::{Status, files, interrupt, resources, terminal};

/// The files in a folder, unless the user says otherwise or gives sizes.
const DEFAULT_FILES: usize = 5;

/// The most files in a folder. Their plans are made, and their names checked, before the first case.
const MOST_FILES: usize = 10_000;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tempter gen --seed 1 --answers test.ans > test.in\n  tempter gen --seed 1 --out-dir data --files 5"
)]
pub struct Args {
    #[command(flatten)]
    generate: Generate,

    /// Write YES or NO for each case to this file
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// Write 01.in, 01.ans, 02.in, … in this folder, from the smallest mazes to the hardest
    #[arg(long, value_name = "DIR", conflicts_with = "answers")]
    out_dir: Option<PathBuf>,

    /// How many pairs of files to write there [default: 5, or one for each size]
    #[arg(long, value_name = "N", requires = "out_dir")]
    files: Option<NonZeroUsize>,

    #[command(flatten)]
    overwrite: Overwrite,

    /// End the file if a case is not found in this time
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<Seconds>,

    /// Show on standard error what was tried, and for how long
    #[arg(short, long)]
    verbose: bool,
}

pub fn run(
    Args { generate, answers, out_dir, files, overwrite, timeout, verbose }: Args,
) -> Result<Status> {
    let (part, sizes) = (generate.part()?, generate.sizes().to_vec());
    let Generate { kind, family, density, seed, max_size, max_steps, .. } = generate;
    let mut maker = Maker {
        seed: terminal::shown_seed(seed),
        streams: 0,
        limits: resources::process_limits(Resources { timeout, ..Resources::default() }),
        watch: Watch::new(verbose),
    };
    if answers.is_some() || out_dir.is_some() {
        interrupt::catch_signals()?;
    }
    let Some(folder) = out_dir else {
        let answers = answers.map(|path| overwrite.open(&path, files::Kind::Tests)).transpose()?;
        return write_file(&mut maker, &part.at_each(&sizes), answers);
    };
    let usual = if sizes.is_empty() { DEFAULT_FILES } else { sizes.len() };
    let count = files.map_or(usual, NonZeroUsize::get);
    ensure!(
        count <= MOST_FILES,
        "{count} pairs of files are too many: the most for --files is {MOST_FILES}"
    );
    let is_usual = kind == Kind::Mixed && family == Family::Scattered && density.is_none();
    let has_own_limits = !sizes.is_empty() || max_size.is_some() || max_steps.is_some();
    let ends_heavy = is_usual && !has_own_limits && count > 1;
    let mut rungs = if sizes.is_empty() {
        ladder::by_side(part, if kind == Kind::Heavy { 0 } else { count - usize::from(ends_heavy) })
    } else {
        ladder::by_size(part, sizes, count)
    };
    let heavy =
        Part { plan: Plan { kind: Kind::Heavy, ..part.plan }, cases: part.cases.min(HEAVY_CASES) };
    rungs.resize(count, vec![if ends_heavy { heavy } else { part }]);
    let status = write_folder(&mut maker, &rungs, &folder, overwrite)?;
    if ends_heavy && status == Status::Done {
        terminal::say(format_args!(
            "{} is the heavy file: a depth-first search in C++ passes it in a second, but one in \
             Python passes only the others",
            ladder::file_name(&folder, count, count, "in").display()
        ));
    }
    Ok(status)
}

fn write_file(maker: &mut Maker, parts: &[Part], target: Option<Target>) -> Result<Status> {
    let is_owed = matches!(target, Some(Target::File(_)));
    let (mut answers, mut has_reader) = (String::new(), true);
    let status = maker.make(parts, |test| {
        answers.extend(target.iter().flat_map(|_| [test.answer(), "\n"]));
        // A reader that has had enough ends the work, unless a file of answers is still owed.
        match has_reader.then(|| terminal::print(test.task().to_string())) {
            Some(Err(error)) if is_owed && terminal::is_closed_pipe(&error) => has_reader = false,
            printed => printed.unwrap_or(Ok(()))?,
        }
        Ok(())
    })?;
    // A reader may open the file of answers as soon as it has seen the end mark.
    if let Some(Target::StandardOutput) = target {
        return terminal::print(format!("{END_MARK}{answers}")).map(|()| status);
    }
    let written = target.map_or(Ok(()), |target| target.print(&mut io::stdout(), answers));
    let ended = if has_reader { terminal::print(END_MARK) } else { Ok(()) };
    written.and(ended).map(|()| status)
}

fn write_folder(
    maker: &mut Maker,
    rungs: &[Vec<Part>],
    folder: &Path,
    overwrite: Overwrite,
) -> Result<Status> {
    files::create_folder(folder)?;
    let names = |number| ["in", "ans"].map(|it| ladder::file_name(folder, number, rungs.len(), it));
    // One file in the way stops the run before any is written.
    (1..=rungs.len())
        .flat_map(names)
        .try_for_each(|it| overwrite.check(&it, files::Kind::Tests))?;
    for (number, parts) in (1..).zip(rungs) {
        let (names, mut tests) = (names(number), Vec::new());
        let status = maker.make(parts, |test| {
            tests.push(test);
            Ok(())
        })?;
        // A pair that a time-out has cut short is worth keeping, but not in place of another.
        if status != Status::Done && (tests.is_empty() || names.iter().any(|it| it.exists())) {
            terminal::say(format_args!(
                "{} and the later files were not written",
                names[0].display()
            ));
            return Ok(status);
        }
        let answers = tests.iter().flat_map(|test| [test.answer(), "\n"]).collect();
        let mut group = Group::default();
        for (name, text) in names.iter().zip([judge_input(&tests), answers]) {
            group.print(overwrite.open(name, files::Kind::Tests)?, &mut io::stdout(), text)?;
        }
        group.commit()?;
        if status != Status::Done {
            return Ok(status);
        }
    }
    let [next, _] = names(rungs.len() + 1);
    if next.exists() {
        terminal::say(format_args!(
            "{} and any later files are not of this run, and stay, as they may be your own",
            next.display()
        ));
    }
    Ok(Status::Done)
}

struct Maker {
    seed: u64,
    /// How many of the seed's streams have been used. Each part takes the next.
    streams: u64,
    limits: Limits,
    watch: Watch,
}

impl Maker {
    /// Hands each case of one file to `take`.
    fn make(&mut self, parts: &[Part], mut take: impl FnMut(Test) -> Result<()>) -> Result<Status> {
        let Maker { seed, streams, limits, watch } = self;
        let total = parts.iter().fold(0, |total, part| part.cases.saturating_add(total));
        let mut numbers = 1..=total;
        for &Part { plan, cases } in parts {
            let mut generator = Generator::new(plan, *seed, *streams);
            *streams += 1;
            for number in numbers.by_ref().take(cases) {
                let next = || watch.over(number, limits, |limits| generator.next_test(limits));
                match watch
                    .showing(|| format!("making {total} cases: {}", watch.status(number)), next)
                {
                    Ok(test) => take(test)?,
                    Err(GenerateError::Stopped(Cause::Timeout)) => {
                        terminal::say(format_args!(
                            "case {number}: none was found within the time limit"
                        ));
                        return Ok(Status::Incomplete);
                    }
                    Err(GenerateError::Stopped(Cause::Cancelled)) => {
                        bail!("interrupted at case {number}")
                    }
                    Err(error) => bail!(request::Error::from(error)),
                }
            }
        }
        Ok(Status::Done)
    }
}
