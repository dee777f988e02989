//! The one scheduler: methods take turns, each with twice the work of its last turn.
//!
//! So a method that stalls cannot starve the others, and a complete one finishes in the end.

use super::known::{Known, Turns};
use super::local::{Annealing, Growing, Lengthening, Shortening, Threading};
use super::sat::{Bounding, EachLength, FirstRoute, OneLength};
use super::sweep::Sweeping;
use crate::answer::Cause;
use crate::budget::Stop;

/// The work for each node in the first round. It lets growth finish most cases in one turn.
const FIRST_EFFORT: u64 = 256;

/// Every method, in the order of their turns.
fn methods<'b>() -> Vec<Box<dyn Turns<'b> + 'b>> {
    vec![
        Box::new(Sweeping::for_many_lengths()),
        Box::new(Threading),
        Box::new(FirstRoute::default()),
        Box::new(Growing::default()),
        Box::new(Sweeping::for_one_length()),
        Box::new(Lengthening::default()),
        Box::new(Annealing::default()),
        Box::new(Bounding::default()),
        Box::new(Shortening),
        Box::new(OneLength::default()),
        Box::new(EachLength),
    ]
}

/// Gives turns until enough is known of a puzzle's colourings. After a stop, what is known holds.
pub(crate) fn run(all: &mut [Known]) -> Result<(), Stop> {
    let is_enough =
        |all: &[Known]| all.iter().any(Known::says_yes) || all.iter().all(Known::is_enough);
    let mut methods: Vec<_> = all.iter().map(|_| methods()).collect();
    let mut effort = FIRST_EFFORT;
    while !is_enough(all) {
        let mut can_finish = false;
        for (index, methods) in methods.iter_mut().enumerate() {
            let result = round(methods, &mut all[index], effort);
            let (before, rest) = all.split_at_mut(index);
            let (known, after) = rest.split_first_mut().expect("the index is in range");
            before.iter_mut().chain(after).for_each(|other| other.hear_from(known));
            let is_of_use = |method: &dyn Turns| method.is_complete() && method.has_work(known);
            can_finish |= !known.is_enough() && methods.iter().any(|method| is_of_use(&**method));
            if is_enough(all) {
                return Ok(());
            }
            result?;
        }
        if !can_finish {
            return Err(Stop::MEMORY);
        }
        effort = effort.saturating_mul(2);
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
