//! A short route through all cells that clues ask for. It ignores their exact seconds.
//!
//! The stops are put in order by cheapest insertion. The legs between them are then routed by
//! negotiated congestion (McMurchie and Ebeling, "PathFinder", 1995): legs may share a cell at first,
//! but each round of rerouting makes a shared cell dearer, until all but one leg go round it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::{Budget, Context, Stop};
use crate::engine::random::Random;
use crate::graph::{Graph, Node, Route, START};

/// `anchors` are the nodes whose index in the route is known, as (index, node).
///
/// `None` if legs still share a cell after the last round. Another try takes the stops in another order.
pub(super) fn route_through_clues(
    graph: &Graph,
    anchors: &[(usize, Node)],
    random: &mut Random,
    context: Context,
) -> Result<Option<Route>, Stop> {
    let stops = stops_in_order(graph, anchors, random, context.budget)?;
    // A route ends at the first door that it meets, so it cannot stop at two.
    let doors = stops.iter().filter(|&&stop| graph.is_inner_door(stop));
    if doors.count() > 1 || !graph.has_links_in(&stops) {
        return Ok(None);
    }
    let mut router = Router::new(graph, &stops);
    let mut legs = vec![Vec::new(); stops.len() - 1];
    context.budget.spend(graph.len() / 8)?;
    for round in 0..context.tuning.routing_rounds {
        for (leg, ends) in legs.iter_mut().zip(stops.windows(2)) {
            if (round == 0 || router.is_shared(leg)) && !graph.is_link(ends[0], ends[1]) {
                leg.iter().for_each(|&node| router.users[node] -= 1);
                let Some(new) = router.cheapest_leg(ends[0], ends[1], random, context.budget)?
                else {
                    return Ok(None);
                };
                new.iter().for_each(|&node| router.users[node] += 1);
                *leg = new;
            }
        }
        if !legs.iter().any(|leg| router.is_shared(leg)) {
            let rest =
                legs.iter().zip(&stops[1..]).flat_map(|(leg, stop)| leg.iter().chain([stop]));
            return Ok(Some([START].iter().chain(rest).copied().collect()));
        }
        for &node in legs.iter().flatten().filter(|&&node| router.users[node] > 1) {
            router.history[node] += 1 + round;
        }
    }
    Ok(None)
}

/// The start, the required nodes and the door. Timed nodes keep their order, and so do waypoints.
/// Linked nodes come side by side, if those orders allow it.
fn stops_in_order(
    graph: &Graph,
    anchors: &[(usize, Node)],
    random: &mut Random,
    budget: &Budget,
) -> Result<Vec<Node>, Stop> {
    let second: FxHashMap<Node, usize> = anchors.iter().map(|&(t, node)| (node, t)).collect();
    let mut is_listed = FxHashSet::from_iter([START, graph.door()]);
    // A door that a clue asks for can only be the last cell.
    let last = graph.inner_doors().find(|&door| graph.is_required(door));
    is_listed.extend(last);
    let timed = graph.timed().iter().map(|&(_, node)| node).filter(|&node| is_listed.insert(node));
    let mut stops: Vec<Node> =
        [START].into_iter().chain(timed).chain(last).chain([graph.door()]).collect();
    let mut visits: Vec<Node> = graph.required().collect();
    (1..visits.len()).for_each(|index| visits.swap(index, random.below(index + 1)));
    let (waypoints, mut earliest) = (graph.waypoints(), 0);
    let visits = along_links(graph, stops.iter().chain(waypoints).chain(&visits).copied());
    for (index, &node) in waypoints.iter().chain(&visits).enumerate() {
        let is_waypoint = index < waypoints.len();
        if is_listed.insert(node) {
            let end = stops.len() - 1 - usize::from(last.is_some());
            let gaps = if is_waypoint { earliest.min(end - 1) } else { 0 }..end;
            let spare = spare_steps(graph, &stops, &second);
            let cost = |&gap: &usize| {
                let [from, to] = [stops[gap], stops[gap + 1]];
                let through = graph.least_steps(from, node) + graph.least_steps(node, to);
                let more = through.saturating_sub(graph.least_steps(from, to));
                // A gap with too few spare steps is the last choice. Noise varies the order between tries, more so
                // for a waypoint, whose place also binds those after it.
                let kept_links =
                    isize::from(graph.is_link(from, node)) + isize::from(graph.is_link(node, to));
                (
                    2 * isize::from(graph.is_link(from, to)) - kept_links,
                    more.saturating_sub(spare[gap]),
                    (more + 1) * (2 + random.below(if is_waypoint { 64 } else { 4 })),
                )
            };
            let gap = gaps.min_by_key(cost).expect("there is a gap after the start");
            stops.insert(gap + 1, node);
            budget.spend(stops.len())?;
        }
        if is_waypoint {
            earliest = stops.iter().position(|&stop| stop == node).expect("it is listed");
            // A waypoint that is timed too was listed from the start, and has cost no work.
            budget.check()?;
        }
    }
    Ok(stops)
}

/// The nodes in their order, each followed by those to which links lead from it.
fn along_links(graph: &Graph, nodes: impl Iterator<Item = Node>) -> Vec<Node> {
    let (mut ordered, mut seen) = (Vec::new(), FxHashSet::default());
    for first in nodes {
        let mut stack = vec![first];
        while let Some(node) = stack.pop() {
            if seen.insert(node) {
                ordered.push(node);
                stack.extend(graph.neighbours(node).filter(|&next| graph.is_link(node, next)));
            }
        }
    }
    ordered
}

/// For each gap between two stops: the steps that are left over between the timed nodes around it.
fn spare_steps(graph: &Graph, stops: &[Node], second: &FxHashMap<Node, usize>) -> Vec<usize> {
    let (mut spare, mut earliest_arrival) = (Vec::new(), 0);
    for (gap, ends) in stops.windows(2).enumerate() {
        earliest_arrival += graph.least_steps(ends[0], ends[1]);
        if let Some(&second) = second.get(&ends[1]) {
            spare.resize(gap + 1, second.saturating_sub(earliest_arrival));
            earliest_arrival = second;
        }
    }
    spare.resize(stops.len() - 1, usize::MAX);
    spare
}

struct Router<'g> {
    graph: &'g Graph,
    is_stop: Vec<bool>,
    /// For each node: how many legs use it now, and a toll for the rounds in which it was shared.
    users: Vec<usize>,
    history: Vec<usize>,
    /// For each node: the last search that reached it, and the node from which it did.
    reached: Vec<(u32, u32)>,
    searches: u32,
}

impl<'g> Router<'g> {
    fn new(graph: &'g Graph, stops: &[Node]) -> Self {
        let mut is_stop = vec![false; graph.len()];
        stops.iter().for_each(|&stop| is_stop[stop] = true);
        let (users, history) = (vec![0; graph.len()], vec![0; graph.len()]);
        Router { graph, is_stop, users, history, reached: vec![(0, 0); graph.len()], searches: 0 }
    }

    fn is_shared(&self, leg: &[Node]) -> bool {
        leg.iter().any(|&node| self.users[node] > 1)
    }

    /// The nodes between two stops, by A*. `None` if other stops bar every way.
    fn cheapest_leg(
        &mut self,
        from: Node,
        to: Node,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Route>, Stop> {
        let graph = self.graph;
        self.searches += 1;
        // Among equals the search goes deepest first, and then by chance.
        let mut queue = BinaryHeap::from([(Reverse(0), 0, 0, from)]);
        while let Some((_, cost, _, node)) = queue.pop() {
            budget.spend(graph.degree(node))?;
            for next in graph.neighbours(node) {
                if next == to {
                    let before = |&node: &Node| Some(self.reached[node].1 as Node);
                    let back =
                        std::iter::successors(Some(node), before).take_while(|&it| it != from);
                    return Ok(Some(Vec::from_iter(back).into_iter().rev().collect()));
                }
                let is_closed =
                    self.is_stop[next] || (graph.is_inner_door(next) && to != graph.door());
                if !is_closed && self.reached[next].0 != self.searches {
                    self.reached[next] = (self.searches, node as u32);
                    let cost = cost + (1 + self.history[next]) * (1 + 2 * self.users[next]);
                    let estimate = cost + graph.least_steps(next, to);
                    queue.push((Reverse(estimate), cost, random.below(256), next));
                }
            }
        }
        Ok(None)
    }
}
