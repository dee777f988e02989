//! Lengthening a crossing by solving one window of it after another to the optimum.
//!
//! The solver then works on a few hundred cells at a time, where it is fast. It only finds routes.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::bounding::Search;
use super::cores::{Cores, Objective};
use crate::budget::{Budget, Stop};
use crate::graph::{EdgeSet, Graph, Node, Route, Window};

/// A window's side at first, and at most. Larger ones see further, and take far longer each.
const FIRST_SIDE: usize = 16;
const LAST_SIDE: usize = 128;

/// A window's most work, for each node and each cell of its side. The few that need more are seldom
/// worth it.
const WORK_PER_NODE_AND_SIDE: u64 = 20;

pub(super) struct Windows {
    side: usize,
    random: Box<ChaCha8Rng>,
}

impl Windows {
    pub fn new() -> Windows {
        Windows { side: FIRST_SIDE, random: Box::new(ChaCha8Rng::seed_from_u64(0)) }
    }

    /// Solves windows of a growing side, until the largest stop gaining.
    pub fn improve(&mut self, search: &mut Search) -> Result<(), Stop> {
        let (graph, budget) = (search.graph, search.budget);
        let mut centres = Vec::new();
        let (mut has_gained, mut is_tried) = (true, Vec::new());
        while search.is_open() {
            let Some(centre) = centres.pop() else {
                if !std::mem::take(&mut has_gained) {
                    self.side += self.side / 4;
                    if self.side > LAST_SIDE {
                        self.side = FIRST_SIDE;
                        return Ok(());
                    }
                }
                // The last pass has moved the gaps, which may let far ones be paired.
                search.lengthen(search.best.clone())?;
                centres = skipped_beside(graph, &search.best);
                centres.sort_by_cached_key(|_| self.random.next_u32());
                is_tried = vec![false; graph.len()];
                budget.spend(graph.len())?;
                continue;
            };
            if is_tried[centre] {
                continue;
            }
            // The next windows of this pass have their middles near the rim of this one, or beyond.
            graph.square_around(centre, self.side * 3 / 4).for_each(|node| is_tried[node] = true);
            let Some(window) = Window::around(graph, &search.best, centre, self.side) else {
                continue;
            };
            budget.spend(graph.len())?;
            let own = solve(&window, self.side, budget)?;
            has_gained |= own.len() > window.route.len();
            search.add_route(window.expand(&own, &search.best))?;
        }
        Ok(())
    }
}

/// Only where the route passes a cell that it skips is there anything to gain.
fn skipped_beside(graph: &Graph, route: &[Node]) -> Vec<Node> {
    let taken = EdgeSet::new(graph, graph.edges_along(route));
    let is_beside = |&node: &Node| graph.neighbours(node).any(|next| taken.is_visited(next));
    graph.cells().filter(|&node| !taken.is_visited(node)).filter(is_beside).collect()
}

/// The longest route of the window that a short search finds.
fn solve(window: &Window, side: usize, budget: &Budget) -> Result<Route, Stop> {
    let mut best = window.route.clone();
    let mut cores = Cores::new(&window.graph, Objective::LocalColourWithParity, budget)?;
    budget.turn(WORK_PER_NODE_AND_SIDE * (side * window.graph.len()) as u64, || {
        while best.len() < cores.bound() {
            if let Some(route) = cores.step(&best)?.filter(|route| route.len() >= best.len()) {
                best = route;
            }
        }
        Ok(())
    })?;
    Ok(best)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::graph::Chains;
    use crate::testing::{random_mazes, random_puzzles};

    #[test]
    fn a_window_solved_again_is_a_path_of_the_whole_and_never_a_shorter_one() {
        let mut gains = 0;
        for puzzle in random_mazes(24, 900, 9).map(Into::into).chain(random_puzzles(10, 1500, 36)) {
            Limits::default().run(|budget| {
                for chain in Chains::of(&puzzle, None, budget).unwrap().iter() {
                    let (graph, mut route) = (&chain.graph, chain.graph.shortest_route());
                    if graph.has_sequence_rules() || !graph.obeys(&route) {
                        continue;
                    }
                    for centre in graph.cells().step_by(3) {
                        let Some(window) = Window::around(graph, &route, centre, 4) else {
                            continue;
                        };
                        let longer =
                            window.expand(&solve(&window, FIRST_SIDE, budget).unwrap(), &route);
                        graph.path(puzzle.with_steps(graph.path_steps(longer.len() - 1)), &longer);
                        assert!(longer.len() >= route.len());
                        gains += usize::from(longer.len() > route.len());
                        route = longer;
                    }
                }
            });
        }
        assert!(gains > 1000, "{gains}");
    }
}
