//! Which `x[t, c]` exist, and their variables.

use std::ops::Range;

use super::seconds;
use crate::budget::Stop;
use crate::cnf::{Formula, Lit};
use crate::graph::{Block, Graph, Node};

/// The slots of one cell: `count` seconds from `first` on, a stride apart.
#[derive(Clone, Copy)]
struct Window {
    first: usize,
    count: usize,
    /// The variable of the first.
    variable: usize,
}

/// The seconds between two slots of a cell. The value is their logarithm, as the encoder's inner
/// loops can afford a shift but no division.
#[derive(Clone, Copy)]
enum Stride {
    EverySecond = 0,
    /// Only the seconds that have the cell's colour.
    EveryOtherSecond = 1,
}

impl Stride {
    fn seconds(self, slots: usize) -> usize {
        slots << self as u32
    }

    /// How many whole strides fit in a time.
    fn slots(self, seconds: usize) -> usize {
        seconds >> self as u32
    }
}

/// The variables `x[t, c]`. They come first in the formula, cell by cell.
pub(crate) struct Slots {
    windows: Vec<Window>,
    stride: Stride,
}

impl Slots {
    /// Every cell at every second.
    pub fn all(graph: &Graph, steps: usize, formula: &mut Formula) -> Result<Slots, Stop> {
        let seconds = graph.nodes().map(|_| 0..steps.saturating_add(1));
        Slots::number(seconds, Stride::EverySecond, formula)
    }

    /// Only the seconds that [`seconds::possible`] leaves.
    pub fn pruned(
        graph: &Graph,
        blocks: &[Block],
        steps: usize,
        formula: &mut Formula,
    ) -> Result<Slots, Stop> {
        let seconds = seconds::possible(graph, blocks, steps);
        Slots::number(seconds.into_iter(), Stride::EveryOtherSecond, formula)
    }

    fn number(
        seconds: impl ExactSizeIterator<Item = Range<usize>>,
        stride: Stride,
        formula: &mut Formula,
    ) -> Result<Slots, Stop> {
        let mut windows = Vec::with_capacity(seconds.len());
        for range in seconds {
            let count = range.len().div_ceil(stride.seconds(1));
            let variable = formula.fresh_many(count)?;
            windows.push(Window { first: range.start, count, variable });
        }
        Ok(Slots { windows, stride })
    }

    /// `x[second, node]`, unless it is known to be false.
    #[inline]
    pub fn at(&self, second: usize, node: Node) -> Option<Lit> {
        let window = self.windows[node];
        // A second before the first wraps round, and so lies past the last.
        let offset = second.wrapping_sub(window.first);
        let index = self.stride.slots(offset);
        (index < window.count && self.stride.seconds(index) == offset)
            .then(|| Lit::positive(window.variable + index))
    }

    /// The variables of two nodes of one colour, for each second that both have.
    pub fn shared(&self, one: Node, other: Node) -> impl Iterator<Item = (Lit, Lit)> {
        let (one, other) = (self.windows[one], self.windows[other]);
        let from_common_second = |window: Window| {
            let skipped = self.stride.slots(one.first.max(other.first) - window.first);
            (window.variable + skipped..window.variable + window.count).map(Lit::positive)
        };
        from_common_second(one).zip(from_common_second(other))
    }

    /// The first and the last second of a node that has some.
    pub fn first_and_last(&self, node: Node) -> (usize, usize) {
        let Window { first, count, .. } = self.windows[node];
        (first, first + self.stride.seconds(count - 1))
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
        let (Window { first, count, variable }, stride) = (self.windows[node], self.stride);
        (0..count)
            .map(move |index| (first + stride.seconds(index), Lit::positive(variable + index)))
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
