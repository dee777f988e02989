//! The contestants' depth-first search, with parity, distance and free-cell pruning.
//!
//! It is the reference for the other engines, so it shares the puzzle with them and nothing else.

use rustc_hash::FxHashMap;

use crate::answer::{Decision, Method};
use crate::budget::{Budget, Context, Stop};
use crate::maze::{Path, Position, Task};
use crate::reason::Argument;

pub(super) fn decide(task: Task, context: Context) -> Result<Decision, Stop> {
    Ok(match context.timed("depth-first search", || search(task, context))? {
        Some(path) => Decision::yes(path, Method::Dfs),
        None => Decision::no(Argument::Exhausted { steps: task.steps }, Method::Dfs),
    })
}

fn search(task @ Task { puzzle, steps }: Task, context: Context) -> Result<Option<Path>, Stop> {
    if steps > puzzle.most_steps() as u64 {
        return Ok(None);
    }
    let mut search = Search {
        task,
        goal: None,
        on_path: vec![false; puzzle.cells()],
        timed: puzzle.timed().collect(),
        ranks: puzzle.order().iter().copied().zip(0..).collect(),
        passed: 0,
    };
    for start in puzzle.positions().filter(|&at| puzzle.may_start_on(at)) {
        search.goal = if puzzle.is_loop() { Some(start) } else { puzzle.only_door() };
        let parity = search.goal.zip(puzzle.board().two_colours());
        if parity.is_none_or(|(goal, colours)| colours.fit(start, goal, steps))
            && let Some(path) = search.from(start, context.budget)?
        {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

struct Search<'p> {
    task: Task<'p>,
    /// The last cell, if it is known: the only door, or the first cell of a loop.
    goal: Option<Position>,
    on_path: Vec<bool>,
    timed: Vec<(u64, Position)>,
    /// Each waypoint's place in the order, and how many of them the path has passed.
    ranks: FxHashMap<Position, usize>,
    passed: usize,
}

impl Search<'_> {
    /// The pruning rules. What they let through is left to [`Path::along`].
    fn may_enter(&self, at: Position, second: u64) -> bool {
        let (puzzle, left) = (self.task.puzzle, self.task.steps - second);
        let steps_to = |cell| puzzle.board().least_steps(at, cell) as u64;
        let next_clue = self.timed.get(self.timed.partition_point(|&(when, _)| when < second));
        (!self.on_path[puzzle.index(at)] || (puzzle.is_loop() && left == 0))
            && self.goal.is_none_or(|goal| steps_to(goal) <= left)
            && (left == 0 || !puzzle.is_door(at))
            && next_clue.is_none_or(|&(when, cell)| steps_to(cell) <= when - second)
            && self.ranks.get(&at).is_none_or(|&rank| rank == self.passed)
    }

    fn mark(&mut self, at: Position, is_on_path: bool) {
        self.on_path[self.task.puzzle.index(at)] = is_on_path;
        if let Some(&rank) = self.ranks.get(&at) {
            self.passed = rank + usize::from(is_on_path);
        }
    }

    fn from(&mut self, start: Position, budget: &Budget) -> Result<Option<Path>, Stop> {
        let Task { puzzle, steps } = self.task;
        // The path so far, and the cells still to try, each with its second.
        let mut cells = Vec::new();
        let mut untried = Vec::from_iter(self.may_enter(start, 0).then_some((0, start)));
        while let Some((second, at)) = untried.pop() {
            budget.spend(2)?;
            while cells.len() > second {
                cells.pop().into_iter().for_each(|left| self.mark(left, false));
            }
            if second as u64 == steps {
                let whole = cells.iter().copied().chain([at]);
                if let Ok(path) = Path::checked(self.task, whole) {
                    return Ok(Some(path));
                }
                // That check is a pass over the whole grid, and was counted as one step.
                budget.check()?;
                continue;
            }
            cells.push(at);
            self.mark(at, true);
            let first = untried.len();
            let open = puzzle.joined_to(at).filter(|&next| self.may_enter(next, second as u64 + 1));
            open.for_each(|next| untried.push((second + 1, next)));
            untried[first..].reverse();
        }
        cells.into_iter().rev().for_each(|left| self.mark(left, false));
        Ok(None)
    }
}
