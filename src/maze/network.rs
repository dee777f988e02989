//! A user's own graph: nodes with names, and edges without direction.

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::PuzzleError;
use super::keys::one_line;

/// The most nodes that a graph may have.
pub const MAX_NODES: usize = 1_000_000;

/// The most edges that a graph may have.
pub const MAX_EDGES: usize = 4_000_000;

/// What a user calls a node. It serializes as a number or a string.
///
/// It prints bare where that cannot be misread, and else as a JSON string.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub enum NodeName {
    /// A whole number.
    Number(u64),
    /// Any text. `"7"` is another node than `7`.
    Text(String),
}

impl NodeName {
    /// A word of a file or a flag. It is a number only if that prints as the same word, so `007` is a text.
    pub(crate) fn of_word(word: &str) -> NodeName {
        let number = word.parse().ok().filter(|_| word == "0" || !word.starts_with(['0', '+']));
        number.map_or_else(|| word.into(), NodeName::Number)
    }

    /// Without quotes or escapes.
    pub(crate) fn bare(&self) -> String {
        match self {
            NodeName::Number(number) => number.to_string(),
            NodeName::Text(text) => text.clone(),
        }
    }
}

impl From<u64> for NodeName {
    fn from(number: u64) -> NodeName {
        NodeName::Number(number)
    }
}

impl From<&str> for NodeName {
    fn from(text: &str) -> NodeName {
        NodeName::Text(text.into())
    }
}

impl fmt::Display for NodeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_bare = |text: &str| {
            text.chars().all(|it| it.is_alphanumeric() || "_-.:/+".contains(it))
                && !text.chars().all(|it| it.is_ascii_digit())
        };
        match self {
            NodeName::Number(number) => number.fmt(f),
            NodeName::Text(text) if is_bare(text) => f.write_str(text),
            NodeName::Text(text) => f.write_str(&one_line(text)),
        }
    }
}

impl<'de> Deserialize<'de> for NodeName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<NodeName, D::Error> {
        deserializer.deserialize_any(NameVisitor)
    }
}

struct NameVisitor;

impl Visitor<'_> for NameVisitor {
    type Value = NodeName;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a node: a whole number from 0, or a string")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<NodeName, E> {
        Ok(number.into())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<NodeName, E> {
        Ok(text.into())
    }
}

/// The nodes are numbered from 0 in the order of their names, so the order of a file changes nothing.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Network {
    names: Vec<NodeName>,
    /// Node n has the neighbours from `first_neighbour[n]` on, in rising order.
    first_neighbour: Vec<u32>,
    neighbours: Vec<u32>,
    /// A colour for each node such that every edge joins two colours, if there is such a colouring.
    colours: Option<Vec<u8>>,
}

impl Network {
    /// `edges` has indices of `names`. Equal names are one node, an edge that comes twice counts once,
    /// and one from a node to itself is left out.
    pub fn new(names: Vec<NodeName>, mut edges: Vec<[u32; 2]>) -> Result<Network, PuzzleError> {
        let (names, renumbered) = sorted(names);
        for edge in &mut edges {
            let [Some(&one), Some(&other)] = edge.map(|end| renumbered.get(end as usize)) else {
                return Err(PuzzleError::NoSuchNode);
            };
            *edge = [one.min(other), one.max(other)];
        }
        edges.retain(|[one, other]| one != other);
        edges.sort_unstable();
        edges.dedup();
        if !(1..=MAX_NODES).contains(&names.len()) || edges.len() > MAX_EDGES {
            return Err(PuzzleError::GraphSize);
        }

        // A counting sort. The edges' order puts each node's neighbours in theirs.
        let mut first_neighbour = vec![0; names.len() + 1];
        edges.iter().flatten().for_each(|&end| first_neighbour[end as usize + 1] += 1);
        (0..names.len()).for_each(|node| first_neighbour[node + 1] += first_neighbour[node]);
        let (mut next, mut neighbours) = (first_neighbour.clone(), vec![0; 2 * edges.len()]);
        for (from, to) in edges.iter().flat_map(|&[one, other]| [(one, other), (other, one)]) {
            neighbours[next[from as usize] as usize] = to;
            next[from as usize] += 1;
        }
        let network = Network { names, first_neighbour, neighbours, colours: None };
        Ok(Network { colours: network.colouring(), ..network })
    }

    /// The first node of each connected part gets colour 0.
    fn colouring(&self) -> Option<Vec<u8>> {
        let mut colours = vec![None; self.len()];
        for first in 0..self.len() {
            let mut stack = Vec::from_iter(colours[first].is_none().then_some((first, 0)));
            colours[first].get_or_insert(0);
            while let Some((node, colour)) = stack.pop() {
                for next in self.neighbours(node).iter().map(|&next| next as usize) {
                    match colours[next].replace(1 - colour) {
                        None => stack.push((next, 1 - colour)),
                        Some(same) if same == colour => return None,
                        Some(_) => {}
                    }
                }
            }
        }
        colours.into_iter().collect()
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn edge_count(&self) -> usize {
        self.neighbours.len() / 2
    }

    pub fn name(&self, node: usize) -> Option<&NodeName> {
        self.names.get(node)
    }

    pub fn node(&self, name: &NodeName) -> Option<usize> {
        self.names.binary_search(name).ok()
    }

    #[inline]
    pub fn neighbours(&self, node: usize) -> &[u32] {
        let [first, end] = [node, node + 1].map(|node| self.first_neighbour[node] as usize);
        &self.neighbours[first..end]
    }

    pub fn colours(&self) -> Option<&[u8]> {
        self.colours.as_deref()
    }
}

/// The different names in their order, and the place among them of each given name.
fn sorted(names: Vec<NodeName>) -> (Vec<NodeName>, Vec<u32>) {
    let mut numbered = Vec::from_iter(names.into_iter().zip(0_usize..));
    numbered.sort_unstable();
    let (mut different, mut places) = (Vec::new(), vec![0; numbered.len()]);
    for (name, index) in numbered {
        if different.last() != Some(&name) {
            different.push(name);
        }
        places[index] = different.len() as u32 - 1;
    }
    (different, places)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_prints_bare_only_where_it_cannot_be_misread() {
        let printed =
            ["Köln", "a b", "7", "", "x\n\u{9b}"].map(|it| NodeName::from(it).to_string());
        assert_eq!(printed, ["Köln", r#""a b""#, r#""7""#, r#""""#, r#""x\n\u009b""#]);
    }

    #[test]
    fn repeats_count_once_and_an_odd_cycle_has_no_two_colours() {
        let names = || Vec::from(["c", "a", "b", "a"].map(NodeName::from));
        let line = Network::new(names(), vec![[0, 1], [3, 0], [1, 3], [2, 0]]).unwrap();
        assert_eq!((line.len(), line.neighbours(2)), (3, &[0, 1][..]));
        assert_eq!(line.colours(), Some(&[0, 0, 1][..]));
        assert_eq!(Network::new(names(), vec![[0, 1], [1, 2], [2, 0]]).unwrap().colours(), None);
    }
}
