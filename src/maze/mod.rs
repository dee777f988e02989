//! The problem itself: a maze, a case, and a checked path.

mod grid;
mod path;

pub use grid::{MAX_CELLS, Maze, MazeError, Position};
pub use path::{Move, Path, PathError};

/// A maze and the second at which its door opens.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// Where the dog walks.
    pub maze: Maze,
    /// T: the exact number of moves from the start to the door.
    pub steps: u64,
}

/// Judge input: the header line, then the rows.
impl std::fmt::Display for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Case { maze, steps } = self;
        write!(f, "{} {} {steps}\n{maze}", maze.rows(), maze.columns())
    }
}
