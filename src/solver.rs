//! varisat, behind a budget. No other file names its types.
//!
//! varisat has no interrupt, but it stops when its proof cannot be written. So every solver gets
//! a proof writer that spends the budget by the byte, and fails when that runs out.

use std::io::{self, Write};

use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat};

use crate::budget::{Budget, Context, Lease, Stop, Tally, estimate};
use crate::cnf::{Assignment, Formula, Lit};

/// varisat's memory for a formula, estimated from its data structures and rounded up.
const BYTES_PER_VARIABLE: usize = 360;
const BYTES_PER_CLAUSE: usize = 40;
const BYTES_PER_LITERAL: usize = 8;

/// The clauses loaded between two looks at the limits, as no proof is written meanwhile.
const CHECK_EVERY: usize = 1 << 14;

/// A model of the formula, if it has one. `order` is the variables to decide first.
pub(crate) fn solve(
    formula: &Formula,
    order: &[Lit],
    context: Context,
) -> Result<Option<Assignment>, Stop> {
    Varisat::new(context, ProofFormat::BinaryDrat, None).solve_once(formula, order)
}

/// Like [`solve`] on the formula with these unit clauses, and writes a DRAT proof. The outer error is
/// the writer's.
pub(crate) fn solve_with_proof(
    formula: &Formula,
    order: &[Lit],
    units: &[Lit],
    context: Context,
    proof: &mut dyn Write,
) -> io::Result<Result<Option<Assignment>, Stop>> {
    // The last bytes written, and the first error, which is kept for the caller.
    let (mut tail, mut error) = (*b"  \n", None);
    let mut copy = |bytes: &[u8]| {
        for &byte in &bytes[bytes.len().saturating_sub(3)..] {
            tail = [tail[1], tail[2], byte];
        }
        proof.write_all(bytes).map_err(|cause| {
            error.get_or_insert(cause);
            Stop::Limit(crate::Cause::Cancelled)
        })
    };
    let mut solver = Varisat::new(context, ProofFormat::Drat, Some(&mut copy));
    units.iter().for_each(|&unit| solver.inner.add_clause(&[theirs(unit)]));
    let result = solver.solve_once(formula, order);
    // DRAT must end with the empty clause. varisat leaves it out if it finds the formula false
    // while it loads it.
    if matches!(result, Ok(None)) && error.is_none() && tail != *b"\n0\n" {
        proof.write_all(b"0\n")?;
    }
    error.map_or(Ok(result), Err)
}

/// The result of a solve under assumptions.
pub(crate) enum Solved {
    Model(Assignment),
    /// Assumptions that cannot all hold. Empty if the formula has no model at all.
    Core(Vec<Lit>),
}

/// A formula that grows between solves.
///
/// A stop kills varisat, so the next solve starts a new one on the clauses kept here.
pub(crate) struct Incremental<'b> {
    pub formula: Formula<'b>,
    solver: Option<Varisat<'b>>,
}

impl<'b> Incremental<'b> {
    pub fn new(formula: Formula<'b>) -> Self {
        Incremental { formula, solver: None }
    }

    /// Whether the next solve starts a new varisat, without learnt clauses or saved phases.
    pub fn is_cold(&self) -> bool {
        self.solver.is_none()
    }

    /// A model in which the assumptions hold, if there is one.
    pub fn model(&mut self, assumptions: &[Lit]) -> Result<Option<Assignment>, Stop> {
        Ok(match self.unchecked(assumptions)? {
            Solved::Model(model) => Some(model),
            Solved::Core(_) => None,
        })
    }

    /// A model in which the assumptions hold, or a core that has been checked.
    ///
    /// varisat 0.2.2 can leave literals out of a core once a solver is reused, though its verdicts
    /// and models stay right. So a core counts only after a solve under it alone has failed.
    pub fn model_or_core(&mut self, assumptions: &[Lit]) -> Result<Solved, Stop> {
        match self.unchecked(assumptions)? {
            Solved::Core(claimed) => self.confirm(claimed, assumptions).map(Solved::Core),
            model => Ok(model),
        }
    }

    /// Completes a claimed core from `refuted`, assumptions that are known to have no model.
    fn confirm(&mut self, mut core: Vec<Lit>, refuted: &[Lit]) -> Result<Vec<Lit>, Stop> {
        while let Some(model) = self.model(&core)? {
            // The model breaks one of `refuted` at least, so the core grows.
            core.extend(refuted.iter().filter(|&&lit| !model.holds(lit)));
        }
        Ok(core)
    }

    /// Like [`Incremental::model_or_core`], but the core is only a hint.
    fn unchecked(&mut self, assumptions: &[Lit]) -> Result<Solved, Stop> {
        // Only varisat's own proof format allows assumptions and later clauses.
        let fresh = || Varisat::new(self.formula.context, ProofFormat::Varisat, None);
        let mut solver = self.solver.take().unwrap_or_else(fresh);
        solver.load(&self.formula)?;
        solver.inner.assume(&assumptions.iter().map(|&lit| theirs(lit)).collect::<Vec<_>>());
        let verdict = if solver.solve()? {
            Solved::Model(solver.model(&self.formula))
        } else {
            let core = solver.inner.failed_core().unwrap_or_default();
            Solved::Core(core.iter().map(|lit| Lit::from_code(lit.code())).collect())
        };
        self.solver = Some(solver);
        Ok(verdict)
    }
}

fn theirs(lit: Lit) -> varisat::Lit {
    varisat::Lit::from_code(lit.code())
}

struct Varisat<'b> {
    inner: varisat::Solver<'b>,
    context: Context<'b>,
    lease: Lease<'b>,
    /// The formula's size when it was last loaded.
    loaded: usize,
    variables: usize,
}

impl<'b> Varisat<'b> {
    fn new(context: Context<'b>, format: ProofFormat, copy: Option<ProofCopy<'b>>) -> Self {
        let mut inner = varisat::Solver::new();
        inner.write_proof(Watchdog { budget: context.budget, copy }, format);
        Varisat { inner, context, lease: context.budget.empty_lease(), loaded: 0, variables: 0 }
    }

    fn solve_once(mut self, formula: &Formula, order: &[Lit]) -> Result<Option<Assignment>, Stop> {
        self.book(formula)?;
        // Until conflicts guide it, varisat decides the variables it met last first. A clause that
        // is always true lets it meet them in the wanted order, and is then thrown away.
        for part in order.rchunks(CHECK_EVERY) {
            let always_true = part.iter().rev().copied().chain([!part[0]]).map(theirs);
            self.inner.add_clause(&always_true.collect::<Vec<_>>());
            self.context.budget.check()?;
        }
        self.load(formula)?;
        Ok(self.solve()?.then(|| self.model(formula)))
    }

    fn book(&mut self, formula: &Formula) -> Result<(), Stop> {
        self.lease.grow_to(estimate([
            (formula.variables(), BYTES_PER_VARIABLE),
            (formula.clause_count(), BYTES_PER_CLAUSE),
            (formula.size(), BYTES_PER_LITERAL),
        ]))
    }

    /// Each solve begins with this.
    fn load(&mut self, formula: &Formula) -> Result<(), Stop> {
        self.book(formula)?;
        let (mut buffer, mut clauses) = (Vec::with_capacity(32), 0);
        for clause in formula.clauses_from(self.loaded) {
            buffer.clear();
            buffer.extend(clause.iter().map(|&lit| theirs(lit)));
            self.inner.add_clause(&buffer);
            clauses += 1;
            if clauses % CHECK_EVERY == 0 {
                self.context.budget.check()?;
            }
        }
        let variables =
            formula.variables() - std::mem::replace(&mut self.variables, formula.variables());
        self.context.count(Tally { solves: 1, ..Tally::of_formula(variables, clauses) });
        self.loaded = formula.size();
        Ok(())
    }

    fn solve(&mut self) -> Result<bool, Stop> {
        self.inner.solve().map_err(|error| match error {
            SolverError::ProofIoError { cause } => {
                cause.downcast().expect("the watchdog fails with a stop")
            }
            other => unreachable!("only the watchdog can stop varisat: {other}"),
        })
    }

    fn model(&self, formula: &Formula) -> Assignment {
        // varisat leaves out the variables above the highest one in a clause.
        let mut values = vec![false; formula.variables()];
        for lit in self.inner.model().expect("the formula was satisfied") {
            values[lit.index()] = lit.is_positive();
        }
        Assignment(values)
    }
}

/// Passes a proof on.
type ProofCopy<'b> = &'b mut dyn FnMut(&[u8]) -> Result<(), Stop>;

struct Watchdog<'b> {
    budget: &'b Budget<'b>,
    copy: Option<ProofCopy<'b>>,
}

impl Write for Watchdog<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.budget.spend(bytes.len()).map_err(io::Error::other)?;
        if let Some(copy) = &mut self.copy {
            copy(bytes).map_err(io::Error::other)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    /// Leaves varisat with a stale flag, and asks it for the core of "not all three".
    fn core_from_a_used_solver(
        ask: fn(&mut Incremental, &[Lit]) -> Result<Solved, Stop>,
    ) -> (Vec<Lit>, [Lit; 3]) {
        Limits::default().run(|context| {
            let mut solver = Incremental::new(Formula::new(context));
            // An assumption that is false outright keeps its flag...
            let [false_outright, later_unit] = [(); 2].map(|()| solver.formula.fresh());
            solver.formula.add([!false_outright]);
            assert!(solver.model(&[false_outright]).unwrap().is_none());
            assert!(solver.model(&[]).unwrap().is_some());
            // ... and the next unit frees its place inside the solver for a new variable.
            solver.formula.add([later_unit]);
            assert!(solver.model(&[]).unwrap().is_some());
            let three = [(); 3].map(|()| solver.formula.fresh());
            solver.formula.add(three.map(|lit| !lit));
            let Ok(Solved::Core(mut core)) = ask(&mut solver, &three) else { panic!("no core") };
            core.sort();
            (core, three)
        })
    }

    #[test]
    fn varisat_alone_gives_a_core_that_is_too_small() {
        let (core, three) = core_from_a_used_solver(|solver, lits| solver.unchecked(lits));
        assert!(core.len() < three.len());
    }

    #[test]
    fn a_checked_core_is_whole() {
        let (core, three) = core_from_a_used_solver(|solver, lits| solver.model_or_core(lits));
        assert_eq!(core, three);
    }
}
