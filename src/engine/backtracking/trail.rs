//! The beginning of a route, as a depth-first search lengthens and shortens it.
//!
//! Each pruning rule only demands what every route has: time to reach the door, the next timed node and the next
//! waypoint; a step for each required node that is left; and two neighbours for each node that it will pass.

use rustc_hash::FxHashMap;

use crate::graph::{Graph, Node, START, Twins};

/// A node of the trail.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub node: Node,
    /// The timed nodes and the waypoints up to here, and the required nodes that are still to come.
    timed: u32,
    waypoints: u32,
    missing: u32,
}

pub(super) struct Trail<'g> {
    pub graph: &'g Graph,
    /// The most steps of a route, and whether it must have exactly so many.
    most: usize,
    is_exact: bool,
    pub twins: Twins,
    to_door: Vec<usize>,
    ranks: FxHashMap<Node, u32>,
    /// For each timed node, its last place in the list of them.
    last_timed: FxHashMap<Node, u32>,
    steps: Vec<Step>,
    is_on_trail: Vec<bool>,
    /// For each node, how many of its neighbours are not on the trail.
    free: Vec<u32>,
    /// For each node, the last survey that met it. A survey's nodes wait in the queue with their distances.
    met: Vec<u64>,
    surveys: u64,
    queue: Vec<(u32, u32)>,
}

impl<'g> Trail<'g> {
    /// For routes of exactly `steps`, of at most so many, or of any number.
    pub fn new(graph: &'g Graph, steps: Option<usize>, is_exact: bool) -> Self {
        Trail {
            graph,
            most: steps.filter(|&it| is_exact || it + 1 < graph.len()).unwrap_or(usize::MAX),
            is_exact,
            twins: Twins::of(graph),
            to_door: graph.distances(graph.door()),
            ranks: graph.waypoints().iter().copied().zip(0..).collect(),
            last_timed: graph.timed().iter().map(|&(_, node)| node).zip(0..).collect(),
            steps: Vec::new(),
            is_on_trail: vec![false; graph.len()],
            free: graph.nodes().map(|node| graph.degree(node) as u32).collect(),
            met: vec![0; graph.len()],
            surveys: 0,
            queue: Vec::new(),
        }
    }

    /// Its nodes, which is the second of the next one.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn nodes_from(&self, second: usize) -> impl Iterator<Item = Node> {
        self.steps[second..].iter().map(|step| step.node)
    }

    /// The most steps that a route has after the next node.
    pub fn left(&self) -> Option<usize> {
        if self.most == usize::MAX { Some(usize::MAX) } else { self.most.checked_sub(self.len()) }
    }

    #[inline]
    pub fn push(&mut self, step: Step) {
        self.is_on_trail[step.node] = true;
        self.graph.neighbours(step.node).for_each(|next| self.free[next] -= 1);
        self.steps.push(step);
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        for step in self.steps.drain(len..) {
            self.is_on_trail[step.node] = false;
            self.graph.neighbours(step.node).for_each(|next| self.free[next] += 1);
        }
    }

    /// Adds each step that may come next. Of twins that is only the first that is left, and a step onto the door
    /// ends a route.
    #[inline]
    pub fn onward(&self, to: &mut Vec<Step>) {
        let graph = self.graph;
        let Some(&from) = self.steps.last() else {
            let missing = graph.required().count() as u32;
            return to
                .extend(self.enter(Step { node: START, timed: 0, waypoints: 0, missing }, START));
        };
        let open = graph.neighbours(from.node).filter(|&next| !self.is_on_trail[next]);
        // In a route through every node, a neighbour with one other way out must be entered from here.
        let is_spanning = self.is_exact && self.most + 1 == graph.len();
        let is_due = |&next: &Node| {
            graph.is_link(from.node, next)
                || (is_spanning && self.free[next] < 2 - u32::from(next == graph.door()))
        };
        let mut due = open.clone().filter(is_due);
        match (due.next(), due.next()) {
            (Some(next), None) => to.extend(self.enter(from, next)),
            (Some(_), Some(_)) => {}
            (None, _) => {
                let is_first_left =
                    |&next: &Node| self.twins.before(next).is_none_or(|it| self.is_on_trail[it]);
                open.filter(is_first_left).for_each(|next| to.extend(self.enter(from, next)));
            }
        }
    }

    #[inline]
    fn enter(&self, from: Step, node: Node) -> Option<Step> {
        let (graph, second, left) = (self.graph, self.len(), self.left()?);
        let is_door = node == graph.door();
        if self.to_door[node] > left
            || (is_door && self.is_exact && left > 0)
            || (graph.is_inner_door(from.node) && !is_door && second > 0)
        {
            return None;
        }
        let mut step = Step { node, ..from };
        if from.missing == 0 {
            return Some(step);
        }
        while let Some(&(when, there)) = graph.timed().get(step.timed as usize) {
            if when == second && there == node {
                step.timed += 1;
            } else if when <= second
                || there == node
                || second + graph.least_steps(node, there) > when
            {
                return None;
            } else {
                break;
            }
        }
        if graph.is_required(node) {
            let is_early = self.last_timed.get(&node).is_some_and(|&last| last >= step.timed);
            let rank = self.ranks.get(&node);
            if is_early || rank.is_some_and(|&rank| rank != step.waypoints) {
                return None;
            }
            (step.waypoints, step.missing) =
                (step.waypoints + u32::from(rank.is_some()), step.missing - 1);
        }
        let in_reach = |&next: &Node| graph.least_steps(node, next) + self.to_door[next] <= left;
        let has_time = step.missing as usize <= if is_door { 0 } else { left };
        (has_time && graph.waypoints().get(step.waypoints as usize).is_none_or(in_reach))
            .then_some(step)
    }

    /// Searches the *region*: the nodes that the rest of a route can reach in time. Says whether they may hold such
    /// a rest, and how many arcs it looked at.
    ///
    /// The rests depend only on the tip, the steps left and the region, which has every required node that
    /// is missing. So `key` gets the first two, and the nodes that bound the region: those of the trail, and dead ends.
    pub fn survey(&mut self, key: &mut Vec<u32>) -> (bool, usize) {
        let (graph, tip) = (self.graph, self.steps[self.len() - 1]);
        let left = self.left().map_or(0, |left| left.saturating_add(1));
        let clue = graph.timed().get(tip.timed as usize);
        key.clear();
        key.extend([tip.node as u32, left.min(u32::MAX as usize) as u32]);
        self.surveys += 1;
        self.met[tip.node] = self.surveys;
        self.queue.clear();
        self.queue.push((tip.node as u32, 0));
        let (mut head, mut arcs, mut passable, mut required) = (0, 0, 0, 0);
        while let Some(&(node, distance)) = self.queue.get(head) {
            head += 1;
            arcs += graph.degree(node as Node);
            for next in graph.neighbours(node as Node) {
                if self.met[next] == self.surveys {
                    continue;
                }
                self.met[next] = self.surveys;
                let steps = distance as usize + 1;
                if steps + self.to_door[next] > left {
                    continue;
                }
                let is_dead_end =
                    next != graph.door() && self.free[next] + u32::from(distance == 0) < 2;
                if self.is_on_trail[next] || is_dead_end {
                    key.push(next as u32);
                    continue;
                } else if next != graph.door() {
                    self.queue.push((next as u32, distance + 1));
                }
                passable += 1;
                let is_late = clue
                    .is_some_and(|&(when, there)| there == next && self.len() - 1 + steps > when);
                required += u32::from(graph.is_required(next) && !is_late);
            }
        }
        let has_room = !self.is_exact || passable >= left;
        (self.met[graph.door()] == self.surveys && has_room && required == tip.missing, arcs)
    }
}
