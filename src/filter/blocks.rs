//! A path stays in the chain of blocks from the start to the door (see [`Chain`]), so its T + 1
//! cells must be found there, and so must every cell that a clue asks for.

use crate::graph::Chain;
use crate::maze::Task;
use crate::reason::Argument;

pub(super) fn check(chain: &Chain, Task { puzzle, steps }: Task) -> Result<(), Argument> {
    if let Some(at) = chain.graph.lacks(puzzle) {
        return Err(Argument::ClueOutOfReach { steps, at });
    }
    let usable = chain.graph.cells().len();
    if chain.graph.route_steps(steps) < chain.graph.len() {
        Ok(())
    } else {
        Err(Argument::UsableCells { steps, usable })
    }
}
