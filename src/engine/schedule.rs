//! The one scheduler: methods take turns, each with twice the work of its last turn.
//!
//! So a method that stalls cannot starve the others, and a complete one finishes in the end.

use super::known::{Known, Turns};
use super::local::{Growing, Lengthening, Shortening};
use super::sat::{Bounding, EachLength, OneLength};
use super::sweep::Sweeping;
use crate::answer::Cause;
use crate::budget::Stop;

/// The work for each node in the first round. It lets growth finish most cases in one turn.
const FIRST_EFFORT: u64 = 256;

/// Every method, in the order of their turns.
fn methods<'b>() -> Vec<Box<dyn Turns<'b> + 'b>> {
    vec![
        Box::new(Sweeping),
        Box::new(Growing::default()),
        Box::new(Lengthening::default()),
        Box::new(Bounding::default()),
        Box::new(Shortening),
        Box::new(OneLength::default()),
        Box::new(EachLength),
    ]
}

/// Gives turns until enough is known. After a stop, what is known still holds.
pub(crate) fn run(known: &mut Known) -> Result<(), Stop> {
    let (mut methods, mut effort) = (methods(), FIRST_EFFORT);
    while !known.is_enough() {
        if !methods.iter().any(|method| method.is_complete() && method.has_work(known)) {
            return Err(Stop::MEMORY);
        }
        match round(&mut methods, known, effort) {
            Err(stop) if !known.is_enough() => return Err(stop),
            _ => effort = effort.saturating_mul(2),
        }
    }
    Ok(())
}

/// A method that outgrows its room is dropped, and the others go on without it.
fn round<'b>(
    methods: &mut Vec<Box<dyn Turns<'b> + 'b>>,
    known: &mut Known<'b>,
    effort: u64,
) -> Result<(), Stop> {
    let budget = known.budget;
    let mut next = 0;
    while let Some(method) = methods.get_mut(next).filter(|_| !known.is_enough()) {
        let turn = match method.has_work(known) {
            true => budget.timed(method.name(), || method.take_turn(known, effort)),
            false => Ok(()),
        };
        match turn {
            Err(Stop::Limit(Cause::Memory | Cause::TooWide)) => drop(methods.remove(next)),
            Err(stop) => return Err(stop),
            Ok(()) => next += 1,
        }
    }
    Ok(())
}
