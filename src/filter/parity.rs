//! Every move changes the chessboard colour. So a path has an even number of steps exactly when
//! the start and the door have the same colour.
//!
//! It needs a start and a door. With several doors, it says NO if none has the right colour.

use crate::maze::Task;
use crate::reason::Argument;

pub(super) fn check(Task { puzzle, steps }: Task) -> Result<(), Argument> {
    let Some(start) = puzzle.start() else { return Ok(()) };
    match puzzle.doors().len() {
        _ if puzzle.doors().any(|door| start.distance(door) as u64 % 2 == steps % 2) => Ok(()),
        0 => Ok(()),
        1 => Err(Argument::Parity { steps }),
        _ => Err(Argument::NoDoorInReach { steps }),
    }
}
