//! What a SAT solver printed, in the SAT Competition's style or in minisat's.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use super::text::{DecodeError, Text};

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

pub(super) enum Output {
    /// The values of the variables that the solver named, by their numbers.
    Model(FxHashMap<u64, bool>),
    Unsatisfiable,
    Unknown,
}

pub(super) fn read(source: impl BufRead, variables: u64) -> Result<Output, DecodeError> {
    let mut text = Text::new(source, "the solver's output");
    let (mut status, mut gave_up) = (None, false);
    let (mut values, mut is_whole) = (FxHashMap::default(), false);
    while text.advance()? {
        let line = text.line.trim();
        let literals = match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
            ("v", literals) => literals,
            // minisat's result file has the literals alone.
            (first, _) if status == Some(Status::Satisfiable) && first.parse::<i64>().is_ok() => {
                line
            }
            _ => {
                // cadical has no status line when it runs out of time.
                gave_up |= line == "c UNKNOWN";
                let said = status_of(line);
                if said.is_some() && status.is_some() && said != status {
                    return Err(text.error("it contradicts the verdict before it"));
                }
                status = status.or(said);
                continue;
            }
        };
        for word in literals.split_whitespace() {
            let literal: i64 = word.parse().map_err(|_| text.error("a literal is no number"))?;
            let (variable, value) = (literal.unsigned_abs(), literal > 0);
            if is_whole {
                return Err(text.error("more literals follow the model's final 0"));
            } else if variable > variables {
                return Err(text.error(format!(
                    "the model belongs to another formula: it has variable {variable}, \
                     and this one has {variables}"
                )));
            } else if variable == 0 {
                is_whole = true;
            } else if values.insert(variable, value) == Some(!value) {
                return Err(text.error(format!("variable {variable} is both true and false")));
            }
        }
    }
    match (status, values.is_empty() && !is_whole) {
        (Some(Status::Satisfiable), _) if is_whole => Ok(Output::Model(values)),
        (Some(Status::Satisfiable), true) => Err(DecodeError::new(
            "the solver says satisfiable but gives no model (minisat writes it to a second file)",
        )),
        (Some(Status::Unsatisfiable), true) => Ok(Output::Unsatisfiable),
        (Some(Status::Unsatisfiable), false) => {
            Err(DecodeError::new("the solver says unsatisfiable but gives a model"))
        }
        (Some(Status::Unknown), _) => Ok(Output::Unknown),
        (None, true) if gave_up => Ok(Output::Unknown),
        (_, false) if !is_whole => Err(DecodeError::new("the model is cut off: it has no final 0")),
        _ => Err(DecodeError::new("the solver's output has no verdict, such as `s SATISFIABLE`")),
    }
}

fn status_of(line: &str) -> Option<Status> {
    match line.strip_prefix("s ").unwrap_or(line).trim() {
        "SATISFIABLE" | "SAT" => Some(Status::Satisfiable),
        "UNSATISFIABLE" | "UNSAT" => Some(Status::Unsatisfiable),
        "UNKNOWN" | "INDETERMINATE" | "INDET" => Some(Status::Unknown),
        _ => None,
    }
}
