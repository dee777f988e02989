//! A first route through the clues, one leg after another, without ever going back on a leg.
//!
//! That is enough where the clues leave much room, and there the solver is slow.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::answer::Method;
use crate::budget::{Budget, Slice, Stop};
use crate::engine::known::Known;
use crate::engine::schedule::Strategy;
use crate::graph::{FAR, Graph, Node, Route, START};

pub(crate) struct Threading;

impl<'b> Strategy<Known<'b>> for Threading {
    fn name(&self) -> &'static str {
        "threading"
    }

    fn has_work(&self, known: &Known) -> bool {
        !known.has_route()
    }

    fn is_complete(&self) -> bool {
        false
    }

    fn run_slice(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (graph, budget) = (&known.chain.graph, known.budget);
        let mut random = ChaCha8Rng::seed_from_u64(effort);
        let mut tries = (0..effort / budget.tuning().threading_effort)
            .map(|_| thread(graph, &mut random, budget));
        let search = || tries.find_map(Result::transpose).transpose();
        if let Slice::Finished(Some(route)) =
            budget.slice(effort.saturating_mul(graph.len() as u64), search)?
        {
            known.add_route(&route, Method::Growth);
        }
        Ok(())
    }
}

/// The timed cells, then the waypoints, then the other required cells, then the door.
fn thread(graph: &Graph, random: &mut ChaCha8Rng, budget: &Budget) -> Result<Option<Route>, Stop> {
    let timed = graph.timed().iter().map(|&(second, node)| (node, Some(second)));
    let mut visits: Vec<Node> = graph.required().collect();
    visits.rotate_left(random.next_u32() as usize % graph.required().count().max(1));
    let rest = graph.waypoints().iter().copied().chain(visits).chain([graph.door()]);
    // A leg keeps off the route so far, the doors, and the cells whose turn is yet to come.
    let mut is_closed = vec![false; graph.len()];
    let later = timed.clone().map(|(node, _)| node).chain(graph.waypoints().iter().copied());
    later.chain(graph.inner_doors()).chain([START, graph.door()]).for_each(|n| is_closed[n] = true);
    let mut route = vec![START];
    for (goal, second) in timed.chain(rest.map(|node| (node, None))) {
        if route.contains(&goal) {
            continue;
        } else if graph.is_inner_door(route[route.len() - 1]) && goal != graph.door() {
            return Ok(None);
        }
        graph.inner_doors().for_each(|door| is_closed[door] = goal != graph.door());
        let to_goal = graph.distances_avoiding(goal, &is_closed);
        budget.spend(graph.len())?;
        while let Some(&here) = route.last().filter(|&&here| here != goal) {
            // With a second to meet, any step will do that leaves time; else only the nearest.
            let left = second.map(|second| second.saturating_sub(route.len()));
            let is_open = |&next: &Node| match next == goal {
                true => left.is_none_or(|left| left == 0),
                false => !is_closed[next] && to_goal[next] < left.map_or(FAR, |left| left + 1),
            };
            let rank = |&next: &Node| (left.map_or(to_goal[next], |_| 0), random.next_u32());
            let Some(next) = graph.neighbours(here).filter(is_open).min_by_key(rank) else {
                return Ok(None);
            };
            is_closed[next] = true;
            route.push(next);
        }
    }
    Ok(Some(route).filter(|route| route.last() == Some(&graph.door()) && graph.obeys(route)))
}
