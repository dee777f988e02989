//! Lengthening a crossing by solving one window of it after another to the optimum.
//!
//! The solver then works on a few hundred cells at a time, where it is fast. It only finds routes.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rustc_hash::FxHashMap;

use super::LARGE_PART;
use super::cores::{Cores, Objective};
use crate::answer::Method;
use crate::budget::{Budget, Stop};
use crate::engine::known::{Known, LocalSearch, Turns};
use crate::graph::{EdgeSet, Graph, Node, Route, Window};

/// A window's side at first, and at most. Larger ones see further, and take far longer each.
const FIRST_SIDE: usize = 16;
const LAST_SIDE: usize = 32;

/// The most work for each node of a window. The few that need more are seldom worth it.
const WORK_PER_NODE: u64 = 300;

/// A turn is this many times as long as growth's, if it keeps gaining.
const SHARE: u64 = 16;

#[derive(Default)]
pub(crate) struct Windows {
    /// For each part, the side that it has come to.
    sides: FxHashMap<usize, usize>,
}

impl<'b> Turns<'b> for Windows {
    fn name(&self) -> &'static str {
        "windows"
    }

    fn has_work(&self, known: &Known) -> bool {
        let graph = &known.chain.graph;
        known.local_search == LocalSearch::On
            && known.has_route()
            && known.wants_longer()
            && graph.len() >= LARGE_PART
            && !graph.has_sequence_rules()
    }

    fn is_complete(&self) -> bool {
        false
    }

    fn take_turn(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (chain, budget) = (known.chain, known.budget);
        let mut random = ChaCha8Rng::seed_from_u64(effort);
        for part in known.unsettled_parts() {
            let (graph, side) =
                (chain.part_graph(part), self.sides.entry(part).or_insert(FIRST_SIDE));
            if graph.len() >= LARGE_PART {
                let work = effort.saturating_mul(SHARE * graph.len() as u64);
                budget.turn(work, || improve(part, side, &mut random, known))?;
            }
        }
        Ok(())
    }
}

/// Solves windows of a growing side, until the largest stop gaining.
fn improve(
    part: usize,
    side: &mut usize,
    random: &mut ChaCha8Rng,
    known: &mut Known,
) -> Result<(), Stop> {
    let (graph, budget) = (known.chain.part_graph(part), known.budget);
    let mut centres = Vec::new();
    let (mut has_gained, mut is_tried) = (true, Vec::new());
    while known.wants_longer_in(part) {
        let Some(centre) = centres.pop() else {
            if !std::mem::take(&mut has_gained) {
                *side += *side / 4;
                if *side > LAST_SIDE {
                    *side = FIRST_SIDE;
                    return Ok(());
                }
            }
            centres = skipped_beside(graph, &known.part(part).best);
            centres.sort_by_cached_key(|_| random.next_u32());
            is_tried = vec![false; graph.len()];
            budget.spend(graph.len())?;
            continue;
        };
        if is_tried[centre] {
            continue;
        }
        // The next windows of this pass have their middles near the rim of this one, or beyond.
        graph.square_around(centre, *side * 3 / 4).for_each(|node| is_tried[node] = true);
        let best = &known.part(part).best;
        let Some(window) = Window::around(graph, best, centre, *side) else { continue };
        budget.spend(graph.len())?;
        let own = solve(&window, budget)?;
        has_gained |= own.len() > window.route.len();
        known.add_crossing(part, window.expand(&own, best), Method::Edge);
    }
    Ok(())
}

/// Only where the route passes a cell that it skips is there anything to gain.
fn skipped_beside(graph: &Graph, route: &[Node]) -> Vec<Node> {
    let taken = EdgeSet::new(graph, graph.edges_along(route));
    let is_beside = |&node: &Node| graph.neighbours(node).any(|next| taken.is_visited(next));
    graph.cells().filter(|&node| !taken.is_visited(node)).filter(is_beside).collect()
}

/// The longest route of the window that a short search finds.
fn solve(window: &Window, budget: &Budget) -> Result<Route, Stop> {
    let mut best = window.route.clone();
    let mut cores = Cores::new(&window.graph, Objective::LocalColourWithParity, budget)?;
    budget.turn(WORK_PER_NODE * window.graph.len() as u64, || {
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
                        let longer = window.expand(&solve(&window, budget).unwrap(), &route);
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
