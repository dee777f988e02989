//! How hard a puzzle is for a person: the hardest kind of deduction that solving it takes.
//!
//! ```
//! use tempter::grade::{Grade, Grading};
//! use tempter::{Limits, Puzzle};
//!
//! let level: Puzzle = "rules: numbrix\n1 . .\n. 5 .\n7 . .".parse()?;
//! let Grading::One(graded) = level.task().unwrap().grade(&Limits::default())? else {
//!     panic!("it has one solution");
//! };
//! assert_eq!(graded.grade, Grade::Easy);
//! println!("The first step: {}", graded.deductions[0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game passes in its player's [`Marks`]. [`Task::review`] applies the rules to them, [`Task::check`]
//! compares them with the solution, and [`Task::advise`] also says what to do next.
//!
//! ```
//! use tempter::grade::{Marks, Status};
//! use tempter::{Limits, Puzzle};
//!
//! let level: Puzzle = "rules: numbrix\n1 . .\n. 5 .\n7 . .".parse()?;
//! let (task, limits) = (level.task().unwrap(), Limits::default());
//! let mut marks: Marks = r#"[{"fact": "number", "cells": [[1, 2]], "number": 2}]"#.parse()?;
//! assert_eq!(task.check(&marks, &limits)?.status, Status::Right);
//! while let Some(hint) = task.advise(&marks, &limits)?.hint {
//!     marks.extend(hint.adds);
//! }
//! assert!(task.review(&marks)?.is_solved);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assignment;
mod board;
mod deduction;
mod lines;
mod numbers;
mod play;
mod regions;
mod step;
mod words;

use std::fmt;

pub use deduction::{Deduction, Fact};
pub use play::{
    Advice, Breach, Check, Hint, HintStep, Marks, MarksError, Mistake, PlayError, Review, Role,
    Status,
};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use self::assignment::PartialAssignment;
use self::board::Board;
use self::step::{Claim, Step, Why};
use self::words::Words;
use crate::answer::Cause;
use crate::budget::{Budget, Context, Limits, Stop};
use crate::graph::{Edge, EdgeSet};
use crate::maze::{Extension, Path, Position, Task};
use crate::query;

/// The most cells of a puzzle to grade. Probing grows with their cube.
const MOST_CELLS: usize = 2500;

const SOUND: &str = "no deduction rules out a solution";

/// A rung of the ladder in `docs/levels.md`. Prints and serializes in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Grade {
    /// Each step is seen from a cell, a line or a number.
    Easy,
    /// Some step takes a look at the whole.
    Medium,
    /// Some step takes a supposition that is followed to a contradiction.
    Hard,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["easy", "medium", "hard"][*self as usize])
    }
}

/// Only a puzzle with one solution has a grade.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grading {
    /// It has no solution.
    NoSolution,
    /// It has several.
    Several,
    /// It has exactly one.
    One(Graded),
}

/// The one solution of a puzzle, and how a person can find it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Graded {
    /// That of its hardest deduction.
    pub grade: Grade,
    /// The effort of all deductions together, which orders puzzles of one grade.
    pub score: u32,
    /// The path.
    pub solution: Path,
    /// In order, each the easiest that there is at that point.
    pub deductions: Vec<Deduction>,
}

/// Why a puzzle was not graded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GradeError {
    /// It has too many cells.
    #[error("a puzzle to grade has at most {MOST_CELLS} cells")]
    TooLarge,
    /// The deductions do not cover it.
    #[error("{0} cannot be graded: `count --limit 2` tells whether it has exactly one solution")]
    Extension(Extension),
    /// A limit was reached.
    #[error(transparent)]
    Stopped(Cause),
}

impl Task<'_> {
    /// Finds out whether there is exactly one solution, and if so deduces it as a person would.
    ///
    /// # Errors
    /// If the puzzle is too large, has an [`Extension`] other than a king's moves, or a limit is reached.
    pub fn grade(self, limits: &Limits) -> Result<Grading, GradeError> {
        if let Some(extension) = self.puzzle.unplayable_extension() {
            return Err(GradeError::Extension(extension));
        } else if self.puzzle.cells() > MOST_CELLS {
            return Err(GradeError::TooLarge);
        }
        limits.run(|context| grade(self, context)).map_err(|stop| GradeError::Stopped(stop.cause()))
    }
}

/// The solver counts the solutions, so the verdict does not rest on the ladder.
pub(crate) fn grade(task: Task, context: Context) -> Result<Grading, Stop> {
    let solution = match only_solution(task, context)? {
        Ok(solution) => solution,
        Err(grading) => return Ok(grading),
    };
    let board = Board::canonical(task);
    let route = board.edges_along(solution.positions());
    let (mut assignment, mut steps) = (PartialAssignment::new(&board).expect(SOUND), Vec::new());
    while let Some(step) = step_towards(&route, &mut assignment, context.budget)? {
        assignment.take(&step.claims).expect(SOUND);
        steps.push(step);
    }
    let links = EdgeSet::new(&board.graph, route);
    let is_right = |edge| assignment.lines.is_drawn(edge) == links.has(edge);
    assert!(board.graph.edges().all(is_right), "{SOUND}");
    let words = Words::with_coordinates(&board);
    Ok(Grading::One(Graded {
        grade: steps.iter().map(|step| step.grade).max().unwrap_or(Grade::Easy),
        score: steps.iter().map(Step::points).sum(),
        solution,
        deductions: steps.iter().map(|step| words.explain(step)).collect(),
    }))
}

fn only_solution(task: Task, context: Context) -> Result<Result<Path, Grading>, Stop> {
    Ok(match <[Path; 1]>::try_from(query::some_paths(task, 2, context)?) {
        Ok([solution]) => Ok(solution),
        Err(paths) if paths.is_empty() => Err(Grading::NoSolution),
        Err(_) => Err(Grading::Several),
    })
}

/// The easiest step. Where the ladder ends, the first undecided link of the solution is given.
fn step_towards(
    solution: &[Edge],
    assignment: &mut PartialAssignment,
    budget: &Budget,
) -> Result<Option<Step>, Stop> {
    let next_link = solution.iter().find(|&&edge| assignment.lines.is_open(edge));
    let given = next_link.map(|&edge| Step::new(Grade::Hard, Why::Search, Claim::Draw(edge)));
    Ok(assignment.next_step(Grade::Hard, budget)?.or(given))
}

/// How far deductions get in a puzzle that may have any number of solutions.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Progress {
    Refuted,
    /// So many links are undecided.
    Stuck(usize),
    /// It has exactly one solution, and this grade.
    Solved(Grade),
}

pub(crate) fn deduce(task: Task, ceiling: Grade, budget: &Budget) -> Result<Progress, Stop> {
    let (board, mut grade) = (Board::new(task), Grade::Easy);
    let Ok(mut assignment) = PartialAssignment::new(&board) else { return Ok(Progress::Refuted) };
    for rung in [Grade::Easy, ceiling] {
        // Only the hardest step counts here, so the numbers may stay in sight once they are needed.
        if rung > Grade::Easy && !assignment.lines.is_complete(&board) {
            grade = Grade::Medium;
            if assignment.see_all().is_err() {
                return Ok(Progress::Refuted);
            }
        }
        while let Some(step) = assignment.next_step(rung, budget)? {
            if assignment.take(&step.claims).is_err() {
                return Ok(Progress::Refuted);
            }
            grade = grade.max(step.grade);
        }
    }
    Ok(match assignment.lines.is_complete(&board) {
        true => Progress::Solved(grade),
        false => Progress::Stuck(assignment.lines.open_edges(&board).count()),
    })
}

/// The cells that still have an undecided link when no easy step is left, in a puzzle with a solution.
pub(crate) fn open_cells(task: Task, budget: &Budget) -> Result<FxHashSet<Position>, Stop> {
    let board = Board::new(task);
    let mut assignment = PartialAssignment::new(&board).expect(SOUND);
    while let Some(step) = assignment.next_step(Grade::Easy, budget)? {
        assignment.take(&step.claims).expect(SOUND);
    }
    let open = board.graph.cells().filter(|&node| assignment.lines.spots[node].open > 0);
    Ok(open.map(|node| board.graph.position(node)).collect())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::maze::{Adjacency, Puzzle};
    use crate::testing::{random_boards, random_puzzles};

    #[test]
    fn no_deduction_rules_out_a_solution_and_each_kind_is_made() {
        let made = sound_deductions(&Vec::from_iter(random_puzzles(41, 6000, 20)));
        assert!(made.len() == 14, "every rule at each of its grades: {made:?}");
    }

    #[test]
    fn so_it_is_on_a_kings_board_but_for_the_one_that_needs_two_colours() {
        let is_kings = |it: &Puzzle| {
            it.adjacency() == Some(Adjacency::King) && it.unplayable_extension().is_none()
        };
        let made =
            sound_deductions(&Vec::from_iter(random_boards(42, 60_000, 12).filter(is_kings)));
        assert!(made.len() == 13 && !made.contains_key(&("end-colour", Grade::Medium)), "{made:?}");
    }

    /// Holds each step against all solutions, and counts the steps of each rule and grade.
    fn sound_deductions(puzzles: &[Puzzle]) -> BTreeMap<(&'static str, Grade), usize> {
        let mut made = BTreeMap::new();
        // Each with some T, and with its grid to fill, as levels are.
        let tasks = (0..).zip(puzzles).flat_map(|(index, puzzle)| {
            [index % 12, puzzle.most_cells().saturating_sub(1) as u64]
                .map(|it| puzzle.with_steps(it))
        });
        for task in tasks {
            let board = Board::new(task);
            let routes = crate::testing::routes_by_search(&board.graph, task);
            if routes.is_empty() {
                continue;
            }
            let mut assignment = PartialAssignment::new(&board).unwrap();
            Limits::default().run(|context| {
                while let Some(step) = assignment.next_step(Grade::Hard, context.budget).unwrap() {
                    let deduction = Words::with_coordinates(&board).explain(&step);
                    assert_eq!(assignment.take(&step.claims), Ok(()), "{deduction}\n{task}");
                    assert!(routes.iter().all(|it| assignment.allows(it)), "{deduction}\n{task}");
                    *made.entry((deduction.rule, step.grade)).or_insert(0) += 1;
                }
            });
            assert!(routes.iter().all(|route| assignment.allows(route)), "\n{task}");
        }
        made
    }
}
