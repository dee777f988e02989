//! Proofs that can count: a case as pseudo-Boolean constraints, and for a NO a proof for VeriPB.
//!
//! A sceptic need trust only the statement and the checker.
//!
//! ```
//! use tempter::{Limits, Puzzle, veripb};
//!
//! let puzzle: Puzzle = "S.D\n.X.\n...".parse()?;
//! let (mut statement, limits) = (Vec::new(), Limits::default());
//! veripb::write(puzzle.with_steps(4), veripb::Naming::Meaningful, &limits, &mut statement)?;
//! let proof = veripb::prove(puzzle.with_steps(4), &limits, || Ok(Vec::new()))?;
//! assert!(proof.refutation.unwrap().ends_with(b"end pseudo-Boolean proof ;\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clauses;
mod direct;
mod equation;
mod log;
mod modulo4;
mod parity;
mod reduced;
mod statement;

use std::io::{self, Write};

use self::clauses::Deriver;
use self::log::{Derived, Log};
use self::reduced::Reduced;
pub use self::statement::Naming;
use self::statement::Statement;
use crate::budget::{Budget, Context, Limits, Stop};
use crate::dimacs::{ExportError, Proof, Written, buffered};
use crate::engine::sat;
use crate::graph::{Chain, Colouring, Graph};
use crate::maze::Task;

/// Why a statement or a proof was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The statement cannot express the puzzle.
    #[error(
        "the pseudo-Boolean statement takes no clues but fences, and needs one start and one door, or a loop of at least 3 steps that has a start or fills the board"
    )]
    Rules,
    /// The writer failed, or a limit cut the statement short.
    #[error(transparent)]
    Export(#[from] ExportError),
}

/// Writes the statement in the OPB format. It has a model exactly if the answer is YES. `out` needs no
/// buffering. [`decode`](crate::dimacs::decode) reads a solver's model of a numbered statement.
///
/// # Errors
/// If the puzzle has other rules than fences, `out` fails, or a limit is reached.
pub fn write(
    task: Task,
    naming: Naming,
    limits: &Limits,
    out: impl Write,
) -> Result<Written, Error> {
    check_rules(task)?;
    let mut out = buffered(out);
    let written = limits.run(|context| {
        let write =
            |statement: Statement| Statement { naming, ..statement }.write(context, &mut out);
        context.timed("export", || with_statement(task, context.budget, write))
    })?;
    out.flush().map_err(ExportError::Io)?;
    Ok(written)
}

/// Decides the case, and for a NO proves that the statement of [`write()`] has no model.
///
/// `open` makes an empty place for the proof. It is called again if the work must start over.
///
/// # Errors
/// If the puzzle has other rules than fences, or `open` or its writer fails.
pub fn prove<W: Write>(
    task: Task,
    limits: &Limits,
    mut open: impl FnMut() -> io::Result<W>,
) -> Result<Proof<W>, Error> {
    check_rules(task)?;
    let proof = Proof::after_deciding(task, limits, |context| write_proof(task, open()?, context));
    Ok(proof.map_err(ExportError::Io)?)
}

fn write_proof<W: Write>(task: Task, mut out: W, context: Context) -> Derived<W> {
    with_statement(task, context.budget, |statement| {
        let mut out = buffered(&mut out);
        let mut log = Log::begin(statement.constraints(), context.budget, &mut out)?;
        refute(statement, &mut log, context)?;
        log.conclude()?;
        Ok(out.flush()?)
    })?;
    Ok(out)
}

/// Whether the statement can express the puzzle. It must have no clues but fences, and either one start and one
/// door, or be a loop of at least 3 steps that has a start or fills the board. For any other,
/// [`certify`](crate::dimacs::certify) gives a proof in DRAT.
pub fn applies(Task { puzzle, steps }: Task) -> bool {
    let is_filled = || puzzle.most_steps() > 0 && steps >= puzzle.most_steps() as u64;
    let has_ends = match puzzle.is_loop() {
        true => steps >= 3 && (puzzle.start().is_some() || is_filled()),
        false => puzzle.start().and(puzzle.only_door()).is_some(),
    };
    has_ends && puzzle.required().next().is_none()
}

fn check_rules(task: Task) -> Result<(), Error> {
    if applies(task) { Ok(()) } else { Err(Error::Rules) }
}

fn with_statement<T>(
    task: Task,
    budget: &Budget,
    then: impl FnOnce(Statement) -> Derived<T>,
) -> Derived<T> {
    // The whole graph, its chain, and as much again for the names of their variables.
    let _graphs = Graph::lease(task.puzzle, 3, budget).map_err(Stop::cause)?;
    then(Statement {
        graph: &Graph::of(task.puzzle, Colouring::none(task)),
        task,
        naming: Naming::Meaningful,
    })
}

/// The proof goes its own way, from the cheapest argument on, however the NO was found.
fn refute(statement: Statement, log: &mut Log, context: Context) -> Derived<()> {
    if statement.refute_directly(log)? {
        return Ok(());
    }
    let chain = Chain::of(statement.graph).expect("the door can be reached");
    let reduced = Reduced::derive(statement, &chain, log)?;
    if reduced.refute_modulo_4(log)? {
        return Ok(());
    }
    let steps = chain.graph.route_steps(statement.task.steps);
    let refutation = sat::refute(&chain.graph, steps, context).map_err(Stop::cause)?;
    Deriver::new(&reduced, log, context).derive(&refutation)
}
