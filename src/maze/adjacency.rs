//! Which cells of a grid are neighbours.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Position;

/// The moves on a grid. A move needs only its two cells to be free: diagonals may cross, and a knight jumps.
/// Prints and serializes as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Adjacency {
    /// Up, down, left and right.
    #[default]
    Sides,
    /// To any of the eight cells around.
    King,
    /// Two cells in one direction, and one in the other.
    Knight,
}

/// Rows down, and columns to the right.
pub(super) type Offset = (isize, isize);

const KING: [Offset; 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1)];
const KNIGHT: [Offset; 8] =
    [(-2, -1), (2, 1), (-2, 1), (2, -1), (-1, -2), (1, 2), (-1, 2), (1, -2)];

impl Adjacency {
    /// The moves in pairs: one that goes back in reading order, and then its opposite.
    #[inline]
    pub(super) fn offsets(self) -> &'static [Offset] {
        match self {
            Adjacency::Sides => &KING[..4],
            Adjacency::King => &KING,
            Adjacency::Knight => &KNIGHT,
        }
    }

    /// The index among the offsets of the move from one cell to another, if there is such a move.
    #[inline]
    pub(super) fn move_between(self, from: Position, to: Position) -> Option<usize> {
        self.offsets().iter().position(|&offset| from.moved_by(offset) == to)
    }

    /// A lower bound on the steps between two cells. Without walls it is exact, except for a knight.
    #[inline]
    pub(crate) fn least_steps(self, one: Position, other: Position) -> usize {
        let (rows, columns) = (one.row.abs_diff(other.row), one.column.abs_diff(other.column));
        match self {
            Adjacency::Sides => rows + columns,
            Adjacency::King => rows.max(columns),
            // A knight's move covers three lines, at most two in one direction, and changes the colour.
            Adjacency::Knight => {
                let steps = rows.max(columns).div_ceil(2).max((rows + columns).div_ceil(3));
                steps + (steps + rows + columns) % 2
            }
        }
    }
}

impl fmt::Display for Adjacency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["sides", "king", "knight"][*self as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_move_lowers_the_least_steps_by_one_at_most() {
        let goal = Position::new(12, 12);
        for adjacency in [Adjacency::Sides, Adjacency::King, Adjacency::Knight] {
            assert_eq!(adjacency.least_steps(goal, goal), 0);
            for at in (0..400).map(|index| Position::new(3 + index / 20, 3 + index % 20)) {
                for next in adjacency.offsets().iter().map(|&offset| at.moved_by(offset)) {
                    let [here, there] = [at, next].map(|it| adjacency.least_steps(it, goal));
                    assert!(here <= there + 1, "{adjacency} from {at} to {next}");
                }
            }
        }
    }
}
