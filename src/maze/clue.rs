//! The rules that a puzzle may add.

use std::fmt;

use super::{Board, Named, Position};

/// One thing that a path must do. Prints as a phrase; for a graph, print
/// [`Puzzle::named`](super::Puzzle::named) of it.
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
    /// It moves between these two neighbours, in either direction.
    Link(Position, Position),
}

impl Clue {
    /// Its cell twice, or the two cells of a fence or a link.
    pub(crate) fn cells(self) -> [Position; 2] {
        match self {
            Clue::Visit(at) | Clue::Waypoint(at) | Clue::At(_, at) => [at, at],
            Clue::Fence(one, other) | Clue::Link(one, other) => [one, other],
        }
    }

    /// The key under which a puzzle's JSON has it.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Clue::Visit(_) => "visit",
            Clue::Waypoint(_) => "order",
            Clue::At(..) => "at",
            Clue::Fence(..) => "fences",
            Clue::Link(..) => "links",
        }
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Board::default().named(*self).fmt(f)
    }
}

impl fmt::Display for Named<Clue> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [at, other] = self.value.cells().map(|at| self.board.named(at));
        match self.value {
            Clue::Visit(_) if self.board.adjacency().is_none() => write!(f, "the visit to {at}"),
            Clue::Visit(_) => write!(f, "the cell to visit at {at}"),
            Clue::Waypoint(_) => write!(f, "the waypoint at {at}"),
            Clue::At(second, _) if self.board.adjacency().is_none() => {
                write!(f, "{at} at second {second}")
            }
            // A Numbrix player numbers the cells from 1.
            Clue::At(second, _) => write!(f, "the {} at {at}", u128::from(second) + 1),
            Clue::Fence(..) => write!(f, "the fence between {at} and {other}"),
            Clue::Link(..) => write!(f, "the link between {at} and {other}"),
        }
    }
}
