//! From an exported formula and a solver's output back to an answer.

use std::io::BufRead;

use rustc_hash::{FxHashMap, FxHashSet};

use super::header::{Header, OUTSIDE, Slot};
use super::opb;
use super::output::{self, Decoded, Output};
use super::text::{DecodeError, Text};
use crate::maze::{Path, Position, Task};

/// Reads an exported formula, in DIMACS or numbered OPB, and a solver's output for it.
///
/// A model may be partial. It is checked against the clauses, and its path against the puzzle.
/// A verdict of unsatisfiable is taken on trust.
///
/// # Errors
/// If either text is damaged, or the model is cut off, foreign or no path.
pub fn decode(formula: impl BufRead, output: impl BufRead) -> Result<Decoded, DecodeError> {
    let mut formula = Text::new(formula, "the formula");
    formula.advance()?;
    if formula.line.starts_with('*') {
        opb::decode(formula, output)
    } else {
        of_cnf(formula, output)
    }
}

/// `cnf` is at its first line.
fn of_cnf(mut cnf: Text<impl BufRead>, output: impl BufRead) -> Result<Decoded, DecodeError> {
    let mut header = Header::default();
    while cnf.line.starts_with('c') || cnf.line.trim().is_empty() {
        header.read(cnf.line.get(1..).unwrap_or_default()).map_err(|why| cnf.error(why))?;
        if !cnf.advance()? {
            break;
        }
    }
    let (puzzle, steps) =
        header.task().map_err(|why| DecodeError::new(format!("the formula: {why}")))?;
    let (variables, clauses) =
        read_counts(&cnf.line).ok_or_else(|| cnf.error("expected `p cnf VARIABLES CLAUSES`"))?;

    let output = output::read(output, variables, |word| word.parse().ok())?;
    let values =
        if let Output::Model(model) = &output { &model.values } else { &FxHashMap::default() };
    check_clauses(&mut cnf, clauses, values)?;
    let decoded = output.decode(puzzle, steps, |task, model| {
        let path = match header.moves.is_empty() {
            true => walk(task, &header.slots, &model.values),
            false => follow(task, &header.moves, &model.values),
        };
        path.map_err(|why| match model.is_closed {
            true => format!("the model is no valid path: {why}"),
            false => format!("{}, and {why}", output::CUT_OFF),
        })
    })?;
    Ok(Decoded { at_most_one: header.at_most_one, ..decoded })
}

fn read_counts(line: &str) -> Option<(u64, u64)> {
    let ["p", "cnf", variables, clauses] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    Some((variables.parse().ok()?, clauses.parse().ok()?))
}

/// Checks that all clauses are there, and that the model makes none of them false.
fn check_clauses(
    cnf: &mut Text<impl BufRead>,
    expected: u64,
    values: &FxHashMap<u64, bool>,
) -> Result<(), DecodeError> {
    let (mut clauses, mut may_hold) = (0, false);
    while cnf.advance()? {
        for word in cnf.line.split_whitespace().take_while(|&word| word != "c") {
            let literal: i64 = word.parse().map_err(|_| cnf.error("a literal is no number"))?;
            if literal != 0 {
                may_hold |= values.get(&literal.unsigned_abs()) != Some(&(literal < 0));
            } else if std::mem::take(&mut may_hold) || values.is_empty() {
                clauses += 1;
            } else {
                return Err(
                    cnf.error("the model makes this clause false: is it for another formula?")
                );
            }
        }
    }
    if clauses != expected {
        return Err(cnf.error(format!("it ends after {clauses} clauses, but declares {expected}")));
    }
    Ok(())
}

fn walk(task: Task, slots: &[Slot], values: &FxHashMap<u64, bool>) -> Result<Path, String> {
    let is_true = |slot: &&Slot| values.get(&(slot.variable as u64)) == Some(&true);
    let mut cells: Vec<_> =
        slots.iter().filter(is_true).map(|slot| (slot.second, slot.at)).collect();
    cells.sort_unstable();
    // A loop has no variables for its return.
    for expected in 0..=task.steps.saturating_sub(task.puzzle.is_loop().into()) {
        match cells.get(expected as usize) {
            Some(&(second, _)) if second == expected => {}
            Some(&(second, _)) if second < expected => {
                return Err(format!("it has two cells at second {second}"));
            }
            _ => return Err(format!("it has no cell at second {expected}")),
        }
    }
    checked(task, cells.into_iter().map(|(_, at)| at).collect())
}

pub(super) fn checked(task: Task, cells: Vec<Position>) -> Result<Path, String> {
    let path =
        if task.puzzle.is_loop() { Path::round(task, cells) } else { Path::along(task, &cells) };
    path.map_err(|error| error.to_string())
}

fn follow(
    task: Task,
    moves: &[(usize, [Position; 2])],
    values: &FxHashMap<u64, bool>,
) -> Result<Path, String> {
    let made = moves.iter().filter(|(variable, _)| values.get(&(*variable as u64)) == Some(&true));
    let mut onward: FxHashMap<Position, Position> =
        made.map(|&(_, [from, to])| (from, to)).collect();
    // Every other cell that a move leaves is entered by one.
    let entered = FxHashSet::from_iter(onward.values().copied().filter(|&at| at != OUTSIDE));
    let first = onward.keys().copied().filter(|at| !entered.contains(at)).min();
    let first = first.ok_or("it has no first cell")?;
    let cells = std::iter::successors(Some(first), |at| onward.remove(at));
    checked(task, cells.filter(|&at| at != OUTSIDE).collect())
}
