//! Exact-length paths in mazes, decided by SAT.

mod input;
mod maze;

pub use input::{Entry, InputError, Note, Reader};
pub use maze::{Case, MAX_CELLS, Maze, MazeError, Move, Path, PathError, Position};
