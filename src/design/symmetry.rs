//! Turning and mirroring a level.

use crate::maze::{Move, Orientation, Position, Puzzle};

/// Where half a turn takes a cell.
pub(super) fn opposite(puzzle: &Puzzle, at: Position) -> Position {
    Orientation::half_turn(puzzle).forth(at)
}

/// What two levels of one game and size share exactly if one is the other, turned or mirrored.
///
/// It has each cell's number, tile and fences in the canonical orientation.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fingerprint(Box<[u16]>);

impl Fingerprint {
    pub fn of(puzzle: &Puzzle) -> Fingerprint {
        let image = Orientation::canonical(puzzle).image(puzzle);
        let numbers = image.numbers();
        let cell = |at| {
            let number = numbers.get(&at).map_or(0, |&number| number << 4);
            let [right, down] = [Move::Right, Move::Down].map(|way| image.has_fence(at, way));
            let number = u16::try_from(number).expect("a level has few cells");
            number | (image.tile(at) as u16) << 2 | u16::from(down) << 1 | u16::from(right)
        };
        Fingerprint(image.positions().map(cell).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turned_level_has_the_same_fingerprint_and_one_with_another_fence_has_not() {
        let print = |rows: &str| Fingerprint::of(&format!("rules: zip\n{rows}").parse().unwrap());
        let level = print("1| . .\n. . 2");
        assert!(level == print(". 1_\n. .\n2 .") && level == print(". .| 1\n2 . ."));
        assert!(level != print("1_ . .\n. . 2") && level != print("2| . .\n. . 1"));
    }
}
