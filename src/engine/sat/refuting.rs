//! Refuting one length by the edge model alone, with the notes that a proof needs.
//!
//! The scheduler will not do for this. It adds up the bounds of many formulas, one for each block
//! and lane, where a proof follows a single formula for the whole chain.

use super::cores::{Cores, OBJECTIVES, Objective};
use super::exact::Exact;
use super::tiles::Tiles;
use crate::budget::{Budget, Stop};
use crate::cnf::{Formula, Totalizer};
use crate::engine::local;
use crate::graph::{Graph, Route};

/// The work for each node in the first turns. Most cores need less, and a turn's end loses some.
const FIRST_EFFORT: u64 = 8192;
/// The work for each node that local search gets first. Its route guides the solver, and may show
/// at once that no bound will do.
const GROWTH_EFFORT: u64 = 128;

pub(crate) struct Refutation<'b> {
    pub formula: Formula<'b>,
    /// How its cores bring the bound below the length. Without this the formula has no model.
    pub bounded: Option<Bounded>,
}

pub(crate) struct Bounded {
    /// The cells by which the length is counted.
    pub counted: Vec<bool>,
    /// For each core, its weight and the counter of its broken wishes.
    pub counters: Vec<(usize, Totalizer)>,
}

/// The objectives take turns. If a longer route turns up, the exact formula takes over.
///
/// # Panics
/// If a route has that length.
pub(crate) fn refute<'b>(
    graph: &'b Graph,
    steps: usize,
    budget: &'b Budget<'b>,
) -> Result<Refutation<'b>, Stop> {
    budget.keep_notes();
    let (mut best, mut work) = (graph.shortest_route(), FIRST_EFFORT * graph.len() as u64);
    let grow = || local::lengthen(graph, &mut best, steps + 2, local::PATIENCE, 0, budget);
    budget.turn(GROWTH_EFFORT * graph.len() as u64, grow)?;
    let mut searches = OBJECTIVES.map(|_| None);
    // No bound can refute a length below that of a route.
    while best.len() <= steps {
        for (objective, search) in OBJECTIVES.into_iter().zip(&mut searches) {
            if best.len() > steps {
                break;
            }
            let mut cores =
                search.take().map_or_else(|| begin(graph, objective, steps, budget), Ok)?;
            budget.turn(work, || lower_bound(&mut cores, &mut best, steps))?;
            if cores.bound() < steps {
                return Ok(cores.into_refutation());
            }
            *search = Some(cores);
        }
        work = work.saturating_mul(2);
    }
    drop(searches);
    let mut exact = Exact::new(graph, steps, budget)?;
    assert!(exact.search()?.is_none(), "a length that was ruled out has a route");
    Ok(Refutation { formula: exact.into_formula(), bounded: None })
}

fn begin<'b>(
    graph: &'b Graph,
    objective: Objective,
    steps: usize,
    budget: &'b Budget<'b>,
) -> Result<Cores<'b>, Stop> {
    let (mut cores, mut tiles) = (Cores::new(graph, objective, budget)?, Tiles::if_large(graph));
    while cores.bound() >= steps && tiles.step(&mut cores, budget)? {}
    Ok(cores)
}

fn lower_bound(cores: &mut Cores, best: &mut Route, steps: usize) -> Result<(), Stop> {
    while cores.bound() >= steps && best.len() <= steps {
        if let Some(route) = cores.step(best)?.filter(|route| route.len() > best.len()) {
            *best = route;
        }
    }
    Ok(())
}
