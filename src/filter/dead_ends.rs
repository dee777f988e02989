//! A path can only begin or end on a cell with fewer than two neighbours. So it can take no more
//! such cells, besides the start and the doors, than it has free ends.
//!
//! It needs a free end: otherwise the chain of blocks has dropped every dead end.

use crate::maze::{Position, Task, Tile};
use crate::reason::Argument;

pub(super) fn check(Task { puzzle, steps }: Task) -> Result<(), Argument> {
    let free_ends = usize::from(puzzle.start().is_none()) + usize::from(puzzle.doors().len() == 0);
    if free_ends == 0 {
        return Ok(());
    }
    let is_dead_end =
        |&at: &Position| puzzle.tile(at) == Tile::Free && puzzle.joined_to(at).nth(1).is_none();
    // Only a door ends a path that has any, so such a path takes every other cell.
    let mut cells: Vec<Position> = match steps + 1 == puzzle.most_cells() as u64 {
        true => puzzle.positions().filter(is_dead_end).collect(),
        false => puzzle.required().filter(is_dead_end).collect(),
    };
    cells.sort_unstable();
    cells.dedup();
    if cells.len() <= free_ends { Ok(()) } else { Err(Argument::DeadEnds { cells, free_ends }) }
}
