//! The problem itself: a puzzle, its T, and a checked path.

mod adjacency;
mod board;
mod clue;
mod extension;
mod keys;
mod network;
mod orientation;
mod path;
mod position;
mod print;
mod puzzle;

pub use adjacency::Adjacency;
pub use board::Named;
pub(crate) use board::{Board, TwoColours};
pub use clue::Clue;
pub use extension::Extension;
pub(crate) use keys::one_line;
pub use network::{MAX_EDGES, MAX_NODES, NodeName};
pub(crate) use orientation::Orientation;
pub use path::{Move, Path, PathError};
pub use position::Position;
pub use print::Game;
pub use puzzle::{Length, MAX_CELLS, Puzzle, PuzzleError, Tile};

/// A puzzle and a T. Its methods are the questions that need T.
///
/// It prints as a case of judge input if the puzzle is [of the judge's kind](Puzzle::judge_ends), and
/// else in the text form of puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task<'p> {
    /// Where the dog walks, and by which rules. Its own length is not looked at.
    pub puzzle: &'p Puzzle,
    /// T: the exact number of moves.
    pub steps: u64,
}
