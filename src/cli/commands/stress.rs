//! `tempter stress`.

use std::cell::Cell;
use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use tempter::draw::Scene;
use tempter::generate::{Generator, JUDGE_SIZE, Kind, Plan, Test};
use tempter::request::{HEAVY_CASES, Largest, Resources, Seconds, Size, USUAL_CASES, fresh_seed};
use tempter::{Answer, Limits, Options};

use crate::contest::summary::Summary;
use crate::contest::trial::{Failure, Fault, Program};
use crate::contest::{hints, judge_input, shrink};
use crate::files::Target;
use crate::progress::Watch;
use crate::source::SourceArgs;
use crate::{Status, files, interrupt, pictures, resources, terminal};

/// Without `--rounds`, rounds go on for this long, and at least until the heavy cases have run.
const DEFAULT_SPAN: Duration = Duration::from_secs(10);
/// The longest side in the first rounds, so that a fault is first met on a small maze.
const FIRST_SIDES: [usize; 2] = [3, 4];
/// Then comes a round for each cut that a search needs to finish in time.
const CUTS: [Kind; 2] = [Kind::SlowWithoutParity, Kind::SlowWithoutCounting];
const FIRST_FULL_ROUND: u64 = (FIRST_SIDES.len() + CUTS.len() + 1) as u64;
/// After the first full-size round come the heavy cases, which catch a search that gives up.
const HEAVY_ROUND: u64 = FIRST_FULL_ROUND + 1;
/// Each of them gets this many times the time-out, so that a slow program still shows its answer.
const HEAVY_PATIENCE: u32 = 10;

#[derive(clap::Args)]
#[command(after_help = "Exit codes: 0 nothing found, 1 a finding, 2 an error.\n\n\
                        Example:\n  tempter stress -o failing.txt -- ./my-solution")]
pub struct Args {
    /// The same seed gives the same tests [default: a new one]
    #[arg(long)]
    seed: Option<u64>,

    /// The CPU time that the program has for each file; by the clock it has five times as long
    #[arg(long, value_name = "SECONDS", default_value = "1")]
    timeout: Seconds,

    /// How many files to try [default: as many as fit in ten seconds]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroU64>,

    /// The most rows and columns of a maze [default: 6x6]
    #[arg(long, value_name = "RxC")]
    size: Option<Largest>,

    /// Print the finding, the smallest input and the hint as one JSON object
    #[arg(long)]
    json: bool,

    /// Try the cases of this file first
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Save the failing input here
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The program and its arguments. It gets judge input on standard input
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

pub fn run(args: Args) -> Result<Status> {
    let limits = resources::process_limits(Resources::default());
    let own = args.input.as_deref().map(|path| read_tests(path, &limits)).transpose()?;
    interrupt::catch_signals()?;
    // The program, or its script, is an input too.
    args.program.iter().for_each(|word| files::protect(Some(word.as_ref())));
    let output = Cell::new(args.output.as_deref().map(Target::open).transpose()?);
    let program = Program { words: args.program.clone(), timeout: args.timeout.0 };
    let timeout = args.timeout.0.saturating_mul(HEAVY_PATIENCE);
    let patient = Program { words: args.program.clone(), timeout };
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let stress = Stress { args, program, patient, seed, limits, output };

    if let Some((path, own)) = stress.args.input.as_ref().zip(own.as_ref()) {
        if let Some(failure) = stress.program.test(own)? {
            return stress.shrink_and_report(&stress.program, failure, 1);
        }
        // A pipe cannot be read twice.
        let as_saved = if path.is_file() { std::fs::read(path)? } else { judge_input(own).into() };
        if let Some(failure) = stress.program.test_as(own, &as_saved)? {
            return stress.report(
                &failure,
                &String::from_utf8_lossy(&as_saved),
                &[hints::LAYOUT],
                1,
            );
        }
    }
    let (started, mut status_line) = (Instant::now(), Watch::new(false).status_line());
    let (mut tests, mut is_slow) = (Vec::new(), false);
    for round in 1.. {
        status_line.show(|| format!("round {round}"));
        let (program, failure) = if round == HEAVY_ROUND && JUDGE_SIZE.fits_in(stress.largest()) {
            let failure = stress.heavy_round()?;
            is_slow = failure.as_ref().is_some_and(|failure| failure.fault == Fault::TimeOut);
            (&stress.patient, failure.filter(|_| !is_slow))
        } else {
            tests = stress.round(round)?;
            (&stress.program, stress.program.test(&tests)?)
        };
        if let Some(failure) = failure {
            status_line.clear();
            return stress.shrink_and_report(program, failure, round);
        }
        let is_time = round >= HEAVY_ROUND && started.elapsed() >= DEFAULT_SPAN;
        if stress.args.rounds.map_or(is_time, |rounds| round == rounds.get()) {
            status_line.clear();
            stress.report_nothing(own.as_deref(), &tests, round, is_slow)?;
            break;
        }
    }
    Ok(Status::Done)
}

fn read_tests(path: &Path, limits: &Limits) -> Result<Vec<Test>> {
    let mut source =
        SourceArgs::of_file(path.into(), Default::default()).open(&Default::default())?;
    let tests = source.by_ref().map(|job| {
        let job = job?;
        if job.puzzle.judge_ends().is_none() {
            let what = job.puzzle.extension().map(|it| it.to_string());
            bail!("{} is no judge input", what.as_deref().unwrap_or("a puzzle with rules"));
        }
        let task = job.task()?;
        let (maze, steps) = (task.puzzle.clone(), task.steps);
        match task.solve(Options::default(), limits).answer {
            Answer::Unknown(cause) => bail!("cannot decide a case of {}: {cause}", path.display()),
            answer => Ok(Test { maze, steps, is_yes: answer.path().is_some() }),
        }
    });
    let tests: Result<Vec<Test>> = tests.collect();
    source.say_notes();
    ensure!(!tests.as_ref().is_ok_and(Vec::is_empty), "{} has no case", path.display());
    tests
}

struct Stress {
    args: Args,
    program: Program,
    /// The same program, with the time for a heavy case.
    patient: Program,
    seed: u64,
    limits: Limits,
    output: Cell<Option<Target>>,
}

impl Stress {
    fn largest(&self) -> Size {
        self.args.size.map_or(JUDGE_SIZE, |Largest(size)| size)
    }

    fn round(&self, round: u64) -> Result<Vec<Test>> {
        let small = FIRST_SIDES.map(|side| Plan { largest: Size(side, side), ..Plan::default() });
        let mut first = small.into_iter().chain(CUTS.map(|kind| Plan { kind, ..Plan::default() }));
        let plan = match first.nth(round as usize - 1) {
            Some(plan) => Plan { largest: plan.largest.within(self.largest()), ..plan },
            None => Plan { largest: self.largest(), ..Plan::default() },
        };
        let mut generator = Generator::new(plan, self.seed, round);
        (0..USUAL_CASES).map(|_| Ok(generator.next_test(&self.limits)?)).collect()
    }

    /// Runs each heavy case alone, up to the first failure.
    fn heavy_round(&self) -> Result<Option<Failure>> {
        let plan = Plan { kind: Kind::Heavy, ..Plan::default() };
        let mut generator = Generator::new(plan, self.seed, HEAVY_ROUND);
        for _ in 0..HEAVY_CASES {
            if let Some(failure) = self.patient.test(&[generator.next_test(&self.limits)?])? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn shrink_and_report(&self, program: &Program, failure: Failure, round: u64) -> Result<Status> {
        terminal::say(format_args!("found: {}; shrinking the input", failure.fault));
        let failure = shrink::shrink(program, failure, &self.limits)?;
        let samples = [self.round(1)?, self.round(2)?, self.round(FIRST_FULL_ROUND)?].concat();
        let hints = hints::find(program, &failure, &samples)?;
        self.report(&failure, &judge_input(&failure.tests), &hints, round)
    }

    /// `input` is the text that the program fails on.
    fn report(&self, failure: &Failure, input: &str, hints: &[&str], round: u64) -> Result<Status> {
        let saved = self.output.take().map(|file| file.print(&mut std::io::stdout(), input));
        let Failure { tests, at, .. } = failure;
        let task = tests[at.unwrap_or(tests.len() - 1)].task();
        let scene = Scene::of_answer(task, &task.solve(Options::default(), &self.limits).answer);
        let summary = self.summary(round).with_finding(failure, input, hints);
        let shown = self.print(&summary, &pictures::in_text(&scene).to_string());
        match saved.unwrap_or(Ok(())).and(shown) {
            Err(error) if !terminal::is_closed_pipe(&error) => Err(error),
            _ => Ok(Status::Finding),
        }
    }

    fn report_nothing(
        &self,
        own: Option<&[Test]>,
        last: &[Test],
        rounds: u64,
        is_slow: bool,
    ) -> Result<()> {
        let mut summary = self.summary(rounds);
        if is_slow {
            summary.warnings.push(format!(
                "a heavy case, which takes a search over a million calls, had no answer within {} s of \
                 CPU time. That is no wrong answer, but the program may be too slow for a judge that has \
                 such cases.",
                self.patient.timeout.as_secs_f64()
            ));
        }
        let tests = [own.unwrap_or_default(), last].concat();
        let untidy = judge_input(&tests).replace('\n', " \r\n");
        if let Some(Failure { fault, .. }) = self.program.test_as(&tests, untidy.as_bytes())? {
            summary.warnings.push(format!(
                "with CRLF line ends and trailing spaces the same cases give: {fault}. \
                 Some judges' files have them: read each row as a word, not by characters."
            ));
        }
        let yours = if own.is_some() { "your file and " } else { "" };
        let plural = if rounds == 1 { "" } else { "s" };
        self.print(
            &summary,
            &format!("No fault found in {yours}{rounds} round{plural} of {USUAL_CASES} cases.\n"),
        )
    }

    fn print(&self, summary: &Summary, body: &str) -> Result<()> {
        terminal::print(match self.args.json {
            true => serde_json::to_string(summary)? + "\n",
            false => summary.in_words(body),
        })
    }

    /// That of so many rounds, before anything is found.
    fn summary(&self, rounds: u64) -> Summary {
        let quote = |word: &std::ffi::OsStr| {
            let word = word.to_string_lossy();
            shlex::try_quote(&word).expect("an argument holds no NUL").into_owned()
        };
        let size = self.args.size.map(|Largest(Size(n, m))| format!(" --size {n}x{m}"));
        let input = self.args.input.iter().map(|path| format!(" --input {}", quote(path.as_ref())));
        let program = Vec::from_iter(self.args.program.iter().map(|word| quote(word))).join(" ");
        let repeat = format!(
            "tempter stress --seed {} --rounds {rounds} --timeout {}{} -- {program}",
            self.seed,
            self.args.timeout.0.as_secs_f64(),
            String::from_iter(size.into_iter().chain(input)),
        );
        Summary { program, repeat, ..Summary::default() }
    }
}
