//! Which clues contradict each other.
//!
//! Each clue gets a selector in the edge model of the bare grid, and varisat's core names some that
//! cannot all hold. One of those is left out of the puzzle, which is solved again. If there is then
//! a path, that clue is needed; if not, it stays out, and there is a new core. It ends when a core
//! has only needed clues. The clues outside the core stay in meanwhile, as with few clues a large
//! level is far harder than with many.

use super::paths;
use crate::answer::Cause;
use crate::budget::{Budget, Limits, Stop};
use crate::engine::sat::Selective;
use crate::filter;
use crate::maze::{Clue, Task};

/// The most work for one solve, some seconds' worth. An explanation must not take for ever.
const WORK_PER_SOLVE: u64 = 30_000_000;
/// The most for a core. With selectors nothing can be pruned, so a large level does without.
const WORK_PER_CORE: u64 = 3_000_000;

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
    let mut clues: Vec<Clue> = task.puzzle.clues().collect();
    if let Some(named) = filter::run(task, budget)?.err().as_ref().and_then(filter::named_by) {
        clues.retain(|clue| named.contains(clue));
    }
    let mut conflict = Conflict { clues, is_minimal: true };
    if !conflict.clues.is_empty() && shrink(task, &mut conflict, budget).is_err() {
        conflict.is_minimal = false;
    }
    Ok(Some(conflict))
}

fn shrink(task: Task, conflict: &mut Conflict, budget: &Budget) -> Result<(), Stop> {
    let bare = task.puzzle.with_clues([]);
    let Ok(chains) = filter::run(bare.with_steps(task.steps), budget)? else {
        conflict.clues.clear();
        return Ok(());
    };
    let all = conflict.clues.clone();
    let model = |chain| Selective::new(bare.with_steps(task.steps), chain, &all, budget);
    let mut models = chains.iter().map(model).collect::<Result<Vec<_>, _>>()?;
    // Some of the clues that no graph has a path for, if these are such.
    let mut core = |clues: &[Clue]| {
        let mut needed = Vec::new();
        for model in &mut models {
            let Some(core) = model.core(clues)? else { return Ok(None) };
            needed.extend(core);
        }
        Ok(Some(clues.iter().copied().filter(|clue| needed.contains(clue)).collect::<Vec<_>>()))
    };
    let (mut given, mut needed, mut has_cores) = (all.clone(), Vec::new(), true);
    loop {
        conflict.clues.clone_from(&given);
        match has_cores.then(|| budget.turn(WORK_PER_CORE, || core(&given))).transpose()?.flatten()
        {
            Some(core) => conflict.clues = core.expect("the clues have no path"),
            None => has_cores = false,
        }
        loop {
            let untried = conflict.clues.iter().rev().find(|clue| !needed.contains(*clue));
            let Some(&clue) = untried else { return Ok(()) };
            let fewer = bare.with_clues(given.iter().copied().filter(|&other| other != clue));
            let solve = || paths::exists(fewer.with_steps(task.steps), budget);
            match budget.turn(WORK_PER_SOLVE, solve)? {
                Some(false) => break given.retain(|&other| other != clue),
                Some(true) => {}
                None if conflict.is_minimal => conflict.is_minimal = false,
                // With still fewer clues it would only get harder.
                None => return Ok(()),
            }
            needed.push(clue);
        }
    }
}
