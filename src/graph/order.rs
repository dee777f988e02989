//! Orders of the junctions that keep the *frontier* small: the junctions that have not been passed, but
//! have a corridor to one that has.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Contracted, START};
use crate::budget::{Context, Stop};

/// Row by row, and column by column. For a graph, both are the order of its names.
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
    // Within a level, neighbours should come together. Without coordinates a breadth-first search sees to that.
    let mut found = vec![0; graph.len()];
    if graph.on_grid().is_none() {
        graph
            .ball(START, graph.len())
            .into_iter()
            .zip(0..)
            .for_each(|(node, rank)| found[node] = rank);
    }
    let mut order: Vec<usize> = (0..maze.junctions.len()).collect();
    order.sort_unstable_by_key(|&junction| {
        let node = maze.junctions[junction];
        (from_start[node] as isize - to_door[node] as isize, found[node], graph.position(node))
    });
    order
}

/// The size of a frontier.
#[derive(Clone, Copy, Default)]
pub(crate) struct Width {
    pub junctions: usize,
    /// The corridors that lead to them from passed junctions.
    pub corridors: usize,
}

impl Width {
    /// About how many of the junctions have several such corridors.
    pub fn shared(self) -> usize {
        (self.corridors - self.junctions).min(self.junctions)
    }

    /// About twice the binary logarithm of a sweep's states.
    fn price(self) -> usize {
        3 * self.junctions + 2 * self.shared()
    }
}

/// The first junctions of an order.
#[derive(Clone)]
struct Beginning {
    /// Two bits for each junction: whether it has been on the frontier, and whether it is passed.
    marks: Vec<u64>,
    frontier: Vec<u32>,
    width: Width,
    /// A hash of the passed junctions, and the estimated states so far.
    key: u64,
    cost: u64,
}

const MET: u64 = 1;
const PASSED: u64 = 2;

/// A beginning of the last level, with one more junction.
#[derive(Clone, Copy)]
struct Extension {
    before: u32,
    junction: u32,
    width: Width,
    key: u64,
    cost: u64,
}

impl Beginning {
    fn has(&self, junction: usize, mark: u64) -> bool {
        self.marks[junction / 32] >> (2 * (junction % 32)) & mark != 0
    }

    fn set(&mut self, junction: usize, mark: u64) {
        self.marks[junction / 32] |= mark << (2 * (junction % 32));
    }

    fn extension(&self, before: u32, junction: usize, maze: &Contracted) -> Extension {
        let mut width = self.width;
        width.junctions -= usize::from(self.has(junction, MET));
        let mut last = None;
        for (_, other) in maze.exits(junction) {
            match self.has(other, PASSED) {
                true => width.corridors -= 1,
                false => width.corridors += 1,
            }
            // Where two corridors lead to one junction, counting it twice only overrates the width.
            width.junctions +=
                usize::from(!self.has(other, MET) && last.replace(other) != Some(other));
        }
        // A sum of mixed numbers, as the order of the junctions must not matter.
        let key = self.key.wrapping_add(FxBuildHasher.hash_one(junction + 1).wrapping_pow(3));
        let cost = self.cost.saturating_add(1 << (width.price() / 2).min(60));
        Extension { before, junction: junction as u32, width, key, cost }
    }

    fn extended(
        &self,
        Extension { junction, width, key, cost, .. }: Extension,
        maze: &Contracted,
    ) -> Beginning {
        let mut next = Beginning { width, key, cost, ..self.clone() };
        next.frontier.retain(|&other| other != junction);
        next.set(junction as usize, MET | PASSED);
        for (_, other) in maze.exits(junction as usize) {
            if !next.has(other, MET) {
                next.set(other, MET);
                next.frontier.push(other as u32);
            }
        }
        next.width.junctions = next.frontier.len();
        next
    }
}

/// An order from the graph alone, by beam search. Each beginning goes on with a junction of its frontier,
/// and the narrowest are kept. `None` if it finds no order that stays within the `widest` frontier.
pub(crate) fn by_search(
    maze: &Contracted,
    widest: usize,
    context: Context,
) -> Result<Option<Vec<usize>>, Stop> {
    let (count, tuning) = (maze.junctions.len(), context.tuning);
    let beam = tuning.order_search_beam.min(tuning.order_search_steps / count.max(1));
    let (marks, frontier, width) = (vec![0; count.div_ceil(32)], Vec::new(), Width::default());
    let mut beginnings = vec![Beginning { marks, frontier, width, key: 0, cost: 0 }];
    let (mut levels, mut extensions) = (Vec::new(), Vec::new());
    for level in 0..count {
        for (before, beginning) in (0..).zip(&beginnings) {
            let extension = |junction: usize| beginning.extension(before, junction, maze);
            extensions
                .extend(beginning.frontier.iter().map(|&junction| extension(junction as usize)));
            // The first connected part may begin anywhere. To be quick, a later one begins with its first junction.
            let new = (0..count).filter(|&junction| !beginning.has(junction, MET));
            let tried = if level == 0 { count } else { usize::from(beginning.frontier.is_empty()) };
            extensions.extend(new.take(tried).map(extension));
        }
        extensions.retain(|it| it.width.junctions <= widest);
        // Sorting all would take most of the time, and few are alike.
        let rank = |it: &Extension| (it.width.price(), it.cost, it.before, it.junction);
        if extensions.len() > 3 * beam {
            extensions.select_nth_unstable_by_key(3 * beam, rank);
            extensions.truncate(3 * beam);
        }
        extensions.sort_unstable_by_key(rank);
        let mut seen = FxHashSet::default();
        let best = Vec::from_iter(extensions.drain(..).filter(|it| seen.insert(it.key)).take(beam));
        if best.is_empty() {
            return Ok(None);
        }
        beginnings =
            best.iter().map(|&it| beginnings[it.before as usize].extended(it, maze)).collect();
        levels.push(Vec::from_iter(best.iter().map(|it| (it.before, it.junction))));
        context.budget.check()?;
    }
    let mut index = 0;
    let last_first = levels.iter().rev().map(|level| {
        let (before, junction) = level[index];
        index = before as usize;
        junction as usize
    });
    Ok(Some(Vec::from_iter(last_first).into_iter().rev().collect()))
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
        let within = |width| Limits::default().run(|it| by_search(&contracted, width, it)).unwrap();
        assert_eq!(BTreeSet::from_iter(within(3).unwrap()).len(), 7);
        assert_eq!(within(2), None);
    }
}
