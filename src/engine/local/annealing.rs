//! Lengthening a crossing by simulated annealing on the faces of the maze.
//!
//! Where a route runs along one stretch of a face's border, it may go round the other way instead.
//! Among corridors a face is large, so this moves the route further than growth can see.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::lengthening::{PATIENCE, lengthen};
use crate::answer::Method;
use crate::budget::{Budget, Stop};
use crate::engine::known::{Known, LocalSearch, Turns};
use crate::graph::{Graph, Map, Node, Route, Tour};

/// The loss that is often taken at first and at last, in lengths of a mean leg. A hotter start moves
/// the route further, and leaves less time to settle.
const FIRST_HEAT: f64 = 10.0;
const LAST_HEAT: f64 = 0.3;

/// The passes over all faces. Four times as many gain about one step in a hundred.
const PASSES: u32 = 400;
/// A map with fewer legs than the maze has arcs gets more passes, up to this many times.
const MOST_EXTRA: usize = 8;

/// A coarse map says little if a room has more than one part in this many of the cells.
const FEWEST_ROOMS: usize = 16;

/// The work for each node that growth gets to fill what annealing has left.
const FILLING_EFFORT: u64 = 64;

/// In a smaller part the solver is done about as soon.
const FEWEST_NODES: usize = 1500;

#[derive(Default)]
pub(crate) struct Annealing {
    /// It begins by melting the route, so once is enough.
    is_done: bool,
}

impl<'b> Turns<'b> for Annealing {
    fn name(&self) -> &'static str {
        "annealing"
    }

    fn has_work(&self, known: &Known) -> bool {
        let graph = &known.chain.graph;
        !self.is_done
            && known.local_search == LocalSearch::On
            && known.has_route()
            && known.wants_longer()
            && graph.len() >= FEWEST_NODES
            && !graph.has_sequence_rules()
    }

    fn is_complete(&self) -> bool {
        false
    }

    fn take_turn(&mut self, known: &mut Known<'b>, _: u64) -> Result<(), Stop> {
        self.is_done = true;
        for part in known.unsettled_parts() {
            let (graph, budget) = (known.chain.part_graph(part), known.budget);
            if graph.len() < FEWEST_NODES {
                continue;
            }
            for map in maps(graph, graph.len() / FEWEST_ROOMS) {
                if !known.wants_longer_in(part) {
                    break;
                }
                let mut route = anneal(&map, &known.part(part).best, budget)?;
                let most = known.part(part).at_most;
                let fill = || lengthen(graph, &mut route, most, PATIENCE, 0, budget);
                let result = budget.turn(FILLING_EFFORT * graph.len() as u64, fill);
                known.add_crossing(part, route, Method::Growth);
                result?;
            }
        }
        Ok(())
    }
}

/// The coarse map, if it has rooms and none is too large, and the fine one.
fn maps(graph: &Graph, largest_room: usize) -> Vec<Map<'_>> {
    // To leave out a loop through a room could be to leave out a cell that a clue asks for.
    let has_rules = graph.required().chain(graph.inner_doors()).next().is_some();
    let coarse = (!has_rules).then(|| Map::coarse(graph));
    let is_of_use = |map: &Map| (2..=largest_room).contains(&map.largest_room());
    coarse.filter(is_of_use).into_iter().chain([Map::fine(graph)]).collect()
}

fn anneal(map: &Map, route: &[Node], budget: &Budget) -> Result<Route, Stop> {
    let (faces, mut tour) = (map.faces(budget)?, Tour::along(map, route));
    let legs = faces.legs();
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let passes = PASSES * (4 * map.graph.len() / legs.max(1)).clamp(1, MOST_EXTRA) as u32;
    for pass in 0..passes {
        let cooled = (LAST_HEAT / FIRST_HEAT).powf(f64::from(pass) / f64::from(passes));
        let heat = faces.mean_steps() * FIRST_HEAT * cooled;
        for face in faces.iter() {
            let Some(gain) = tour.gain(face) else { continue };
            if is_taken(gain, heat, &mut random) {
                tour.flip(face);
            }
        }
        budget.spend(legs / 4)?;
    }
    Ok(tour.route())
}

/// Heat-bath acceptance: a change that gains nothing is taken half of the time.
fn is_taken(gain: i32, heat: f64, random: &mut ChaCha8Rng) -> bool {
    f64::from(random.next_u32()) * (1.0 + (-f64::from(gain) / heat).exp()) < f64::from(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::graph::{Chain, Chains};
    use crate::testing::{corridor_mazes, random_mazes, random_puzzles};

    #[test]
    fn annealing_on_either_map_gives_a_path_that_keeps_the_rules() {
        let mazes = random_mazes(31, 150, 10).chain(corridor_mazes(32, 60));
        let mut gains = [0; 2];
        for puzzle in mazes.map(Into::into).chain(random_puzzles(33, 400, 36)) {
            Limits::default().run(|budget| {
                for Chain { graph, .. } in Chains::of(&puzzle, None, budget).unwrap().iter() {
                    let shortest = graph.shortest_route();
                    if graph.has_sequence_rules() || !graph.obeys(&shortest) {
                        continue;
                    }
                    for (kind, map) in maps(graph, usize::MAX).iter().rev().enumerate() {
                        let route = anneal(map, &shortest, budget).unwrap();
                        graph.path(puzzle.with_steps(graph.path_steps(route.len() - 1)), &route);
                        gains[kind] += usize::from(route.len() > shortest.len());
                    }
                }
            });
        }
        assert!(gains[0] > 100 && gains[1] > 5, "{gains:?}");
    }
}
