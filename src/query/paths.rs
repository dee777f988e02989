//! Listing the paths of exactly T steps.

use std::cell::RefCell;

use crate::answer::Cause;
use crate::budget::{Context, Limits, Stop};
use crate::engine::census::{Census, Wanted};
use crate::engine::{self, Options, portfolios, schedule};
use crate::filter;
use crate::maze::{Path, Task};

/// Some different paths of a task.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paths {
    /// The paths, in the order in which they were found.
    pub found: Vec<Path>,
    /// Whether it is proved that there are no others.
    pub exhausted: bool,
    /// The limit on time or memory that cut the search short, if one did.
    pub stopped: Option<Cause>,
    /// If so, the JSON says where each path starts.
    pub(crate) has_free_start: bool,
}

impl Task<'_> {
    /// Finds up to `limit` different paths, on a maze of any width. With a limit of 2 it tells whether
    /// a level has just one solution.
    pub fn paths(self, limit: usize, limits: &Limits) -> Paths {
        limits.run(|context| {
            let list = RefCell::default();
            let stopped = fill(&list, self, limit, context).err().map(Stop::cause);
            let (found, has_free_start) = (list.take(), self.puzzle.start().is_none());
            let exhausted = stopped.is_none() && found.len() < limit;
            Paths { found, exhausted, stopped, has_free_start }
        })
    }
}

pub(crate) fn some_paths(task: Task, limit: usize, context: Context) -> Result<Vec<Path>, Stop> {
    let list = RefCell::default();
    fill(&list, task, limit, context).map(|()| list.take())
}

fn fill(list: &RefCell<Vec<Path>>, task: Task, limit: usize, context: Context) -> Result<(), Stop> {
    let Task { puzzle, steps } = task;
    let is_filled = steps == puzzle.most_steps() as u64;
    let is_level = !puzzle.is_plain() && is_filled && puzzle.cells() <= context.tuning.level_cells;
    if !is_level && limit > 0 {
        let Ok(first) = engine::decide(task, Options::default(), context)?.verdict else {
            return Ok(());
        };
        list.borrow_mut().push(first);
    }
    if list.borrow().len() == limit {
        return Ok(());
    }
    let Ok(mut split) = filter::run(task, context)? else {
        assert!(list.borrow().is_empty(), "a known path is ruled out");
        return Ok(());
    };
    while list.borrow().len() < limit
        && let Some(chains) = split.next()?
    {
        let (chains, wanted) = (chains.for_length(task), Wanted::Paths { limit, list });
        let start = |chain| Census::new(puzzle, chain, Some(steps), wanted, context);
        let mut all: Vec<Census> = chains.iter().map(start).collect();
        // The chain that has a path is the likelier to have more.
        all.sort_by_key(|census| census.last.is_none());
        schedule::run(&mut all, portfolios::for_census, context)?;
    }
    Ok(())
}
