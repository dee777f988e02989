//! Which clues contradict each other: a minimal unsatisfiable subset (MUS), by deletion.
//!
//! If the pre-filter says NO, clues are first dropped for as long as the same rule still does.
//!
//! Then each clue gets a selector in the edge model of the bare grid, and varisat gives a core of
//! them. One clue of the core is deleted, and the puzzle is solved again. If there is then a path, the
//! clue is needed. If not, it stays deleted, and there is a new core. It ends when a core has only
//! needed clues. The clues outside the core stay in meanwhile, as a large level is far harder with
//! few clues than with many.
//!
//! All that gets work in proportion to the solve. When it runs out, the smallest set so far stands.

use std::collections::BTreeSet;

use super::some_paths;
use crate::answer::Cause;
use crate::budget::{Context, Limits, Slice, Stop};
use crate::engine::sat::Selective;
use crate::filter::{self, Split};
use crate::maze::{Board, Clue, Task};
use crate::reason::Argument;

/// Clues that cannot all hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// In the puzzle's order. Empty if the grid has no such path even without clues.
    pub clues: Vec<Clue>,
    /// Whether it is proved that none of them can be dropped.
    pub is_minimal: bool,
    /// The JSON names the cells in its terms.
    pub(crate) board: Board,
}

impl Task<'_> {
    /// For a NO, a set of clues that cannot all hold. `None` if the task has a solution.
    ///
    /// The work spent on making the set small is in proportion to that of solving the task.
    ///
    /// # Errors
    /// When a limit is reached before any such set is known.
    pub fn conflict(self, limits: &Limits) -> Result<Option<Conflict>, Cause> {
        limits.run(|context| search(self, context)).map_err(Stop::cause)
    }
}

fn search(task: Task, context: Context) -> Result<Option<Conflict>, Stop> {
    if exists(task, context)? {
        return Ok(None);
    }
    let tuning = context.tuning;
    let work = (tuning.mus_least_work + tuning.mus_share * context.budget.work())
        .min(tuning.mus_most_work);
    let mut clues: Vec<Clue> = task.puzzle.clues().collect();
    let reason = filter::run(task, context)?.err();
    if let Some(named) = reason.as_ref().and_then(filter::named_by) {
        let named = BTreeSet::from_iter(named);
        clues.retain(|clue| named.contains(clue));
    }
    let shrunk = context.budget.slice(work, || {
        if let Some(reason) = &reason {
            shrink_by_filter(task, reason, &mut clues, context)?;
        }
        Ok(clues.is_empty()
            || shrink_by_solver(task, &mut clues, work / tuning.mus_solves, context)?)
    });
    Ok(Some(Conflict {
        is_minimal: shrunk == Ok(Slice::Finished(true)),
        clues,
        board: task.puzzle.board().clone(),
    }))
}

fn exists(task: Task, context: Context) -> Result<bool, Stop> {
    some_paths(task, 1, context).map(|found| !found.is_empty())
}

/// Drops the clues that the reason's rule does not need: all at once, then halves, quarters and so on.
fn shrink_by_filter(
    task: Task,
    reason: &Argument,
    clues: &mut Vec<Clue>,
    context: Context,
) -> Result<(), Stop> {
    let mut run = clues.len();
    while run > 0 {
        for start in (0..clues.len()).step_by(run).rev() {
            let rest = [&clues[..start], &clues[clues.len().min(start + run)..]].concat();
            let fewer = task.puzzle.with_clues(rest.iter().copied());
            let verdict = filter::run(fewer.with_steps(task.steps), context)?;
            if verdict.is_err_and(|other| other.rule() == reason.rule()) {
                *clues = rest;
            }
            if clues.is_empty() {
                return Ok(());
            }
            context.budget.spend(context.tuning.mus_work_per_cell * task.puzzle.cells())?;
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
    context: Context,
) -> Result<bool, Stop> {
    let bare = task.puzzle.with_clues([]);
    let split = filter::run(bare.with_steps(task.steps), context)?.ok();
    let Some(chains) = split.map(Split::all).transpose()?.flatten() else {
        smallest.clear();
        return Ok(true);
    };
    let mut given = smallest.clone();
    // With selectors nothing can be pruned, so a large level does without cores.
    let is_timed = given.iter().any(|clue| matches!(clue, Clue::At(..)));
    let seconds = if is_timed { task.steps } else { 1 };
    // A loop may have many chains, where a path has two at most.
    let cells = bare.cells() * chains.iter().len().div_ceil(2);
    let mut has_cores =
        seconds.saturating_mul((context.tuning.mus_work_per_cell * cells) as u64) <= work_per_solve;
    let model = |chain| Selective::new(bare.with_steps(task.steps), chain, &given, context);
    let mut models =
        chains.iter().filter(|_| has_cores).map(model).collect::<Result<Vec<_>, _>>()?;
    // The union of the cores of all chains. `None` if one of them has a path for these clues.
    let mut core = |clues: &[Clue]| {
        let mut needed = BTreeSet::new();
        for model in &mut models {
            let Some(core) = model.core(clues)? else { return Ok(None) };
            needed.extend(core);
        }
        Ok(Some(clues.iter().copied().filter(|clue| needed.contains(clue)).collect::<Vec<_>>()))
    };
    let (mut needed, mut is_minimal) = (BTreeSet::new(), true);
    loop {
        if given.len() < smallest.len() {
            smallest.clone_from(&given);
        }
        let mut suspects = given.clone();
        if has_cores {
            match context.budget.slice(work_per_solve, || core(&given))? {
                Slice::Finished(core) => suspects = core.expect("the clues have no path"),
                Slice::Preempted => has_cores = false,
            }
        }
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
            context.budget.spend(context.tuning.mus_work_per_cell * bare.cells())?;
            let fewer = bare.with_clues(given.iter().copied().filter(|&other| other != clue));
            let solve = || exists(fewer.with_steps(task.steps), context);
            match context.budget.slice(work_per_solve, solve)? {
                Slice::Finished(false) => break given.retain(|&other| other != clue),
                Slice::Finished(true) => {}
                Slice::Preempted if is_minimal => is_minimal = false,
                // With still fewer clues it would only get harder.
                Slice::Preempted => return Ok(false),
            }
            needed.insert(clue);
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
            Limits::default().run(|context| (search(task, context), context.budget.work()));
        assert!(work < 2_200_000, "{work}");
        let clues = conflict.unwrap().unwrap().clues;
        assert!(clues.iter().all(|clue| matches!(clue, Clue::Waypoint(_))), "{clues:?}");
        assert!(clues.len() <= 10, "{clues:?}");
        let fewer = puzzle.with_clues(clues);
        assert!(!Limits::default().run(|it| exists(fewer.task().unwrap(), it)).unwrap());
    }
}
