//! `tempter stress`.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use tempter::{Answer, Limits, Options};

use crate::contest::dice::{self, Dice};
use crate::contest::generator::{DEFAULT_CASES, Generator, Plan};
use crate::contest::trial::{Failure, Program};
use crate::contest::{Test, hints, judge_input, shrink};
use crate::draw::Scene;
use crate::progress::Watch;
use crate::source::SourceArgs;
use crate::{Status, files, interrupt, resources, terminal};

/// Without `--rounds`, rounds go on for this long, and at least until the mazes are full size.
const DEFAULT_SPAN: Duration = Duration::from_secs(10);
/// The longest side in the first rounds, so that a fault is first met on a small maze.
const FIRST_SIDES: [usize; 2] = [3, 4];

#[derive(clap::Args)]
#[command(after_help = "Exit codes: 0 nothing found, 1 a finding, 2 an error.\n\n\
                        Example:\n  tempter stress -o failing.txt -- ./my-solution")]
pub struct Args {
    /// The same seed gives the same tests [default: a new one]
    #[arg(long)]
    seed: Option<u64>,

    /// The time that the program has for each file
    #[arg(long, value_name = "SECONDS", value_parser = resources::seconds, default_value = "1")]
    timeout: Duration,

    /// How many files to try [default: as many as fit in ten seconds]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroU64>,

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
    let limits = resources::limits_within(resources::DEFAULT_MEMORY);
    let own = args.input.as_deref().map(|path| read_tests(path, &limits)).transpose()?;
    interrupt::catch_signals()?;
    let program = Program { words: args.program.clone(), timeout: args.timeout };
    let seed = args.seed.unwrap_or_else(dice::fresh_seed);
    let stress = Stress { args, program, seed, limits };

    if let Some(failure) = own.as_ref().map(|own| stress.program.test(own)).transpose()?.flatten() {
        return stress.report(failure, 1);
    }
    let (started, mut status_line) = (Instant::now(), Watch::new(false).status_line());
    for round in 1.. {
        status_line.show(|| format!("round {round}"));
        let tests = stress.round(round)?;
        if let Some(failure) = stress.program.test(&tests)? {
            status_line.clear();
            return stress.report(failure, round);
        }
        let is_time = round > FIRST_SIDES.len() as u64 && started.elapsed() >= DEFAULT_SPAN;
        if stress.args.rounds.map_or(is_time, |rounds| round == rounds.get()) {
            status_line.clear();
            stress.report_nothing(own.as_deref(), &tests, round)?;
            break;
        }
    }
    Ok(Status::Done)
}

fn read_tests(path: &Path, limits: &Limits) -> Result<Vec<Test>> {
    let mut source = SourceArgs::of_file(path.into()).open()?;
    let tests = source.by_ref().map(|job| {
        let case = job?.into_case()?;
        match tempter::solve_with(&case, Options::default(), limits).answer {
            Answer::Unknown(cause) => bail!("cannot decide a case of {}: {cause}", path.display()),
            answer => Ok(Test { case, is_yes: answer.path().is_some() }),
        }
    });
    let tests = tests.collect();
    source.say_notes();
    tests
}

struct Stress {
    args: Args,
    program: Program,
    seed: u64,
    limits: Limits,
}

impl Stress {
    fn round(&self, round: u64) -> Result<Vec<Test>> {
        let mut plan = Plan::default();
        plan.longest_side = *FIRST_SIDES.get(round as usize - 1).unwrap_or(&plan.longest_side);
        let mut generator = Generator::new(plan, Dice::new(self.seed, round));
        (0..DEFAULT_CASES).map(|_| generator.next_test()).collect()
    }

    fn report(&self, failure: Failure, round: u64) -> Result<Status> {
        terminal::say(format_args!("found: {}; shrinking the input", failure.fault));
        let failure = shrink::shrink(&self.program, failure, &self.limits)?;
        let samples = [self.round(1)?, self.round(FIRST_SIDES.len() as u64 + 1)?].concat();
        let hints = hints::find(&self.program, &failure, &samples)?;

        let Failure { tests, fault, detail, at, printed } = &failure;
        let input = judge_input(tests);
        let expected: Vec<&str> = tests.iter().map(Test::answer).collect();
        let printed = if printed.is_empty() { "(nothing)".into() } else { printed.join("\n") };
        let case = &tests[at.unwrap_or(tests.len() - 1)].case;
        let answer = tempter::solve_with(case, Options::default(), &self.limits).answer;
        let hints: String = hints.iter().flat_map(|hint| ["Hint: ", hint, "\n"]).collect();
        terminal::print(&format!(
            "Found: {fault}: {detail}\n\nInput:\n{input}\nExpected:\n{}\n\nThe program printed:\n\
             {printed}\n\n{}{hints}Repeat: {}\n",
            expected.join("\n"),
            Scene::of_answer(case, &answer).to_text(),
            self.command_line(round),
        ))?;
        if let Some(path) = &self.args.output {
            files::write(path, &input)?;
        }
        Ok(Status::Finding)
    }

    fn report_nothing(&self, own: Option<&[Test]>, last: &[Test], rounds: u64) -> Result<()> {
        let yours = own.map(|own| format!("the {} cases of your file, and ", own.len()));
        let mut text = format!(
            "No fault found in {}{rounds} rounds of {DEFAULT_CASES} cases.\n",
            yours.unwrap_or_default()
        );
        let tests = [own.unwrap_or_default(), last].concat();
        let untidy = judge_input(&tests).replace('\n', " \r\n");
        if let Some(Failure { fault, .. }) = self.program.test_as(&tests, untidy.as_bytes())? {
            text += &format!(
                "Warning: with CRLF line ends and trailing spaces the same cases give: {fault}. \
                 Some judges' files have them: read each row as a word, not by characters.\n"
            );
        }
        terminal::print(&format!("{text}Repeat: {}\n", self.command_line(rounds)))
    }

    /// The command that makes the same run, quoted for a shell.
    fn command_line(&self, rounds: u64) -> String {
        let quote = |word: &std::ffi::OsStr| {
            let word = word.to_string_lossy();
            shlex::try_quote(&word).expect("an argument holds no NUL").into_owned()
        };
        let input = self.args.input.iter().map(|path| format!(" --input {}", quote(path.as_ref())));
        let program: Vec<String> = self.args.program.iter().map(|word| quote(word)).collect();
        format!(
            "tempter stress --seed {} --rounds {rounds} --timeout {}{} -- {}",
            self.seed,
            self.args.timeout.as_secs_f64(),
            input.collect::<String>(),
            program.join(" "),
        )
    }
}
