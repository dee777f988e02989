//! A case's formula for outside solvers: out as DIMACS, back as a checked answer.
//!
//! ```
//! use tempter::dimacs::{self, Encoding, Formulation};
//! use tempter::{AtMostOne, Limits, Puzzle};
//!
//! let puzzle: Puzzle = "S.D".parse()?;
//! let formulation = Formulation::from(Encoding::Filtered).at_most_one(AtMostOne::Binary);
//! let mut cnf = Vec::new();
//! formulation.write(puzzle.with_steps(2), &Limits::default(), &mut cnf)?;
//!
//! let from_a_solver = "s SATISFIABLE\nv 1 2 3 0\n";
//! let decoded = dimacs::decode(&cnf[..], from_a_solver.as_bytes())?;
//! assert_eq!(decoded.outcome.answer.path().unwrap().to_string(), "RR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod certificate;
mod decode;
mod explain;
mod export;
mod header;
mod identity;
mod opb;
mod output;
mod proof;
mod text;

pub use certificate::certify;
pub use decode::decode;
pub(crate) use export::buffered;
pub use export::{Content, ExportError, Written};
pub(crate) use header::rules_as_json;
pub use identity::states;
pub use output::Decoded;
pub use proof::Proof;
pub use text::DecodeError;

pub use crate::engine::sat::time::{Encoding, Formulation};
