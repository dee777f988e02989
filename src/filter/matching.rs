//! The edges of a crossing meet its two ends once and every other cell at most twice. So it has
//! no more steps than the largest set of edges with that property, a [`Matching`]. This sees a
//! shortage of one colour in one part of a block and of the other colour elsewhere, which the
//! plain count of colours lets cancel.
//!
//! It needs two colours.

use crate::budget::Limits;
use crate::graph::{Chain, Matching};
use crate::reason::Argument;
use crate::tuning::Tuning;

pub(super) fn check(chain: &Chain, steps: u64, tuning: &Tuning) -> Result<(), Argument> {
    let cells = chain.graph.len();
    // With a quarter of the cells to spare, the bound hardly ever refutes T.
    if cells > tuning.matching_nodes || steps < (cells - cells / 4) as u64 {
        return Ok(());
    }
    let bound = |part| {
        let graph = chain.part_graph(part).two_coloured()?;
        let matching = Limits::default().run(|context| Matching::maximum(graph, context.budget));
        Some(matching.expect("no limit was set").bound())
    };
    let Some(in_parts) = chain.parts().map(bound).sum::<Option<usize>>() else { return Ok(()) };
    let at_most = chain.graph.path_steps(chain.bridges + in_parts) as usize;
    if steps <= at_most as u64 { Ok(()) } else { Err(Argument::Matching { steps, at_most }) }
}
