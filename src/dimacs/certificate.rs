//! A DRAT proof of a NO that says something about the puzzle, whatever the reason for the NO.
//!
//! An encoder that sees by itself that there is no path writes a contradiction, `x` and `¬x`, and a proof
//! of that proves nothing. So the formula is chosen among those that leave the refutation to the solver.

use std::io::{self, Write};

use super::{ExportError, Proof};
use crate::budget::{Context, Limits, Stop};
use crate::cnf::{AtMostOne, Formula};
use crate::engine::sat::time::{Encoding, Formulation, Posed, pose};
use crate::maze::Task;
use crate::solver;

/// Decides the case, and for a NO refutes a formula that does not rest on the pre-filter and is no bare
/// contradiction. The refutation names that formula, and [`Formulation::write`] gives it.
///
/// `open` makes an empty place for the proof. It is called again if the work must start over.
///
/// # Errors
/// If `open` or its writer fails.
pub fn certify<W: Write>(
    task: Task,
    limits: &Limits,
    mut open: impl FnMut() -> io::Result<W>,
) -> io::Result<Proof<(W, Formulation)>> {
    Proof::after_deciding(task, limits, |context| refute(task, context, &mut open))
}

fn refute<W: Write>(
    task: Task,
    context: Context,
    open: &mut impl FnMut() -> io::Result<W>,
) -> Result<(W, Formulation), ExportError> {
    // Those with counters come first, as the plain formula makes a pigeonhole problem of a count. With
    // pairwise clauses it would take 180 MB at 15x15.
    let plain = Formulation::from(Encoding::Plain).at_most_one(AtMostOne::Grouped);
    for formulation in [Encoding::EdgeUnfiltered.into(), Encoding::Unfiltered.into(), plain] {
        let mut attempt = |posed: Posed| {
            posed.with_formula(context, |formula| -> Result<_, ExportError> {
                if formulation != plain && holds_contradiction(formula) {
                    return Ok(None);
                }
                let (mut drat, order) = (open()?, posed.decision_order());
                let model = solver::solve_with_proof(formula, &order, &[], context, &mut drat)?;
                assert!(model.map_err(Stop::cause)?.is_none(), "the formula of a NO has no model");
                drat.flush()?;
                Ok(Some(drat))
            })
        };
        let posed = pose(task, formulation, context, |posed| Ok(attempt(posed)));
        if let Some(drat) = posed.map_err(Stop::cause)?? {
            return Ok((drat, formulation));
        }
    }
    unreachable!("the plain formula is always taken")
}

/// Whether the encoder has written `x` and then `¬x`, perhaps under the condition that chooses a colouring.
fn holds_contradiction(formula: &Formula) -> bool {
    let mut pairs = formula.clauses_from(0).zip(formula.clauses_from(0).skip(1));
    pairs.any(|pair| match pair {
        ([one, condition @ ..], [other, same @ ..]) => *one == !*other && condition == same,
        _ => false,
    })
}
