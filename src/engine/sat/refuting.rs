//! Refuting one length by the edge model alone, with the notes that a proof needs.
//!
//! The usual portfolio adds up the bounds of many formulas, one for each part and worker. A proof
//! follows a single formula for the whole chain, so it runs one search of its own.

use super::cores::{Bounded, Cores};
use super::exact::Exact;
use super::tiles::Tiles;
use crate::budget::{Context, Stop};
use crate::cnf::Formula;
use crate::engine::local;
use crate::graph::Graph;

const BY_CORES: &str = "cores for a proof";

pub(crate) struct Refutation<'b> {
    pub formula: Formula<'b>,
    /// How its cores bring the bound below the length. Without this the formula has no model.
    pub bounded: Option<Bounded>,
}

/// Cores refute a length above that of the longest route, and the exact formula any other.
///
/// # Panics
/// If a route has that length.
pub(crate) fn refute<'b>(
    graph: &'b Graph,
    steps: usize,
    context: Context<'b>,
) -> Result<Refutation<'b>, Stop> {
    let context = context.with_notes();
    // A long route guides the solver, and may show at once that no bound will do.
    let (mut best, tuning) = (graph.shortest_route(), context.tuning);
    let grow = || local::lengthen(graph, &mut best, steps + 2, tuning.cold_passes, 0, context);
    context.budget.slice(tuning.first_effort / 2 * graph.len() as u64, grow)?;

    // No bound can refute a length that is at most that of a route.
    if best.len() <= steps {
        let search = || -> Result<_, Stop> {
            let (mut cores, mut tiles) = (Cores::new(graph, context)?, Tiles::over(graph, tuning));
            while cores.bound() >= steps && tiles.solve_next(&mut cores, context)? {}
            while cores.bound() >= steps && best.len() <= steps {
                best = cores.step(&best)?.filter(|route| route.len() > best.len()).unwrap_or(best);
            }
            Ok((cores.bound() < steps).then(|| cores.into_proof()))
        };
        if let Some((formula, bounded)) = context.timed(BY_CORES, search)? {
            context.mark_if(true, BY_CORES);
            return Ok(Refutation { formula, bounded: Some(bounded) });
        }
    }
    let mut exact = Exact::new(graph, steps, context)?;
    assert!(exact.next_route()?.is_none(), "a length that was ruled out has a route");
    Ok(Refutation { formula: exact.into_formula(), bounded: None })
}
