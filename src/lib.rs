//! Exact-length paths in mazes, decided by SAT.
//!
//! A dog leaves the start `S`, moves one cell up, down, left or right each second, never enters a
//! cell twice, and must reach the door `D` at exactly second T. Can it? A small maze becomes a
//! time-indexed formula for the solver varisat; a large one goes to an edge model and to local
//! search. Every YES carries a [`Path`] that has been walked through the maze, and every NO a
//! [`Reason`].
//!
//! ```
//! use tempter::{Answer, Limits, Options, Puzzle};
//!
//! let puzzle: Puzzle = "S.D\n.X.\n...".parse()?;
//! let (options, limits) = (Options::default(), Limits::default());
//!
//! let outcome = puzzle.with_steps(6).solve(options, &limits);
//! assert_eq!(outcome.answer.path().unwrap().to_string(), "DDRRUU");
//!
//! let Answer::No(reason) = puzzle.with_steps(5).solve(options, &limits).answer else {
//!     panic!("five steps cannot work");
//! };
//! assert_eq!(reason.to_string(), "the door is an even number of steps away, but T = 5 is odd");
//!
//! assert_eq!(puzzle.with_steps(6).count(&limits)?.to_u128(), Some(1));
//! assert!(puzzle.with_steps(6).paths(2, &limits).exhausted);
//! assert_eq!(puzzle.with_steps(6).sample(3, 0, &limits)?.len(), 3);
//! assert_eq!(puzzle.longest(&limits).at_most, 6);
//! assert_eq!(
//!     serde_json::to_string(&puzzle.lengths(&limits))?,
//!     r#"{"lengths":[2,6],"undecided":[],"complete":true,"reason":null}"#,
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Puzzle`] is a maze or a graph, with any free ends and clues. A [`Task`] is a puzzle with a T. Every question
//! is a method of one of the two, and its result serialises to the JSON that the command prints.
//! [`Reader`] reads files.
//!
//! [`dimacs`] is the way to outside solvers, and [`veripb`] to a proof of any NO. [`draw`] makes
//! pictures, [`generate`] test cases, and [`design`] levels of a [`grade`]. Rows and columns count
//! from 1. The library never prints or exits, and starts threads only for [`Limits::threads`].
//!
//! The default feature `cli` is the command and its crates. Without it the library also builds for
//! `wasm32-unknown-unknown`.

mod answer;
mod budget;
mod cnf;
pub mod design;
pub mod dimacs;
pub mod draw;
mod engine;
mod filter;
pub mod generate;
pub mod grade;
mod graph;
mod input;
mod json;
mod length_set;
mod maze;
mod model;
mod query;
mod reason;
pub mod request;
mod solver;
#[cfg(test)]
mod tester;
#[cfg(test)]
mod testing;
mod tuning;
mod values;
pub mod veripb;

pub use answer::{Answer, Cause, Method, Outcome};
pub use budget::{Event, Limits, Tally};
pub use cnf::AtMostOne;
pub use engine::{Engine, Options};
pub use input::{Crop, CropError, InputError, Legend, LegendError, Notation, Note, Reader};
pub use json::Completion;
pub use length_set::LengthSet;
pub use maze::{
    Adjacency, Clue, Extension, Game, Length, MAX_CELLS, MAX_EDGES, MAX_NODES, Move, Named,
    NodeName, Path, PathError, Position, Puzzle, PuzzleError, Task, Tile,
};
pub use query::{Conflict, Count, Counts, CountsByCell, Lengths, Longest, Paths, Spectrum};
pub use reason::{Argument, Reason};
pub use values::Location;
