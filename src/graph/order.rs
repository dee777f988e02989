//! Orders of the junctions in which few corridors lead from the passed ones to the rest.

use super::{Contracted, START};
use crate::tuning::Tuning;

/// The most junctions for the beam search, which keeps a bit for each in every partial order.
const MOST_JUNCTIONS: usize = 512;

/// Row by row, and column by column.
pub(crate) fn by_lines(maze: &Contracted) -> [Vec<usize>; 2] {
    [false, true].map(|by_columns| {
        let mut order: Vec<usize> = (0..maze.junctions.len()).collect();
        order.sort_unstable_by_key(|&junction| {
            let at = maze.graph.places[maze.junctions[junction]];
            if by_columns { (at.column, at.row) } else { (at.row, at.column) }
        });
        order
    })
}

/// From the start towards the door. Between opposite corners of an open grid, that is by diagonals.
pub(crate) fn by_distance(maze: &Contracted) -> Vec<usize> {
    let graph = maze.graph;
    let (from_start, to_door) = (graph.distances(START), graph.distances(graph.door()));
    let mut order: Vec<usize> = (0..maze.junctions.len()).collect();
    order.sort_unstable_by_key(|&junction| {
        let node = maze.junctions[junction];
        (from_start[node] as isize - to_door[node] as isize, graph.position(node))
    });
    order
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Beginning {
    /// The corridors that lead out of it, and the cost of all its steps.
    width: u32,
    passed: [u64; MOST_JUNCTIONS / 64],
    cost: u64,
    /// Its last junction, and the index of the beginning before that.
    last: u16,
    before: u16,
}

/// An order from the graph alone, by beam search. `None` if there are too many junctions, or it
/// finds no order that stays within the tuning's width.
pub(crate) fn by_search(maze: &Contracted, tuning: &Tuning) -> Option<Vec<usize>> {
    let count = Some(maze.junctions.len()).filter(|&count| count <= MOST_JUNCTIONS)?;
    let mut levels =
        vec![vec![Beginning { width: 0, passed: [0; _], cost: 0, last: 0, before: 0 }]];
    for _ in 0..count {
        let mut next = Vec::new();
        for (before, beginning) in (0..).zip(&levels[levels.len() - 1]) {
            let has = |junction: usize| beginning.passed[junction / 64] >> (junction % 64) & 1 == 1;
            for junction in (0..count).filter(|&junction| !has(junction)) {
                let back = maze.exits(junction).filter(|&(_, other)| has(other)).count() as u32;
                let width = beginning.width + maze.exits(junction).count() as u32 - 2 * back;
                if (back > 0 || beginning.width == 0) && width as usize <= tuning.order_search_width
                {
                    let mut passed = beginning.passed;
                    passed[junction / 64] |= 1 << (junction % 64);
                    let cost = beginning.cost.saturating_add(3_u64.saturating_pow(width));
                    next.push(Beginning { width, passed, cost, last: junction as u16, before });
                }
            }
        }
        next.sort_unstable();
        next.dedup_by_key(|beginning| beginning.passed);
        next.sort_by_key(|beginning| (beginning.width, beginning.cost));
        next.truncate(tuning.order_search_beam);
        levels.push(Some(next).filter(|next| !next.is_empty())?);
    }
    let mut index = 0;
    let last_first = levels[1..].iter().rev().map(|level| {
        let Beginning { last, before, .. } = level[index];
        index = usize::from(before);
        usize::from(last)
    });
    let mut order: Vec<usize> = last_first.collect();
    order.reverse();
    Some(order)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::graph_of;
    use crate::{Limits, Puzzle};

    #[test]
    fn the_search_finds_an_order_of_every_junction() {
        let maze: Puzzle = "S....\n.X.X.\n.....\n.X.X.\n....D".parse().unwrap();
        let graph = graph_of(&maze);
        let contracted =
            Limits::default().run(|budget| Contracted::of(&graph, budget.budget)).unwrap();
        assert_eq!((contracted.junctions.len(), contracted.corridors.len()), (7, 10));
        let within = |width| {
            by_search(&contracted, &Tuning { order_search_width: width, ..Tuning::DEFAULT })
        };
        assert_eq!(BTreeSet::from_iter(within(4).unwrap()).len(), 7);
        assert_eq!(within(2), None);
    }
}
