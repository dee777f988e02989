//! A player's marks, compared with the solution.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Breach, Marks, MarksError, Review};
use crate::answer::Cause;
use crate::budget::{Context, Limits, Stop};
use crate::grade::words::{name, sentence};
use crate::grade::{Fact, GradeError, Grading, MOST_CELLS, only_solution};
use crate::maze::{Path, Position, Task};

/// How a player stands. It prints in words, and serializes as `solved`, `right` or `wrong`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The marks are the solution.
    Solved,
    /// Every mark is true of the solution, and some are missing.
    Right,
    /// Some mark is not true of it.
    Wrong,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["solved", "right so far", "wrong"][*self as usize])
    }
}

/// What [`Task::check`] says of some marks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The verdict.
    pub status: Status,
    /// Each wrong mark, oldest first.
    pub mistakes: Vec<Mistake>,
    /// The rules that the marks break, as in a [`Review`].
    pub breaches: Vec<Breach>,
}

/// A mark that is not true of the solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The mark.
    pub mark: Fact,
    /// Whether it takes part in a [`Breach`]. If not, only the solution shows that it is wrong.
    pub breaks_rule: bool,
    /// A sentence or two, in which `r2c5` is row 2, column 5.
    pub text: String,
    /// The same without coordinates, to show beside the mark.
    pub caption: String,
}

/// Why marks were not checked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The marks are not of this level.
    #[error(transparent)]
    Marks(#[from] MarksError),
    /// The level has too many cells.
    #[error("{}", GradeError::TooLarge)]
    TooLarge,
    /// The level has no solution to compare with.
    #[error("a level needs one solution, and this has none")]
    NoSolution,
    /// It has several.
    #[error("a level needs one solution, and this has several")]
    Several,
    /// A limit was reached.
    #[error(transparent)]
    Stopped(Cause),
}

/// A level with one solution, and a player's marks on it.
pub(super) struct Standing<'s> {
    pub task: Task<'s>,
    pub marks: &'s Marks,
    pub review: &'s Review,
    pub solution: Path,
}

impl Task<'_> {
    /// Says whether a player has solved the level, is right so far, or which marks are wrong.
    ///
    /// # Errors
    /// If the marks do not fit the grid, the level is too large or has not exactly one solution, or
    /// a limit is reached.
    pub fn check(self, marks: &Marks, limits: &Limits) -> Result<Check, PlayError> {
        self.with_standing(marks, limits, |standing, _| Ok(standing.check()))
    }

    pub(super) fn with_standing<T>(
        self,
        marks: &Marks,
        limits: &Limits,
        ask: impl Fn(Standing, Context) -> Result<T, Stop>,
    ) -> Result<T, PlayError> {
        marks.fit(self.puzzle)?;
        if self.puzzle.cells() > MOST_CELLS {
            return Err(PlayError::TooLarge);
        }
        let review = &self.review(marks)?;
        let answer = limits.run(|context| match only_solution(self, context)? {
            Ok(solution) => ask(Standing { task: self, marks, review, solution }, context).map(Ok),
            Err(Grading::NoSolution) => Ok(Err(PlayError::NoSolution)),
            Err(_) => Ok(Err(PlayError::Several)),
        });
        answer.map_err(|stop| PlayError::Stopped(stop.cause()))?
    }
}

impl Standing<'_> {
    pub fn check(&self) -> Check {
        let numbers: FxHashMap<Position, u64> = self.solution.positions().zip(1..).collect();
        let is_at = |number, at| numbers.get(&at) == Some(&number);
        let is_true = |fact: Fact| {
            fact.is_negative()
                != match fact {
                    Fact::Link(one, other) | Fact::NoLink(one, other) => numbers
                        .get(&one)
                        .is_some_and(|&n| is_at(n - 1, other) || is_at(n + 1, other)),
                    Fact::Number(number, at) | Fact::NoNumber(number, at) => is_at(number, at),
                    Fact::Start(at) | Fact::NoStart(at) => is_at(1, at),
                    Fact::End(at) | Fact::NoEnd(at) => is_at(numbers.len() as u64, at),
                }
        };
        let wrong = self.marks.facts.iter().filter(|&&mark| !is_true(mark));
        let mistakes = Vec::from_iter(wrong.map(|&mark| self.mistake(mark)));
        let status = match self.review.is_solved {
            _ if !mistakes.is_empty() => Status::Wrong,
            true => Status::Solved,
            false => Status::Right,
        };
        Check { status, mistakes, breaches: self.review.breaches.clone() }
    }

    fn mistake(&self, mark: Fact) -> Mistake {
        let what = match mark {
            Fact::Link(..) => "line".into(),
            Fact::Number(number, _) => number.to_string(),
            Fact::Start(_) => "start".into(),
            Fact::End(_) => "end".into(),
            _ => "cross".into(),
        };
        let place = match mark.cells()[..] {
            [one, other] => format!("between {} and {}", name(one), name(other)),
            ref cells => format!("at {}", name(cells[0])),
        };
        let breach = self.review.breaches.iter().find(|breach| breach.marks.contains(&mark));
        let why = breach.map(|breach| format!(" {}", breach.caption)).unwrap_or_default();
        let text = sentence(format!("the {what} {place} is wrong")) + &why;
        let caption = sentence(format!("this {what} is wrong")) + &why;
        Mistake { mark, breaks_rule: breach.is_some(), text, caption }
    }
}
