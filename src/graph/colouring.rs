//! Keeping the graph two-coloured when an end is free.
//!
//! A free start becomes a *virtual source*: a node that is no cell, joined to every cell on which a
//! path may start. A free end, or several doors, become a *virtual sink*. Such a node can have a colour
//! only if all its neighbours have the other. So a puzzle has a graph for each choice of the colours of
//! its ends, and each of its paths lies in exactly one.

use crate::maze::{Position, Puzzle};

/// The chessboard colours of a path's first and last cell. `None` allows both.
#[derive(Clone, Copy)]
pub(crate) struct Colouring(pub(super) [Option<usize>; 2]);

pub(super) fn chessboard(at: Position) -> usize {
    (at.row + at.column) % 2
}

impl Colouring {
    /// One graph for all paths. Its virtual ends have no true colour, so only work that asks for none
    /// may use it: the plain formula, grading, and one-stroke design.
    pub const NONE: Colouring = Colouring([None; 2]);

    /// The choices that paths of `steps` moves, or of any number, leave open. Where both ends are
    /// given there is nothing to choose, and T is not looked at.
    pub fn all(puzzle: &Puzzle, steps: Option<u64>) -> impl Iterator<Item = Colouring> + Clone {
        let given = [puzzle.start(), puzzle.only_door()].map(|end| end.map(chessboard));
        let by_clue = puzzle.timed().next().map(|(t, at)| (chessboard(at) + (t % 2) as usize) % 2);
        let steps = steps.filter(|_| given.contains(&None));
        let is_open = move |&[first, last]: &[usize; 2]| {
            given[0].or(by_clue).is_none_or(|colour| colour == first)
                && given[1].is_none_or(|colour| colour == last)
                && steps.is_none_or(|steps| steps % 2 == u64::from(first != last))
        };
        let choices = [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().filter(is_open);
        choices.map(|colours| Colouring(colours.map(Some)))
    }
}
