//! A path stays in the chain of blocks from the start to the door (see [`Chain`]), so its T + 1
//! cells must be found there.

use crate::graph::Chain;
use crate::reason::Reason;

pub(super) fn check(chain: &Chain, steps: u64) -> Result<(), Reason> {
    let usable = chain.graph.len();
    if steps < usable as u64 { Ok(()) } else { Err(Reason::UsableCells { steps, usable }) }
}
