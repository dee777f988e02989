//! Exact-length paths in mazes, decided by SAT.

mod answer;
mod budget;
mod cnf;
pub mod dimacs;
mod engine;
mod filter;
mod graph;
mod input;
mod maze;
mod model;
mod reason;
mod solver;
#[cfg(test)]
mod testing;

pub use answer::{Answer, Cause, Method, Outcome};
pub use budget::{Event, Limits};
pub use engine::{Engine, Options, solve, solve_with};
pub use filter::{prefilter, usable_cells};
pub use input::{Entry, InputError, Note, Reader};
pub use maze::{Case, MAX_CELLS, Maze, MazeError, Move, Path, PathError, Position};
pub use reason::Reason;
