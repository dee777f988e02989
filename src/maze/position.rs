//! A cell's row and column.

use std::fmt;

use super::adjacency::Offset;
use super::{Adjacency, Move};

/// A cell's place. The top left cell is row 1, column 1. A graph's nodes are the cells of row 1: see
/// [`Puzzle::node`](super::Puzzle::node).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// From 1, downwards.
    pub row: usize,
    /// From 1, to the right.
    pub column: usize,
}

impl Position {
    /// The cell in this row and column.
    pub fn new(row: usize, column: usize) -> Self {
        Position { row, column }
    }

    /// The steps to `other` by moves up, down, left and right, if there were no walls.
    pub fn distance(self, other: Position) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }

    /// The cells above, below, to the left and to the right. Some may lie outside the maze.
    pub fn neighbours(self) -> [Position; 4] {
        Move::ALL.map(|direction| self.after(direction))
    }

    /// The next cell in a direction. Row 0 and column 0 lie outside every maze.
    pub(crate) fn after(self, direction: Move) -> Position {
        self.moved_by(Adjacency::Sides.offsets()[direction as usize])
    }

    #[inline]
    pub(super) fn moved_by(self, (rows, columns): Offset) -> Position {
        Position::new(self.row.wrapping_add_signed(rows), self.column.wrapping_add_signed(columns))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}

/// As `[row, column]`.
impl serde::Serialize for Position {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.column].serialize(serializer)
    }
}
