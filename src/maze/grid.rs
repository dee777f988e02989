//! A rectangle of free cells and walls, with one start and one door.

use std::fmt::{self, Write};

use super::Move;

/// The most cells that a maze may have, walls included.
pub const MAX_CELLS: usize = 4_000_000;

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

/// Why some cells make no maze.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// More than [`MAX_CELLS`] cells.
    #[error("the maze has more than the limit of {MAX_CELLS} cells")]
    TooLarge,
    /// The start or the door is off the grid.
    #[error("{0} is outside the maze, so it cannot be the start or the door")]
    Outside(Position),
    /// The start or the door is on a wall.
    #[error("{0} is a wall, so it cannot be the start or the door")]
    OnWall(Position),
    /// The start is the door.
    #[error("the start and the door are both at {0}")]
    SameCell(Position),
}

/// A grid of free cells and walls, with a start and a door on two different free cells.
///
/// It prints as rows of `.`, `X`, `S` and `D`, and parses from them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    rows: usize,
    columns: usize,
    free: Vec<bool>,
    start: Position,
    door: Position,
}

impl Maze {
    /// Builds a maze, asking `is_free` about each cell in reading order.
    ///
    /// # Errors
    /// If the maze is too large, or the start and the door are not two of its free cells.
    pub fn new(
        rows: usize,
        columns: usize,
        start: Position,
        door: Position,
        is_free: impl FnMut(Position) -> bool,
    ) -> Result<Maze, MazeError> {
        if rows.saturating_mul(columns) > MAX_CELLS {
            return Err(MazeError::TooLarge);
        }
        let free = positions(if columns == 0 { 0 } else { rows }, columns).map(is_free).collect();
        Maze::of_cells(rows, columns, start, door, free)
    }

    /// The same from the cells in reading order, which are not copied.
    pub(crate) fn of_cells(
        rows: usize,
        columns: usize,
        start: Position,
        door: Position,
        free: Vec<bool>,
    ) -> Result<Maze, MazeError> {
        let maze = Maze { rows, columns, free, start, door };
        if let Some(&end) = [start, door].iter().find(|&&end| !maze.contains(end)) {
            return Err(MazeError::Outside(end));
        }
        if let Some(&end) = [start, door].iter().find(|&&end| !maze.is_free(end)) {
            return Err(MazeError::OnWall(end));
        }
        if start == door {
            return Err(MazeError::SameCell(start));
        }
        Ok(maze)
    }

    /// N, the height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// M, the width.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// N × M: every cell, walls included.
    pub fn cells(&self) -> usize {
        self.rows * self.columns
    }

    /// Where the dog is at second 0.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Where the path ends.
    pub fn door(&self) -> Position {
        self.door
    }

    /// Whether the dog may stand there: true of the start and the door, false outside the maze.
    pub fn is_free(&self, at: Position) -> bool {
        self.contains(at) && self.free[self.index(at)]
    }

    /// The cell to which a move leads, if the dog may make it. Nothing else decides which cells
    /// are joined.
    #[inline]
    pub(crate) fn step(&self, from: Position, direction: Move) -> Option<Position> {
        Some(from.after(direction)).filter(|&to| self.is_free(to))
    }

    /// How many cells are free, the start and the door included.
    pub fn free_cells(&self) -> usize {
        self.free.iter().filter(|&&free| free).count()
    }

    /// Every cell, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        positions(self.rows, self.columns)
    }

    /// The cell's rank in reading order, from 0.
    pub(crate) fn index(&self, at: Position) -> usize {
        (at.row - 1) * self.columns + at.column - 1
    }

    fn contains(&self, at: Position) -> bool {
        (1..=self.rows).contains(&at.row) && (1..=self.columns).contains(&at.column)
    }
}

fn positions(rows: usize, columns: usize) -> impl Iterator<Item = Position> {
    (0..rows).flat_map(move |row| (0..columns).map(move |c| Position::new(row + 1, c + 1)))
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for at in self.positions() {
            f.write_char(match at {
                _ if at == self.start => 'S',
                _ if at == self.door => 'D',
                _ if self.is_free(at) => '.',
                _ => 'X',
            })?;
            if at.column == self.columns {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}
