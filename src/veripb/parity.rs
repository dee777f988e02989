//! Arguments modulo a number. Cutting planes make them by rounding an equation up and down.

use super::equation::{Equation, Half};
use super::log::{Derived, Log, Sum};

/// Derives a contradiction from a sum of equations that is the length, but for multiples of the
/// modulus and a constant that is none. Rounding leaves no room between the halves of their difference.
pub(super) fn refute_modulo(
    modulus: usize,
    equations: impl Fn(Half) -> Sum,
    length: Equation,
    log: &mut Log,
) -> Derived<()> {
    let difference = |half: Half| equations(half).plus(length[half.other()]);
    let rounded = Equation::derive(|half| log.sum(difference(half).divided_by(modulus)))?;
    log.sum(Sum::of([rounded.at_least, rounded.at_most]))?;
    Ok(())
}

/// Derives that one of the literals is true. Only they have odd coefficients in the sum of the
/// equations, and if all of them were false its two sides would differ in parity.
pub(super) fn odd_clause(
    equations: impl Fn(Half) -> Sum,
    literals: &[String],
    log: &mut Log,
) -> Derived<()> {
    let made_even = |half| literals.iter().fold(equations(half), Sum::plus);
    let rounded = Equation::derive(|half| log.sum(made_even(half).divided_by(2)))?;
    let clause = log.sum(Sum::of([rounded.at_least, rounded.at_most]))?;
    log.forget(rounded.at_least..clause)
}
