//! A case's formula for outside solvers: out as DIMACS, back as a checked answer.
//!
//! ```
//! use tempter::dimacs::{self, Encoding};
//! use tempter::{Case, Limits};
//!
//! let case = Case { maze: "S.D".parse()?, steps: 2 };
//! let mut cnf = Vec::new();
//! dimacs::write(&case, Encoding::Filtered, &Limits::default(), &mut cnf)?;
//!
//! let from_a_solver = "s SATISFIABLE\nv 1 2 3 0\n";
//! let outcome = dimacs::decode(&cnf[..], from_a_solver.as_bytes())?;
//! assert_eq!(outcome.answer.path().unwrap().to_string(), "RR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decode;
mod export;
mod header;
mod output;
mod text;

pub use decode::{decode, decode_puzzle};
pub(crate) use export::buffered;
pub use export::{Content, ExportError, Proof, prove, prove_task, write, write_task};
pub use text::DecodeError;

pub use crate::engine::sat::time::Encoding;
