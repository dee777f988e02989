//! Bringing a path to a wanted length by local changes. It can only ever find a path.
//!
//! A pass walks the path. At each cell a bounded breadth-first search through free cells looks
//! for another way to some later cell, and takes it in place of the stretch between if that
//! brings the length nearer. The same move thus grows and shortens. When passes stop helping,
//! the search looks further and also takes some changes for the worse.
//!
//! No change cuts out a cell or a link that a clue asks for, enters a door, or comes before a timed cell.

use crate::budget::{Context, Slice, Stop};
use crate::engine::random::Random;
use crate::graph::{Graph, Node, Route};
use crate::tuning::Tuning;

/// `place` of a cell that is off the path, and of one that the pass has left behind.
const FREE: u32 = u32::MAX;
const BEHIND: u32 = u32::MAX - 1;

/// A cell that the search for a detour has reached.
#[derive(Clone, Copy)]
struct Visit {
    node: Node,
    /// The index of the visit before it.
    from: usize,
    depth: usize,
}

/// How far a pass looks for detours, and which losses it accepts.
#[derive(Clone, Copy)]
struct Boldness {
    reach: usize,
    heat: usize,
    rarity: usize,
}

impl Boldness {
    fn after(idle_passes: usize, tuning: &Tuning) -> Boldness {
        Boldness {
            reach: tuning.detour_reach << idle_passes.min(tuning.detour_doublings),
            heat: idle_passes.saturating_sub(tuning.cold_passes) % tuning.heat_cycle,
            rarity: tuning.loss_rarity,
        }
    }
}

pub(super) struct Growth {
    /// The route up to its last timed cell, and that cell. Without one, just the start.
    fixed: Route,
    /// The indices in `ahead` of the cells that a clue asks for, in rising order.
    pins: Vec<usize>,
    /// The cells that this pass has walked, in order.
    behind: Vec<Node>,
    /// The rest of the path, last cell first. So an index is the distance to the path's end.
    ahead: Vec<Node>,
    /// For each node its index in `ahead`, or `FREE` or `BEHIND`.
    place: Vec<u32>,
    visits: Vec<Visit>,
    random: Random,
    /// The length last asked for, how near to it the path has been, and the passes since then.
    target: usize,
    nearest: usize,
    idle_passes: usize,
}

impl Growth {
    pub fn new(graph: &Graph, mut route: Route, seed: u64) -> Growth {
        let last_fixed = graph.timed().last().map_or(0, |&(second, _)| second);
        let mut place = vec![FREE; graph.len()];
        let fixed = route[..=last_fixed].to_vec();
        route.drain(..last_fixed).chain(graph.inner_doors()).for_each(|node| place[node] = BEHIND);
        let mut growth = Growth {
            fixed,
            pins: Vec::new(),
            behind: Vec::new(),
            ahead: route,
            place,
            visits: Vec::new(),
            random: Random::new(seed),
            target: 0,
            nearest: usize::MAX,
            idle_passes: 0,
        };
        growth.turn_round(graph);
        growth
    }

    pub fn steps(&self) -> usize {
        self.fixed.len() + self.behind.len() + self.ahead.len() - 2
    }

    pub fn route(&self) -> Route {
        let mut route: Route = self.behind.iter().chain(self.ahead.iter().rev()).copied().collect();
        if route.first() != self.fixed.last() {
            route.reverse();
        }
        route.splice(..1, self.fixed.iter().copied());
        route
    }

    /// One time slice of `effort` for each cell. Gives the route if it then has `steps` moves.
    pub fn try_for(
        &mut self,
        graph: &Graph,
        steps: usize,
        effort: u64,
        context: Context,
    ) -> Result<Option<Route>, Stop> {
        let (work, patience) =
            (effort.saturating_mul(graph.len() as u64), effort / context.tuning.idle_pass_effort);
        let reached = context.budget.slice(work, || {
            self.reach(graph, steps, patience.try_into().unwrap_or(usize::MAX), context)
        })?;
        Ok((reached == Slice::Finished(true)).then(|| self.route()))
    }

    /// Works until the path has `steps` moves, or `patience` passes in a row bring it no nearer.
    /// Says whether it has them. It may be called again after a stop.
    pub fn reach(
        &mut self,
        graph: &Graph,
        steps: usize,
        patience: usize,
        context: Context,
    ) -> Result<bool, Stop> {
        if std::mem::replace(&mut self.target, steps) != steps {
            (self.idle_passes, self.nearest) = (0, usize::MAX);
        }
        let mut boldness = Boldness::after(self.idle_passes, context.tuning);
        while self.steps() != steps {
            if self.ahead.len() > 1 {
                self.advance(graph, steps, boldness);
                context.budget.spend(1 + self.visits.len())?;
                continue;
            }
            self.turn_round(graph);
            context.budget.spend(self.ahead.len())?;
            let distance = self.steps().abs_diff(steps);
            self.idle_passes = if distance < self.nearest { 0 } else { self.idle_passes + 1 };
            self.nearest = self.nearest.min(distance);
            boldness = Boldness::after(self.idle_passes, context.tuning);
            if self.idle_passes > patience {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Starts the next pass from where the last one ended.
    fn turn_round(&mut self, graph: &Graph) {
        self.behind.append(&mut self.ahead);
        std::mem::swap(&mut self.behind, &mut self.ahead);
        for (index, &node) in self.ahead.iter().enumerate() {
            self.place[node] = index as u32;
        }
        self.pins.clear();
        self.pins
            .extend((0..self.ahead.len()).filter(|&index| graph.is_required(self.ahead[index])));
    }

    /// Takes a detour from the current cell if there is a good one. After a gain the cell gets
    /// another try, so that one pass fills all that it can reach. Otherwise it is left behind.
    fn advance(&mut self, graph: &Graph, steps: usize, boldness: Boldness) {
        let wanted = steps as isize - self.steps() as isize;
        let detour = self.find_detour(graph, wanted, boldness);
        let here = self.ahead.pop().expect("a pass ends before the last cell");
        if let Some((mut last, rejoin)) = detour {
            self.ahead.drain(rejoin + 1..).for_each(|node| self.place[node] = FREE);
            while last != 0 {
                self.push_ahead(self.visits[last].node);
                last = self.visits[last].from;
            }
        }
        if (self.steps() + 1).abs_diff(steps) < wanted.unsigned_abs() {
            self.push_ahead(here);
        } else {
            self.place[here] = BEHIND;
            self.behind.push(here);
        }
    }

    fn push_ahead(&mut self, node: Node) {
        self.place[node] = self.ahead.len() as u32;
        self.ahead.push(node);
    }

    /// How much worse than a gain the next change may be, by a geometric random number n.
    ///
    /// At n = 0 only gains are taken, and from 1 on also changes that keep the length. From
    /// n = `rarity` on, each unit allows a loss of two steps for each degree of heat.
    fn tolerance(&mut self, Boldness { heat, rarity, .. }: Boldness) -> usize {
        let n = self.random.bits().leading_zeros() as usize;
        usize::from(n > 0) + 2 * heat * (n + 1).saturating_sub(rarity)
    }

    /// The last visit of a detour from the current cell, and the index at which it rejoins.
    fn find_detour(
        &mut self,
        graph: &Graph,
        wanted: isize,
        boldness: Boldness,
    ) -> Option<(usize, usize)> {
        let top = self.ahead.len() - 1;
        let reach = boldness.reach;
        self.pins.pop_if(|pin| *pin >= top);
        let farthest = self.pins.last().copied().unwrap_or(0);
        // A change must leave the length nearer to the wanted one than this.
        let mut to_beat = wanted.unsigned_abs() + self.tolerance(boldness);
        let mut best = None;

        self.visits.clear();
        self.visits.push(Visit { node: self.ahead[top], from: 0, depth: 0 });
        if graph.is_link(self.ahead[top], self.ahead[top - 1]) {
            return None;
        }
        let mut index = 0;
        while index < self.visits.len().min(reach) {
            let Visit { node, depth, .. } = self.visits[index];
            // A virtual end has too many neighbours to try them all.
            for next in graph.neighbours(node).take(reach) {
                let rejoin = self.place[next] as usize;
                if rejoin == FREE as usize {
                    self.place[next] = BEHIND;
                    self.visits.push(Visit { node: next, from: index, depth: depth + 1 });
                } else if (farthest..top).contains(&rejoin) && (depth > 0 || rejoin + 1 < top) {
                    let change = (depth + 1) as isize - (top - rejoin) as isize;
                    if change.abs_diff(wanted) < to_beat {
                        (to_beat, best) = (change.abs_diff(wanted), Some((index, rejoin)));
                    }
                }
            }
            if best.is_some() && to_beat < wanted.unsigned_abs() {
                break;
            }
            index += 1;
        }
        self.visits[1..].iter().for_each(|visit| self.place[visit.node] = FREE);
        best
    }
}
