//! How many calls a contestant's depth-first search makes on a case within the judge's limits.
//!
//! The search that is modelled first checks the parity and counts the free cells. It then tries the four
//! moves in a fixed order, and stops at the first path.

use super::{JUDGE_SIDES, Test};
use crate::{Case, Position};

/// Each cell is a bit of a word. With a margin around the rows, no move leaves the word.
const STRIDE: usize = 8;

struct Search {
    free: u64,
    start: u32,
    door: u32,
    steps: u64,
    /// For each cell: the search turns back there if fewer steps than this are left.
    steps_needed: [u64; 64],
}

enum Ending {
    Found,
    Exhausted,
    OutOfCalls,
}

impl Search {
    fn new(Case { maze, steps }: &Case, cuts_by_distance: bool) -> Option<Search> {
        if maze.rows().max(maze.columns()) > *JUDGE_SIDES.end() {
            return None;
        }
        let bit = |at: Position| (STRIDE * at.row + at.column) as u32;
        let mut steps_needed = [0; 64];
        for at in maze.positions() {
            let distance = at.distance(maze.door()) as u64;
            steps_needed[bit(at) as usize] = if cuts_by_distance { distance } else { 0 };
        }
        let free = maze.positions().filter(|&at| maze.is_free(at)).map(|at| 1 << bit(at)).sum();
        Some(Search {
            free,
            start: bit(maze.start()),
            door: bit(maze.door()),
            steps: *steps,
            steps_needed,
        })
    }

    /// The calls in this order of moves, or `None` if they exceed `most`.
    fn calls(&self, order: [i32; 4], most: usize) -> Option<usize> {
        let mut calls_left = most;
        match self.visit(self.start, self.free, self.steps, &order, &mut calls_left) {
            Ending::OutOfCalls => None,
            Ending::Found | Ending::Exhausted => Some(most - calls_left),
        }
    }

    fn visit(
        &self,
        at: u32,
        free: u64,
        left: u64,
        order: &[i32; 4],
        calls_left: &mut usize,
    ) -> Ending {
        if *calls_left == 0 {
            return Ending::OutOfCalls;
        }
        *calls_left -= 1;
        if at == self.door || left == 0 {
            return if at == self.door && left == 0 { Ending::Found } else { Ending::Exhausted };
        }
        for next in order.map(|offset| at.wrapping_add_signed(offset)) {
            if free >> next & 1 == 1 && self.steps_needed[next as usize] < left {
                match self.visit(next, free & !(1 << at), left - 1, order, calls_left) {
                    Ending::Exhausted => {}
                    ending => return ending,
                }
            }
        }
        Ending::Exhausted
    }
}

/// The 24 orders of the four moves.
fn orders() -> impl Iterator<Item = [i32; 4]> {
    let moves = [-(STRIDE as i32), -1, 1, STRIDE as i32];
    let all =
        (0..256).map(move |digits: usize| [0, 2, 4, 6].map(|shift| moves[digits >> shift & 3]));
    all.filter(move |order| moves.iter().all(|offset| order.contains(offset)))
}

/// The calls in the worst order of moves, with no further cut. `None` if that exceeds `most`.
pub(super) fn at_worst(Test { case, is_yes }: &Test, most: usize) -> Option<usize> {
    let is_cut = case.maze.start().distance(case.maze.door()) as u64 % 2 != case.steps % 2
        || case.steps >= case.maze.free_cells() as u64;
    if is_cut {
        return Some(0);
    }
    let search = Search::new(case, false)?;
    // Without a path, every order visits the whole tree.
    let mut orders = orders().take(if *is_yes { usize::MAX } else { 1 });
    orders.try_fold(0, |worst, order| Some(search.calls(order, most)?.max(worst)))
}

/// Whether every order of moves takes more than `calls`, even if the search turns back where the
/// door is too far away.
pub(super) fn always_exceeds(case: &Case, calls: usize) -> bool {
    // A small allowance first, as nearly every case is quick in some order.
    Search::new(case, true).is_some_and(|search| {
        [calls / 1000, calls]
            .iter()
            .all(|&most| orders().all(|it| search.calls(it, most).is_none()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_moves_decides_the_calls() {
        assert_eq!(orders().count(), 24);
        let test =
            |steps| Test { case: Case { maze: "SD\n..".parse().unwrap(), steps }, is_yes: true };
        // Going right first meets the door too early, and costs one call more than the path's four.
        assert_eq!(at_worst(&test(3), 100), Some(5));
        assert_eq!(at_worst(&test(3), 4), None);
        assert!(always_exceeds(&test(3).case, 3) && !always_exceeds(&test(3).case, 4));
    }
}
