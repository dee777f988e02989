//! What a puzzle is played on: a grid with its moves, or a graph. It says which cells are neighbours,
//! whether they have two colours, and what they are called.
//!
//! A graph's nodes are the cells of one row, in the order of their names. So all else can speak of cells.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::network::Network;
use super::{Adjacency, NodeName, Position};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Board {
    Grid(Adjacency),
    Graph(Arc<Network>),
}

impl Default for Board {
    fn default() -> Board {
        Board::Grid(Adjacency::Sides)
    }
}

/// The fact that every move changes the colour of the cell, and those colours.
#[derive(Clone, Copy)]
pub(crate) struct TwoColours<'b>(
    /// A graph's own. A grid has those of a chessboard.
    Option<&'b [u8]>,
);

impl TwoColours<'_> {
    /// 0 for the first cell's colour, 1 for the other.
    #[inline]
    pub fn of(self, at: Position) -> usize {
        self.0.map_or((at.row + at.column) % 2, |colours| colours[at.column - 1].into())
    }

    /// Whether a walk of so many steps from one cell ends on the colour of another.
    pub fn fit(self, from: Position, to: Position, steps: u64) -> bool {
        (self.of(from) != self.of(to)) == (steps % 2 == 1)
    }
}

impl Board {
    /// `None` for a graph.
    #[inline]
    pub fn adjacency(&self) -> Option<Adjacency> {
        if let Board::Grid(adjacency) = self { Some(*adjacency) } else { None }
    }

    /// Whether the moves are up, down, left and right.
    #[inline]
    pub fn has_four_moves(&self) -> bool {
        self.adjacency() == Some(Adjacency::Sides)
    }

    #[inline]
    pub fn two_colours(&self) -> Option<TwoColours<'_>> {
        match self {
            Board::Grid(Adjacency::Sides | Adjacency::Knight) => Some(TwoColours(None)),
            Board::Grid(Adjacency::King) => None,
            Board::Graph(network) => network.colours().map(|colours| TwoColours(Some(colours))),
        }
    }

    /// Whether one move leads from a cell of the board to another, if neither walls nor fences bar it.
    #[inline]
    pub fn are_neighbours(&self, one: Position, other: Position) -> bool {
        match self {
            Board::Grid(adjacency) => adjacency.move_between(one, other).is_some(),
            Board::Graph(network) => {
                let around = network.neighbours(one.column - 1);
                around.binary_search(&(other.column as u32 - 1)).is_ok()
            }
        }
    }

    /// A lower bound on the steps between two cells, which takes no search. With two colours it has the
    /// parity of every way between them.
    pub fn least_steps(&self, one: Position, other: Position) -> usize {
        match self {
            Board::Grid(adjacency) => adjacency.least_steps(one, other),
            Board::Graph(_) if one == other => 0,
            Board::Graph(_) if self.are_neighbours(one, other) => 1,
            Board::Graph(_) => {
                2 + usize::from(self.two_colours().is_some_and(|it| it.fit(one, other, 1)))
            }
        }
    }

    /// The name of a graph's node.
    pub fn name(&self, at: Position) -> Option<&NodeName> {
        let Board::Graph(network) = self else { return None };
        network.name(at.column.wrapping_sub(1)).filter(|_| at.row == 1)
    }

    pub fn named<T>(&self, value: T) -> Named<T> {
        Named { value, board: self.clone() }
    }
}

/// A cell or a clue that prints and serializes in the terms of its puzzle: by row and column on a grid,
/// and by the names of the nodes in a graph. [`Puzzle::named`](super::Puzzle::named) makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named<T> {
    /// The cell or the clue.
    pub value: T,
    pub(crate) board: Board,
}

/// As `row 2, column 3`, or as `node a`.
impl fmt::Display for Named<Position> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.board.name(self.value) {
            Some(name) => write!(f, "node {name}"),
            None => self.value.fmt(f),
        }
    }
}

/// As `[row, column]`, or as the node's name.
impl Serialize for Named<Position> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.board.name(self.value) {
            Some(name) => name.serialize(serializer),
            None => self.value.serialize(serializer),
        }
    }
}

/// A second and a cell, as `[t, row, column]` or as `[t, node]`.
impl Serialize for Named<(u64, Position)> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (second, at) = self.value;
        match self.board.name(at) {
            Some(name) => (second, name).serialize(serializer),
            None => (second, at.row, at.column).serialize(serializer),
        }
    }
}
