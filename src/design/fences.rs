//! The fences that a Zip may get. They come in runs, straight or with one bend, as an author draws them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::generate::Dice;
use crate::maze::{Clue, Move, Position, Puzzle};

/// The fewest fences in a run. A single one looks like a slip of the pen.
const SHORTEST_RUN: usize = 2;

/// The most fences on either side of a run's middle or bend. Longer runs give too much of the path away.
const LONGEST_ARM: usize = 2;

/// A draft is offered from no fences to about one for this many cells. With more they crowd out the numbers.
const CELLS_PER_FENCE: usize = 3;

/// A point where lines of the grid meet, named by the cell below it and to its right.
type Corner = Position;

/// Random runs, long ones first, of which no two touch. `may_part` says between which cells a fence may stand.
pub(super) fn runs(
    grid: &Puzzle,
    is_symmetric: bool,
    may_part: impl Fn([Position; 2]) -> bool,
    dice: &mut Dice,
) -> Vec<BTreeSet<Clue>> {
    let twin = |at: Corner| match is_symmetric {
        true => Corner::new(grid.rows() + 2 - at.row, grid.columns() + 2 - at.column),
        false => at,
    };
    let may_fence = |from: Corner, to: Corner| {
        may_part(parted_by(from, to)) && may_part(parted_by(twin(from), twin(to)))
    };
    let arm = |elbow: Corner, way: Move| {
        let onward = |&at: &Corner| Some(at.after(way)).filter(|&to| may_fence(at, to));
        std::iter::successors(Some(elbow), onward).take(1 + LONGEST_ARM).collect::<Vec<_>>()
    };
    let mut lines: Vec<Vec<Corner>> = Vec::new();
    for elbow in grid.positions() {
        let arms = Move::ALL.map(|way| arm(elbow, way));
        for (index, one) in arms.iter().enumerate() {
            let joined =
                |other: &Vec<Corner>| one.iter().rev().chain(&other[1..]).copied().collect();
            lines.extend(arms[..index].iter().map(joined));
        }
    }
    lines.retain(|line| line.len() > SHORTEST_RUN);
    dice.shuffle(&mut lines);
    lines.sort_by_key(|line| Reverse(line.len()));

    let (mut runs, mut taken) = (Vec::<BTreeSet<Clue>>::new(), BTreeSet::new());
    let wanted = dice.within(0..=grid.free_cells() / CELLS_PER_FENCE);
    for line in lines {
        let has_room = runs.iter().flatten().count() < wanted;
        if has_room && line.iter().all(|at| !taken.contains(at)) {
            taken.extend(line.iter().flat_map(|&at| [at, twin(at)]));
            let sides = line.windows(2).flat_map(|it| [(it[0], it[1]), (twin(it[0]), twin(it[1]))]);
            let parted = sides.map(|(from, to)| parted_by(from, to));
            runs.push(parted.map(|[one, other]| Clue::Fence(one, other)).collect());
        }
    }
    runs
}

/// The cells on both sides of the line between two neighbouring corners, the lesser first.
fn parted_by(from: Corner, to: Corner) -> [Position; 2] {
    let at = from.min(to);
    [at.after(if from.row == to.row { Move::Up } else { Move::Left }), at]
}
