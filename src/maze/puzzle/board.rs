//! A puzzle's board, and whether its path is a loop.

use std::sync::Arc;

use super::{Puzzle, PuzzleError};
use crate::maze::network::Network;
use crate::maze::{Adjacency, Board, Clue, Named, NodeName, Position};

impl Puzzle {
    /// A graph without ends, clues or T. Each edge has two indices of `names`. Equal names are one node,
    /// an edge that comes twice counts once, and one from a node to itself is left out.
    ///
    /// Its nodes stand wherever cells do. [`Puzzle::node`] gives the position of each.
    ///
    /// ```
    /// use tempter::{Limits, NodeName, Puzzle, Tile};
    ///
    /// let names = ["a", "b", "c", "d"].map(NodeName::from);
    /// let mut graph = Puzzle::graph(names.to_vec(), vec![[0, 1], [1, 2], [2, 0], [2, 3]])?;
    /// graph.set_tile(graph.node(&"a".into()).unwrap(), Tile::Start)?;
    /// assert_eq!(graph.longest(&Limits::default()).path.unwrap().to_string(), "a b c d");
    /// # Ok::<(), tempter::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// If it has no nodes or is too large, or an index is past the names.
    pub fn graph(names: Vec<NodeName>, edges: Vec<[u32; 2]>) -> Result<Puzzle, PuzzleError> {
        let network = Network::new(names, edges)?;
        let row = Puzzle::of_cells(1, network.len(), vec![true; network.len()]);
        Ok(Puzzle { board: Board::Graph(Arc::new(network)), ..row })
    }

    /// Whether it is a graph, and no grid.
    pub fn is_graph(&self) -> bool {
        self.adjacency().is_none()
    }

    /// The position of a graph's node. They are in row 1, in the order of their names.
    pub fn node(&self, name: &NodeName) -> Option<Position> {
        let Board::Graph(network) = &self.board else { return None };
        network.node(name).map(|node| Position::new(1, node + 1))
    }

    /// The name of the node at a position, in a graph.
    pub fn node_name(&self, at: Position) -> Option<&NodeName> {
        self.board.name(at)
    }

    /// A cell or a clue, to print or serialize in this puzzle's terms.
    pub fn named<T>(&self, value: T) -> Named<T> {
        self.board.named(value)
    }

    /// The moves on a grid. `None` for a graph.
    pub fn adjacency(&self) -> Option<Adjacency> {
        self.board.adjacency()
    }

    /// Changes the moves on a grid.
    ///
    /// # Errors
    /// If it is a graph, or the two cells of a fence or a link would no longer be neighbours.
    pub fn set_adjacency(&mut self, adjacency: Adjacency) -> Result<(), PuzzleError> {
        let board = Board::Grid(adjacency);
        let is_apart = |&(one, other): &_| !board.are_neighbours(one, other);
        if self.is_graph() {
            return Err(PuzzleError::OnlyOnGrids("adjacency"));
        } else if let Some((one, other)) = self.fences().chain(self.links()).find(is_apart) {
            return Err(PuzzleError::NotNeighbours(self.named(one), self.named(other)));
        }
        // A move that two kinds of board share has one number on both, so the fences keep their bits.
        self.board = board;
        Ok(())
    }

    /// Whether the path must return to its first cell.
    pub fn is_loop(&self) -> bool {
        self.is_loop
    }

    /// Asks for a loop, or for a path with two ends. A loop of T steps has T cells, and passes through the
    /// start if there is one. It counts once, wherever it begins and whichever way it runs.
    ///
    /// # Errors
    /// If a loop would have doors, waypoints or timed cells.
    pub fn set_loop(&mut self, is_loop: bool) -> Result<(), PuzzleError> {
        let door = self.doors().next().map(|_| "a door");
        let directed = self.clues().find_map(|clue| match clue {
            Clue::Waypoint(_) => Some("`order`"),
            Clue::At(..) => Some("`at`"),
            _ => None,
        });
        if let Some(what) = door.or(directed).filter(|_| is_loop) {
            return Err(PuzzleError::BesideLoop(what));
        }
        self.is_loop = is_loop;
        Ok(())
    }
}
