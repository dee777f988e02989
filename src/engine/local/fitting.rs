//! Fitting a route to the clues, by simulated annealing on how far it is from obeying them.
//!
//! A puzzle with few clues has very many solutions, which suits this and not a SAT solver. Each attempt
//! begins with a route from [`route_through_clues`], and changes it by [`Rerouting`] as it cools. The cost sums:
//!
//! - for each leg between two nodes whose seconds are known, by how many steps its length is wrong;
//! - for each waypoint that comes before its predecessor, by how many steps it does.
//!
//! Where timed cells lie close together, [`Negotiation`] takes its place.

use super::lengthening::lengthen;
use super::negotiating::Negotiation;
use super::rerouting::{Change, Rerouting};
use super::routing::route_through_clues;
use crate::answer::Method;
use crate::budget::{Context, Slice, Stop};
use crate::engine::census::Census;
use crate::engine::known::Known;
use crate::engine::random::Random;
use crate::engine::schedule::{Knowledge, Strategy};
use crate::graph::{Graph, Node, Route, START};

/// What is sought: any route that obeys the clues, or one that also has the open length.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    FirstRoute,
    Length,
}

pub(crate) struct Fitting<'b> {
    aim: Aim,
    search: Option<Box<dyn Search + 'b>>,
}

pub(super) trait Search {
    /// Works until it has a route. It may be called again after a stop, or for a further route.
    fn next_route(&mut self, context: Context) -> Result<Route, Stop>;
}

impl<'b> Fitting<'b> {
    pub fn new(aim: Aim) -> Self {
        Fitting { aim, search: None }
    }

    fn next_route(
        &mut self,
        graph: &'b Graph,
        steps: Option<usize>,
        effort: u64,
        context: Context,
    ) -> Result<Option<Route>, Stop> {
        let share = if steps.is_some() { context.tuning.fitting_share } else { 1 };
        let search = self.search.get_or_insert_with(|| {
            let negotiation =
                |(plane, steps)| Negotiation::if_it_suits(plane, steps, context.tuning);
            match graph.plane().zip(steps).and_then(negotiation) {
                Some(negotiation) => Box::new(negotiation),
                None => Box::new(Annealer::new(graph, steps)),
            }
        });
        let work = effort.saturating_mul(share * graph.len() as u64);
        Ok(match context.budget.slice(work, || search.next_route(context))? {
            Slice::Finished(route) => Some(route),
            Slice::Preempted => None,
        })
    }
}

impl<'b> Strategy<Known<'b>> for Fitting<'b> {
    fn name(&self) -> &'static str {
        if self.aim == Aim::FirstRoute { "routing" } else { "fitting" }
    }

    fn has_work(&self, known: &Known) -> bool {
        if self.aim == Aim::FirstRoute { !known.has_route() } else { !known.open().is_empty() }
    }

    fn run_slice(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let steps = known.open().greatest().filter(|_| self.aim == Aim::Length);
        if let Some(route) = self.next_route(&known.chain.graph, steps, effort, known.context)? {
            known.add_route(&route, Method::Growth);
        }
        Ok(())
    }
}

impl<'b> Strategy<Census<'b>> for Fitting<'b> {
    fn name(&self) -> &'static str {
        "fitting"
    }

    /// It goes on for as long as most routes that it finds are new.
    fn run_slice(&mut self, census: &mut Census<'b>, effort: u64) -> Result<(), Stop> {
        let (graph, context, mut misses) = (&census.chain.graph, census.context, 0);
        while !census.is_enough() && misses < context.tuning.growth_misses {
            let Some(route) = self.next_route(graph, census.steps, effort, context)? else { break };
            misses = if census.add_route(route)? { 0 } else { misses + 1 };
        }
        Ok(())
    }
}

struct Annealer<'g> {
    graph: &'g Graph,
    steps: Option<usize>,
    /// The nodes whose index in the route is known, as (index, node).
    anchors: Vec<(usize, Node)>,
    random: Random,
    attempts: usize,
    attempt: Option<Attempt<'g>>,
}

struct Attempt<'g> {
    rerouting: Rerouting<'g>,
    cost: usize,
    /// Whether no change may take the length further from the wanted one.
    holds_length: bool,
    heat: f64,
    /// The factor by which each try lowers the heat.
    cooling: f64,
    tries_left: usize,
}

impl Search for Annealer<'_> {
    fn next_route(&mut self, context: Context) -> Result<Route, Stop> {
        loop {
            let mut attempt = match self.attempt.take().filter(|it| it.tries_left > 0) {
                Some(attempt) => attempt,
                None => match self.begin(context)? {
                    Some(attempt) if attempt.cost == 0 => {
                        return Ok(self.attempt.insert(attempt).rerouting.route.clone());
                    }
                    Some(attempt) => attempt,
                    None => continue,
                },
            };
            let is_found = self.anneal(&mut attempt, context);
            let attempt = self.attempt.insert(attempt);
            if is_found? {
                return Ok(attempt.rerouting.route.clone());
            }
        }
    }
}

impl<'g> Annealer<'g> {
    fn new(graph: &'g Graph, steps: Option<usize>) -> Self {
        let end = steps.map(|steps| (steps, graph.door()));
        let anchors =
            [(0, START)].into_iter().chain(graph.timed().iter().copied()).chain(end).collect();
        Annealer { graph, steps, anchors, random: Random::new(0), attempts: 0, attempt: None }
    }

    /// In a crowded grid the legs have no room to grow one by one. So there the route first grows to its
    /// full length, heedless of the seconds, and then keeps that length.
    fn begin(&mut self, context: Context) -> Result<Option<Attempt<'g>>, Stop> {
        let (graph, tuning) = (self.graph, context.tuning);
        self.attempts += 1;
        context.budget.spend(graph.len() / 8 + 1)?;
        let takes_turn = |steps: usize| steps + 1 == graph.len() || self.attempts % 2 == 1;
        let full = self
            .steps
            .filter(|&it| 100 * it >= tuning.crowded_percent * graph.len() && takes_turn(it));
        let routed = route_through_clues(graph, &self.anchors, &mut self.random, context)?;
        let Some(mut route) = routed.or_else(|| full.map(|_| graph.shortest_route())) else {
            return Ok(None);
        };
        if let Some(steps) = full {
            let (relaxed, seed) = (graph.without_sequence_rules(), self.attempts as u64);
            lengthen(&relaxed, &mut route, steps, tuning.cold_passes, seed, context)?;
            if !relaxed.obeys(&route) {
                return Ok(None);
            }
        }
        let length =
            self.anchors.last().map_or(0, |&(place, _)| place).clamp(route.len(), graph.len());
        let rerouting = Rerouting::new(graph, route);
        let cost = self.cost(|node| Some(rerouting.index_of(node))).expect("no node is dropped");
        let [heat, last] = [tuning.fitting_first_heat, tuning.fitting_last_heat]
            .map(|tenths| tenths as f64 / 10.0);
        // Later attempts are slower, as a hard puzzle needs.
        let tries_left = tuning.fitting_tries * length * self.attempts;
        let cooling = (last / heat).powf(1.0 / tries_left as f64);
        let holds_length = full.is_some();
        Ok(Some(Attempt { rerouting, cost, holds_length, heat, cooling, tries_left }))
    }

    /// Says whether a change has led to a cost of zero before the tries ran out.
    fn anneal(&mut self, attempt: &mut Attempt, context: Context) -> Result<bool, Stop> {
        let (mut change, reach) = (Change::default(), context.tuning.fitting_reach);
        let clues = self.anchors.len() + self.graph.waypoints().len();
        while attempt.tries_left > 0 {
            context.budget.spend(1)?;
            attempt.tries_left -= 1;
            attempt.heat *= attempt.cooling;
            let rerouting = &mut attempt.rerouting;
            if !rerouting.propose(&mut change, reach, &mut self.random) {
                continue;
            }
            context.budget.spend(clues / 4)?;
            let steps = rerouting.route.len() - 1;
            let error = |steps: Option<usize>| {
                steps.zip(self.steps).map(|(it, wanted)| it.abs_diff(wanted))
            };
            if attempt.holds_length && error(change.index_after(steps)) > error(Some(steps)) {
                continue;
            }
            let Some(cost) = self.cost(|node| change.index_after(rerouting.index_of(node))) else {
                continue;
            };
            if self.random.accepts(cost.saturating_sub(attempt.cost), attempt.heat)
                && rerouting.is_allowed(&change)
            {
                let moved = rerouting.apply(&change);
                attempt.cost = cost;
                if cost == 0 {
                    return Ok(true);
                }
                context.budget.spend(moved / 32)?;
            }
        }
        Ok(false)
    }

    /// The cost of a route, given each node's index in it by `place`. `None` if a clue's node is missing.
    #[inline]
    fn cost(&self, place: impl Fn(Node) -> Option<usize>) -> Option<usize> {
        let (mut cost, mut lateness, mut before) = (0, 0, 0);
        for &(wanted, node) in &self.anchors[1..] {
            let late = place(node)? as isize - wanted as isize;
            cost += late.abs_diff(std::mem::replace(&mut lateness, late));
        }
        for &node in self.graph.waypoints() {
            let here = place(node)?;
            cost += std::mem::replace(&mut before, here).saturating_sub(here);
        }
        Some(cost)
    }
}
