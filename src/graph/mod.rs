//! The free cells of a maze, or some of them, as a graph.
//!
//! Invariant: node 0 is the start, the last node is the door, and two nodes are joined exactly
//! when their cells are neighbours.

mod chain;

use std::ops::RangeInclusive;

pub(crate) use chain::{Block, Chain};

use crate::budget::{Budget, Lease, Stop};
use crate::maze::{Maze, Move, Path, Position};

pub(crate) type Node = usize;

/// The nodes of a path, from the start to the door.
pub(crate) type Route = Vec<Node>;

/// The start's node.
pub(crate) const START: Node = 0;

/// The distance to a node that cannot be reached. Two of them add without overflow.
pub(crate) const FAR: usize = usize::MAX / 4;

const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Cell {
    row: u32,
    column: u32,
    /// The neighbour in each direction of [`Move::ALL`], or `ABSENT`.
    links: [u32; 4],
}

#[derive(Clone)]
pub(crate) struct Graph {
    cells: Vec<Cell>,
}

impl Graph {
    /// Books the memory for a maze's graphs, and for the searches that keep a value for each node.
    pub fn lease<'b>(maze: &Maze, budget: &'b Budget) -> Result<Lease<'b>, Stop> {
        budget.lease(160 * maze.cells())
    }

    /// Every free cell of the maze.
    pub fn of(maze: &Maze) -> Graph {
        let ends = [maze.start(), maze.door()];
        let mut places = Vec::with_capacity(maze.cells());
        places.push(maze.start());
        let inner = maze.positions().filter(|&at| maze.is_free(at) && !ends.contains(&at));
        inner.for_each(|at| places.push(at));
        places.push(maze.door());

        // A border of absent cells spares the bounds checks.
        let width = maze.columns() + 2;
        let index = |at: Position| at.row * width + at.column;
        let mut nodes = vec![ABSENT; (maze.rows() + 2) * width];
        for (node, &at) in places.iter().enumerate() {
            nodes[index(at)] = node as u32;
        }
        let cell = |&at: &Position| Cell {
            row: at.row as u32,
            column: at.column as u32,
            links: Move::ALL.map(|direction| nodes[index(at.after(direction))]),
        };
        Graph { cells: places.iter().map(cell).collect() }
    }

    /// The graph on these nodes alone, numbered in this order.
    pub fn keep(&self, kept: &[Node]) -> Graph {
        let mut renamed = vec![ABSENT; self.len()];
        for (new, &old) in kept.iter().enumerate() {
            renamed[old] = new as u32;
        }
        self.relinked(kept.iter().copied(), |old| renamed.get(old).copied().unwrap_or(ABSENT))
    }

    /// The graph on a run of nodes, numbered from 0, at a cost that depends on the run alone.
    pub fn slice(&self, run: RangeInclusive<Node>) -> Graph {
        let rename = |old| if run.contains(&old) { (old - run.start()) as u32 } else { ABSENT };
        self.relinked(run.clone(), rename)
    }

    fn relinked(&self, kept: impl Iterator<Item = Node>, rename: impl Fn(Node) -> u32) -> Graph {
        let relink = |cell: Cell| Cell { links: cell.links.map(|to| rename(to as Node)), ..cell };
        Graph { cells: kept.map(|node| relink(self.cells[node])).collect() }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len()
    }

    pub fn door(&self) -> Node {
        self.len() - 1
    }

    /// Whether the node is the start or the door.
    pub fn is_end(&self, node: Node) -> bool {
        node == START || node == self.door()
    }

    pub fn position(&self, node: Node) -> Position {
        Position::new(self.cells[node].row as usize, self.cells[node].column as usize)
    }

    /// The chessboard colour: 0 for the start's, 1 for the other.
    pub fn colour(&self, node: Node) -> usize {
        let (cell, start) = (&self.cells[node], &self.cells[START]);
        ((cell.row + cell.column + start.row + start.column) % 2) as usize
    }

    pub fn step(&self, node: Node, direction: Move) -> Option<Node> {
        let to = self.cells[node].links[direction as usize];
        (to != ABSENT).then_some(to as Node)
    }

    /// Each neighbour, with the move that leads to it.
    pub fn exits(&self, node: Node) -> impl Iterator<Item = (Move, Node)> + '_ {
        Move::ALL.into_iter().filter_map(move |way| Some((way, self.step(node, way)?)))
    }

    /// The move from a node to one of its neighbours.
    pub fn way(&self, node: Node, neighbour: Node) -> Move {
        let exit = self.exits(node).find(|&(_, next)| next == neighbour);
        exit.expect("a route moves between neighbours").0
    }

    pub fn neighbours(&self, node: Node) -> impl DoubleEndedIterator<Item = Node> + Clone + '_ {
        self.cells[node].links.iter().filter(|&&to| to != ABSENT).map(|&to| to as Node)
    }

    /// The unit square whose top left corner is `node`, clockwise from there.
    pub fn square(&self, node: Node) -> Option<[Node; 4]> {
        let right = self.step(node, Move::Right)?;
        Some([node, right, self.step(right, Move::Down)?, self.step(node, Move::Down)?])
    }

    /// The fewest steps from one end to each node without crossing the other end, or [`FAR`].
    pub fn distances(&self, end: Node) -> Vec<usize> {
        let mut distances = vec![FAR; self.len()];
        distances[end] = 0;
        let mut queue = Vec::with_capacity(self.len());
        queue.push(end);
        let mut head = 0;
        while let Some(&node) = queue.get(head) {
            head += 1;
            for next in self.neighbours(node) {
                if distances[next] == FAR {
                    distances[next] = distances[node] + 1;
                    if !self.is_end(next) {
                        queue.push(next);
                    }
                }
            }
        }
        distances
    }

    /// Checks an engine's route against the original maze.
    ///
    /// # Panics
    /// If it is no path of `steps` moves: that is a bug in the engine, and must not become a YES.
    pub fn path(&self, maze: &Maze, steps: u64, route: &[Node]) -> Path {
        let moves = route.windows(2).map(|pair| self.way(pair[0], pair[1]));
        Path::new(maze, steps, moves.collect()).expect("an engine's route is a path")
    }
}

/// How many cells of each colour a path of `steps` moves visits: it alternates, from colour 0.
pub(crate) fn cells_by_colour(steps: usize) -> [usize; 2] {
    [steps / 2 + 1, steps.div_ceil(2)]
}
