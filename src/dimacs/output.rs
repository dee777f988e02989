//! What a solver printed, in the style of the SAT Competition, of the PB Competition or of minisat.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use super::text::{DecodeError, Text};
use crate::answer::{Cause, Decision, Method, Outcome};
use crate::cnf::AtMostOne;
use crate::maze::{Length, Path, Puzzle, Task};
use crate::reason::Argument;

/// An outside solver's answer, with what the exported file says of itself.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Decoded {
    /// The puzzle, with its T.
    #[serde(skip)]
    pub puzzle: Puzzle,
    /// The answer. A YES has been walked through the puzzle, and a NO is taken on trust.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The at-most-one encoding, if the formula records a choice.
    #[serde(rename = "amo", skip_serializing_if = "Option::is_none")]
    pub at_most_one: Option<AtMostOne>,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

pub(super) enum Output {
    Model(Model),
    Unsatisfiable,
    Unknown,
}

impl Output {
    /// The answer to `puzzle` with this T. `path_of` finds the path in a model.
    pub fn decode(
        self,
        mut puzzle: Puzzle,
        steps: u64,
        path_of: impl FnOnce(Task, Model) -> Result<Path, String>,
    ) -> Result<Decoded, DecodeError> {
        let outcome = match self {
            Output::Model(model) => {
                let path = path_of(puzzle.with_steps(steps), model).map_err(DecodeError::new)?;
                Decision::yes(path, Method::External).about(&puzzle)
            }
            Output::Unsatisfiable => {
                Decision::no(Argument::Unsatisfiable { steps }, Method::External).about(&puzzle)
            }
            Output::Unknown => Cause::GaveUp.into(),
        };
        puzzle.set_length(Some(Length::Steps(steps)));
        Ok(Decoded { puzzle, outcome, at_most_one: None })
    }
}

#[derive(Default)]
pub(super) struct Model {
    /// The values of the variables that the solver named, by their numbers.
    pub values: FxHashMap<u64, bool>,
    /// Whether it had its final 0. One without may be cut off, or may be z3's.
    pub is_closed: bool,
}

/// `literal` reads a word of a model as a signed variable.
pub(super) fn read(
    source: impl BufRead,
    variables: u64,
    literal: impl Fn(&str) -> Option<i64>,
) -> Result<Output, DecodeError> {
    let mut text = Text::new(source, "the solver's output");
    let (mut status, mut gave_up, mut expects_literals) = (None, false, false);
    let mut model = Model::default();
    while text.advance()? {
        let line = text.line.trim();
        let literals = match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
            ("v", literals) => literals,
            // minisat's result file has the literals alone.
            (first, _) if expects_literals && first.parse::<i64>().is_ok() => line,
            _ => {
                // cadical has no status line when it runs out of time.
                gave_up |= line == "c UNKNOWN";
                let said = status_of(line);
                if said.is_some() && status.is_some() && said != status {
                    return Err(text.error("it contradicts the verdict before it"));
                }
                status = status.or(said);
                // Sent to standard output, that file may begin in the middle of a line of the log.
                let begins_file = line.ends_with("SAT") && !line.ends_with("UNSAT");
                expects_literals = begins_file || status == Some(Status::Satisfiable);
                continue;
            }
        };
        model.read(literals, variables, &literal).map_err(|why| text.error(why))?;
    }
    match (status, model.is_closed || !model.values.is_empty()) {
        (Some(Status::Satisfiable), true) => Ok(Output::Model(model)),
        (Some(Status::Satisfiable), false) => Err(DecodeError::new(
            "the solver says satisfiable but gives no model \
             (minisat writes it to a second file, and glucose needs `-model`)",
        )),
        (Some(Status::Unsatisfiable), false) => Ok(Output::Unsatisfiable),
        (Some(Status::Unsatisfiable), true) => {
            Err(DecodeError::new("the solver says unsatisfiable but gives a model"))
        }
        (Some(Status::Unknown), _) => Ok(Output::Unknown),
        (None, false) if gave_up => Ok(Output::Unknown),
        (None, true) if !model.is_closed => Err(DecodeError::new(CUT_OFF)),
        _ => Err(DecodeError::new("the solver's output has no verdict, such as `s SATISFIABLE`")),
    }
}

pub(super) const CUT_OFF: &str = "the model is cut off: it has no final 0";

impl Model {
    /// Takes in a line of literals. What follows the first model, such as a copy, is passed over.
    fn read(
        &mut self,
        literals: &str,
        variables: u64,
        literal: impl Fn(&str) -> Option<i64>,
    ) -> Result<(), String> {
        for word in literals.split_whitespace() {
            if self.is_closed {
                break;
            }
            let literal = literal(word).ok_or("a literal is no number of a variable")?;
            let (variable, value) = (literal.unsigned_abs(), literal > 0);
            if variable > variables {
                return Err(format!(
                    "the model belongs to another formula: it has variable {variable}, \
                     and this one has {variables}"
                ));
            } else if variable == 0 {
                self.is_closed = true;
            } else if self.values.insert(variable, value) == Some(!value) {
                return Err(format!("variable {variable} is both true and false"));
            }
        }
        Ok(())
    }
}

fn status_of(line: &str) -> Option<Status> {
    match line.strip_prefix("s ").unwrap_or(line).trim() {
        "SATISFIABLE" | "OPTIMUM FOUND" | "SAT" | "sat" => Some(Status::Satisfiable),
        "UNSATISFIABLE" | "UNSAT" | "unsat" => Some(Status::Unsatisfiable),
        "UNKNOWN" | "INDETERMINATE" | "INDET" | "unknown" => Some(Status::Unknown),
        _ => None,
    }
}
