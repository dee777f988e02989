//! The contestants' depth-first search, with parity, distance and free-cell pruning.
//!
//! It is the reference for the other engines, so it shares the puzzle with them and nothing else.

use rustc_hash::FxHashMap;

use crate::answer::{Decision, Method};
use crate::budget::{Budget, Context, Stop};
use crate::maze::{Move, Path, Position, Task};
use crate::reason::Reason;

pub(super) fn decide(task: Task, context: Context) -> Result<Decision, Stop> {
    Ok(match context.timed("depth-first search", || search(task, context))? {
        Some(path) => Decision::yes(path, Method::Dfs),
        None => Decision::no(Reason::Exhausted { steps: task.steps }, Method::Dfs),
    })
}

fn search(task @ Task { puzzle, steps }: Task, context: Context) -> Result<Option<Path>, Stop> {
    if steps >= puzzle.most_cells() as u64 {
        return Ok(None);
    }
    let mut search = Search {
        task,
        door: puzzle.only_door(),
        on_path: vec![false; puzzle.cells()],
        timed: puzzle.timed().collect(),
        ranks: puzzle.order().iter().copied().zip(0..).collect(),
        passed: 0,
    };
    for start in puzzle.positions().filter(|&at| puzzle.may_start_on(at)) {
        let has_parity =
            search.door.is_none_or(|door| start.distance(door) as u64 % 2 == steps % 2);
        if has_parity && let Some(path) = search.from(start, context.budget)? {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

struct Search<'p> {
    task: Task<'p>,
    door: Option<Position>,
    on_path: Vec<bool>,
    timed: Vec<(u64, Position)>,
    /// Each waypoint's place in the order, and how many of them the path has passed.
    ranks: FxHashMap<Position, usize>,
    passed: usize,
}

impl Search<'_> {
    /// The pruning rules. What they let through is left to [`Path::through`].
    fn may_enter(&self, at: Position, second: u64) -> bool {
        let (puzzle, left) = (self.task.puzzle, self.task.steps - second);
        let next_clue = self.timed.get(self.timed.partition_point(|&(when, _)| when < second));
        !self.on_path[puzzle.index(at)]
            && self.door.is_none_or(|door| at.distance(door) as u64 <= left)
            && (left == 0 || !puzzle.is_door(at))
            && next_clue.is_none_or(|&(when, cell)| at.distance(cell) as u64 <= when - second)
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
        if !self.may_enter(start, 0) {
            return Ok(None);
        }
        self.mark(start, true);
        let (mut at, mut moves, mut untried) = (start, Vec::<Move>::new(), &Move::ALL[..]);
        loop {
            budget.spend(1)?;
            let second = moves.len() as u64;
            if second == steps {
                if let Ok(path) = Path::through(self.task, start, moves.clone()) {
                    return Ok(Some(path));
                }
                // That check is a pass over the whole grid, and was counted as one step.
                budget.check()?;
                untried = &[];
            }
            let is_open = |&&way: &&Move| {
                puzzle.step(at, way).is_some_and(|next| self.may_enter(next, second + 1))
            };
            if let Some(&way) = untried.iter().find(is_open) {
                at = at.after(way);
                self.mark(at, true);
                moves.push(way);
                untried = &Move::ALL;
                continue;
            }
            self.mark(at, false);
            let Some(way) = moves.pop() else { return Ok(None) };
            at = at.after(way.opposite());
            untried = &Move::ALL[way as usize + 1..];
        }
    }
}
