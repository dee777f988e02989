//! Turning and mirroring a level.

use crate::maze::{Clue, Position, Puzzle};

/// Where half a turn takes a cell.
pub(super) fn opposite(puzzle: &Puzzle, at: Position) -> Position {
    Position::new(puzzle.rows() + 1 - at.row, puzzle.columns() + 1 - at.column)
}

/// What two levels of one game share exactly if one is the other, turned or mirrored.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    cells: Vec<(Position, char, Option<u128>)>,
    fences: Vec<[Position; 2]>,
}

impl Shape {
    pub fn of(puzzle: &Puzzle) -> Shape {
        let numbers = puzzle.numbers();
        let image = |way: u8| {
            let moved = |at: Position| {
                let far = opposite(puzzle, at);
                let row = if way & 1 == 0 { at.row } else { far.row };
                let column = if way & 2 == 0 { at.column } else { far.column };
                if way & 4 == 0 { Position::new(row, column) } else { Position::new(column, row) }
            };
            let cell = |at| (moved(at), puzzle.tile(at).letter(), numbers.get(&at).copied());
            let fence = |(one, other)| {
                let [one, other] = Clue::Fence(one, other).cells().map(moved);
                [one.min(other), one.max(other)]
            };
            let mut cells: Vec<_> = puzzle.positions().map(cell).collect();
            let mut fences: Vec<_> = puzzle.fences().map(fence).collect();
            cells.sort_unstable();
            fences.sort_unstable();
            Shape { cells, fences }
        };
        (0..8).map(image).min().expect("there are eight")
    }
}
