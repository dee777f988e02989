//! The problem itself: a maze or a puzzle, its T, and a checked path.

mod clue;
mod grid;
mod orientation;
mod path;
mod position;
mod print;
mod puzzle;

pub use clue::Clue;
pub use grid::{MAX_CELLS, Maze, MazeError};
pub(crate) use orientation::Orientation;
pub use path::{Move, Path, PathError};
pub use position::Position;
pub use print::Game;
pub use puzzle::{Length, Puzzle, PuzzleError, Tile};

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

/// A puzzle and a T: what a [`Case`] is to a [`Maze`]. Its methods are the questions that need T.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task<'p> {
    /// Where the dog walks, and by which rules. Its own length is not looked at.
    pub puzzle: &'p Puzzle,
    /// T: the exact number of moves.
    pub steps: u64,
}

impl<'p> From<&'p Case> for Task<'p> {
    fn from(case: &'p Case) -> Task<'p> {
        case.maze.as_ref().with_steps(case.steps)
    }
}
