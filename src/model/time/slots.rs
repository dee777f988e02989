//! Which `x[t, c]` exist, and their variables.

use std::ops::Range;

use crate::budget::{Budget, Stop};
use crate::cnf::{Formula, Lit};
use crate::graph::{Graph, Node, START};

/// The slots of one cell: `count` seconds from `first` on, a stride apart.
#[derive(Clone, Copy)]
struct Window {
    first: usize,
    count: usize,
    /// The number of the first among all slots.
    slot: usize,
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

/// The variables `x[t, c]`. They are numbered cell by cell.
pub(crate) struct Slots {
    windows: Vec<Window>,
    stride: Stride,
    first_variable: usize,
    /// With timed cells most slots have no variable. Then this has each slot's, and else nothing.
    sparse: Vec<Option<Lit>>,
}

impl Slots {
    /// Every cell at every second.
    pub fn all(graph: &Graph, steps: usize, formula: &mut Formula) -> Result<Slots, Stop> {
        let seconds = graph.nodes().map(|_| 0..steps.saturating_add(1));
        Slots::over(seconds, Stride::EverySecond).with_variables(formula)
    }

    /// Only these seconds, up to `steps`. With timed cells, only those on a walk through them all.
    pub fn pruned(
        graph: &Graph,
        seconds: Vec<Range<usize>>,
        steps: usize,
        formula: &mut Formula,
    ) -> Result<Slots, Stop> {
        let stride = graph.two_coloured().map_or(Stride::EverySecond, |_| Stride::EveryOtherSecond);
        let mut slots = Slots::over(seconds.into_iter(), stride);
        if graph.timed().is_empty() {
            return slots.with_variables(formula);
        }
        formula.book_table(slots.len(), size_of::<Option<Lit>>() + 2 * size_of::<bool>())?;
        let budget = formula.context.budget;
        let is_on_a_walk = slots.on_a_walk(graph, steps, budget)?;
        slots.sparse.reserve_exact(is_on_a_walk.len());
        budget.for_each(is_on_a_walk.into_iter(), |is| {
            slots.sparse.push(is.then(|| formula.fresh()))
        })?;
        formula.fresh_many(0).map(|_| slots)
    }

    fn over(seconds: impl Iterator<Item = Range<usize>>, stride: Stride) -> Slots {
        let mut next: usize = 0;
        let window = |range: Range<usize>| {
            let count = range.len().div_ceil(stride.seconds(1));
            let slot = next;
            next = next.saturating_add(count);
            Window { first: range.start, count, slot }
        };
        let windows = seconds.map(window).collect();
        Slots { windows, stride, first_variable: 0, sparse: Vec::new() }
    }

    fn len(&self) -> usize {
        self.windows.last().map_or(0, |window| window.slot.saturating_add(window.count))
    }

    fn with_variables(self, formula: &mut Formula) -> Result<Slots, Stop> {
        Ok(Slots { first_variable: formula.fresh_many(self.len())?, ..self })
    }

    /// For each slot, whether it can be reached second by second from the start, and then go on to
    /// the last second, when a second that has a timed cell has no other.
    fn on_a_walk(&self, graph: &Graph, steps: usize, budget: &Budget) -> Result<Vec<bool>, Stop> {
        let mut only = vec![None; steps + 1];
        for &(second, node) in graph.timed().iter().filter(|&&(second, _)| second <= steps) {
            only[second] = Some(node);
        }
        let spread = |mut level: Vec<Node>, backwards: bool, allowed: &dyn Fn(usize) -> bool| {
            let mut is_reached = vec![false; self.len()];
            for second in (0..=steps).map(|count| if backwards { steps - count } else { count }) {
                level.retain(|&node| {
                    let slot = self.slot(second, node).filter(|&slot| allowed(slot));
                    only[second].is_none_or(|timed| timed == node)
                        && slot.is_some_and(|slot| !std::mem::replace(&mut is_reached[slot], true))
                });
                level = level.iter().flat_map(|&node| graph.neighbours(node)).collect();
                budget.check()?;
            }
            Ok(is_reached)
        };
        let from_start = spread(vec![START], false, &|_| true)?;
        spread(graph.nodes().collect(), true, &|slot| from_start[slot])
    }

    #[inline]
    fn slot(&self, second: usize, node: Node) -> Option<usize> {
        let window = self.windows[node];
        // A second before the first wraps round, and so lies past the last.
        let offset = second.wrapping_sub(window.first);
        let index = self.stride.slots(offset);
        (index < window.count && self.stride.seconds(index) == offset).then(|| window.slot + index)
    }

    #[inline]
    fn variable(&self, slot: usize) -> Option<Lit> {
        self.sparse.get(slot).copied().unwrap_or(Some(Lit::positive(self.first_variable + slot)))
    }

    /// `x[second, node]`, unless it is known to be false.
    #[inline]
    pub fn at(&self, second: usize, node: Node) -> Option<Lit> {
        self.variable(self.slot(second, node)?)
    }

    /// The variables of two nodes of one phase, for each second that both have.
    pub fn shared(&self, one: Node, other: Node) -> impl Iterator<Item = (Lit, Lit)> {
        let (one, other) = (self.windows[one], self.windows[other]);
        let from_common_second = |window: Window| {
            let skipped = self.stride.slots(one.first.max(other.first) - window.first);
            window.slot + skipped..window.slot + window.count
        };
        let pairs = from_common_second(one).zip(from_common_second(other));
        pairs.filter_map(|(here, there)| self.variable(here).zip(self.variable(there)))
    }

    /// The first and the last second of a node that has some.
    pub fn first_and_last(&self, node: Node) -> (usize, usize) {
        let Window { first, count, .. } = self.windows[node];
        (first, first + self.stride.seconds(count - 1))
    }

    /// The variables of these nodes, second by second, for the seconds up to `steps`.
    pub fn by_second(
        &self,
        steps: usize,
        nodes: impl Iterator<Item = Node> + Clone,
        budget: &Budget,
    ) -> Result<BySecond, Stop> {
        let all = || nodes.clone().flat_map(|node| self.of(node));
        // A counting sort. Each second's end moves up from its start as the second is filled.
        let mut ends = vec![0; steps + 2];
        budget.for_each(all(), |(second, _)| ends[second + 1] += 1)?;
        (1..ends.len()).for_each(|second| ends[second] += ends[second - 1]);
        let mut lits = vec![Lit::positive(0); ends.pop().unwrap_or_default()];
        budget.for_each(all(), |(second, lit)| {
            lits[ends[second]] = lit;
            ends[second] += 1;
        })?;
        Ok(BySecond { lits, ends })
    }

    /// The node's seconds, in order, each with its variable.
    #[inline]
    pub fn of(&self, node: Node) -> impl Iterator<Item = (usize, Lit)> + Clone {
        let Window { first, count, slot } = self.windows[node];
        let second = move |index| first + self.stride.seconds(index);
        (0..count).filter_map(move |index| Some((second(index), self.variable(slot + index)?)))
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
