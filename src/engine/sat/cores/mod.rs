//! An upper bound on the length by core-guided MaxSAT: the algorithm OLL (Morgado, Dodaro and
//! Marques-Silva, CP 2014), with stratification and weight-aware core extraction.
//!
//! The length of a route is a weighted sum of *soft literals*. Invariant: every route has at most
//! `bound` steps, less the weight of each soft literal that it falsifies.
//!
//! A core is a set of soft literals that no route satisfies together. It lowers the bound by its least
//! weight w, and each of its literals loses w. A totalizer counts its false literals, and gives new
//! soft literals of weight w: "at most one is false", "at most two" and so on. A route that satisfies
//! all soft literals has exactly `bound` steps, and so is a longest one.

mod parity;

use rustc_hash::FxHashSet;

use super::relaxation::Relaxation;
use crate::budget::{Budget, Context, Stop, Tally};
use crate::cnf::{Formula, Lit, Note, Parked, Totalizer};
use crate::graph::{Graph, Matching, Node, Route, START, TwoColoured};
use crate::model::edge::Links;
use crate::solver::Solved;

/// What a proof needs to add up the cores.
pub(crate) struct Bounded {
    /// With two colours, the cells by whose links the length is counted. Else it is counted by all nodes.
    pub counted: Option<Vec<bool>>,
    /// For each core, its weight and the totalizer of its false literals.
    pub counters: Vec<(usize, Totalizer)>,
}

#[derive(Clone, Copy)]
struct Soft {
    lit: Lit,
    weight: usize,
    /// For the latest literal that a counter has given: the counter's index.
    counter: Option<usize>,
}

/// Counts the false literals of one core.
struct Counter {
    totalizer: Totalizer,
    weight: usize,
    allowed: usize,
}

pub(super) struct Cores<'b> {
    pub(super) relaxation: Relaxation<'b>,
    ledger: Ledger,
}

#[derive(Default)]
struct Ledger {
    counted: Option<Vec<bool>>,
    bound: usize,
    softs: Vec<Soft>,
    counters: Vec<Counter>,
    /// Counters whose next soft literal is held back until the others can all hold.
    waiting: Vec<usize>,
    /// Only soft literals of this weight or more are assumed: heavy ones first, so that cores are heavy.
    stratum: usize,
}

/// A search between two time slices, which may be on different threads.
pub(super) struct Paused {
    formula: Parked,
    ledger: Ledger,
}

impl Paused {
    pub fn bytes(&self) -> usize {
        self.formula.bytes()
    }

    pub fn resume<'b>(self, graph: &'b Graph, context: Context<'b>) -> Cores<'b> {
        Cores { relaxation: Relaxation::resume(graph, self.formula, context), ledger: self.ledger }
    }
}

impl Ledger {
    /// The length is the number of links at the counted cells, plus the links that touch none of
    /// them, less the links that touch two. Those cells are of whichever colour runs out first in their region.
    fn by_scarce_colour(graph: TwoColoured, links: Links, budget: &Budget) -> Result<Ledger, Stop> {
        // The colour that gives the lower bound at the outset.
        let inner = graph.count_by_phase(START + 1..graph.door());
        let colour = usize::from(inner[1] + graph.colour(graph.door()) <= inner[0]);
        let counted = Matching::maximum(graph, budget)?.scarce_nodes(colour, budget)?;
        budget.check()?;
        let (mut at_ends, mut weights) = (0, vec![0; graph.equivalences().count()]);
        for node in graph.nodes().filter(|&node| counted[node]) {
            match graph.is_end(node) {
                true => at_ends += 1,
                false => weights[links.visited(node).variable()] += 2,
            }
        }
        for edge in graph.edges() {
            let touched = graph.ends(edge).into_iter().filter(|&end| counted[end]).count();
            weights[links.link(edge).variable()] += 1 - touched as isize;
        }
        Ok(Ledger { counted: Some(counted), ..Ledger::of_sum(at_ends, weights, links) })
    }

    /// The length is one more than the number of nodes between the ends.
    fn by_nodes(links: Links) -> Ledger {
        let mut weights = vec![0; links.graph.equivalences().count()];
        (START + 1..links.graph.door())
            .for_each(|node| weights[links.visited(node).variable()] += 1);
        Ledger::of_sum(1, weights, links)
    }

    /// The length is a constant, plus the weight of each variable that is true. A corridor has one variable,
    /// and so one soft literal.
    fn of_sum(constant: usize, mut weights: Vec<isize>, links: Links) -> Ledger {
        let (graph, mut ledger) = (links.graph, Ledger { bound: constant, ..Ledger::default() });
        let at_node = |node| {
            let around = graph.exits(node).map(move |(edge, _)| links.link(edge));
            std::iter::once(links.visited(node)).chain(around)
        };
        for lit in graph.nodes().flat_map(at_node) {
            let weight = std::mem::take(&mut weights[lit.variable()]);
            ledger.bound += weight.max(0) as usize;
            if weight != 0 {
                let lit = if weight > 0 { lit } else { !lit };
                ledger.softs.push(Soft { lit, weight: weight.unsigned_abs(), counter: None });
            }
        }
        ledger
    }
}

impl<'b> Cores<'b> {
    pub fn new(graph: &'b Graph, context: Context<'b>) -> Result<Self, Stop> {
        let relaxation = Relaxation::new(graph, None, context)?;
        let ledger = match graph.two_coloured() {
            Some(graph) => Ledger::by_scarce_colour(graph, relaxation.links, context.budget)?,
            None => Ledger::by_nodes(relaxation.links),
        };
        let mut cores = Cores { ledger, relaxation };
        context.budget.check()?;
        if let Some(counted) = cores.ledger.counted.clone().filter(|_| context.tuning.parity_cores)
        {
            cores.relax_odd_borders(&counted, context.budget)?;
        }
        cores.start_at_top_stratum();
        Ok(cores)
    }

    pub(super) fn into_proof(self) -> (Formula<'b>, Bounded) {
        let Ledger { counted, counters, .. } = self.ledger;
        let counters = counters.into_iter().map(|it| (it.weight, it.totalizer)).collect();
        (self.relaxation.solver.formula, Bounded { counted, counters })
    }

    pub(super) fn pause(self) -> Paused {
        Paused { formula: self.relaxation.solver.formula.park(), ledger: self.ledger }
    }

    /// No path has more steps than this.
    pub fn bound(&self) -> usize {
        self.ledger.bound
    }

    /// One solve: it lowers the bound or finds a route. `best` is the longest known so far.
    pub fn step(&mut self, best: &[Node]) -> Result<Option<Route>, Stop> {
        Ok(self.step_to_pieces(best)?.map(|mut pieces| pieces.swap_remove(0)))
    }

    /// Like [`Cores::step`], but gives the route and then the subtours that could not be merged.
    pub(super) fn step_to_pieces(&mut self, best: &[Node]) -> Result<Option<Vec<Route>>, Stop> {
        let assumptions: Vec<Lit> = self.assumptions().collect();
        let Relaxation { links, solver, .. } = &mut self.relaxation;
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
                let graph = self.relaxation.links.graph;
                self.relaxation.refine(&model, |route| graph.obeys(route))
            }
        }
    }

    pub(super) fn relax(&mut self, core: &[Lit]) {
        let members: FxHashSet<Lit> = core.iter().copied().collect();
        let in_core = |soft: &Soft| members.contains(&soft.lit);
        let weights =
            || self.ledger.softs.iter().filter(|soft| in_core(soft)).map(|soft| soft.weight);
        // With anything else in it, the soft literals alone might all hold, and the bound would be false.
        assert_eq!(weights().count(), members.len(), "a core holds only assumptions");
        let weight = weights().min().expect("a block has a path, so no core is empty");
        self.ledger.bound =
            self.ledger.bound.checked_sub(weight).expect("a bound is no less than a path");
        let mut broken = Vec::with_capacity(core.len());
        for soft in self.ledger.softs.iter_mut().filter(|soft| in_core(soft)) {
            soft.weight -= weight;
            broken.push(!soft.lit);
            self.ledger.waiting.extend(soft.counter.take());
        }
        self.ledger.softs.retain(|soft| soft.weight > 0);
        self.relaxation.solver.formula.context.count(Tally { cores: 1, ..Tally::default() });
        self.relaxation.solver.formula.note(|| Note::Core);
        self.relaxation.solver.formula.add(broken.iter().copied());
        self.ledger.waiting.push(self.ledger.counters.len());
        let totalizer = Totalizer::new(&broken);
        self.ledger.counters.push(Counter { totalizer, weight, allowed: 0 });
    }

    pub(super) fn assumptions(&self) -> impl Iterator<Item = Lit> {
        let Ledger { softs, stratum, .. } = &self.ledger;
        softs.iter().filter(|soft| soft.weight >= *stratum).map(|soft| soft.lit)
    }

    /// Assumes the literals that have been held back, or else the next stratum. False if none is left.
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
        let heaviest = self.ledger.softs.iter().map(|soft| soft.weight).max().unwrap_or(1);
        let top = self.relaxation.solver.formula.context.tuning.top_stratum;
        self.set_stratum(1 << heaviest.min(top).ilog2());
    }

    fn set_stratum(&mut self, weight: usize) {
        let lowest = self.relaxation.solver.formula.context.tuning.lowest_stratum;
        self.ledger.stratum = if weight < lowest { 1 } else { weight };
    }

    fn allow_one_more(&mut self, index: usize) -> Result<(), Stop> {
        let Counter { totalizer, weight, allowed } = &mut self.ledger.counters[index];
        *allowed += 1;
        let too_many = totalizer.at_least(*allowed + 1, &mut self.relaxation.solver.formula)?;
        let soft = |lit: Lit| Soft { lit: !lit, weight: *weight, counter: Some(index) };
        self.ledger.softs.extend(too_many.map(soft));
        Ok(())
    }
}

#[cfg(test)]
mod tests;
