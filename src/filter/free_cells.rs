//! A path of T steps stands on T + 1 different free cells, so the maze must have that many.

use crate::maze::Case;
use crate::reason::Reason;

pub(super) fn check(&Case { ref maze, steps }: &Case) -> Result<(), Reason> {
    let free = maze.free_cells();
    if steps < free as u64 { Ok(()) } else { Err(Reason::FreeCells { steps, free }) }
}
