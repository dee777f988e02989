//! An upper bound on the length from unsatisfiable cores, as in the MaxSAT algorithm OLL.
//!
//! Invariant: every path has at most `bound` steps, less the weight of each wish that it breaks.
//! A core is a set of wishes that no path keeps in full. It lowers the bound by its least weight,
//! and for that much weight is replaced by the wishes "at most one of them is broken", "at most
//! two" and so on. A path that keeps all wishes has exactly `bound` steps, and so is longest.

use rustc_hash::FxHashSet;

use super::refuting::{Bounded, Refutation};
use super::relaxation::Relaxation;
use crate::budget::{Budget, Stop, Tally};
use crate::cnf::{Assignment, Lit, Note, Parked, Totalizer};
use crate::graph::{Graph, Matching, Node, Route, START, colours};
use crate::model::edge::Links;
use crate::solver::{Incremental, Solved};

/// Strata halve from the first weight to the second, and then all wishes are asked for. More of them
/// give heavier cores, and each costs a model.
const TOP_STRATUM: usize = 16;
const LOWEST_STRATUM: usize = 4;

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

/// From the one that most often finishes first to the one that least often does.
pub(super) const OBJECTIVES: [Objective; 3] =
    [Objective::LocalColourWithParity, Objective::LocalColour, Objective::OneColour];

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
    ledger: Ledger,
}

#[derive(Default)]
struct Ledger {
    counted: Vec<bool>,
    bound: usize,
    wishes: Vec<Wish>,
    counters: Vec<Counter>,
    /// Counters whose next wish is held back until the others can all be kept.
    waiting: Vec<usize>,
    /// Only wishes of this weight or more are assumed: heavy ones first, so that cores are worth much.
    stratum: usize,
}

/// A search between two turns, which may be on different threads.
pub(super) struct Paused {
    formula: Parked,
    ledger: Ledger,
}

impl Paused {
    pub fn bytes(&self) -> usize {
        self.formula.bytes()
    }

    pub fn resume<'b>(self, graph: &'b Graph, budget: &'b Budget<'b>) -> Cores<'b> {
        let solver = Incremental::new(self.formula.resume(budget), budget);
        let relaxation = Relaxation { links: Links::contracted(graph), solver };
        Cores { relaxation, ledger: self.ledger }
    }
}

impl Ledger {
    /// The length is the number of links at the counted cells, plus the links that touch none of
    /// them, less the links that touch two. A corridor's terms have one variable, and so one wish.
    fn counting(counted: &[bool], links: Links) -> Ledger {
        let (graph, mut ledger) = (links.graph, Ledger::default());
        let mut worths = vec![0_isize; graph.strands().count()];
        for node in graph.nodes().filter(|&node| counted[node]) {
            match graph.is_end(node) {
                true => ledger.bound += 1,
                false => worths[links.visited(node).variable()] += 2,
            }
        }
        for edge in graph.edges() {
            let touched = graph.ends(edge).into_iter().filter(|&end| counted[end]).count();
            worths[links.link(edge).variable()] += 1 - touched as isize;
        }
        let at_node = |node| {
            let around = graph.exits(node).map(move |(edge, _)| links.link(edge));
            std::iter::once(links.visited(node)).chain(around)
        };
        for lit in graph.nodes().flat_map(at_node) {
            let worth = std::mem::take(&mut worths[lit.variable()]);
            ledger.bound += worth.max(0) as usize;
            if worth != 0 {
                let lit = if worth > 0 { lit } else { !lit };
                ledger.wishes.push(Wish { lit, weight: worth.unsigned_abs(), counter: None });
            }
        }
        ledger
    }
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
        let mut cores = Cores { ledger: Ledger::counting(&counted, relaxation.links), relaxation };
        if objective == Objective::LocalColourWithParity {
            cores.relax_odd_borders(graph, &counted);
        }
        cores.ledger.counted = counted;
        cores.start_at_top_stratum();
        Ok(cores)
    }

    pub(super) fn into_refutation(self) -> Refutation<'b> {
        let Ledger { counted, counters, .. } = self.ledger;
        let counters = counters.into_iter().map(|it| (it.weight, it.totalizer)).collect();
        Refutation {
            formula: self.relaxation.solver.formula,
            bounded: Some(Bounded { counted, counters }),
        }
    }

    pub(super) fn pause(self) -> Paused {
        Paused { formula: self.relaxation.solver.formula.park(), ledger: self.ledger }
    }

    /// Finds the cores that rest on parity, which a solver is very slow to see.
    ///
    /// A region is a connected part of the maze in which the same colour is counted, so each link
    /// across its border has a wish. A path crosses the border an odd number of times exactly if
    /// one of its ends is inside. If the wishes ask for the other parity, they are a core.
    fn relax_odd_borders(&mut self, graph: &Graph, counted: &[bool]) {
        let mut seen = vec![false; graph.len()];
        let mut unspent: FxHashSet<Lit> = self.assumptions().collect();
        for first in graph.nodes() {
            let (mut stack, mut border, mut odd) = (vec![first], Vec::new(), false);
            let mut region = Vec::new();
            while let Some(node) = stack.pop() {
                if std::mem::replace(&mut seen[node], true) {
                    continue;
                }
                region.push(node);
                odd ^= graph.is_end(node);
                for (edge, next) in graph.exits(node) {
                    if counted[next] != counted[node] {
                        stack.push(next);
                    } else {
                        border.push(self.relaxation.links.link(edge));
                    }
                }
            }
            odd ^= border.iter().filter(|link| unspent.contains(link)).count() % 2 == 1;
            let wish = |&link: &Lit| [link, !link].into_iter().find(|lit| unspent.contains(lit));
            if let Some(mut core) =
                border.iter().map(wish).collect::<Option<Vec<_>>>().filter(|_| odd)
            {
                core.sort_unstable();
                core.dedup();
                self.relaxation.solver.formula.note(|| Note::OddBorder(region));
                self.relax(&core);
                core.iter().for_each(|wish| _ = unspent.remove(wish));
            }
        }
    }

    /// No path has more steps than this.
    pub fn bound(&self) -> usize {
        self.ledger.bound
    }

    /// One solve: it lowers the bound or finds a route. `best` is the longest known so far.
    pub fn step(&mut self, best: &[Node]) -> Result<Option<Route>, Stop> {
        self.solve(best)?.map_or(Ok(None), |model| self.relaxation.extract(&model))
    }

    /// The same, but the caller must extract the model.
    pub(super) fn solve(&mut self, best: &[Node]) -> Result<Option<Assignment>, Stop> {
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
                self.ask_for_more()?;
                Ok(Some(model))
            }
        }
    }

    pub(super) fn relax(&mut self, core: &[Lit]) {
        let members: FxHashSet<Lit> = core.iter().copied().collect();
        let in_core = |wish: &Wish| members.contains(&wish.lit);
        let weights =
            || self.ledger.wishes.iter().filter(|wish| in_core(wish)).map(|wish| wish.weight);
        // With anything else in it, the wishes alone might be kept, and the bound would be false.
        assert_eq!(weights().count(), members.len(), "a core holds only assumptions");
        let weight = weights().min().expect("a block has a path, so no core is empty");
        self.ledger.bound =
            self.ledger.bound.checked_sub(weight).expect("a bound is no less than a path");
        let mut broken = Vec::with_capacity(core.len());
        for wish in self.ledger.wishes.iter_mut().filter(|wish| in_core(wish)) {
            wish.weight -= weight;
            broken.push(!wish.lit);
            self.ledger.waiting.extend(wish.counter.take());
        }
        self.ledger.wishes.retain(|wish| wish.weight > 0);
        self.relaxation.solver.formula.count(Tally { cores: 1, ..Tally::default() });
        self.relaxation.solver.formula.note(|| Note::Core);
        self.relaxation.solver.formula.add(broken.iter().copied());
        self.ledger.waiting.push(self.ledger.counters.len());
        self.ledger.counters.push(Counter {
            totalizer: Totalizer::new(&broken),
            weight,
            allowed: 0,
        });
    }

    pub(super) fn assumptions(&self) -> impl Iterator<Item = Lit> {
        self.ledger
            .wishes
            .iter()
            .filter(|wish| wish.weight >= self.ledger.stratum)
            .map(|wish| wish.lit)
    }

    /// Shows the wishes that have been held back, or else the next stratum. False if all are shown.
    pub(super) fn ask_for_more(&mut self) -> Result<bool, Stop> {
        if self.ledger.waiting.is_empty() {
            let has_more = self.ledger.stratum > 1;
            self.set_stratum(self.ledger.stratum / 2);
            return Ok(has_more);
        }
        while let Some(counter) = self.ledger.waiting.pop() {
            self.allow_one_more(counter)?;
        }
        Ok(true)
    }

    pub(super) fn start_at_top_stratum(&mut self) {
        let heaviest = self.ledger.wishes.iter().map(|wish| wish.weight).max().unwrap_or(1);
        self.set_stratum(1 << heaviest.min(TOP_STRATUM).ilog2());
    }

    fn set_stratum(&mut self, weight: usize) {
        self.ledger.stratum = if weight < LOWEST_STRATUM { 1 } else { weight };
    }

    fn allow_one_more(&mut self, index: usize) -> Result<(), Stop> {
        let Counter { totalizer, weight, allowed } = &mut self.ledger.counters[index];
        *allowed += 1;
        let too_many = totalizer.at_least(*allowed + 1, &mut self.relaxation.solver.formula)?;
        let wish = |lit: Lit| Wish { lit: !lit, weight: *weight, counter: Some(index) };
        self.ledger.wishes.extend(too_many.map(wish));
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
            assert!(route.len() - 1 <= cores.ledger.bound);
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
                        let is_waiting = !cores.ledger.waiting.is_empty();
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
                if !cores.ledger.counters.is_empty() {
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
            let wish = cores.ledger.wishes[0].lit;
            cores.relax(&[wish, !wish]);
        });
    }
}
