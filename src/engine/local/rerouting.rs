//! A route, and small random changes that leave it a route with the same required nodes.
//!
//! There are three kinds of change:
//!
//! - A *detour* replaces a stretch by a short walk through unused nodes, or by a single link.
//! - A *reversal* is the 2-opt move. At a virtual end, which is next to every cell of one colour, it is
//!   the backbite move.
//! - A *transplant* closes a stretch into a cycle, cuts that out, and joins it in somewhere else.
//!
//! The last two keep the set of visited nodes, so they also work in a grid that is filled.

use crate::engine::random::Random;
use crate::graph::{Graph, Node, Route};

const UNUSED: u32 = u32::MAX;

/// The new route is these stretches of the old one, with the nodes of `detour` after the first.
#[derive(Default)]
pub(super) struct Change {
    /// Each as its first and last index. One whose first is the greater is walked backwards.
    stretches: Vec<[usize; 2]>,
    detour: Vec<Node>,
}

impl Change {
    /// Whether the route keeps the nodes that it has, and gains none.
    pub fn is_reordering(&self) -> bool {
        self.stretches.len() > 2
    }

    /// Where the node at an index of the old route will stand, unless it is dropped.
    #[inline]
    pub fn index_after(&self, old: usize) -> Option<usize> {
        let mut offset = 0;
        for &[first, last] in &self.stretches {
            if first.min(last) <= old && old <= first.max(last) {
                return Some(offset + old.abs_diff(first));
            }
            offset += first.abs_diff(last) + 1 + if offset == 0 { self.detour.len() } else { 0 };
        }
        None
    }
}

pub(super) struct Rerouting<'g> {
    graph: &'g Graph,
    pub route: Route,
    /// For each node its index in the route, or `UNUSED`.
    index: Vec<u32>,
    scratch: Route,
}

impl<'g> Rerouting<'g> {
    pub fn new(graph: &'g Graph, route: Route) -> Self {
        let mut index = vec![UNUSED; graph.len()];
        (0..).zip(&route).for_each(|(place, &node)| index[node] = place);
        Rerouting { graph, route, index, scratch: Vec::new() }
    }

    #[inline]
    pub fn index_of(&self, node: Node) -> usize {
        self.index[node] as usize
    }

    /// Draws a change, with a detour of at most `reach` nodes. Says whether it found one.
    pub fn propose(&self, change: &mut Change, reach: usize, random: &mut Random) -> bool {
        change.stretches.clear();
        change.detour.clear();
        let (from, end) = (random.below(self.route.len()), self.route.len() - 1);
        let (mut before, mut at) = (self.route[from], self.any_neighbour(self.route[from], random));
        while self.index[at] == UNUSED {
            if change.detour.len() == reach || change.detour.contains(&at) {
                return false;
            }
            change.detour.push(at);
            let onward = std::iter::repeat_with(|| self.any_neighbour(at, random)).take(4);
            let Some(next) = { onward }.find(|&next| next != before) else { return false };
            (before, at) = (at, next);
        }
        let to = self.index_of(at);
        if to < from {
            change.detour.reverse();
        }
        let (i, j) = (from.min(to), from.max(to));
        if j - i < if change.detour.is_empty() { 2 } else { 1 } {
            return false;
        }
        let kind = if change.detour.is_empty() { random.below(6) } else { 0 };
        let stretches = &mut change.stretches;
        match kind {
            0 => stretches.extend([[0, i], [j, end]]),
            1 if j < end && self.are_joined(i + 1, j + 1) => {
                stretches.extend([[0, i], [j, i + 1], [j + 1, end]])
            }
            2 if i > 0 && self.are_joined(i - 1, j - 1) => {
                stretches.extend([[0, i - 1], [j - 1, i], [j, end]])
            }
            3.. if self.are_joined(i + 1, j - 1) => self.transplant(i, j, stretches, random),
            _ => {}
        }
        !stretches.is_empty()
    }

    /// The cycle is the stretch strictly between `i` and `j`. It finds no place if few tries fail.
    fn transplant(&self, i: usize, j: usize, stretches: &mut Vec<[usize; 2]>, random: &mut Random) {
        let (first, last, end) = (i + 1, j - 1, self.route.len() - 1);
        for _ in 0..(last - first).min(8) * 2 {
            // The link of the route from `host` to the next node opens for the cycle.
            let entry = first + random.below(j - first);
            let host = self.index_of(self.any_neighbour(self.route[entry], random));
            if host >= end || (i..j).contains(&host) {
                continue;
            }
            let before = if entry == first { last } else { entry - 1 };
            let after = if entry == last { first } else { entry + 1 };
            let (round, wraps) = if self.are_joined(before, host + 1) {
                ([[entry, last], [first, before]], entry != first)
            } else if self.are_joined(after, host + 1) {
                ([[entry, first], [last, after]], entry != last)
            } else {
                continue;
            };
            let cycle = &round[..1 + usize::from(wraps)];
            match host < i {
                true => stretches
                    .extend([[0, host]].iter().chain(cycle).chain(&[[host + 1, i], [j, end]])),
                false => stretches
                    .extend([[0, i], [j, host]].iter().chain(cycle).chain(&[[host + 1, end]])),
            }
            return;
        }
    }

    /// Draws a backbite at one of two virtual ends. Says whether it found one.
    pub fn propose_backbite(&self, change: &mut Change, random: &mut Random) -> bool {
        let (end, is_first) = (self.route.len() - 1, random.below(2) == 0);
        let tip = self.route[if is_first { 1 } else { end - 1 }];
        let bitten = self.index_of(self.any_neighbour(tip, random));
        change.stretches.clear();
        change.detour.clear();
        match is_first {
            true if (3..end).contains(&bitten) => {
                change.stretches.extend([[0, 0], [bitten - 1, 1], [bitten, end]]);
            }
            false if (1..end - 2).contains(&bitten) => {
                change.stretches.extend([[0, bitten], [end - 1, bitten + 1], [end, end]]);
            }
            _ => {}
        }
        !change.stretches.is_empty()
    }

    /// Whether it breaks no link, drops no required node, and passes through no door. Only a detour could
    /// do the last two.
    pub fn is_allowed(&self, Change { stretches, detour }: &Change) -> bool {
        let (graph, route) = (self.graph, &self.route);
        let breaks_link = |&[first, last]: &[usize; 2]| {
            let end = first.max(last);
            route.get(end + 1).is_some_and(|&next| graph.is_link(route[end], next))
        };
        if stretches.iter().any(breaks_link) {
            return false;
        }
        let &[[_, i], [j, _]] = &stretches[..] else { return true };
        let ends_there = usize::from(route[j] == graph.door());
        let mut passed = [&route[i]].into_iter().chain(detour).rev().skip(ends_there);
        !passed.any(|&node| graph.is_inner_door(node))
            && !route[i + 1..j].iter().any(|&node| graph.is_required(node))
    }

    /// Makes the change, and says how many nodes it has moved.
    pub fn apply(&mut self, Change { stretches, detour }: &Change) -> usize {
        let (kept, Rerouting { route, index, scratch, .. }) = (stretches[0][1] + 1, self);
        if let &[_, [j, _]] = &stretches[..] {
            route[kept..j].iter().for_each(|&node| index[node] = UNUSED);
        }
        scratch.clone_from(detour);
        for &[first, last] in &stretches[1..] {
            match first <= last {
                true => scratch.extend_from_slice(&route[first..=last]),
                false => scratch.extend(route[last..=first].iter().rev()),
            }
        }
        route.truncate(kept);
        route.extend_from_slice(scratch);
        (kept as u32..).zip(&*scratch).for_each(|(place, &node)| index[node] = place);
        scratch.len()
    }

    #[inline]
    fn any_neighbour(&self, node: Node, random: &mut Random) -> Node {
        self.graph.neighbour(node, random.below(self.graph.degree(node)))
    }

    #[inline]
    fn are_joined(&self, one: usize, other: usize) -> bool {
        self.graph.are_joined(self.route[one], self.route[other])
    }
}
