//! An upper bound on the length from unsatisfiable cores, as in the MaxSAT algorithm OLL.
//!
//! Invariant: every path has at most `bound` steps, less the weight of each wish that it breaks.
//! A core is a set of wishes that no path keeps in full. It lowers the bound by its least weight,
//! and for that much weight is replaced by the wishes "at most one of them is broken", "at most
//! two" and so on. A path that keeps all wishes has exactly `bound` steps, and so is longest.

use rustc_hash::FxHashSet;

use super::relaxation::Relaxation;
use crate::budget::{Budget, Stop};
use crate::cnf::{Lit, Totalizer};
use crate::graph::{Graph, Matching, Node, Route, START, colours};
use crate::solver::Solved;

/// Which cells the length is counted by. Each choice is exact, and each stalls on other mazes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Objective {
    /// The cells of whichever colour runs out first in their part of the maze.
    LocalColour,
    /// The same, starting from the cores that parity gives.
    LocalColourWithParity,
    /// The cells of the colour that runs out first in the whole.
    OneColour,
}

#[derive(Clone, Copy)]
struct Wish {
    lit: Lit,
    weight: usize,
    /// For the last wish that a counter has shown so far: the counter's index.
    counter: Option<usize>,
}

/// Counts the broken wishes of one core.
struct Counter {
    totalizer: Totalizer,
    weight: usize,
    allowed: usize,
}

pub(crate) struct Cores<'b> {
    pub(super) relaxation: Relaxation<'b>,
    bound: usize,
    wishes: Vec<Wish>,
    counters: Vec<Counter>,
    /// Counters whose next wish is held back until the others can all be kept.
    waiting: Vec<usize>,
}

impl<'b> Cores<'b> {
    pub fn new(
        graph: &'b Graph,
        objective: Objective,
        budget: &'b Budget<'b>,
    ) -> Result<Self, Stop> {
        let relaxation = Relaxation::new(graph, None, budget)?;
        // The colour that gives the lower bound at the outset.
        let inner = colours::count(graph, START + 1..graph.door());
        let colour = usize::from(inner[1] + graph.colour(graph.door()) <= inner[0]);
        let counted: Vec<bool> = match objective {
            Objective::OneColour => graph.nodes().map(|n| graph.colour(n) == colour).collect(),
            _ => Matching::maximum(graph, budget)?.scarce_nodes(colour),
        };
        // The length is the number of links at the counted cells, plus the links that touch none
        // of them, less the links that touch two.
        let (mut bound, mut wishes) = (0, Vec::new());
        let mut wish = |lit, weight| wishes.push(Wish { lit, weight, counter: None });
        for node in graph.nodes() {
            if counted[node] && graph.is_end(node) {
                bound += 1;
            } else if counted[node] {
                bound += 2;
                wish(relaxation.links.visited(node), 2);
            }
            for (edge, next) in graph.exits(node).filter(|&(_, next)| next > node) {
                let link = relaxation.links.link(edge);
                match (counted[node], counted[next]) {
                    (true, true) => wish(!link, 1),
                    (false, false) => {
                        bound += 1;
                        wish(link, 1);
                    }
                    _ => {}
                }
            }
        }
        let mut cores =
            Cores { relaxation, bound, wishes, counters: Vec::new(), waiting: Vec::new() };
        if objective == Objective::LocalColourWithParity {
            cores.relax_odd_borders(graph, &counted);
        }
        Ok(cores)
    }

    /// Finds the cores that rest on parity, which a solver is very slow to see.
    ///
    /// A region is a connected part of the maze in which the same colour is counted, so each link
    /// across its border has a wish. A path crosses the border an odd number of times exactly if
    /// one of its ends is inside. If the wishes ask for the other parity, they are a core.
    fn relax_odd_borders(&mut self, graph: &Graph, counted: &[bool]) {
        let mut seen = vec![false; graph.len()];
        let mut spent = FxHashSet::default();
        for first in graph.nodes() {
            let (mut stack, mut border, mut odd) = (vec![first], Vec::new(), false);
            while let Some(node) = stack.pop() {
                if std::mem::replace(&mut seen[node], true) {
                    continue;
                }
                odd ^= graph.is_end(node);
                for (edge, next) in graph.exits(node) {
                    if counted[next] != counted[node] {
                        stack.push(next);
                    } else {
                        let link = self.relaxation.links.link(edge);
                        border.push(if counted[node] { !link } else { link });
                        odd ^= !counted[node];
                    }
                }
            }
            if odd && border.iter().all(|wish| !spent.contains(wish)) {
                self.relax(&border);
                spent.extend(border);
            }
        }
    }

    /// No path has more steps than this.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// One solve: it lowers the bound or finds a route. `best` is the longest known so far.
    pub fn step(&mut self, best: &[Node]) -> Result<Option<Route>, Stop> {
        let assumptions: Vec<Lit> = self.assumptions().collect();
        let Relaxation { links, solver } = &mut self.relaxation;
        if solver.is_cold() {
            // varisat saves phases, so its search then starts from this route.
            solver.model(&links.along(best))?;
        }
        match solver.model_or_core(&assumptions)? {
            Solved::Core(core) => {
                self.relax(&core);
                Ok(None)
            }
            Solved::Model(model) => {
                self.release_counters()?;
                self.relaxation.extract(&model)
            }
        }
    }

    pub(super) fn relax(&mut self, core: &[Lit]) {
        let members: FxHashSet<Lit> = core.iter().copied().collect();
        let in_core = |wish: &Wish| members.contains(&wish.lit);
        let weights = || self.wishes.iter().filter(|wish| in_core(wish)).map(|wish| wish.weight);
        // With anything else in it, the wishes alone might be kept, and the bound would be false.
        assert_eq!(weights().count(), members.len(), "a core holds only assumptions");
        let weight = weights().min().expect("a block has a path, so no core is empty");
        self.bound = self.bound.checked_sub(weight).expect("a bound is no less than a path");
        let mut broken = Vec::with_capacity(core.len());
        for wish in self.wishes.iter_mut().filter(|wish| in_core(wish)) {
            wish.weight -= weight;
            broken.push(!wish.lit);
            self.waiting.extend(wish.counter.take());
        }
        self.wishes.retain(|wish| wish.weight > 0);
        self.relaxation.solver.formula.add(broken.iter().copied());
        self.waiting.push(self.counters.len());
        self.counters.push(Counter { totalizer: Totalizer::new(&broken), weight, allowed: 0 });
    }

    pub(super) fn assumptions(&self) -> impl Iterator<Item = Lit> {
        self.wishes.iter().map(|wish| wish.lit)
    }

    /// Shows the wishes that have been held back. Says whether there were any.
    pub(super) fn release_counters(&mut self) -> Result<bool, Stop> {
        let has_any = !self.waiting.is_empty();
        while let Some(counter) = self.waiting.pop() {
            self.allow_one_more(counter)?;
        }
        Ok(has_any)
    }

    fn allow_one_more(&mut self, index: usize) -> Result<(), Stop> {
        let Counter { totalizer, weight, allowed } = &mut self.counters[index];
        *allowed += 1;
        let too_many = totalizer.at_least(*allowed + 1, &mut self.relaxation.solver.formula)?;
        let wish = |lit: Lit| Wish { lit: !lit, weight: *weight, counter: Some(index) };
        self.wishes.extend(too_many.map(wish));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::engine::sat::tiles::Tiles;
    use crate::graph::{Chain, EdgeSet};
    use crate::testing::graph_of;
    use crate::testing::{corridor_mazes, random_mazes, sample_routes};

    /// Each path must satisfy every cut and core so far, and keep the invariant.
    fn assert_holds_for(cores: &mut Cores, routes: &[Route]) {
        let Relaxation { links, solver } = &mut cores.relaxation;
        for route in routes {
            let taken = EdgeSet::new(links.graph, links.graph.edges_along(route));
            let value = |edge| if taken.has(edge) { links.link(edge) } else { !links.link(edge) };
            let values: Vec<Lit> = links.graph.edges().map(value).collect();
            assert!(solver.model(&values).unwrap().is_some(), "a clause rules out a path");
            assert!(route.len() - 1 <= cores.bound);
        }
    }

    #[test]
    fn each_objective_alone_comes_down_to_the_longest_path_and_rules_out_no_path() {
        use Objective::*;
        let (mut with_cores, mut with_cuts) = (0, 0);
        for maze in random_mazes(7, 1500, 6).chain(corridor_mazes(8, 200)) {
            let Some(chain) = Chain::of(&graph_of(&maze)) else { continue };
            let routes = sample_routes(&chain.graph, &maze);
            for objective in [LocalColour, LocalColourWithParity, OneColour] {
                Limits::default().run(|budget| {
                    let mut cores = Cores::new(&chain.graph, objective, budget).unwrap();
                    let mut best = chain.graph.shortest_route();
                    assert_holds_for(&mut cores, &routes);
                    while best.len() - 1 < cores.bound() {
                        let is_waiting = !cores.waiting.is_empty();
                        let route = cores.step(&best).unwrap();
                        with_cores += usize::from(route.is_none());
                        let is_short = |route: &Route| route.len() - 1 < cores.bound();
                        with_cuts +=
                            usize::from(!is_waiting && route.as_ref().is_some_and(is_short));
                        best = route.unwrap_or(best);
                        assert_holds_for(&mut cores, &routes);
                    }
                    assert_eq!(cores.bound(), routes[0].len() - 1, "\n{maze}");
                });
            }
        }
        assert!(with_cores > 500 && with_cuts > 10, "{with_cores} cores, {with_cuts} cuts");
    }

    #[test]
    fn tiles_alone_lower_the_bound_and_rule_out_no_path() {
        let mut lowered = 0;
        for maze in random_mazes(25, 1600, 8).filter(|maze| maze.free_cells() <= 36) {
            let Some(chain) = Chain::of(&graph_of(&maze)) else { continue };
            let routes = sample_routes(&chain.graph, &maze);
            Limits::default().run(|budget| {
                let mut cores = Cores::new(&chain.graph, Objective::OneColour, budget).unwrap();
                let (mut tiles, before) = (Tiles::over(&chain.graph, &[4, 8]), cores.bound());
                while tiles.step(&mut cores, budget).unwrap() {}
                assert_holds_for(&mut cores, &routes);
                lowered += usize::from(cores.bound() < before);
            });
        }
        assert!(lowered > 100, "{lowered}");
    }

    #[test]
    fn parity_cores_fire_and_rule_out_no_path() {
        let mut fired = 0;
        for maze in random_mazes(17, 6000, 7).filter(|maze| maze.free_cells() <= 32) {
            let Some(chain) = Chain::of(&graph_of(&maze)) else { continue };
            Limits::default().run(|budget| {
                let objective = Objective::LocalColourWithParity;
                let mut cores = Cores::new(&chain.graph, objective, budget).unwrap();
                if !cores.counters.is_empty() {
                    fired += 1;
                    assert_holds_for(&mut cores, &sample_routes(&chain.graph, &maze));
                }
            });
        }
        assert!(fired >= 20, "only {fired} mazes had a parity core");
    }

    #[test]
    #[should_panic = "a core holds only assumptions"]
    fn a_core_with_a_stranger_in_it_is_caught() {
        let graph = graph_of(&"S..\n...\n..D".parse().unwrap());
        Limits::default().run(|budget| {
            let mut cores = Cores::new(&graph, Objective::OneColour, budget).unwrap();
            let wish = cores.wishes[0].lit;
            cores.relax(&[wish, !wish]);
        });
    }
}
