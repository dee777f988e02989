//! Every move changes the chessboard colour. So a path has an even number of steps exactly when
//! the start and the door have the same colour.

use crate::maze::Case;
use crate::reason::Reason;

pub(super) fn check(&Case { ref maze, steps }: &Case) -> Result<(), Reason> {
    if maze.start().distance(maze.door()) as u64 % 2 == steps % 2 {
        Ok(())
    } else {
        Err(Reason::Parity { steps })
    }
}
