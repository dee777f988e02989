//! Turning and mirroring a level.

use crate::maze::{Position, Puzzle};

/// Where half a turn takes a cell.
pub(super) fn opposite(puzzle: &Puzzle, at: Position) -> Position {
    Position::new(puzzle.rows() + 1 - at.row, puzzle.columns() + 1 - at.column)
}

/// What two levels of one game and size share exactly if one is the other, turned or mirrored.
///
/// It is the least of the eight images: its columns, and then each cell's number, tile and fences.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape(usize, Box<[u16]>);

impl Shape {
    pub fn of(puzzle: &Puzzle) -> Shape {
        let numbers = puzzle.numbers();
        let image = |way: u8| {
            let columns = if way & 4 == 0 { puzzle.columns() } else { puzzle.rows() };
            let index = |at: Position| {
                let far = opposite(puzzle, at);
                let row = if way & 1 == 0 { at.row } else { far.row } - 1;
                let column = if way & 2 == 0 { at.column } else { far.column } - 1;
                if way & 4 == 0 { row * columns + column } else { column * columns + row }
            };
            let mut cells = vec![0; puzzle.cells()];
            for at in puzzle.positions() {
                let number = numbers.get(&at).map_or(0, |&number| number << 4);
                let number = u16::try_from(number).expect("a level has few cells");
                cells[index(at)] = number | (puzzle.tile(at) as u16) << 2;
            }
            for [one, other] in puzzle.fences().map(|(one, other)| [one, other].map(index)) {
                cells[one.min(other)] |= if one.abs_diff(other) == columns { 2 } else { 1 };
            }
            Shape(columns, cells.into())
        };
        (0..8).map(image).min().expect("there are eight")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turned_level_has_the_same_shape_and_one_with_another_fence_has_not() {
        let shape = |rows: &str| Shape::of(&format!("rules: zip\n{rows}").parse().unwrap());
        let level = shape("1| . .\n. . 2");
        assert!(level == shape(". 1_\n. .\n2 .") && level == shape(". .| 1\n2 . ."));
        assert!(level != shape("1_ . .\n. . 2") && level != shape("2| . .\n. . 1"));
    }
}
