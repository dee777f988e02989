//! Likely causes of a failure. A hint is given only where a further run, or the case, bears it out.

use anyhow::{Context, Result};
use tempter::generate::Test;
use tempter::{Argument, Limits, Options, Puzzle, Task};

use super::END_MARK;
use super::trial::{Failure, Fault, Program};

/// For a file that fails as it was saved, but not when its cases are written anew.
pub const LAYOUT: &str = "passes the same cases written cleanly: look at how it reads line ends, \
                          spaces and the end of the input";

const SWAPPED: &str = "fails only when N differs from M: are rows and columns mixed up?";

/// Even without cuts, a search is quick if its paths have no more cells than this.
const MOST_CELLS_FOR_ANY_SEARCH: usize = 16;

/// `samples` are other tests within the judge's limits, for comparison.
pub fn find(program: &Program, failure: &Failure, samples: &[Test]) -> Result<Vec<&'static str>> {
    let Failure { tests, fault, printed, .. } = failure;
    if *fault == Fault::TimeOut {
        return missing_cuts(program, tests);
    }
    let answers: String = tests.iter().map(Test::answer).collect();
    if tests.len() > 1 && printed.concat().split_whitespace().collect::<String>() == answers {
        return Ok(vec!["the answers are right, but each must be on a line of its own"]);
    }
    if is_swapped(program, failure, samples)? {
        return Ok(vec![SWAPPED]);
    }
    let mut hints = Vec::new();
    if tests.len() > 1 && each_passes_alone(program, tests)? {
        hints.push("passes when the case runs alone: state is kept between cases");
    }
    Ok(hints)
}

/// The cuts that a program lacks, if their want explains why it times out on these tests.
///
/// A search without a cut is slow only where both the maze and T are large. A program that fails to
/// end when either is made small has some other fault, such as an endless loop.
pub fn missing_cuts(program: &Program, tests: &[Test]) -> Result<Vec<&'static str>> {
    let cuts: Option<Vec<_>> = tests.iter().map(|test| cut_for(test.task())).collect();
    let Some(mut cuts) = cuts else { return Ok(Vec::new()) };
    cuts.sort_unstable();
    cuts.dedup();
    let mut easy = Vec::new();
    for Test { maze, steps, .. } in tests {
        let [start, door] = maze.judge_ends().context("a test is of the judge's kind")?;
        let distance = start.distance(door) as u64;
        let tiny: Puzzle = if distance % 2 == 1 { "SD\n.." } else { "S.\n.D" }.parse()?;
        for (maze, steps) in [(tiny, *steps), (maze.clone(), distance)] {
            let outcome = maze.with_steps(steps).solve(Options::default(), &Limits::default());
            easy.push(Test { maze, steps, is_yes: outcome.answer.path().is_some() });
        }
    }
    let failure = program.test(&easy)?;
    let hangs = failure.is_some_and(|it| matches!(it.fault, Fault::TimeOut | Fault::EndlessOutput));
    Ok(if hangs { Vec::new() } else { cuts })
}

/// The hint for a case that is slow to search, but which one of the usual cuts answers.
fn cut_for(task: Task) -> Option<&'static str> {
    if task.steps.min(task.puzzle.free_cells() as u64) <= MOST_CELLS_FOR_ANY_SEARCH as u64 {
        return None;
    }
    match task.prefilter()?.argument() {
        Argument::Parity { .. } => Some("a parity check would answer this case at once"),
        Argument::FreeCells { .. } => {
            Some("counting the free cells would answer this case at once")
        }
        _ => None,
    }
}

/// Whether the fault goes with the shape: it vanishes when the same mazes are padded to squares, and
/// other squares do not show it.
fn is_swapped(program: &Program, failure: &Failure, samples: &[Test]) -> Result<bool> {
    let Failure { tests, fault, .. } = failure;
    let squares: Vec<Test> = tests.iter().map(padded_to_square).collect();
    if tests.iter().all(is_square)
        || program.test(&squares)?.is_some()
        || !squares_pass(program, samples, *fault)?
    {
        return Ok(false);
    }
    // Padding also overwrites what an earlier case has left behind. So where a wrong answer needs
    // several cases, the program must be right on all samples with the header turned round.
    let passes_turned =
        || Ok(program.test_as(samples, with_m_first(samples).as_bytes())?.is_none());
    if tests.len() == 1 || *fault == Fault::Crash { Ok(true) } else { passes_turned() }
}

/// The same case, with walls added below or to the right.
fn padded_to_square(test @ Test { maze, .. }: &Test) -> Test {
    let side = maze.rows().max(maze.columns());
    let pad = |ends| Puzzle::maze(side, side, ends, |at| maze.is_free(at));
    Test { maze: maze.judge_ends().and_then(pad).unwrap_or_else(|| maze.clone()), ..*test }
}

fn is_square(test: &Test) -> bool {
    test.maze.rows() == test.maze.columns()
}

/// The input for a program that takes the header as `M N T`.
fn with_m_first(tests: &[Test]) -> String {
    let text = |test: &Test| {
        let (rows, columns) = (test.maze.rows(), test.maze.columns());
        let turned = format!("{columns} {rows}");
        test.task().to_string().replacen(&format!("{rows} {columns}"), &turned, 1)
    };
    tests.iter().map(text).collect::<String>() + END_MARK
}

/// Whether square mazes are free of this fault. The program may have others, such as being slow.
fn squares_pass(program: &Program, samples: &[Test], fault: Fault) -> Result<bool> {
    let is_quick = |test: &&Test| cut_for(test.task()).is_none();
    let squares = samples.iter().filter(|test| is_square(test)).filter(is_quick);
    let mut squares: Vec<Test> = squares.cloned().collect();
    // Smallest first, so that what a larger maze leaves behind cannot hide a fault.
    squares.sort_by_key(|test| test.maze.cells());
    Ok(program.test(&squares)?.is_none_or(|failure| failure.fault != fault))
}

fn each_passes_alone(program: &Program, tests: &[Test]) -> Result<bool> {
    for test in tests.chunks(1) {
        if program.test(test)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}
