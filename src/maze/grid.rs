//! A rectangle of free cells and walls, with one start and one door.

use std::fmt::{self, Write};

use super::{Position, Puzzle, Tile, position};

/// The most cells that a maze may have, walls included.
pub const MAX_CELLS: usize = 4_000_000;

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
pub struct Maze(Puzzle);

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
        let free =
            position::all(if columns == 0 { 0 } else { rows }, columns).map(is_free).collect();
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
        let mut grid = Puzzle::of_cells(rows, columns, free);
        if let Some(&end) = [start, door].iter().find(|&&end| !grid.contains(end)) {
            return Err(MazeError::Outside(end));
        }
        if let Some(&end) = [start, door].iter().find(|&&end| !grid.is_free(end)) {
            return Err(MazeError::OnWall(end));
        }
        if start == door {
            return Err(MazeError::SameCell(start));
        }
        for (end, tile) in [(start, Tile::Start), (door, Tile::Door)] {
            grid.set_tile(end, tile).expect("the ends are on the grid");
        }
        Ok(Maze(grid))
    }

    /// N, the height.
    pub fn rows(&self) -> usize {
        self.0.rows()
    }

    /// M, the width.
    pub fn columns(&self) -> usize {
        self.0.columns()
    }

    /// N × M: every cell, walls included.
    pub fn cells(&self) -> usize {
        self.0.cells()
    }

    /// Where the dog is at second 0.
    pub fn start(&self) -> Position {
        self.0.start().expect("a maze has a start")
    }

    /// Where the path ends.
    pub fn door(&self) -> Position {
        self.0.only_door().expect("a maze has one door")
    }

    /// Whether the dog may stand there: true of the start and the door, false outside the maze.
    pub fn is_free(&self, at: Position) -> bool {
        self.0.is_free(at)
    }

    /// How many cells are free, the start and the door included.
    pub fn free_cells(&self) -> usize {
        self.0.free_cells()
    }

    /// Every cell, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        self.0.positions()
    }
}

/// The maze as a puzzle without clues or T.
impl AsRef<Puzzle> for Maze {
    fn as_ref(&self) -> &Puzzle {
        &self.0
    }
}

impl Puzzle {
    /// The maze, if it is of the judge's kind: one start, one door and no clues.
    pub fn to_maze(&self) -> Option<Maze> {
        self.is_plain().then(|| {
            let mut grid = self.with_clues([]);
            grid.set_length(None);
            Maze(grid)
        })
    }
}

impl From<Maze> for Puzzle {
    fn from(maze: Maze) -> Puzzle {
        maze.0
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for at in self.positions() {
            f.write_char(self.0.tile(at).letter())?;
            if at.column == self.columns() {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_puzzle_of_the_judges_kind_is_a_maze() {
        let maze_of = |json: &str| json.parse::<Puzzle>().unwrap().to_maze();
        assert_eq!(maze_of(r#"{"rows": ["S.D"], "steps": 2, "name": "a"}"#), "S.D".parse().ok());
        assert_eq!(maze_of(r#"{"rows": ["S.D"], "visit": [[1, 2]]}"#), None);
        assert_eq!(maze_of(r#"{"rows": ["SDD"]}"#), None);
        assert_eq!(maze_of(r#"{"rows": ["..D"]}"#), None);
    }
}
