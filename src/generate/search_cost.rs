//! How many calls a contestant's depth-first search makes on a case within the judge's limits.
//!
//! The search that is modelled first checks the parity and counts the free cells. It then tries the four
//! moves in a fixed order, and stops at the first path.

use rustc_hash::FxHashMap;

use super::{JUDGE_SIDES, Test};
use crate::maze::{Position, Task};

/// Each cell is a bit of a word. With a margin around the rows, no move leaves the word.
const STRIDE: usize = 8;

/// A heavy search makes more calls than this: well over a million, the round number at which a
/// contestant might give up. With more, heavy cases are rarer and slower to confirm.
const HEAVY_CALLS: usize = 1_200_000;
/// It makes no more than this, so that a file of heavy cases takes C++ well under a second.
const MOST_HEAVY_CALLS: usize = 10_000_000;

/// The four moves in the order in which they are tried, each as the distance between two bits.
pub(super) type Order = [i32; 4];

struct Search {
    free: u64,
    start: u32,
    door: u32,
    steps: u64,
    /// For each cell: the search turns back there if fewer steps than this are left.
    steps_needed: [u64; 64],
    /// The calls below each dead end so far, by its cell, the cells in its reach and the steps left.
    /// They are the same in every order, so millions of calls can be counted without making them.
    dead_ends: FxHashMap<(u32, u64, u64), usize>,
}

enum Ending {
    Found,
    Exhausted,
    OutOfCalls,
}

impl Search {
    fn new(Task { puzzle: maze, steps }: Task, cuts_by_distance: bool) -> Option<Search> {
        if maze.rows().max(maze.columns()) > *JUDGE_SIDES.end() {
            return None;
        }
        let [start, door] = maze.judge_ends()?;
        let bit = |at: Position| (STRIDE * at.row + at.column) as u32;
        let mut steps_needed = [0; 64];
        for at in maze.positions() {
            let distance = at.distance(door) as u64;
            steps_needed[bit(at) as usize] = if cuts_by_distance { distance } else { 0 };
        }
        let free = maze.positions().filter(|&at| maze.is_free(at)).map(|at| 1 << bit(at)).sum();
        Some(Search {
            free,
            start: bit(start),
            door: bit(door),
            steps,
            steps_needed,
            dead_ends: FxHashMap::default(),
        })
    }

    /// The calls in this order of moves, or `None` if they exceed `most`.
    fn calls(&mut self, order: Order, most: usize) -> Option<usize> {
        let mut calls_left = most;
        match self.visit(self.start, self.free, self.steps, &order, &mut calls_left) {
            Ending::OutOfCalls => None,
            Ending::Found | Ending::Exhausted => Some(most - calls_left),
        }
    }

    fn visit(
        &mut self,
        at: u32,
        free: u64,
        left: u64,
        order: &Order,
        calls_left: &mut usize,
    ) -> Ending {
        if *calls_left == 0 {
            return Ending::OutOfCalls;
        }
        *calls_left -= 1;
        if at == self.door || left == 0 {
            return if at == self.door && left == 0 { Ending::Found } else { Ending::Exhausted };
        }
        let (key, before) = ((at, in_reach(at, free), left), *calls_left);
        if let Some(&calls) = self.dead_ends.get(&key) {
            *calls_left = before.saturating_sub(calls);
            return if calls > before { Ending::OutOfCalls } else { Ending::Exhausted };
        }
        for next in order.map(|offset| at.wrapping_add_signed(offset)) {
            if free >> next & 1 == 1 && self.steps_needed[next as usize] < left {
                match self.visit(next, free & !(1 << at), left - 1, order, calls_left) {
                    Ending::Exhausted => {}
                    ending => return ending,
                }
            }
        }
        self.dead_ends.insert(key, before - *calls_left);
        Ending::Exhausted
    }
}

/// The free cells that are connected to `at`.
fn in_reach(at: u32, free: u64) -> u64 {
    let mut reached = 1 << at;
    loop {
        let next =
            free & (reached | reached << 1 | reached >> 1 | reached << STRIDE | reached >> STRIDE);
        if std::mem::replace(&mut reached, next) == next {
            return reached;
        }
    }
}

/// The 24 orders of the four moves.
pub(super) fn orders() -> impl Iterator<Item = Order> {
    let moves = [-(STRIDE as i32), -1, 1, STRIDE as i32];
    let all =
        (0..256).map(move |digits: usize| [0, 2, 4, 6].map(|shift| moves[digits >> shift & 3]));
    all.filter(move |order| moves.iter().all(|offset| order.contains(offset)))
}

/// The calls in the worst order of moves, with no further cut. `None` if that exceeds `most`.
pub(super) fn at_worst(test: &Test, most: usize) -> Option<usize> {
    let [start, door] = test.maze.judge_ends()?;
    let is_cut = start.distance(door) as u64 % 2 != test.steps % 2
        || test.steps >= test.maze.free_cells() as u64;
    if is_cut {
        return Some(0);
    }
    let mut search = Search::new(test.task(), false)?;
    // Without a path, every order visits the whole tree.
    let mut orders = orders().take(if test.is_yes { usize::MAX } else { 1 });
    orders.try_fold(0, |worst, order| Some(search.calls(order, most)?.max(worst)))
}

/// Those of `wanted` in which the search is heavy, even if it turns back where the door is too far
/// away. `None` unless they are at least half of them, and no order is too heavy.
pub(super) fn heavy_orders(task: Task, wanted: &[Order]) -> Option<Vec<Order>> {
    let (mut search, mut heavy) = (Search::new(task, true)?, wanted.to_vec());
    // Small allowances come first, as most cases are quick in most orders.
    for calls in [HEAVY_CALLS / 100, HEAVY_CALLS] {
        heavy.retain(|&order| search.calls(order, calls).is_none());
        if 2 * heavy.len() < wanted.len() {
            return None;
        }
    }
    orders().all(|order| search.calls(order, MOST_HEAVY_CALLS).is_some()).then_some(heavy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_moves_decides_the_calls() {
        assert_eq!(orders().count(), 24);
        let test = |steps| Test { maze: "SD\n..".parse().unwrap(), steps, is_yes: true };
        // Going right first meets the door too early, and costs one call more than the path's four.
        assert_eq!(at_worst(&test(3), 100), Some(5));
        assert_eq!(at_worst(&test(3), 4), None);
    }
}
