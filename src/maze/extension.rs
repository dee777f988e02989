//! What takes a puzzle beyond a path of four moves on a grid.

use std::fmt;

use super::{Adjacency, Puzzle};

/// A kind of puzzle that grading, designing and MiniZinc do not take. It prints as a noun, such as `a loop`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extension {
    /// It is no grid.
    Graph,
    /// Its moves are others than up, down, left and right.
    Moves(Adjacency),
    /// It asks for a loop.
    Loop,
    /// It has links.
    Links,
}

impl Puzzle {
    /// The first extension that it has, if any.
    pub fn extension(&self) -> Option<Extension> {
        match self.adjacency() {
            None => Some(Extension::Graph),
            Some(Adjacency::Sides) if self.is_loop() => Some(Extension::Loop),
            Some(Adjacency::Sides) => self.links().next().map(|_| Extension::Links),
            Some(other) => Some(Extension::Moves(other)),
        }
    }
}

impl fmt::Display for Extension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Extension::Graph => f.write_str("a graph"),
            Extension::Moves(adjacency) => write!(f, "a puzzle with a {adjacency}'s moves"),
            Extension::Loop => f.write_str("a loop"),
            Extension::Links => f.write_str("a puzzle with links"),
        }
    }
}
