//! Between the grid and the graph: cells to nodes, colours, unit squares, and routes to paths.

use super::{ABSENT, Edge, Graph, Node, Route, START};
use crate::budget::{Budget, Lease, Stop};
use crate::maze::{Maze, Move, Path, Position};

/// The memory for a cell in a maze's graphs, and in the searches that keep a value for each node.
const BYTES_PER_CELL: usize = 140;

/// A node's cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub row: u32,
    pub column: u32,
}

/// Four cells that are joined in a ring.
#[derive(Clone, Copy)]
pub(crate) struct Square {
    /// Top, right, bottom and left.
    sides: [u32; 4],
    /// The top left and the bottom right corner. Of two opposite sides, each touches one.
    corners: [u32; 2],
}

impl Square {
    pub fn sides(self) -> [Edge; 4] {
        self.sides.map(|side| side as Edge)
    }

    pub fn opposite_corners(self) -> [Node; 2] {
        self.corners.map(|corner| corner as Node)
    }
}

impl Graph {
    /// Books the memory for a maze's graphs.
    pub fn lease<'b>(maze: &Maze, budget: &'b Budget) -> Result<Lease<'b>, Stop> {
        budget.lease(BYTES_PER_CELL * maze.cells())
    }

    /// Every free cell of the maze.
    pub fn of(maze: &Maze) -> Graph {
        let ends = [maze.start(), maze.door()];
        let inner = || maze.positions().filter(|&at| maze.is_free(at) && !ends.contains(&at));
        let in_order = || [maze.start()].into_iter().chain(inner()).chain([maze.door()]);
        let (mut nodes, mut count) = (vec![ABSENT; maze.cells()], 0);
        in_order().for_each(|at| {
            nodes[maze.index(at)] = count;
            count += 1;
        });
        let mut graph = Graph::with_room(count as usize);
        in_order().for_each(|at| {
            let place = Place { row: at.row as u32, column: at.column as u32 };
            let node = |way| maze.step(at, way).map_or(ABSENT, |next| nodes[maze.index(next)]);
            graph.push(place, Move::ALL.map(node));
        });
        graph
    }

    pub fn position(&self, node: Node) -> Position {
        Position::new(self.places[node].row as usize, self.places[node].column as usize)
    }

    /// The chessboard colour: 0 for the start's, 1 for the other.
    #[inline]
    pub fn colour(&self, node: Node) -> usize {
        let (cell, start) = (&self.places[node], &self.places[START]);
        ((cell.row + cell.column + start.row + start.column) % 2) as usize
    }

    /// The neighbour in a direction, if the two are joined.
    fn step(&self, node: Node, direction: Move) -> Option<Node> {
        let wanted = self.position(node).after(direction);
        self.neighbours(node).find(|&next| self.position(next) == wanted)
    }

    /// The corners of the unit square whose top left corner is `node`, clockwise from there.
    fn square_at(&self, node: Node) -> Option<[Node; 4]> {
        let right = self.step(node, Move::Right)?;
        let across = self.step(right, Move::Down)?;
        let below = self.step(across, Move::Left)?;
        self.step(below, Move::Up).map(|_| [node, right, across, below])
    }

    pub fn has_square(&self) -> bool {
        self.nodes().any(|node| self.square_at(node).is_some())
    }

    /// The unit squares that have all four sides, in the order of their top left corners.
    pub fn squares(&self) -> &[Square] {
        let square = |[a, b, c, d]: [Node; 4]| Square {
            sides: [(a, b), (b, c), (c, d), (d, a)].map(|(from, to)| self.edge(from, to) as u32),
            corners: [a as u32, c as u32],
        };
        let list = || self.nodes().filter_map(|node| self.square_at(node)).map(square).collect();
        self.squares.get_or_init(list)
    }

    /// Checks an engine's route against the original maze.
    ///
    /// # Panics
    /// If it is no path of `steps` moves: that is a bug in the engine, and must not become a YES.
    pub fn path(&self, maze: &Maze, steps: u64, route: &[Node]) -> Path {
        let way = |pair: &[Node]| Move::between(self.position(pair[0]), self.position(pair[1]));
        let moves = route.windows(2).map(|pair| way(pair).expect("a route has no jumps"));
        Path::new(maze, steps, moves.collect()).expect("an engine's route is a path")
    }

    /// The nodes of a path that stays within the graph.
    pub fn route(&self, path: &Path) -> Route {
        let mut route = vec![START];
        for &way in path.moves() {
            route.push(self.step(route[route.len() - 1], way).expect("the path is in the graph"));
        }
        route
    }
}
