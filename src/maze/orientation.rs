//! The eight ways to turn and mirror a puzzle.

use super::{Clue, Position, Puzzle};

/// Mirrors the rows, the columns, both or neither, and then perhaps swaps rows for columns.
#[derive(Clone, Copy)]
pub(crate) struct Orientation {
    size: (usize, usize),
    mirrors: (bool, bool),
    is_transposed: bool,
}

impl Orientation {
    /// The one that changes nothing.
    pub fn upright(puzzle: &Puzzle) -> Orientation {
        Orientation::numbered(puzzle, 0)
    }

    pub fn half_turn(puzzle: &Puzzle) -> Orientation {
        Orientation::numbered(puzzle, 3)
    }

    /// The one with the least image. That image is the same for all eight orientations of a puzzle.
    pub fn canonical(puzzle: &Puzzle) -> Orientation {
        let key = |orientation: &Orientation| {
            let image = orientation.image(puzzle);
            (Vec::from_iter(image.row_texts()), Vec::from_iter(image.clues()))
        };
        let all = (0..8).map(|number| Orientation::numbered(puzzle, number));
        all.min_by_key(key).expect("there are eight")
    }

    fn numbered(puzzle: &Puzzle, number: u8) -> Orientation {
        let (size, has) = ((puzzle.rows(), puzzle.columns()), |bit: u8| number & bit != 0);
        Orientation { size, mirrors: (has(1), has(2)), is_transposed: has(4) }
    }

    /// Where a cell of the puzzle lies in the image.
    pub fn forth(self, at: Position) -> Position {
        self.transposed(self.mirrored(at))
    }

    /// Where a cell of the image lies in the puzzle.
    pub fn back(self, at: Position) -> Position {
        self.mirrored(self.transposed(at))
    }

    fn mirrored(self, Position { row, column }: Position) -> Position {
        let flip = |line, lines, is_mirrored| if is_mirrored { lines + 1 - line } else { line };
        let Orientation { size, mirrors, .. } = self;
        Position::new(flip(row, size.0, mirrors.0), flip(column, size.1, mirrors.1))
    }

    fn transposed(self, at: Position) -> Position {
        if self.is_transposed { Position::new(at.column, at.row) } else { at }
    }

    /// The puzzle in this orientation, without its name and notes.
    pub fn image(self, puzzle: &Puzzle) -> Puzzle {
        let corner = Position::new(self.size.0, self.size.1);
        let Position { row: rows, column: columns } = self.transposed(corner);
        let mut image = Puzzle::new(rows, columns).expect("it is the same grid");
        image.set_length(puzzle.length());
        image
            .set_adjacency(puzzle.adjacency().expect("only a grid is turned"))
            .expect("it is a grid");
        image.set_loop(puzzle.is_loop()).expect("it has no ends yet");
        puzzle.positions().for_each(|at| image.put(self.forth(at), puzzle.tile(at)));
        image.with_clues(puzzle.clues().map(|clue| match clue {
            Clue::Visit(at) => Clue::Visit(self.forth(at)),
            Clue::Waypoint(at) => Clue::Waypoint(self.forth(at)),
            Clue::At(second, at) => Clue::At(second, self.forth(at)),
            Clue::Fence(one, other) => Clue::Fence(self.forth(one), self.forth(other)),
            Clue::Link(one, other) => Clue::Link(self.forth(one), self.forth(other)),
        }))
    }
}
