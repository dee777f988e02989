//! The verdict on answers in the form of `--path`, such as a contestant's.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Error, Input, Options, reply, task};
use crate::answer::Answer;
use crate::budget::Limits;
use crate::input::printed::{first_word, read_path};
use crate::maze::{Puzzle, Task};
use crate::values::Amount;

/// Whether some answers are right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Each YES has a solution, and each NO is true.
    Right,
    /// One is wrong, or there is not one line for each case.
    Wrong,
    /// None was found wrong, but a limit left a NO open.
    Undecided,
}

/// A verdict with its grounds. It prints as one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Judgement {
    /// On all the answers.
    pub verdict: Verdict,
    /// The first case that is wrong, or else the first that is undecided.
    pub case: Option<usize>,
    /// Unless the answers are right. Its wording may change.
    pub reason: Option<String>,
}

impl Judgement {
    /// Judges a file with a line for each of the puzzles, which `input` has chosen. Blanks around a line
    /// and empty lines at the end are forgiven. `decide` gets each case that is called NO, and its number.
    ///
    /// # Errors
    /// If a puzzle has no T. No text of the answers is an error.
    pub fn of(
        answers: &[u8],
        puzzles: &[Puzzle],
        input: &Input,
        decide: impl Fn(usize, Task) -> Answer,
    ) -> Result<Judgement, Error> {
        let tasks: Vec<Task> = puzzles.iter().map(task).collect::<Result<_, _>>()?;
        let (text, ..) = encoding_rs::UTF_8.decode(answers);
        let lines = text.trim_end().lines().map(str::trim);
        let (expected, found) = (tasks.len(), lines.clone().count());
        if found != expected {
            let reason =
                format!("expected a line for each case, {expected} in all, but got {found}");
            return Ok(Judgement { verdict: Verdict::Wrong, case: None, reason: Some(reason) });
        }
        let mut so_far = Judgement { verdict: Verdict::Right, case: None, reason: None };
        let numbers = input.case.map_or(1, |Amount(case)| case)..;
        for ((task, line), case) in tasks.into_iter().zip(lines).zip(numbers) {
            let Some((verdict, reason)) = doubt(task, line, || decide(case, task)) else {
                continue;
            };
            let judgement = Judgement { verdict, case: Some(case), reason: Some(reason) };
            if verdict == Verdict::Wrong {
                return Ok(judgement);
            } else if so_far.verdict == Verdict::Right {
                so_far = judgement;
            }
        }
        Ok(so_far)
    }
}

/// What keeps a line from being right, if anything.
fn doubt(task: Task, line: &str, decide: impl FnOnce() -> Answer) -> Option<(Verdict, String)> {
    let reason = match first_word(line) {
        ("YES", "") if task.steps > 0 => "YES has no path after it".into(),
        ("YES", path) => format!("the path is no solution: {}", read_path(task, path).err()?),
        ("NO", "") => match decide() {
            Answer::No(_) => return None,
            Answer::Unknown(cause) => return Some((Verdict::Undecided, cause.to_string())),
            Answer::Yes(_) => "the answer is NO, but there is a path".into(),
        },
        _ => "expected `NO`, or `YES` and a path".into(),
    };
    Some((Verdict::Wrong, reason))
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["right", "wrong", "undecided"][self.verdict as usize])?;
        self.case.iter().try_for_each(|case| write!(f, ": case {case}"))?;
        self.reason.iter().try_for_each(|reason| write!(f, ": {reason}"))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Verify {
    answers: String,
}

pub(super) fn json(file: &[u8], options: Options, limits: &Limits) -> Result<String, Error> {
    let (input, Verify { answers }) = Input::and(options)?;
    let decide = |_, task: Task| task.solve(Default::default(), limits).answer;
    reply::json(&Judgement::of(answers.as_bytes(), &input.puzzles(file)?, &input, decide)?, limits)
}
