//! What takes a puzzle beyond a path of four moves on a grid.

use std::fmt;

use super::{Adjacency, Puzzle};

/// A kind of puzzle that not every command takes. It prints as a noun, such as `a loop`.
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
            Some(Adjacency::Sides) => self.loop_or_links(),
            Some(other) => Some(Extension::Moves(other)),
        }
    }

    /// The first extension that keeps it from being graded, played or repaired. A king's moves do not.
    pub fn unplayable_extension(&self) -> Option<Extension> {
        match self.adjacency() {
            Some(Adjacency::King) => self.loop_or_links(),
            _ => self.extension(),
        }
    }

    fn loop_or_links(&self) -> Option<Extension> {
        if self.is_loop() {
            Some(Extension::Loop)
        } else {
            self.links().next().map(|_| Extension::Links)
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
