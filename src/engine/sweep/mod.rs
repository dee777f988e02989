//! The frontier sweep: every length of a maze that few corridors cross, with counts or with routes.
//! It is exact, and owes nothing to SAT.
//!
//! Each part of the chain is swept alone, junction by junction, and the results are then combined.

mod counts;
mod frontier;
mod layer;
mod listing;
mod method;
mod parts;
mod plan;
mod reach;
mod slots;

use std::ops::RangeInclusive;

use num_bigint::BigUint;

pub(crate) use self::listing::Listing;
pub(super) use self::method::Sweeping;
use self::plan::Plan;
use crate::answer::Cause;
use crate::budget::{Budget, Stop};
use crate::graph::{Chain, Spans};

/// Numbers of paths: `counts[i]` of them have `shortest + 2 * i` steps.
pub(crate) struct ByLength {
    shortest: usize,
    counts: Vec<BigUint>,
}

impl ByLength {
    /// The lengths that have a path, each with its count.
    pub fn into_iter(self) -> impl Iterator<Item = (usize, BigUint)> {
        let all = (self.shortest..).step_by(2).zip(self.counts);
        all.filter(|(_, count)| *count != BigUint::ZERO)
    }

    /// The paths through this and then through `next`, of the `wanted` lengths.
    fn then(&self, next: &ByLength, wanted: Lengths, budget: &Budget) -> Result<ByLength, Stop> {
        let shortest = (self.shortest + next.shortest).max(*wanted.start());
        let mut counts = Vec::new();
        for (steps, first) in (self.shortest..).step_by(2).zip(&self.counts) {
            for (steps, second) in (steps + next.shortest..).step_by(2).zip(&next.counts) {
                if wanted.contains(&steps) {
                    let index = (steps - shortest) / 2;
                    counts.resize(counts.len().max(index + 1), BigUint::ZERO);
                    counts[index] += first * second;
                }
                budget.spend(4 + first.bits() as usize / 256)?;
            }
        }
        Ok(ByLength { shortest, counts })
    }
}

/// A range of lengths whose two ends have the parity of the paths.
type Lengths = RangeInclusive<usize>;

/// Counts the paths of exactly `steps` moves, or with `None` of every length. A given `steps`
/// must have passed the pre-filter.
pub(crate) fn count(
    chain: &Chain,
    steps: Option<usize>,
    budget: &Budget,
) -> Result<ByLength, Stop> {
    let spans = Spans::of(chain);
    let mut passed = [chain.bridges(); 2];
    let mut total = ByLength { shortest: chain.bridges(), counts: vec![BigUint::from(1_u8)] };
    for (part, &span) in spans.parts.iter().enumerate() {
        let plan =
            Plan::cheapest(chain.part_graph(part), budget)?.ok_or(Stop::Limit(Cause::TooWide))?;
        let crossings = counts::sweep(&plan, spans.wanted(span, steps), budget)?;
        passed = [0, 1].map(|end| passed[end] + span[end]);
        total = total.then(&crossings, spans.wanted(passed, steps), budget)?;
    }
    Ok(total)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::graph::{Contracted, order};
    use crate::testing::{corridor_mazes, graph_of, random_mazes, random_puzzles, solutions};
    use crate::{Limits, Maze, Puzzle, filter};

    #[test]
    fn the_sweep_alone_lists_exactly_the_paths_of_each_length() {
        let mazes = random_mazes(22, 300, 5).chain(corridor_mazes(23, 150)).map(Puzzle::from);
        let (mut refuted, mut listed) = (0, 0);
        for puzzle in mazes.chain(random_puzzles(9, 1200, 14)) {
            let all = solutions(&puzzle);
            for task in (0..puzzle.cells() as u64).map(|steps| puzzle.with_steps(steps)) {
                Limits::default().run(|budget| {
                    let Ok(chains) = filter::run(task, budget).unwrap() else { return };
                    let mut found = Vec::new();
                    for chain @ Chain { graph, .. } in chains.iter() {
                        if graph.has_sequence_rules() {
                            return;
                        }
                        let mut listing =
                            Listing::new(chain, graph.route_steps(task.steps), budget);
                        let routes = listing.routes(1 << 20, u64::MAX).unwrap().unwrap();
                        found.extend(
                            routes
                                .iter()
                                .map(|it| graph.path(task, it).positions().collect::<Vec<_>>()),
                        );
                    }
                    let expected = all.iter().filter(|path| path.len() as u64 == task.steps + 1);
                    assert_eq!(
                        found.len(),
                        expected.clone().count(),
                        "T = {}\n{puzzle}",
                        task.steps
                    );
                    assert_eq!(BTreeSet::from_iter(&found), expected.collect());
                    *if found.is_empty() { &mut refuted } else { &mut listed } += 1;
                });
            }
        }
        assert!(refuted > 100 && listed > 1000, "{refuted} refuted, {listed} listed");
    }

    #[test]
    fn the_search_finds_an_order_of_every_junction() {
        let maze: Maze = "S....\n.X.X.\n.....\n.X.X.\n....D".parse().unwrap();
        let graph = graph_of(&maze);
        let contracted = Limits::default().run(|budget| Contracted::of(&graph, budget)).unwrap();
        assert_eq!((contracted.junctions.len(), contracted.corridors.len()), (7, 10));
        assert_eq!(BTreeSet::from_iter(order::by_search(&contracted, 4).unwrap()).len(), 7);
        assert_eq!(order::by_search(&contracted, 2), None);
    }
}
