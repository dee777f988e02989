//! Which `x[t, c]` exist, and their variables.

use std::ops::Range;

use crate::budget::Stop;
use crate::cnf::{Formula, Lit};
use crate::filter::colours;
use crate::graph::{Block, Graph, Node, START};

/// The seconds at which the dog may be on one cell: `count` of them, from `first` on.
#[derive(Clone, Copy, Default)]
struct Window {
    first: usize,
    count: usize,
    /// The variable of the first.
    variable: usize,
}

/// The variables `x[t, c]`. They come first in the formula, cell by cell.
pub(crate) struct Slots {
    windows: Vec<Window>,
    /// The seconds between two slots of a cell, as a power of two.
    shift: u32,
}

impl Slots {
    /// Every cell at every second.
    pub fn all(graph: &Graph, steps: usize, formula: &mut Formula) -> Result<Slots, Stop> {
        Slots::number(graph.nodes().map(|_| 0..steps.saturating_add(1)), 0, formula)
    }

    /// Only the seconds that have the cell's colour, and leave time to come from the start and to
    /// reach the door. With `blocks`, only those that the colour bounds before and after allow.
    pub fn pruned(
        graph: &Graph,
        blocks: &[Block],
        steps: usize,
        formula: &mut Formula,
    ) -> Result<Slots, Stop> {
        let (mut earliest, to_door) = (graph.distances(START), graph.distances(graph.door()));
        let mut too_late: Vec<usize> =
            to_door.iter().map(|&distance| (steps + 1).saturating_sub(distance)).collect();
        too_late[START] = too_late[START].min(1);
        earliest[graph.door()] = earliest[graph.door()].max(steps);

        let mut most_after: usize = blocks.iter().map(|&block| colours::bound(graph, block)).sum();
        let mut most_before = 0;
        for &block in blocks {
            let most = colours::bound(graph, block);
            for node in block.entry + 1..=block.exit {
                // How much of the block's bound is surely spent at the node, and how much may be.
                let (fewest, latest) =
                    if node == block.exit { (most, most) } else { (1, most - 1) };
                earliest[node] = earliest[node].max(steps.saturating_sub(most_after - fewest));
                too_late[node] = too_late[node].min(most_before + latest + 1);
            }
            (most_before, most_after) = (most_before + most, most_after - most);
        }
        let window = |node: Node| {
            let first = earliest[node] + (earliest[node] + graph.colour(node)) % 2;
            first..too_late[node]
        };
        Slots::number(graph.nodes().map(window), 1, formula)
    }

    fn number(
        seconds: impl ExactSizeIterator<Item = Range<usize>>,
        shift: u32,
        formula: &mut Formula,
    ) -> Result<Slots, Stop> {
        let mut windows = Vec::with_capacity(seconds.len());
        for range in seconds {
            let count = range.len().div_ceil(1 << shift);
            let variable = formula.fresh_many(count)?;
            windows.push(Window { first: range.start, count, variable });
        }
        Ok(Slots { windows, shift })
    }

    /// `x[second, node]`, unless it is known to be false.
    #[inline]
    pub fn at(&self, second: usize, node: Node) -> Option<Lit> {
        let window = self.windows[node];
        let offset = second.wrapping_sub(window.first);
        let index = offset >> self.shift;
        (index < window.count && index << self.shift == offset)
            .then(|| Lit::positive(window.variable + index))
    }

    /// The variables of two nodes of one colour, for each second that both have.
    pub fn shared(&self, one: Node, other: Node) -> impl Iterator<Item = (Lit, Lit)> {
        let (one, other) = (self.windows[one], self.windows[other]);
        let from_common_second = |window: Window| {
            let skipped = (one.first.max(other.first) - window.first) >> self.shift;
            (window.variable + skipped..window.variable + window.count).map(Lit::positive)
        };
        from_common_second(one).zip(from_common_second(other))
    }

    /// The first and the last second of a node that has some.
    pub fn first_and_last(&self, node: Node) -> (usize, usize) {
        let Window { first, count, .. } = self.windows[node];
        (first, first + ((count - 1) << self.shift))
    }

    /// The variables of these nodes, second by second, for the seconds up to `steps`.
    pub fn by_second(&self, steps: usize, nodes: impl Iterator<Item = Node> + Clone) -> BySecond {
        let all = || nodes.clone().flat_map(|node| self.of(node));
        // A counting sort. Each second's end moves up from its start as the second is filled.
        let mut ends = vec![0; steps + 2];
        all().for_each(|(second, _)| ends[second + 1] += 1);
        (1..ends.len()).for_each(|second| ends[second] += ends[second - 1]);
        let mut lits = vec![Lit::positive(0); ends.pop().unwrap_or_default()];
        all().for_each(|(second, lit)| {
            lits[ends[second]] = lit;
            ends[second] += 1;
        });
        BySecond { lits, ends }
    }

    /// The node's seconds, in order, each with its variable.
    pub fn of(&self, node: Node) -> impl ExactSizeIterator<Item = (usize, Lit)> + Clone + use<> {
        let (Window { first, count, variable }, shift) = (self.windows[node], self.shift);
        (0..count).map(move |index| (first + (index << shift), Lit::positive(variable + index)))
    }
}

pub(crate) struct BySecond {
    lits: Vec<Lit>,
    ends: Vec<usize>,
}

impl BySecond {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[Lit]> {
        let start = |second: usize| second.checked_sub(1).map_or(0, |before| self.ends[before]);
        (0..self.ends.len()).map(move |second| &self.lits[start(second)..self.ends[second]])
    }
}
