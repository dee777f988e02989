//! Deriving a refuted edge formula from the statement, clause by clause.
//!
//! Most clauses follow by unit propagation. Where one needs more, the search has left a [`Note`].
//! A core is refuted once more by a fresh varisat, whose learnt clauses are then proof steps.

use rustc_hash::{FxHashMap, FxHashSet};

use super::equation::Half;
use super::log::{Definition, Derived, Id, Log, Sum};
use super::parity::odd_clause;
use super::reduced::Reduced;
use crate::budget::{Context, Stop};
use crate::cnf::{Formula, Lit, Note};
use crate::engine::sat::{Bounded, Refutation};
use crate::graph::{Node, Plane, START};
use crate::solver;

pub(super) struct Deriver<'d, 'w> {
    reduced: &'d Reduced<'d>,
    log: &'d mut Log<'w>,
    context: Context<'d>,
    /// The clauses derived so far.
    formula: Formula<'d>,
    /// For the variable of each counter's output.
    outputs: FxHashMap<usize, Definition>,
    /// The variables that the output defined last counts. Its clauses come right after it.
    inputs: FxHashSet<usize>,
    /// How many cells of each phase a path has: both halves of an equation for each.
    phase_counts: Vec<Id>,
}

impl<'d, 'w> Deriver<'d, 'w> {
    pub fn new(reduced: &'d Reduced, log: &'d mut Log<'w>, context: Context<'d>) -> Self {
        Deriver {
            reduced,
            log,
            context,
            formula: Formula::new(context),
            outputs: FxHashMap::default(),
            inputs: FxHashSet::default(),
            phase_counts: Vec::new(),
        }
    }

    /// Ends in a contradiction, or one step of unit propagation short of it.
    pub fn derive(mut self, Refutation { formula, bounded }: &Refutation) -> Derived<()> {
        self.formula.fresh_many(formula.variables()).map_err(Stop::cause)?;
        self.no_unit_squares()?;
        if bounded.is_none() {
            self.count_phases()?;
        }
        self.log.comment("The edge formula, with its cuts, counters and cores.")?;
        let mut notes = formula.notes();
        for (index, clause) in formula.clauses_from(0).enumerate() {
            let own = notes.iter().take_while(|(before, _)| *before == index).count();
            self.derive_clause(clause, notes[..own].iter().map(|(_, note)| note))?;
            notes = &notes[own..];
        }
        match bounded {
            Some(bounded) => self.add_up_cores(bounded),
            None => self.refute_without(&[]),
        }
    }

    fn derive_clause<'n>(
        &mut self,
        clause: &[Lit],
        notes: impl Iterator<Item = &'n Note>,
    ) -> Derived<()> {
        let (mut is_core, mut is_by_parity) = (false, false);
        for note in notes {
            match note {
                Note::AtLeast { output, count, inputs } => self.define(*output, *count, inputs)?,
                Note::Cut { region, entered, border, is_short } => {
                    self.cut(region, *entered, border, *is_short)?
                }
                Note::OddBorder(region) => {
                    self.odd_border(region, |link| clause.contains(&link))?;
                    is_by_parity = true;
                }
                Note::Core => is_core = true,
            }
        }
        let first_helper = self.log.next_id();
        if is_core && !is_by_parity {
            self.refute_without(clause)?;
        } else {
            self.relate_counts(clause)?;
        }
        let derived = self.by_propagation(clause)?;
        self.formula.add(clause.iter().copied());
        self.log.forget(first_helper..derived)
    }

    fn by_propagation(&mut self, clause: &[Lit]) -> Derived {
        let mut lits = clause.to_vec();
        lits.sort_unstable();
        lits.dedup();
        self.log.clause(self.reduced.names(&lits))
    }

    /// A clause that follows once it is known that flow enters the region.
    fn by_inflow(&mut self, region: &[Node], clause: &[Lit]) -> Derived<()> {
        let inflow = self.log.sum(self.reduced.inflow(region.iter().copied()))?;
        self.by_propagation(clause)?;
        self.log.forget_one(inflow)
    }

    fn define(&mut self, output: Lit, count: usize, inputs: &[Lit]) -> Derived<()> {
        let (name, counted) = (self.reduced.name(output), self.reduced.names(inputs));
        self.outputs.insert(output.variable(), self.log.define(&name, count, &counted)?);
        self.inputs = inputs.iter().map(|lit| lit.variable()).collect();
        Ok(())
    }

    /// No flow could enter a square with four links.
    fn no_unit_squares(&mut self) -> Derived<()> {
        let (links, graph) = (self.reduced.links, &self.reduced.chain.graph);
        for sides in graph.plane().into_iter().flat_map(Plane::squares) {
            let corners = [graph.ends(sides[0]), graph.ends(sides[2])].concat();
            if !corners.contains(&START) {
                self.by_inflow(&corners, &sides.map(|side| !links.link(side)))?;
            }
        }
        Ok(())
    }

    /// With two colours each link has one cell of each, so a colour's degrees add up to the length.
    /// Otherwise all degrees add up to twice the length.
    fn count_phases(&mut self) -> Derived<()> {
        let (reduced, graph) = (self.reduced, &self.reduced.chain.graph);
        for phase in 0..graph.period() {
            for half in [Half::AtLeast, Half::AtMost] {
                let cells = graph.nodes().filter(|&node| graph.phase(node) == phase);
                let (degrees, length) =
                    (reduced.degrees_of(cells, half), reduced.length[half.other()]);
                let twice = degrees.plus_times(2 / graph.period(), length);
                self.phase_counts.push(self.log.sum(twice.divided_by(2))?);
            }
        }
        Ok(())
    }

    /// Prepares a clause about counters' outputs. Any other needs nothing.
    fn relate_counts(&mut self, clause: &[Lit]) -> Derived<()> {
        // What each output means if the clause is false.
        let if_false = |lit: &Lit| {
            let definition = self.outputs.get(&lit.variable())?;
            Some(if lit.is_positive() { definition.if_false } else { definition.if_true })
        };
        let outputs = clause.iter().filter(|lit| !self.inputs.contains(&lit.variable()));
        let meanings: Vec<Id> = outputs.filter_map(if_false).collect();
        match meanings[..] {
            // A clause inside a counter: the meanings contradict each other.
            [_, _, ..] => _ = self.log.sum(Sum::of(meanings))?,
            // An output alone: its meaning contradicts the count of a phase.
            [meaning] if clause.len() == 1 => {
                for &count in &self.phase_counts {
                    self.log.sum(Sum::of([meaning, count]))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Flow shows that a link leaves an entered region, and parity that none does alone.
    fn cut(
        &mut self,
        region: &[Node],
        entered: Lit,
        border: &[Lit],
        is_short: bool,
    ) -> Derived<()> {
        let reduced = self.reduced;
        let visited: Vec<Lit> = region.iter().map(|&node| reduced.links.visited(node)).collect();
        self.log.define(&reduced.name(entered), 1, &reduced.names(&visited))?;
        self.by_inflow(region, &[border, &[!entered]].concat())?;
        if is_short {
            for &alone in border {
                self.odd_border(region, |link| link != alone)?;
            }
        }
        Ok(())
    }

    /// The clause that parity gives for the links across a region's border. Those that
    /// `is_positive` come as they are, and the others negated.
    fn odd_border(&mut self, region: &[Node], is_positive: impl Fn(Lit) -> bool) -> Derived<()> {
        let (reduced, graph) = (self.reduced, &self.reduced.chain.graph);
        let junctions = region.iter().filter(|&&node| !graph.is_in_corridor(node));
        let exits = junctions.flat_map(|&node| graph.exits(node));
        let mut links: Vec<Lit> = exits.map(|(edge, _)| reduced.links.link(edge)).collect();
        if links.is_empty() {
            return Ok(());
        }
        // A link inside the region is in two of its degrees.
        links.sort_unstable();
        let border = links.chunk_by(Lit::eq).filter(|same| same.len() % 2 == 1).map(|same| same[0]);
        let clause: Vec<Lit> =
            border.map(|link| if is_positive(link) { link } else { !link }).collect();
        let degrees = |half| reduced.degrees_of(region.iter().copied(), half);
        odd_clause(degrees, &reduced.names(&clause), self.log)
    }

    /// Prepares a clause by refuting the formula so far where all its literals are false. Each learnt
    /// clause holds unless the clause does, for which a new variable stands.
    fn refute_without(&mut self, clause: &[Lit]) -> Derived<()> {
        let falsified: Vec<Lit> = clause.iter().map(|&lit| !lit).collect();
        let mut drat = Vec::new();
        let model =
            solver::solve_with_proof(&self.formula, &[], &falsified, self.context, &mut drat)?;
        assert!(model.map_err(Stop::cause)?.is_none(), "a core has no model");

        let unless = (!clause.is_empty()).then(|| format!("z{}", self.log.next_id()));
        if let Some(name) = &unless {
            self.log.define(name, 1, &self.reduced.names(clause))?;
        }
        let mut learnt: FxHashMap<Vec<Lit>, Id> = FxHashMap::default();
        for line in String::from_utf8_lossy(&drat).lines() {
            let (is_deletion, lits) = (line.starts_with('d'), sorted_literals(line));
            if !is_deletion {
                let names = self.reduced.names(&lits).into_iter().chain(unless.clone());
                learnt.insert(lits, self.log.clause(names)?);
            } else if let Some(id) = learnt.remove(&lits).filter(|_| lits.len() > 2) {
                // Shorter clauses cost the checker little, and a unit may still rest on one.
                self.log.forget_one(id)?;
            }
        }
        Ok(())
    }

    /// The length is the first bound less the false soft literals, and each core has one more of them than
    /// its counter shows. Together they leave less than T.
    fn add_up_cores(&mut self, Bounded { counted, counters }: &Bounded) -> Derived<()> {
        self.log.comment("The cores bring the bound below T.")?;
        let is_counted = |&node: &Node| counted.as_ref().is_none_or(|counted| counted[node]);
        let cells = self.reduced.chain.graph.nodes().filter(is_counted);
        let (degrees, length) =
            (self.reduced.degrees_of(cells, Half::AtMost), self.reduced.length.at_least);
        let mut total = match counted {
            Some(_) => degrees.plus(length),
            None => degrees.plus_times(2, length).divided_by(2),
        };
        for (weight, counter) in counters {
            // The false soft literals are at least 1, plus each further output that is true.
            let mut broken = self.log.clause(self.reduced.names(&counter.inputs()))?;
            for (count, output) in (1..).zip(counter.outputs()).skip(1) {
                let meaning = Sum::of([self.outputs[&output.variable()].if_true]);
                broken = self.log.sum(meaning.plus_times(count - 1, broken).divided_by(count))?;
            }
            total = total.plus_times(*weight, broken);
        }
        self.log.sum(total)?;
        Ok(())
    }
}

/// Of a line of DRAT.
fn sorted_literals(line: &str) -> Vec<Lit> {
    let numbers = line.split(' ').filter_map(|word| word.parse().ok());
    let mut lits: Vec<Lit> = numbers.filter(|&number| number != 0).map(Lit::from_dimacs).collect();
    lits.sort_unstable();
    lits
}
