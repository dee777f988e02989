//! Deriving a refuted edge formula from the statement, clause by clause.
//!
//! Most clauses follow by unit propagation. Where one needs more, the search has left a [`Note`].
//! A core is refuted once more by a fresh varisat, whose learnt clauses are then proof steps.

use rustc_hash::{FxHashMap, FxHashSet};

use super::log::{Derived, Log, Sum};
use super::reduced::{Reduced, odd_clause};
use super::statement::{AT_LEAST, AT_MOST, Id};
use crate::budget::{Budget, Stop};
use crate::cnf::{Formula, Lit, Note};
use crate::engine::sat::{Bounded, Refutation};
use crate::graph::{Node, START};
use crate::model::edge::SHORT_BORDER;
use crate::solver;

pub(super) struct Deriver<'d, 'w> {
    reduced: &'d Reduced<'d>,
    log: &'d mut Log<'w>,
    budget: &'d Budget<'d>,
    /// The clauses derived so far.
    formula: Formula<'d>,
    /// For each output of a counter: that it implies its count, and that its count implies it.
    meanings: FxHashMap<usize, [Id; 2]>,
    /// How many cells of each colour a path has, as two equations.
    colours: Vec<Id>,
}

impl<'d, 'w> Deriver<'d, 'w> {
    pub fn new(reduced: &'d Reduced, log: &'d mut Log<'w>, budget: &'d Budget) -> Self {
        let (formula, meanings) = (Formula::new(budget), FxHashMap::default());
        Deriver { reduced, log, budget, formula, meanings, colours: Vec::new() }
    }

    /// Ends in a contradiction, or one step of unit propagation short of it.
    pub fn derive(mut self, Refutation { formula, bounded }: &Refutation) -> Derived<()> {
        self.formula.fresh_many(formula.variables()).map_err(Stop::cause)?;
        self.squares()?;
        if bounded.is_none() {
            self.count_colours()?;
        }
        self.log.comment("The edge formula, with its cuts, counters and cores.")?;
        let (mut notes, mut inputs) = (formula.notes().iter().peekable(), FxHashSet::default());
        for (index, clause) in formula.clauses_from(0).enumerate() {
            let (mut is_core, mut is_odd) = (false, false);
            while let Some((_, note)) = notes.next_if(|(before, _)| *before == index) {
                match note {
                    Note::AtLeast { output, count, inputs: lits } => {
                        self.define(*output, *count, lits)?;
                        inputs = lits.iter().map(|lit| lit.variable()).collect();
                    }
                    Note::Cut { region, entered, border } => self.cut(region, *entered, border)?,
                    Note::OddBorder(region) => {
                        self.odd(region, |lit| clause.contains(&lit))?;
                        is_odd = true;
                    }
                    Note::Core => is_core = !is_odd,
                }
            }
            let first = self.log.next_id();
            if is_core {
                self.refute_without(clause)?
            } else {
                self.relate_counts(clause, &inputs)?
            }
            let derived = self.clause(clause)?;
            self.log.forget(first..derived)?;
            self.formula.add(clause.iter().copied());
        }
        match bounded {
            Some(bounded) => self.add_up(bounded),
            None => self.refute_without(&[]),
        }
    }

    fn clause(&mut self, clause: &[Lit]) -> Derived {
        let mut lits = clause.to_vec();
        lits.sort_unstable();
        lits.dedup();
        self.log.clause(lits.into_iter().map(|lit| self.reduced.name(lit)))
    }

    fn define(&mut self, output: Lit, count: usize, inputs: &[Lit]) -> Derived<()> {
        let names: Vec<String> = inputs.iter().map(|&lit| self.reduced.name(lit)).collect();
        let meaning = self.log.define(&self.reduced.name(output), count, &names)?;
        self.meanings.insert(output.variable(), meaning);
        Ok(())
    }

    /// No flow could enter a square with four links.
    fn squares(&mut self) -> Derived<()> {
        let (reduced, graph) = (self.reduced, &self.reduced.chain.graph);
        for sides in graph.squares().iter().map(|square| square.sides()) {
            let corners = [graph.ends(sides[0]), graph.ends(sides[2])].concat();
            if !corners.contains(&START) {
                let inflow = self.log.sum(reduced.inflow(corners))?;
                self.clause(&sides.map(|side| !reduced.links.link(side)))?;
                self.log.forget(inflow..inflow + 1)?;
            }
        }
        Ok(())
    }

    /// Each link has one cell of each colour, so a colour's degrees add up to the length.
    fn count_colours(&mut self) -> Derived<()> {
        let (reduced, graph) = (self.reduced, &self.reduced.chain.graph);
        for (colour, half) in [(0, AT_LEAST), (0, AT_MOST), (1, AT_LEAST), (1, AT_MOST)] {
            let degrees =
                reduced.degrees_of(graph.nodes().filter(|&it| graph.colour(it) == colour), half);
            self.colours.push(self.log.sum(degrees.plus(reduced.length[1 - half]).divided_by(2))?);
        }
        Ok(())
    }

    /// A counter's clause is the sum of the meanings of its outputs. One of a single output ties it
    /// to the count of a colour.
    fn relate_counts(&mut self, clause: &[Lit], inputs: &FxHashSet<usize>) -> Derived<()> {
        let outputs = clause.iter().filter(|lit| !inputs.contains(&lit.variable()));
        let meaning =
            |lit: &Lit| Some(self.meanings.get(&lit.variable())?[usize::from(lit.is_positive())]);
        match (&outputs.filter_map(meaning).collect::<Vec<Id>>()[..], clause.len()) {
            (&[meaning], 1) => self
                .colours
                .iter()
                .try_for_each(|&it| self.log.sum(Sum::of([meaning, it])).map(drop)),
            ([] | [_], _) => Ok(()),
            (meanings, _) => self.log.sum(Sum::of(meanings)).map(drop),
        }
    }

    /// Flow shows that a link leaves an entered region, and parity that none does alone.
    fn cut(&mut self, region: &[Node], entered: Lit, border: &[Lit]) -> Derived<()> {
        let (reduced, links) = (self.reduced, self.reduced.links);
        let names: Vec<String> =
            region.iter().map(|&node| reduced.name(links.visited(node))).collect();
        self.log.define(&reduced.name(entered), 1, &names)?;
        let inflow = self.log.sum(reduced.inflow(region.iter().copied()))?;
        self.clause(&[border, &[!entered]].concat())?;
        self.log.forget(inflow..inflow + 1)?;
        for &alone in border.iter().filter(|_| border.len() <= SHORT_BORDER) {
            self.odd(region, |link| link != alone)?;
        }
        Ok(())
    }

    /// The clause that parity gives for the links across a region's border, of which those that
    /// `is_positive` come as they are and the others negated.
    fn odd(&mut self, region: &[Node], is_positive: impl Fn(Lit) -> bool) -> Derived<()> {
        let (reduced, graph) = (self.reduced, &self.reduced.chain.graph);
        let junctions = region.iter().filter(|&&node| !graph.is_in_corridor(node));
        let mut links: Vec<Lit> = junctions
            .flat_map(|&node| graph.exits(node))
            .map(|it| reduced.links.link(it.0))
            .collect();
        links.sort_unstable();
        let odd = links.chunk_by(Lit::eq).filter(|same| same.len() % 2 == 1).map(|same| same[0]);
        let names: Vec<_> =
            odd.map(|link| reduced.name(if is_positive(link) { link } else { !link })).collect();
        if !links.is_empty() {
            odd_clause(|half| reduced.degrees_of(region.iter().copied(), half), names, self.log)?;
        }
        Ok(())
    }

    /// Prepares a clause by refuting the formula so far where all its literals are false. Each learnt
    /// clause holds unless the clause does, for which a new variable stands.
    fn refute_without(&mut self, clause: &[Lit]) -> Derived<()> {
        let (mut drat, name) = (Vec::new(), format!("z{}", self.log.next_id()));
        let falsified: Vec<Lit> = clause.iter().map(|&lit| !lit).collect();
        let model =
            solver::solve_with_proof(&self.formula, &[], &falsified, self.budget, &mut drat)?;
        assert!(model.map_err(Stop::cause)?.is_none(), "a core has no model");
        let names: Vec<String> = clause.iter().map(|&lit| self.reduced.name(lit)).collect();
        let unless = (!clause.is_empty()).then_some(name);
        unless.iter().try_for_each(|name| self.log.define(name, 1, &names).map(drop))?;

        let mut learnt: FxHashMap<Vec<Lit>, Id> = FxHashMap::default();
        for line in String::from_utf8_lossy(&drat).lines() {
            let numbers =
                line.split(' ').filter_map(|word| word.parse().ok()).filter(|&it| it != 0);
            let mut lits: Vec<Lit> = numbers.map(Lit::from_dimacs).collect();
            lits.sort_unstable();
            if !line.starts_with('d') {
                let names = lits.iter().map(|&lit| self.reduced.name(lit)).chain(unless.clone());
                let id = self.log.clause(names)?;
                learnt.insert(lits, id);
            } else if let Some(id) = learnt.remove(&lits).filter(|_| lits.len() > 2) {
                self.log.forget(id..id + 1)?;
            }
        }
        Ok(())
    }

    /// The length is the first bound less the broken wishes, and each core breaks one wish more than
    /// its counter shows. Together they leave less than T.
    fn add_up(&mut self, Bounded { counted, counters }: &Bounded) -> Derived<()> {
        self.log.comment("The cores bring the bound below T.")?;
        let degrees =
            self.reduced.degrees_of((0..counted.len()).filter(|&it| counted[it]), AT_MOST);
        let mut total = degrees.plus(self.reduced.length[AT_LEAST]);
        for (weight, counter) in counters {
            let names = counter.inputs().into_iter().map(|lit| self.reduced.name(lit));
            let mut broken = self.log.clause(names)?;
            for (count, output) in (1..).zip(counter.outputs()).skip(1) {
                let implied = Sum::of([self.meanings[&output.variable()][0]]);
                broken = self.log.sum(implied.plus_times(count - 1, broken).divided_by(count))?;
            }
            total = total.plus_times(*weight, broken);
        }
        self.log.sum(total).map(drop)
    }
}
