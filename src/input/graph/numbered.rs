//! A graph whose header gives its size, and whose nodes are the numbers from 1.

use super::Builder;
use crate::input::error::InputError;
use crate::input::lines::Line;
use crate::input::room::Room;
use crate::input::words::{excerpt, number};
use crate::maze::{MAX_NODES, Position, Puzzle, PuzzleError};

pub(super) struct Numbered {
    graph: Builder,
    nodes: u64,
}

/// The value of a word of the line.
pub(super) fn whole(word: &str, line: &Line) -> Result<u64, InputError> {
    let why = || format!("expected a whole number from 0, but found {:?}", excerpt(word));
    number(word).ok_or_else(|| line.place_of(word).says(why()))
}

/// Where a numbered graph has this node.
pub(super) fn position(node: u64, graph: &Puzzle) -> Position {
    graph.node(&node.into()).expect("the header's nodes are all there")
}

impl Numbered {
    /// From the header's word for the count of nodes. Nothing is allocated for them yet.
    pub fn new(word: &str, header: &Line) -> Result<Numbered, InputError> {
        match whole(word, header)? {
            nodes if (1..=MAX_NODES as u64).contains(&nodes) => {
                Ok(Numbered { graph: Builder::default(), nodes })
            }
            _ => Err(header.place_of(word).says(PuzzleError::GraphSize)),
        }
    }

    /// The node that a word of the line names.
    pub fn node(&self, word: &str, line: &Line) -> Result<u64, InputError> {
        let (node, nodes) = (whole(word, line)?, self.nodes);
        let why = || format!("there is no node {node}: by the header they are 1 to {nodes}");
        (1..=nodes).contains(&node).then_some(node).ok_or_else(|| line.place_of(word).says(why()))
    }

    pub fn add_edge(&mut self, ends: [u64; 2], line: &Line, room: &Room) -> Result<(), InputError> {
        self.graph.add_edge_within(ends.map(Into::into), room, line.place)
    }

    pub fn finish(mut self, header: &Line, room: &Room) -> Result<Puzzle, InputError> {
        for node in 1..=self.nodes {
            self.graph.add_node(node.into()).expect("the header was within the limit");
            room.check_turn(node as usize, header.place)?;
        }
        self.graph.finish(room, header.place)
    }
}
