//! The rules that a puzzle may add.

use std::fmt;

use super::Position;

/// One thing that a path must do. Prints as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Clue {
    /// It takes this cell.
    Visit(Position),
    /// It takes this cell, after the puzzle's earlier waypoints and before its later ones.
    Waypoint(Position),
    /// It is on this cell at this second, from 0.
    At(u64, Position),
    /// It does not move between these two neighbours.
    Fence(Position, Position),
}

impl Clue {
    /// Its cell twice, or the two cells of a fence.
    pub(crate) fn cells(self) -> [Position; 2] {
        match self {
            Clue::Visit(at) | Clue::Waypoint(at) | Clue::At(_, at) => [at, at],
            Clue::Fence(one, other) => [one, other],
        }
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Clue::Visit(at) => write!(f, "the cell to visit at {at}"),
            Clue::Waypoint(at) => write!(f, "the waypoint at {at}"),
            // A Numbrix player numbers the cells from 1.
            Clue::At(second, at) => write!(f, "the {} at {at}", u128::from(second) + 1),
            Clue::Fence(one, other) => write!(f, "the fence between {one} and {other}"),
        }
    }
}
