//! Making a failing input smaller while the program still fails in the same way.
//!
//! Each accepted change lowers the number of cases, or one case's cells, walls or T, in that order
//! of rank. So it ends. No change takes a case outside the judge's limits.

use std::time::{Duration, Instant};

use anyhow::Result;
use tempter::generate::{JUDGE_SIDES, JUDGE_STEPS, Test};
use tempter::{Limits, Position, Puzzle};

use super::hints;
use super::trial::{Failure, Fault, Program};

/// After this long, the smallest input so far is taken. Time-outs make each try slow.
const PATIENCE: Duration = Duration::from_secs(30);

pub fn shrink(program: &Program, failure: Failure, limits: &Limits) -> Result<Failure> {
    let mut shrinker = Shrinker { program, failure, limits, started: Instant::now() };
    // A fault that has nothing to do with the maze needs no search.
    let least = Test { maze: "SD\n..".parse()?, steps: 1, is_yes: true };
    if shrinker.adopt(vec![least])? {
        return Ok(shrinker.failure);
    }
    // Such cases are slow by their size, so a smaller maze would only fail some of the time.
    let Failure { fault, tests, .. } = &shrinker.failure;
    if *fault == Fault::TimeOut && !hints::missing_cuts(program, tests)?.is_empty() {
        shrinker.keep_first_cases()?;
        return Ok(shrinker.failure);
    }
    loop {
        shrinker.drop_cases()?;
        let mut changed = false;
        for index in (0..shrinker.failure.tests.len()).rev() {
            while shrinker.simplify_case(index)? {
                changed = true;
            }
        }
        if !changed {
            return Ok(shrinker.failure);
        }
    }
}

struct Shrinker<'a> {
    program: &'a Program,
    failure: Failure,
    limits: &'a Limits,
    started: Instant,
}

impl Shrinker<'_> {
    fn is_out_of_time(&self) -> bool {
        self.started.elapsed() > PATIENCE
    }

    /// Takes these tests if the program fails on them as before.
    fn adopt(&mut self, tests: Vec<Test>) -> Result<bool> {
        if tests.is_empty() || self.is_out_of_time() {
            return Ok(false);
        }
        let failure = self.program.test(&tests)?.filter(|new| new.fault == self.failure.fault);
        Ok(failure.map(|failure| self.failure = failure).is_some())
    }

    /// Tries the first case, the first two, four and so on. Only the last try takes the full time.
    fn keep_first_cases(&mut self) -> Result<()> {
        let (tests, mut count) = (self.failure.tests.clone(), 1);
        while count < tests.len() && !self.adopt(tests[..count].to_vec())? {
            count *= 2;
        }
        Ok(())
    }

    /// Tries the failing case alone, and else takes out runs of cases, from long runs to short.
    fn drop_cases(&mut self) -> Result<()> {
        if let Some(at) = self.failure.at.filter(|_| self.failure.tests.len() > 1) {
            let tests = self.failure.tests.clone();
            if !self.adopt(tests[at..=at].to_vec())? {
                self.adopt(tests[..=at].to_vec())?;
            }
        }
        let mut run = self.failure.tests.len().div_ceil(2);
        while run > 0 {
            let mut from = 0;
            while from < self.failure.tests.len() && !self.is_out_of_time() {
                let mut rest = self.failure.tests.clone();
                rest.drain(from..(from + run).min(rest.len()));
                from += if self.adopt(rest)? { 0 } else { run };
            }
            run /= 2;
        }
        Ok(())
    }

    /// Makes one change to one case, if any keeps the failure.
    fn simplify_case(&mut self, index: usize) -> Result<bool> {
        let Test { maze, steps, .. } = self.failure.tests[index].clone();
        let lower = (*JUDGE_STEPS.start()..steps.min(*JUDGE_STEPS.end() + 1))
            .map(|t| (maze.clone(), Some(t)));
        let changes = smaller(&maze).chain(with_a_wall_less(&maze)).map(|maze| (maze, None));
        for (maze, only) in changes.chain(lower) {
            if self.is_out_of_time() {
                break;
            }
            let lengths = maze.lengths(self.limits);
            if lengths.stopped.is_some() {
                continue;
            }
            let feasible = Vec::from_iter(lengths.feasible.iter().map(|steps| steps as u64));
            for steps in only.map_or_else(|| telling_steps(steps, &feasible), |t| vec![t]) {
                let mut tests = self.failure.tests.clone();
                let is_yes = feasible.contains(&steps);
                tests[index] = Test { maze: maze.clone(), steps, is_yes };
                if self.adopt(tests)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// The values of T worth trying on a changed maze: near the old one, and at the edges of each run
/// of feasible lengths.
fn telling_steps(old: u64, feasible: &[u64]) -> Vec<u64> {
    let runs = feasible.chunk_by(|a, b| a + 2 == *b);
    let edges = runs.flat_map(|run| [run[0], run[run.len() - 1], run[run.len() - 1] + 2]);
    let mut steps: Vec<u64> = edges.chain(old.saturating_sub(2)..=old).collect();
    steps.retain(|&steps| (*JUDGE_STEPS.start()..=old.max(*JUDGE_STEPS.end())).contains(&steps));
    steps.sort_unstable();
    steps.dedup();
    steps
}

/// The maze without each row in turn, and without each column. A start or a door that loses its
/// cell moves to the one that takes its place.
fn smaller(maze: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let lines = |count: usize| (1..=count).filter(move |_| count > *JUDGE_SIDES.start());
    let rows = lines(maze.rows()).map(|row| (Some(row), None));
    let cuts = rows.chain(lines(maze.columns()).map(|column| (None, Some(column))));
    cuts.filter_map(|(row, column): (Option<usize>, Option<usize>)| {
        let rows = maze.rows() - usize::from(row.is_some());
        let columns = maze.columns() - usize::from(column.is_some());
        let is_past =
            |line: usize, cut: Option<usize>| usize::from(cut.is_some_and(|cut| line > cut));
        let [start, door] = maze.judge_ends()?.map(|at| {
            let (row, column) =
                (at.row - is_past(at.row, row), at.column - is_past(at.column, column));
            Position::new(row.min(rows), column.min(columns))
        });
        let is_free = |at: Position| {
            let old = Position::new(
                at.row + is_past(at.row + 1, row),
                at.column + is_past(at.column + 1, column),
            );
            at == start || at == door || maze.is_free(old)
        };
        Puzzle::maze(rows, columns, [start, door], is_free)
    })
}

fn with_a_wall_less(maze: &Puzzle) -> impl Iterator<Item = Puzzle> {
    maze.positions().filter(|&wall| !maze.is_free(wall)).filter_map(|wall| {
        let is_free = |at| at == wall || maze.is_free(at);
        Puzzle::maze(maze.rows(), maze.columns(), maze.judge_ends()?, is_free)
    })
}
