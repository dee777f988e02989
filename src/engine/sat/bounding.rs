//! Closing in on the longest crossing of each part: cores lower its bound, and models give routes.

use rustc_hash::FxHashMap;

use super::cores::{Cores, Objective};
use super::tiles::Tiles;
use super::{LARGE_PART, SHARE};
use crate::answer::Method;
use crate::budget::Stop;
use crate::engine::known::{Known, LocalSearch, Turns};
use crate::engine::local;

/// From the one that most often finishes first to the one that least often does.
const OBJECTIVES: [Objective; 3] =
    [Objective::LocalColourWithParity, Objective::LocalColour, Objective::OneColour];

#[derive(Default)]
pub(crate) struct Bounding<'b> {
    /// For each unsettled part, a search for each objective that has had a turn.
    searches: FxHashMap<usize, Vec<Cores<'b>>>,
    /// Seeds the local search, so that it does not repeat itself.
    routes: u64,
}

impl<'b> Turns<'b> for Bounding<'b> {
    fn name(&self) -> &'static str {
        "core-guided bound"
    }

    fn has_work(&self, known: &Known) -> bool {
        known.has_route() && known.wants_longer()
    }

    fn take_turn(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        self.searches.retain(|&part, _| known.wants_longer_in(part));
        for part in known.unsettled_parts() {
            let (graph, budget) = (known.chain.part_graph(part), known.budget);
            let mut searches = self.searches.remove(&part).unwrap_or_default();
            // A large part's first turn is for its tiles alone. Given their bound, local search
            // often settles it before a solve of the whole would have ended.
            let is_large = graph.len() >= LARGE_PART;
            let is_for_tiles = is_large && searches.is_empty();
            let work =
                effort.saturating_mul(SHARE * graph.len() as u64) / if is_large { 2 } else { 1 };
            for (index, objective) in OBJECTIVES.into_iter().enumerate() {
                if !known.wants_longer_in(part) {
                    break;
                }
                if index == searches.len() {
                    let mut cores = Cores::new(graph, objective, budget)?;
                    let mut tiles = Tiles::for_large(graph);
                    while known.wants_longer_in(part) && tiles.step(&mut cores, budget)? {
                        known.add_bound(part, cores.bound());
                    }
                    searches.push(cores);
                }
                if is_for_tiles {
                    break;
                }
                budget.turn(work, || self.search(&mut searches[index], part, known))?;
            }
            if known.wants_longer_in(part) {
                self.searches.insert(part, searches);
            }
        }
        Ok(())
    }
}

impl Bounding<'_> {
    fn search(&mut self, cores: &mut Cores, part: usize, known: &mut Known) -> Result<(), Stop> {
        loop {
            known.add_bound(part, cores.bound());
            if !known.wants_longer_in(part) {
                return Ok(());
            }
            let Some(mut route) = cores.step(&known.part(part).best)? else { continue };
            let mut result = Ok(());
            if known.local_search == LocalSearch::On {
                let (graph, most) = (known.chain.part_graph(part), known.part(part).at_most);
                self.routes += 1;
                result = local::lengthen(graph, &mut route, most, 0, self.routes, known.budget);
            }
            known.add_crossing(part, route, Method::Edge);
            result?;
        }
    }
}
