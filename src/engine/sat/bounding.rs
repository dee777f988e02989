//! Closing in on the longest crossing of each part: cores lower its bound, and models give routes.
//!
//! A part has several lanes of attack. In a turn each starts from what was known before it, so idle
//! threads can run them side by side.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::cores::{Cores, OBJECTIVES, Objective, Paused};
use super::tiles::Tiles;
use super::windows::Windows;
use super::{SHARE, is_large};
use crate::answer::Method;
use crate::budget::{Budget, Jobs, Lease, Stop, Tell};
use crate::engine::known::{Known, LocalSearch, Turns};
use crate::engine::local;
use crate::graph::{Graph, Route};

/// A turn of the windows, and of the cores of a large part, is this many times as long as growth's.
/// There one solve may take a second, so short turns would lose much of their work.
const WINDOWS_SHARE: u64 = 6;
const LARGE_SHARE: u64 = 24;

/// A solve that has begun may go on until the turn is this many times as long.
const GRACE: u64 = 2;

enum Lane {
    Windows(Windows),
    /// Before its first turn.
    Fresh(Objective),
    Cores(Paused),
}

enum Finding {
    Bound(usize),
    Crossing(Route),
}

#[derive(Default)]
pub(crate) struct Bounding<'b> {
    /// For each unsettled part that has had a turn, its lanes and their memory.
    parts: FxHashMap<usize, (Vec<Lane>, Lease<'b>)>,
    /// Some part has no lane left that can lower its bound.
    has_outgrown_memory: bool,
}

impl<'b> Turns<'b> for Bounding<'b> {
    fn name(&self) -> &'static str {
        "core-guided bound"
    }

    fn has_work(&self, known: &Known) -> bool {
        known.has_route() && known.wants_longer()
    }

    fn is_complete(&self) -> bool {
        !self.has_outgrown_memory
    }

    fn take_turn(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        self.parts.retain(|&part, _| known.wants_longer_in(part));
        for part in known.unsettled_parts() {
            if known.wants_longer_in(part) {
                self.work_on(part, known, effort)?;
            }
        }
        Ok(())
    }
}

impl<'b> Bounding<'b> {
    fn work_on(&mut self, part: usize, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (graph, local_search) = (known.chain.part_graph(part), known.local_search);
        let is_large = is_large(graph);
        // A large part's first turn is for its windows and one lane's tiles. Given their bound, local
        // search often settles it before a solve of the whole would have ended.
        let is_for_tiles = is_large && !self.parts.contains_key(&part);
        let (mut lanes, mut lease) = self.parts.remove(&part).unwrap_or_else(|| {
            let has_windows =
                is_large && local_search == LocalSearch::On && !graph.has_sequence_rules();
            let windows = has_windows.then(|| Lane::Windows(Windows::new()));
            (
                windows.into_iter().chain(OBJECTIVES.map(Lane::Fresh)).collect(),
                known.budget.empty_lease(),
            )
        });
        let later =
            lanes.split_off(lanes.len() - if is_for_tiles { OBJECTIVES.len() - 1 } else { 0 });

        let (best, at_most) = (known.part(part).best.clone(), known.part(part).at_most);
        let run = |lane, budget: &Budget, tell: Tell<Finding>| {
            let share = match lane {
                Lane::Windows(_) => WINDOWS_SHARE,
                _ if is_for_tiles => 0,
                _ if is_large => LARGE_SHARE,
                _ => SHARE,
            };
            let mut search =
                Search { graph, budget, local_search, best: best.clone(), at_most, tell };
            search.follow(lane, effort.saturating_mul(share * graph.len() as u64))
        };
        let jobs = if is_large { Jobs::Long } else { Jobs::Short };
        let results = known.budget.share_out(lanes, jobs, run, |finding| {
            match finding {
                Finding::Bound(bound) => known.add_bound(part, bound),
                Finding::Crossing(route) => known.add_crossing(part, route, Method::Edge),
            }
            if known.wants_longer_in(part) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        let Some(results) = results else { return Ok(()) };

        // After one lane has run out of memory, no further one is begun.
        let has_room = results.iter().all(Option::is_some);
        let mut lanes: Vec<Lane> = results.into_iter().flatten().collect();
        lanes.extend(later.into_iter().filter(|_| has_room));
        self.has_outgrown_memory |= lanes.iter().all(|lane| matches!(lane, Lane::Windows(_)));
        let bytes = |lane: &Lane| if let Lane::Cores(paused) = lane { paused.bytes() } else { 0 };
        lease.grow_to(lanes.iter().map(bytes).sum())?;
        self.parts.insert(part, (lanes, lease));
        Ok(())
    }
}

/// One lane's turn on a part.
pub(super) struct Search<'s, 't> {
    pub graph: &'s Graph,
    pub budget: &'s Budget<'s>,
    local_search: LocalSearch,
    pub best: Route,
    at_most: usize,
    tell: Tell<'t, Finding>,
}

impl Search<'_, '_> {
    pub fn is_open(&self) -> bool {
        self.best.len() - 1 < self.at_most
    }

    /// A route as long as the best replaces it, for a change of scene.
    pub fn add_route(&mut self, route: Route) -> Result<(), Stop> {
        if route.len() < self.best.len() {
            return Ok(());
        }
        self.best.clone_from(&route);
        (self.tell)(Finding::Crossing(route))
    }

    /// Adds what local search makes of a route.
    pub fn lengthen(&mut self, mut route: Route) -> Result<(), Stop> {
        let seed = self.budget.work();
        let result = local::lengthen(self.graph, &mut route, self.at_most, 0, seed, self.budget);
        self.add_route(route).and(result)
    }

    fn add_bound(&mut self, bound: usize) -> Result<(), Stop> {
        if bound >= self.at_most {
            return Ok(());
        }
        self.at_most = bound;
        (self.tell)(Finding::Bound(bound))
    }

    fn follow(&mut self, lane: Lane, work: u64) -> Result<Lane, Stop> {
        let (graph, budget) = (self.graph, self.budget);
        let mut cores = match lane {
            Lane::Windows(mut windows) => {
                budget.turn(work, || windows.improve(self))?;
                return Ok(Lane::Windows(windows));
            }
            Lane::Cores(paused) => paused.resume(graph, budget),
            Lane::Fresh(objective) => {
                let mut cores = Cores::new(graph, objective, budget)?;
                let mut tiles = Tiles::if_large(graph);
                self.add_bound(cores.bound())?;
                while self.is_open() && tiles.step(&mut cores, budget)? {
                    self.add_bound(cores.bound())?;
                }
                cores
            }
        };
        if work > 0 {
            budget.turn(work.saturating_mul(GRACE), || self.solve_whole(&mut cores, work))?;
        }
        Ok(Lane::Cores(cores.pause()))
    }

    fn solve_whole(&mut self, cores: &mut Cores, work: u64) -> Result<(), Stop> {
        let until = self.budget.work().saturating_add(work);
        loop {
            self.add_bound(cores.bound())?;
            if !self.is_open() || self.budget.work() >= until {
                return Ok(());
            }
            let Some(pieces) = cores.step_to_pieces(&self.best)? else { continue };
            let route = pieces[0].clone();
            if self.local_search == LocalSearch::Off {
                self.add_route(route)?;
                continue;
            }
            let spliced = local::splice(self.graph, pieces, self.budget)?;
            self.lengthen(if self.graph.obeys(&spliced) { spliced } else { route })?;
        }
    }
}
