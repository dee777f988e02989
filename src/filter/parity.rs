//! Every move changes the colour. So a path has an even number of steps exactly when the start and the
//! door have the same colour, and a loop always has.
//!
//! A path needs a start and a door for that. With several doors, it says NO if none has the right colour.

use crate::maze::{Task, TwoColours};
use crate::reason::Argument;

pub(super) fn check(colours: TwoColours, Task { puzzle, steps }: Task) -> Result<(), Argument> {
    if puzzle.is_loop() && steps % 2 == 1 {
        return Err(Argument::Parity { steps });
    }
    let Some(start) = puzzle.start() else { return Ok(()) };
    match puzzle.doors().len() {
        _ if puzzle.doors().any(|door| colours.fit(start, door, steps)) => Ok(()),
        0 => Ok(()),
        1 => Err(Argument::Parity { steps }),
        _ => Err(Argument::NoDoorInReach { steps }),
    }
}
