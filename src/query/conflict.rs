//! Which clues contradict each other.
//!
//! If the pre-filter says NO, clues are first dropped for as long as the same rule still does.
//!
//! Then each clue gets a selector in the edge model of the bare grid, and varisat's core names some that
//! cannot all hold. One of those is left out of the puzzle, which is solved again. If there is then
//! a path, that clue is needed; if not, it stays out, and there is a new core. It ends when a core
//! has only needed clues. The clues outside the core stay in meanwhile, as with few clues a large
//! level is far harder than with many.
//!
//! All that gets work in proportion to the solve. When it runs out, the smallest set so far stands.

use super::paths;
use crate::answer::Cause;
use crate::budget::{Budget, Limits, Stop};
use crate::engine::sat::Selective;
use crate::filter;
use crate::maze::{Clue, Task};
use crate::reason::Reason;

/// Shrinking gets the least work, a tenth of a second's worth, and this multiple of the solve's, up
/// to the most. More would prove more conflicts minimal, and keep the answer waiting longer.
const LEAST_WORK: u64 = 2_000_000;
const WORK_PER_UNIT_SOLVED: u64 = 16;
const MOST_WORK: u64 = 100_000_000;
/// One solve or core may take one part in this many of that, so that a hard one leaves some over.
const PARTS: u64 = 3;
/// The pre-filter and the encoders count no work, so each use is charged this much for a cell.
const WORK_PER_CELL: usize = 16;

/// Clues that cannot all hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// In the puzzle's order. Empty if the grid has no such path even without clues.
    pub clues: Vec<Clue>,
    /// Whether it is proved that none of them can be dropped.
    pub is_minimal: bool,
}

impl Task<'_> {
    /// For a NO, a set of clues that cannot all hold. `None` if the task has a solution.
    ///
    /// The work spent on making the set small is in proportion to that of solving the task.
    ///
    /// # Errors
    /// When a limit is reached before any such set is known.
    pub fn conflict(self, limits: &Limits) -> Result<Option<Conflict>, Cause> {
        limits.run(|budget| search(self, budget)).map_err(Stop::cause)
    }
}

fn search(task: Task, budget: &Budget) -> Result<Option<Conflict>, Stop> {
    if paths::exists(task, budget)? {
        return Ok(None);
    }
    let work = (LEAST_WORK + WORK_PER_UNIT_SOLVED * budget.work()).min(MOST_WORK);
    let mut clues: Vec<Clue> = task.puzzle.clues().collect();
    let reason = filter::run(task, budget)?.err();
    if let Some(named) = reason.as_ref().and_then(filter::named_by) {
        clues.retain(|clue| named.contains(clue));
    }
    let shrunk = budget.turn(work, || {
        if let Some(reason) = &reason {
            shrink_by_filter(task, reason, &mut clues, budget)?;
        }
        Ok(clues.is_empty() || shrink_by_solver(task, &mut clues, work / PARTS, budget)?)
    });
    Ok(Some(Conflict { is_minimal: shrunk == Ok(Some(true)), clues }))
}

/// Drops the clues that the reason's rule does not need: all at once, then halves, quarters and so on.
fn shrink_by_filter(
    task: Task,
    reason: &Reason,
    clues: &mut Vec<Clue>,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut run = clues.len();
    while run > 0 {
        for start in (0..clues.len()).step_by(run).rev() {
            let rest = [&clues[..start], &clues[clues.len().min(start + run)..]].concat();
            let fewer = task.puzzle.with_clues(rest.iter().copied());
            let verdict = filter::run(fewer.with_steps(task.steps), budget)?;
            if verdict.is_err_and(|other| other.rule() == reason.rule()) {
                *clues = rest;
            }
            if clues.is_empty() {
                return Ok(());
            }
            budget.spend(WORK_PER_CELL * task.puzzle.cells())?;
        }
        run /= 2;
    }
    Ok(())
}

/// Says whether the clues are proved minimal. They are a conflict whenever it stops.
fn shrink_by_solver(
    task: Task,
    smallest: &mut Vec<Clue>,
    work_per_solve: u64,
    budget: &Budget,
) -> Result<bool, Stop> {
    let bare = task.puzzle.with_clues([]);
    let Ok(chains) = filter::run(bare.with_steps(task.steps), budget)? else {
        smallest.clear();
        return Ok(true);
    };
    let mut given = smallest.clone();
    // With selectors nothing can be pruned, so a large level does without cores.
    let is_timed = given.iter().any(|clue| matches!(clue, Clue::At(..)));
    let seconds = if is_timed { task.steps } else { 1 };
    let mut has_cores =
        seconds.saturating_mul((WORK_PER_CELL * bare.cells()) as u64) <= work_per_solve;
    let model = |chain| Selective::new(bare.with_steps(task.steps), chain, &given, budget);
    let mut models =
        chains.iter().filter(|_| has_cores).map(model).collect::<Result<Vec<_>, _>>()?;
    // Some of the clues that no graph has a path for, if these are such.
    let mut core = |clues: &[Clue]| {
        let mut needed = Vec::new();
        for model in &mut models {
            let Some(core) = model.core(clues)? else { return Ok(None) };
            needed.extend(core);
        }
        Ok(Some(clues.iter().copied().filter(|clue| needed.contains(clue)).collect::<Vec<_>>()))
    };
    let (mut needed, mut is_minimal) = (Vec::new(), true);
    loop {
        if given.len() < smallest.len() {
            smallest.clone_from(&given);
        }
        let found = has_cores.then(|| budget.turn(work_per_solve, || core(&given)));
        let found = found.transpose()?.flatten();
        has_cores = found.is_some();
        let suspects =
            found.map_or_else(|| given.clone(), |it| it.expect("the clues have no path"));
        if suspects.len() < smallest.len() {
            smallest.clone_from(&suspects);
        }
        loop {
            let Some(&clue) = suspects.iter().rev().find(|clue| !needed.contains(*clue)) else {
                if is_minimal {
                    *smallest = suspects;
                }
                return Ok(is_minimal);
            };
            budget.spend(WORK_PER_CELL * bare.cells())?;
            let fewer = bare.with_clues(given.iter().copied().filter(|&other| other != clue));
            let solve = || paths::exists(fewer.with_steps(task.steps), budget);
            match budget.turn(work_per_solve, solve)? {
                Some(false) => break given.retain(|&other| other != clue),
                Some(true) => {}
                None if is_minimal => is_minimal = false,
                // With still fewer clues it would only get harder.
                None => return Ok(false),
            }
            needed.push(clue);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    #[test]
    fn a_no_of_the_pre_filter_is_explained_with_little_work_by_the_clues_of_its_reason() {
        let puzzle: Puzzle = include_str!("../../tests/data/slow-conflict.json").parse().unwrap();
        let task = puzzle.task().unwrap();
        let (conflict, work) =
            Limits::default().run(|budget| (search(task, budget), budget.work()));
        assert!(work < 2_200_000, "{work}");
        let clues = conflict.unwrap().unwrap().clues;
        assert!(clues.iter().all(|clue| matches!(clue, Clue::Waypoint(_))), "{clues:?}");
        assert!(clues.len() <= 10, "{clues:?}");
        let fewer = puzzle.with_clues(clues);
        assert!(!Limits::default().run(|it| paths::exists(fewer.task().unwrap(), it)).unwrap());
    }
}
