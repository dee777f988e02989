//! A cell's row and column.

use std::fmt;

use super::Move;

/// A cell's place. The top left cell is row 1, column 1.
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

    /// The steps to `other` if there were no walls.
    pub fn distance(self, other: Position) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }

    /// The cells above, below, to the left and to the right. Some may lie outside the maze.
    pub fn neighbours(self) -> [Position; 4] {
        Move::ALL.map(|direction| self.after(direction))
    }

    /// The next cell in a direction. Row 0 and column 0 lie outside every maze.
    pub(crate) fn after(self, direction: Move) -> Position {
        let Position { row, column } = self;
        match direction {
            Move::Up => Position::new(row.wrapping_sub(1), column),
            Move::Down => Position::new(row.wrapping_add(1), column),
            Move::Left => Position::new(row, column.wrapping_sub(1)),
            Move::Right => Position::new(row, column.wrapping_add(1)),
        }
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
