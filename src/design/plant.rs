//! A random path through every cell of a grid.

use crate::generate::Dice;
use crate::maze::{Move, Position};

/// The bites for each cell and each cell of the longer side. Far fewer leave the first rows visible.
const MIXING: usize = 4;

/// A path that turns in fewer of its cells than one in this many is mostly straight runs.
const MOST_CELLS_PER_TURN: usize = 3;

/// Starts from a serpentine and mixes it by *backbites*: an end steps onto a neighbour, and the link
/// that would close the loop is dropped.
pub(super) fn random_path(rows: usize, columns: usize, dice: &mut Dice) -> Vec<Position> {
    let snake = |index: usize| {
        let (row, along) = (index / columns, index % columns);
        Position::new(row + 1, if row % 2 == 0 { along + 1 } else { columns - along })
    };
    let mut path: Vec<Position> = (0..rows * columns).map(snake).collect();
    for _ in 0..MIXING * path.len() * rows.max(columns) {
        if dice.chance(0.5) {
            path.reverse();
        }
        let bitten = path[0].neighbours()[dice.below(4)];
        if let Some(index) = path.iter().position(|&at| at == bitten) {
            path[..index].reverse();
        }
    }
    path
}

/// Whether it is dull to trace. A strip has no room to turn, so it is let off.
pub(super) fn is_serpentine(rows: usize, columns: usize, moves: &[Move]) -> bool {
    let turns = moves.windows(2).filter(|pair| pair[0] != pair[1]).count();
    rows.min(columns) > 2 && turns * MOST_CELLS_PER_TURN < moves.len()
}
