//! A path of T steps stands on T + 1 different free cells, so the maze must have that many. Of
//! several doors, only one counts. A loop stands on T cells.

use crate::maze::Task;
use crate::reason::Argument;

pub(super) fn check(Task { puzzle, steps }: Task) -> Result<(), Argument> {
    let free = puzzle.most_cells();
    if steps < free as u64 + u64::from(puzzle.is_loop()) {
        Ok(())
    } else {
        Err(Argument::FreeCells { steps, free })
    }
}
