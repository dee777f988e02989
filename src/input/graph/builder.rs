//! The nodes and edges of a graph as they are read, within the limits on its size.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use super::NO_WEIGHTS;
use crate::input::error::{InputError, Place};
use crate::input::room::{Room, SMALL};
use crate::maze::{MAX_EDGES, MAX_NODES, NodeName, Puzzle, PuzzleError};

#[derive(Default)]
pub(in crate::input) struct Builder {
    /// Each name with its place in the order of reading.
    nodes: FxHashMap<NodeName, u32>,
    edges: Vec<[u32; 2]>,
}

impl Builder {
    pub fn add_node(&mut self, name: NodeName) -> Result<u32, PuzzleError> {
        let next = self.nodes.len();
        let node = *self.nodes.entry(name).or_insert(next as u32);
        if self.nodes.len() > MAX_NODES { Err(PuzzleError::GraphSize) } else { Ok(node) }
    }

    fn add_edge(&mut self, [one, other]: [NodeName; 2]) -> Result<(), PuzzleError> {
        if self.edges.len() == MAX_EDGES {
            return Err(PuzzleError::GraphSize);
        }
        let edge = [self.add_node(one)?, self.add_node(other)?];
        self.edges.push(edge);
        Ok(())
    }

    /// For a reader of lines, which can look at the memory as it goes.
    pub fn add_edge_within(
        &mut self,
        ends: [NodeName; 2],
        room: &Room,
        place: Place,
    ) -> Result<(), InputError> {
        room.check_growth(&self.edges, place)?;
        self.add_edge(ends).map_err(|error| place.says(error))
    }

    pub fn has(&self, name: &NodeName) -> bool {
        self.nodes.contains_key(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &NodeName> {
        self.nodes.keys()
    }

    /// Whether some node is at the end of more than one edge.
    pub fn has_shared_node(&self) -> bool {
        self.nodes.len() < 2 * self.edges.len()
    }

    pub fn finish(self, room: &Room, top: Place) -> Result<Puzzle, InputError> {
        // The names are sorted in a copy, and each edge is stored at both of its ends.
        let bytes = 4 * size_of::<NodeName>() * self.nodes.len() + size_of_val(&self.edges[..]);
        if bytes > SMALL {
            room.check(bytes, top)?;
        }
        let mut names = vec![NodeName::Number(0); self.nodes.len()];
        self.nodes.into_iter().for_each(|(name, node)| names[node as usize] = name);
        Puzzle::graph(names, self.edges).map_err(|error| top.says(error))
    }
}

/// From a list of pairs of nodes, which is refused as soon as it passes a limit.
impl<'de> Deserialize<'de> for Builder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Builder, D::Error> {
        deserializer.deserialize_seq(Builder::default())
    }
}

impl<'de> Visitor<'de> for Builder {
    type Value = Builder;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of pairs of nodes")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut pairs: A) -> Result<Builder, A::Error> {
        while let Some(Pair(ends)) = pairs.next_element()? {
            self.add_edge(ends).map_err(A::Error::custom)?;
        }
        Ok(self)
    }
}

struct Pair([NodeName; 2]);

impl<'de> Deserialize<'de> for Pair {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Pair, D::Error> {
        let why = || format!("an edge is a list of just two nodes: {NO_WEIGHTS}");
        Vec::deserialize(deserializer)?.try_into().map(Pair).map_err(|_| D::Error::custom(why()))
    }
}
