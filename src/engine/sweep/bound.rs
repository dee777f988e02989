//! A lower bound on the cells that a state needs to become a whole route.
//!
//! Call a *tip* each open end of the state's pieces, and each end of the route that the sweep has not
//! placed. The rest of the route joins the tips in pairs, by *connections* that share no cell. Each has
//! one more cell than it has steps, and each full junction is a cell too. The steps are bounded in two ways, and the greater bound holds:
//!
//! - **By distance.** The connection to an end that is not placed is at least as long as the distance
//!   from the nearest other tip. This holds with walls, fences, several doors and free ends.
//! - **By cuts.** In the plane these are the lines between rows and between columns, and in any other graph
//!   they come from distances. Take one with tips on both sides. If the tips on
//!   one side are odd in number, some connection crosses it. If they are even, so are the crossings;
//!   and unless a piece has a tip on each side, there must be some, or the route would fall apart. A
//!   step crosses at most one such cut, so the crossings add up. Walls and fences only take steps away. A
//!   virtual end has no side, so this bound is left out until every such end is placed.

use super::frontier::{Arrival, FIRST, Frontier, LAST};
use super::slots::Slots;
use crate::graph::{Graph, Node, Plane, START};
use crate::tuning::Tuning;

pub(super) struct Bound<'g> {
    graph: &'g Graph,
    /// For the start and for the door: the steps from each node to the nearest cell that can be it.
    to_end: [Vec<usize>; 2],
    /// For each node, a bit for each cut that it lies beyond.
    sides: Vec<u128>,
}

impl<'g> Bound<'g> {
    pub fn new(graph: &'g Graph, tuning: &Tuning) -> Self {
        let steps = |end| {
            let to_virtual = usize::from(graph.is_virtual(end));
            graph.distances(end).into_iter().map(|steps| steps.saturating_sub(to_virtual)).collect()
        };
        let sides =
            graph.plane().map_or_else(|| graph.sides_of_cuts(tuning), Plane::sides_of_lines);
        Bound { graph, to_end: [START, graph.door()].map(steps), sides }
    }

    /// `heads` has the junction of each slot.
    #[inline(never)]
    pub fn cells_needed<S: Slots>(&self, frontier: Frontier<S>, heads: &[Node]) -> usize {
        let (mut tips, mut nearest, mut full) = (Tips::NONE, [usize::MAX; 2], 0);
        for arrival in frontier.arrivals(heads.len()) {
            let Arrival::Piece([one, other]) = arrival else {
                full += 1;
                continue;
            };
            let ends = [heads[one], heads[other]];
            tips.add(self.sides[ends[0]]);
            if one != other {
                tips.add(self.sides[ends[1]]);
                tips.spanned |= self.sides[ends[0]] ^ self.sides[ends[1]];
            }
            nearest = [0, 1]
                .map(|k| nearest[k].min(self.to_end[k][ends[0]]).min(self.to_end[k][ends[1]]));
        }
        if tips.count == 0 {
            return full;
        }
        let (mut by_distance, mut has_cuts) = (0, true);
        for (index, (bit, end)) in
            [(FIRST, START), (LAST, self.graph.door())].into_iter().enumerate()
        {
            if !frontier.has_placed(bit) {
                tips.add(self.sides[end]);
                by_distance += nearest[index];
                has_cuts &= !self.graph.is_virtual(end);
            }
        }
        full + tips.count / 2 + by_distance.max(if has_cuts { tips.crossings() } else { 0 })
    }
}

/// Some tips, as sets of cuts.
struct Tips {
    count: usize,
    /// The cuts that an odd number of them lie beyond; that some do; and that all do.
    odd: u128,
    some: u128,
    all: u128,
    /// The cuts that part the two tips of a piece.
    spanned: u128,
}

impl Tips {
    const NONE: Tips = Tips { count: 0, odd: 0, some: 0, all: u128::MAX, spanned: 0 };

    #[inline]
    fn add(&mut self, beyond: u128) {
        self.count += 1;
        (self.odd, self.some, self.all) =
            (self.odd ^ beyond, self.some | beyond, self.all & beyond);
    }

    #[inline]
    fn crossings(&self) -> usize {
        let twice = self.some & !self.all & !self.odd & !self.spanned;
        (self.odd.count_ones() + 2 * twice.count_ones()) as usize
    }
}
