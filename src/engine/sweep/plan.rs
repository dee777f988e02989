//! The order in which a sweep passes the junctions, and the slot that each corridor gets.

use super::frontier::{FIRST, Junction, LAST};
use super::slots::WIDEST;
use crate::answer::Cause;
use crate::budget::{Budget, Context, Stop};
use crate::graph::{Contracted, Graph, Node, START, order};
use crate::tuning::Tuning;

pub(super) struct Plan<'b> {
    pub maze: Contracted<'b>,
    pub stages: Vec<Stage>,
    /// The slots of a state: no fewer than the corridors that cross the frontier at once.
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
    /// The corridor of each outgoing slot.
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
        } else if best.as_ref().is_none_or(|best| {
            best.0 > tuning.order_search_states as f64 * maze.junctions.len() as f64
        }) {
            let found = order::by_search(&maze, tuning).into_iter().flat_map(both_ways);
            best = best.into_iter().chain(found.filter_map(priced)).min_by(cheaper);
        }
        context.budget.check()?;
        let (states, order) = best.ok_or(Stop::Limit(Cause::TooWide))?;
        let (stages, slots) = stages(&maze, &order, context.budget)?;
        let slots = slots.max(tuning.sweep_least_slots);
        Ok(Plan { maze, stages, slots, states, is_short: short.is_some() })
    }
}

fn states(maze: &Contracted, order: &[usize], tuning: &Tuning) -> Option<f64> {
    let growth = tuning.sweep_growth as f64 / 10.0;
    let mut is_passed = vec![false; order.len()];
    // A table, as `powi` need not give the same on every platform.
    let powers: Vec<f64> =
        std::iter::successors(Some(1.0), |it| Some(it * growth)).take(WIDEST + 3).collect();
    let (mut states, mut width, mut ends) = (0.0, 0, maze.graph.virtual_ends());
    for &junction in order {
        let incoming = maze.exits(junction).filter(|&(_, other)| is_passed[other]).count();
        is_passed[junction] = true;
        width = width + maze.exits(junction).count() - 2 * incoming;
        ends += usize::from(maze.graph.is_end(maze.junctions[junction]));
        if width > WIDEST {
            return None;
        }
        states += powers[width + ends];
    }
    Some(states)
}

fn stages(
    maze: &Contracted,
    order: &[usize],
    budget: &Budget,
) -> Result<(Vec<Stage>, usize), Stop> {
    let (graph, mut slot_of) = (maze.graph, vec![None; maze.corridors.len()]);
    let (mut taken, mut ever_taken) = (0_u64, 0);
    let stage = |&junction: &usize| {
        let around = maze.exits(junction).map(|(corridor, _)| corridor);
        let incoming: Vec<u8> = around.clone().filter_map(|corridor| slot_of[corridor]).collect();
        let corridors: Vec<usize> =
            around.filter(|&corridor| slot_of[corridor].is_none()).collect();
        incoming.iter().for_each(|slot| taken ^= 1 << slot);
        let mut outgoing = Vec::new();
        for &corridor in &corridors {
            let slot = taken.trailing_ones() as u8;
            taken |= 1 << slot;
            slot_of[corridor] = Some(slot);
            outgoing.push(slot);
        }
        ever_taken |= taken;
        let node = maze.junctions[junction];
        let end = |node| if node == START { FIRST } else { LAST };
        let is = if graph.is_end(node) { end(node) } else { 0 };
        let virtual_ends = graph.neighbours(node).filter(|&next| graph.is_virtual(next));
        let may_be = virtual_ends.map(end).fold(is, |ends, end| ends | end);
        let must_be = if graph.is_inner_door(node) { is | LAST } else { is };
        let is_required = graph.is_end(node) || graph.is_required(node);
        let junction = Junction { incoming, outgoing, may_be, must_be, is_required };
        Stage { node, junction, corridors }
    };
    Ok((budget.collect(order.iter().map(stage))?, ever_taken.count_ones() as usize))
}
