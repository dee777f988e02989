//! Lengthening a crossing by simulated annealing on the faces of the maze.
//!
//! Where a route runs along one stretch of a face's border, it may go round the other way instead.
//! Among corridors a face is large, so this moves the route further than growth can see.

use super::lengthening::lengthen;
use crate::answer::Method;
use crate::budget::{Context, Stop};
use crate::engine::known::Known;
use crate::engine::random::Random;
use crate::engine::schedule::Strategy;
use crate::graph::{Map, Node, Plane, Route, Tour};

#[derive(Default)]
pub(crate) struct Annealing {
    /// It starts so hot that the first route is forgotten, so a second run would gain nothing.
    is_done: bool,
}

impl<'b> Strategy<Known<'b>> for Annealing {
    fn name(&self) -> &'static str {
        "annealing"
    }

    fn has_work(&self, known: &Known) -> bool {
        let is_large = known.chain.graph.len() >= known.context.tuning.annealing_nodes;
        !self.is_done && is_large && known.has_route() && known.wants_longer()
    }

    fn run_slice(&mut self, known: &mut Known<'b>, _: u64) -> Result<(), Stop> {
        self.is_done = true;
        let tuning = known.context.tuning;
        for part in known.unsettled_parts() {
            let (graph, context) = (known.chain.part_graph(part), known.context);
            let Some(plane) = graph.plane().filter(|_| graph.len() >= tuning.annealing_nodes)
            else {
                continue;
            };
            for map in maps(plane, graph.len() / tuning.annealing_rooms) {
                if !known.wants_longer_in(part) {
                    break;
                }
                let mut route = anneal(&map, &known.part(part).best, context)?;
                let most = known.part(part).at_most;
                let fill = || lengthen(graph, &mut route, most, tuning.cold_passes, 0, context);
                let result =
                    context.budget.slice(tuning.first_effort / 4 * graph.len() as u64, fill);
                known.add_crossing(part, route, Method::Growth);
                result?;
            }
        }
        Ok(())
    }
}

/// The coarse map, if it has rooms and none is too large, and the fine one.
fn maps(graph: Plane<'_>, largest_room: usize) -> Vec<Map<'_>> {
    // To leave out a loop through a room could be to leave out a cell that a clue asks for.
    let has_rules = graph.required().chain(graph.inner_doors()).next().is_some();
    let coarse = (!has_rules).then(|| Map::coarse(graph));
    let is_of_use = |map: &Map| (2..=largest_room).contains(&map.largest_room());
    coarse.filter(is_of_use).into_iter().chain([Map::fine(graph)]).collect()
}

fn anneal(map: &Map, route: &[Node], context: Context) -> Result<Route, Stop> {
    let (faces, mut tour) = (map.faces(context.budget)?, Tour::along(map, route));
    let (legs, mean_steps) = (faces.legs(), faces.mean_steps());
    let mut random = Random::new(0);
    let tuning = context.tuning;
    let extra = (4 * map.graph.len() / legs.max(1)).clamp(1, tuning.annealing_extra);
    let passes = tuning.annealing_passes * extra;
    let [first, last] = [tuning.annealing_first_heat, tuning.annealing_last_heat]
        .map(|tenths| tenths as f64 / 10.0);
    for pass in 0..passes {
        let heat = mean_steps * first * (last / first).powf(pass as f64 / passes as f64);
        for face in faces.iter() {
            let Some(gain) = tour.gain(face) else { continue };
            if is_taken(gain, heat, &mut random) {
                tour.flip(face);
            }
        }
        context.budget.spend(legs / 4)?;
    }
    Ok(tour.route())
}

/// Heat-bath acceptance: a change that gains nothing is taken half of the time.
fn is_taken(gain: i32, heat: f64, random: &mut Random) -> bool {
    f64::from(random.bits()) * (1.0 + (-f64::from(gain) / heat).exp()) < f64::from(u32::MAX)
}
