//! One run of the program under test, and what was wrong with it.

use std::ffi::OsString;
use std::io::Read;
use std::time::Duration;

use anyhow::Result;
use tempter::generate::Test;

use super::judge_input;
use crate::process::{self, Ending, TimeLimits};
use crate::terminal;

/// More output than this, beyond the answers themselves, counts as endless.
const SPARE_BYTES: u64 = 4 << 20;

/// The limit on wall-clock time, as a multiple of that on CPU time. With more, a busier machine is
/// forgiven, and a program that hangs is waited for longer.
const WALL_CLOCK_FACTOR: u32 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    WrongAnswer,
    WrongWording,
    TooFewLines,
    TooManyLines,
    Crash,
    TimeOut,
    EndlessOutput,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Fault::WrongAnswer => "wrong answer",
            Fault::WrongWording => "wrong wording",
            Fault::TooFewLines => "too few lines",
            Fault::TooManyLines => "too many lines",
            Fault::Crash => "crash",
            Fault::TimeOut => "time-out",
            Fault::EndlessOutput => "endless output",
        })
    }
}

/// Tests on which the program failed, and how.
pub struct Failure {
    pub tests: Vec<Test>,
    pub fault: Fault,
    pub detail: String,
    /// The index of the test at which it showed, if that is known.
    pub at: Option<usize>,
    /// The first lines of the program's output, made safe to show.
    pub printed: Vec<String>,
}

pub struct Program {
    pub words: Vec<OsString>,
    /// The limit on its CPU time.
    pub timeout: Duration,
}

impl Program {
    pub fn test(&self, tests: &[Test]) -> Result<Option<Failure>> {
        self.test_as(tests, judge_input(tests).as_bytes())
    }

    /// Runs the program on `input`, which is `tests` written in some way.
    pub fn test_as(&self, tests: &[Test], input: &[u8]) -> Result<Option<Failure>> {
        let most_bytes = SPARE_BYTES + 8 * tests.len() as u64;
        let wall_clock = self.timeout.saturating_mul(WALL_CLOCK_FACTOR);
        let time = TimeLimits { wall_clock: Some(wall_clock), cpu: Some(self.timeout) };
        let run = process::run(&self.words, input, time, most_bytes)?;
        let mut output = Vec::new();
        (&run.stdout).take(most_bytes).read_to_end(&mut output)?;
        let output = String::from_utf8_lossy(&output);
        // Judges forgive blanks at the end of a line and of the output.
        let lines: Vec<&str> = output.trim_end().lines().map(str::trim_end).collect();
        let found = match run.ending {
            // A program that flushes each line may run out of time long before it floods.
            Ending::OutOfCpuTime | Ending::OutOfWallClockTime if lines.len() > tests.len() => {
                let detail = "it printed more lines than there are cases, and did not end";
                Some((Fault::EndlessOutput, detail.into(), None))
            }
            Ending::OutOfCpuTime => {
                let detail = format!("it used over {} s of CPU time", self.timeout.as_secs_f64());
                Some((Fault::TimeOut, detail, None))
            }
            Ending::OutOfWallClockTime => {
                let detail = format!(
                    "it was still running after {} s, with CPU time to spare: it waits for \
                     something, or the machine is very busy",
                    wall_clock.as_secs_f64()
                );
                Some((Fault::TimeOut, detail, None))
            }
            Ending::Flooded => Some((Fault::EndlessOutput, "it wrote over 4 MiB".into(), None)),
            Ending::Exited(status) if !status.success() => {
                Some((Fault::Crash, format!("it ended with {status}{}", run.last_errors()), None))
            }
            Ending::Exited(_) => compare(tests, &lines),
        };
        Ok(found.map(|(fault, detail, at)| {
            let printed = lines.iter().take(tests.len() + 5).map(|line| terminal::tame(line));
            Failure { tests: tests.to_vec(), fault, detail, at, printed: printed.collect() }
        }))
    }
}

fn compare(tests: &[Test], lines: &[&str]) -> Option<(Fault, String, Option<usize>)> {
    if lines.len() != tests.len() {
        let fault =
            if lines.len() < tests.len() { Fault::TooFewLines } else { Fault::TooManyLines };
        return Some((fault, format!("expected {}, got {}", tests.len(), lines.len()), None));
    }
    let at = (0..tests.len()).find(|&index| lines[index] != tests[index].answer())?;
    let fault =
        if matches!(lines[at], "YES" | "NO") { Fault::WrongAnswer } else { Fault::WrongWording };
    let (right, said) = (tests[at].answer(), terminal::tame(lines[at]));
    Some((fault, format!("case {} is `{right}`, but it printed `{said}`", at + 1), Some(at)))
}
