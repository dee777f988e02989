//! The contestants' depth-first search, with parity, distance and free-cell cuts.
//!
//! It is the reference for the other engines, so it shares the maze with them and nothing else.

use crate::answer::{Decision, Method};
use crate::budget::{Budget, Stop};
use crate::maze::{Case, Move, Path};
use crate::reason::Reason;

pub(super) fn decide(case: &Case, budget: &Budget) -> Result<Decision, Stop> {
    let _stacks = budget.lease(3 * case.maze.cells())?;
    Ok(match budget.timed("depth-first search", || search(case, budget))? {
        Some(moves) => {
            let path = Path::new(&case.maze, case.steps, moves).expect("the search finds paths");
            Decision::yes(path, Method::Dfs)
        }
        None => Decision::no(Reason::Exhausted { steps: case.steps }, Method::Dfs),
    })
}

fn search(&Case { ref maze, steps }: &Case, budget: &Budget) -> Result<Option<Vec<Move>>, Stop> {
    let door = maze.door();
    let mut at = maze.start();
    if steps >= maze.free_cells() as u64 || at.distance(door) as u64 % 2 != steps % 2 {
        return Ok(None);
    }
    let steps = steps as usize;
    let mut on_path = vec![false; maze.cells()];
    on_path[maze.index(at)] = true;
    let mut moves: Vec<Move> = Vec::new();
    let mut untried = &Move::ALL[..];
    loop {
        budget.spend(1)?;
        let left = steps - moves.len();
        let is_open = |&&direction: &&Move| {
            maze.step(at, direction).is_some_and(|next| {
                !on_path[maze.index(next)]
                    && next.distance(door) < left
                    && (next != door || left == 1)
            })
        };
        if let Some(&direction) = untried.iter().find(is_open) {
            at = at.after(direction);
            on_path[maze.index(at)] = true;
            moves.push(direction);
            untried = &Move::ALL;
            if at == door {
                return Ok(Some(moves));
            }
        } else if let Some(direction) = moves.pop() {
            on_path[maze.index(at)] = false;
            at = at.after(direction.opposite());
            untried = &Move::ALL[direction as usize + 1..];
        } else {
            return Ok(None);
        }
    }
}
