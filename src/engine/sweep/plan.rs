//! The order in which a sweep passes the junctions, and the slot that each gets.

use super::frontier::{FIRST, Junction, LAST};
use super::slots::WIDEST;
use crate::answer::Cause;
use crate::budget::{Budget, Context, Stop};
use crate::graph::order::{self, Width};
use crate::graph::{Contracted, Graph, Node, START};
use crate::tuning::Tuning;

/// By how much the states multiply if a junction on the frontier has several corridors behind it, as it
/// can then be full. This is the ratio on open grids.
const GROWTH_IF_SHARED: f64 = 1.75;

pub(super) struct Plan<'b> {
    pub maze: Contracted<'b>,
    pub stages: Vec<Stage>,
    /// The slots of a state: no fewer than the junctions on the frontier at once.
    pub slots: usize,
    /// About how many states there are in all.
    pub states: f64,
    /// Whether the routes are so short that a bound on the rest of them drops many states.
    pub is_short: bool,
}

/// The passing of one junction.
pub(super) struct Stage {
    pub node: Node,
    pub junction: Junction,
    /// The corridor of each exit.
    pub corridors: Vec<usize>,
}

impl<'b> Plan<'b> {
    /// The plan with the fewest states, for routes of up to `most_steps`. It fails if all are too wide
    /// to be written down.
    pub fn cheapest(
        graph: &'b Graph,
        most_steps: Option<usize>,
        context: Context<'b>,
    ) -> Result<Self, Stop> {
        Plan::within(graph, most_steps, context.tuning.order_search_width, context)
    }

    /// The same with another `widest` frontier at which the search for an order gives up.
    pub fn within(
        graph: &'b Graph,
        most_steps: Option<usize>,
        widest: usize,
        context: Context<'b>,
    ) -> Result<Self, Stop> {
        let maze = Contracted::of(graph, context.budget)?;
        let tuning = context.tuning;
        let priced = |order: Vec<usize>| Some((states(&maze, &order, tuning)?, order));
        // Backwards, the path's ends may come later.
        let both_ways = |order: Vec<usize>| [order.iter().rev().copied().collect(), order];
        let cheaper = |one: &(f64, _), other: &(f64, _)| one.0.total_cmp(&other.0);
        let by_lines = order::by_lines(&maze).into_iter().flat_map(both_ways);
        let mut best = by_lines.filter_map(priced).min_by(cheaper);
        let is_short = |&steps: &usize| {
            tuning.sweep_bound && 100 * steps <= tuning.short_route_percent * graph.len()
        };
        let short = most_steps.filter(is_short);
        // A route with few steps to spare crosses each level of the distance in one place. So a frontier
        // along those levels has few states, even though it is wider than a row.
        let is_direct = short.is_some_and(|steps| {
            let spare = steps.saturating_sub(graph.shortest_route().len() - 1);
            graph.virtual_ends() == 0
                && 100 * spare <= tuning.direct_route_percent * graph.len().isqrt()
        });
        if let Some((_, order)) = is_direct.then(|| order::by_distance(&maze)).and_then(priced) {
            // It has no more states than a row, and the estimate knows nothing of the bound.
            best = Some((best.map_or(f64::INFINITY, |best| best.0), order));
        } else if !is_large_and_open(&maze, tuning)
            && best.as_ref().is_none_or(|best| {
                best.0 > tuning.order_search_states as f64 * maze.junctions.len() as f64
            })
        {
            let found = order::by_search(&maze, widest, context)?.into_iter().flat_map(both_ways);
            best = best.into_iter().chain(found.filter_map(priced)).min_by(cheaper);
        }
        context.budget.check()?;
        let (states, order) = best.ok_or(Stop::Limit(Cause::TooWide))?;
        let (stages, slots) = stages(&maze, &order, context.budget)?;

        let slots = slots.max(tuning.sweep_least_slots);
        Ok(Plan { maze, stages, slots, states, is_short: short.is_some() })
    }
}

/// Whether it is a large maze in which most cells are junctions.
fn is_large_and_open(maze: &Contracted, tuning: &Tuning) -> bool {
    let junctions = maze.junctions.len();
    maze.graph.plane().is_some()
        && junctions > tuning.order_search_open_junctions
        && 2 * junctions > maze.graph.len()
}

fn states(maze: &Contracted, order: &[usize], tuning: &Tuning) -> Option<f64> {
    // Tables, as `powi` need not give the same on every platform.
    let [growth, if_shared] = [tuning.sweep_growth as f64 / 10.0, GROWTH_IF_SHARED].map(|factor| {
        Vec::from_iter(std::iter::successors(Some(1.0), |it| Some(it * factor)).take(WIDEST + 3))
    });
    let (mut is_met, mut is_passed) = (vec![false; order.len()], vec![false; order.len()]);
    let (mut states, mut width, mut ends) = (0.0, Width::default(), maze.graph.virtual_ends());
    for &junction in order {
        width.junctions -= usize::from(is_met[junction]);
        (is_met[junction], is_passed[junction]) = (true, true);
        for (_, other) in maze.exits(junction) {
            width.corridors =
                if is_passed[other] { width.corridors - 1 } else { width.corridors + 1 };
            width.junctions += usize::from(!std::mem::replace(&mut is_met[other], true));
        }
        ends += usize::from(maze.graph.is_end(maze.junctions[junction]));
        if width.junctions > WIDEST {
            return None;
        }
        states += growth[width.junctions + ends] * if_shared[width.shared()];
    }
    Some(states)
}

fn stages(
    maze: &Contracted,
    order: &[usize],
    budget: &Budget,
) -> Result<(Vec<Stage>, usize), Stop> {
    let (graph, mut slot_of) = (maze.graph, vec![None::<u8>; order.len()]);
    let (mut is_passed, mut taken, mut ever_taken) = (vec![false; order.len()], 0_u64, 0);
    let stage = |&junction: &usize| {
        let (node, slot) = (maze.junctions[junction], slot_of[junction]);
        is_passed[junction] = true;
        slot.into_iter().for_each(|slot| taken ^= 1 << slot);
        let is_link = |&(corridor, other): &(usize, usize)| {
            maze.corridors[corridor].cells == [0, 0] && graph.is_link(node, maze.junctions[other])
        };
        let mut onward =
            Vec::from_iter(maze.exits(junction).filter(|&(_, other)| !is_passed[other]));
        onward.sort_by_key(|exit| !is_link(exit));
        let slot_for = |&(_, other): &(usize, usize)| {
            let slot = *slot_of[other].get_or_insert(taken.trailing_ones() as u8);
            taken |= 1 << slot;
            slot
        };
        let exits = onward.iter().map(slot_for).collect();
        ever_taken |= taken;

        let end = |node| if node == START { FIRST } else { LAST };
        let is = if graph.is_end(node) { end(node) } else { 0 };
        let virtual_ends = graph.neighbours(node).filter(|&next| graph.is_virtual(next));
        let may_be = virtual_ends.map(end).fold(is, |ends, end| ends | end);
        let must_be = if graph.is_inner_door(node) { is | LAST } else { is };
        let is_required = graph.is_end(node) || graph.is_required(node);
        let links = onward.iter().filter(|exit| is_link(exit)).count() as u32;
        let junction = Junction { slot, exits, links, may_be, must_be, is_required };
        Stage {
            node,
            junction,
            corridors: onward.into_iter().map(|(corridor, _)| corridor).collect(),
        }
    };
    Ok((budget.collect(order.iter().map(stage))?, ever_taken.count_ones() as usize))
}
