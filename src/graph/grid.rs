//! Between the grid and the graph: cells to nodes, colours, unit squares, and routes to paths.

use super::colouring::chessboard;
use super::rules::Rules;
use super::{ABSENT, Colouring, Edge, Graph, Node, Route, START};
use crate::budget::{Budget, Lease, Stop, estimate};
use crate::maze::{MAX_CELLS, Move, Path, PathError, Position, Puzzle, Task};

/// The memory for a cell in a maze's graphs, and in the searches that keep a value for each node.
const BYTES_PER_CELL: usize = 140;

/// The row and the column of a node's cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Coordinates {
    pub row: u32,
    pub column: u32,
}

impl Coordinates {
    /// Coordinates of the same colour, away from every cell and virtual end, and so in no unit square.
    pub fn aside(self) -> Coordinates {
        Coordinates { row: 1 << 29, column: (self.row + self.column) % 2 }
    }

    /// Far from every cell, so that it is in no square, and of the colour that `cells` are not.
    fn of_virtual_end(cells: Option<usize>) -> Coordinates {
        Coordinates { row: 0, column: (1 << 30) + 1 - cells.unwrap_or(0) as u32 }
    }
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
    /// Books the memory for a puzzle's graphs under so many colourings.
    pub fn lease<'b>(
        puzzle: &Puzzle,
        graphs: usize,
        budget: &'b Budget,
    ) -> Result<Lease<'b>, Stop> {
        // Virtual ends add a quarter to the arcs, and clues a mark to each node.
        let per_cell = BYTES_PER_CELL + if puzzle.is_plain() { 0 } else { BYTES_PER_CELL / 4 };
        budget.lease(estimate([(puzzle.cells(), graphs * per_cell)]))
    }

    /// Every free cell of the puzzle, but for doors of a colour on which the paths do not end.
    pub fn of(puzzle: &Puzzle, Colouring(colours): Colouring) -> Graph {
        let (start, door) = (puzzle.start(), puzzle.only_door());
        let has_colour = |end: usize, at| colours[end].is_none_or(|it| it == chessboard(at));
        let is_first = |at| start.is_none() && puzzle.may_start_on(at) && has_colour(0, at);
        let is_last = |at| door.is_none() && puzzle.may_end_on(at) && has_colour(1, at);
        let is_inner = |&at: &Position| {
            puzzle.is_free(at) && Some(at) != start && (!puzzle.is_door(at) || is_last(at))
        };
        let (mut nodes, mut last) = (vec![ABSENT; puzzle.cells()], 1);
        let inner = || puzzle.positions().filter(is_inner);
        inner().for_each(|at| (nodes[puzzle.index(at)], last) = (last, last + 1));
        for (end, node) in [(start, START as u32), (door, last)] {
            end.into_iter().for_each(|at| nodes[puzzle.index(at)] = node);
        }
        let node = |at| nodes[puzzle.index(at)];

        let mut graph = Graph::with_room(last as usize + 1);
        let push = |graph: &mut Graph, at: Position| {
            let place = Coordinates { row: at.row as u32, column: at.column as u32 };
            let beside = |way| {
                if puzzle.are_joined(at, at.after(way)) { node(at.after(way)) } else { ABSENT }
            };
            let [up, down] = [beside(Move::Up), beside(Move::Down)];
            let [left, right] = [beside(Move::Left), beside(Move::Right)];
            if start.is_some() && door.is_some() {
                return graph.push(place, [up, down, left, right]);
            }
            let first = if is_first(at) { START as u32 } else { ABSENT };
            let last = if is_last(at) { last } else { ABSENT };
            graph.push(place, [up, down, left, right, first, last]);
        };
        let first_cells = inner().filter(|&at| is_first(at));
        match start {
            Some(at) => push(&mut graph, at),
            None => graph.push(Coordinates::of_virtual_end(colours[0]), first_cells.map(node)),
        }
        inner().for_each(|at| push(&mut graph, at));
        let last_cells = start.into_iter().chain(inner()).filter(|&at| is_last(at));
        match door {
            Some(at) => push(&mut graph, at),
            None => graph.push(Coordinates::of_virtual_end(colours[1]), last_cells.map(node)),
        }
        let present = |at| Some(node(at)).filter(|&node| node != ABSENT).map(|node| node as Node);
        graph.rules = Rules::of(puzzle, &graph, present);
        graph
    }

    #[inline]
    pub fn is_virtual(&self, node: Node) -> bool {
        self.places[node].row == 0
    }

    /// How many of the two ends are virtual.
    pub fn virtual_ends(&self) -> usize {
        usize::from(self.is_virtual(START)) + usize::from(self.is_virtual(self.door()))
    }

    /// The nodes that are cells.
    pub fn cells(&self) -> std::ops::Range<Node> {
        usize::from(self.is_virtual(START))..self.len() - usize::from(self.is_virtual(self.door()))
    }

    /// The steps of the route for a path of `steps`. A T larger than any path's length is capped at a
    /// value that is still too large, and has the same parity.
    pub fn route_steps(&self, steps: u64) -> usize {
        steps.min(2 * MAX_CELLS as u64 + steps % 2) as usize + self.virtual_ends()
    }

    /// The steps of the path for a route of `steps`.
    pub fn path_steps(&self, steps: usize) -> u64 {
        steps.saturating_sub(self.virtual_ends()) as u64
    }

    pub fn position(&self, node: Node) -> Position {
        Position::new(self.places[node].row as usize, self.places[node].column as usize)
    }

    /// A lower bound on the steps between two nodes, from their cells alone.
    #[inline]
    pub fn least_steps(&self, one: Node, other: Node) -> usize {
        let is_virtual = self.is_virtual(one) || self.is_virtual(other);
        if is_virtual { 1 } else { self.position(one).distance(self.position(other)) }
    }

    /// For each node, a bit for each of 64 lines between rows and 64 between columns that it lies
    /// beyond. They are the lines nearest to the middle of the cells.
    pub fn sides_of_lines(&self) -> Vec<u128> {
        let places = &self.places[self.cells()];
        let middle = |line: fn(&Coordinates) -> u32| {
            places.iter().map(|it| u64::from(line(it))).sum::<u64>() / places.len() as u64
        };
        let (row, column) = (middle(|it| it.row), middle(|it| it.column));
        let beyond = |line: u32, middle: u64| {
            (1_u128 << (u64::from(line) + 32).saturating_sub(middle).min(64)) - 1
        };
        self.places.iter().map(|it| beyond(it.row, row) << 64 | beyond(it.column, column)).collect()
    }

    /// The chessboard colour: 0 for the start's, 1 for the other.
    #[inline]
    pub fn colour(&self, node: Node) -> usize {
        let (cell, start) = (&self.places[node], &self.places[START]);
        ((cell.row + cell.column + start.row + start.column) % 2) as usize
    }

    /// The neighbour in a direction, if the two are joined.
    pub(super) fn step(&self, node: Node, direction: Move) -> Option<Node> {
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

    pub fn try_path(&self, task: Task, route: &[Node]) -> Result<Path, PathError> {
        let cells = &route[self.cells().start..route.len() - (self.len() - self.cells().end)];
        let way = |pair: &[Node]| Move::between(self.position(pair[0]), self.position(pair[1]));
        let moves = cells.windows(2).map(|pair| way(pair).expect("a route has no jumps"));
        Path::through(task, self.position(cells[0]), moves.collect())
    }

    /// Checks an engine's route against the original puzzle.
    ///
    /// # Panics
    /// If it is no solution: that is a bug in the engine, and must not become a YES.
    pub fn path(&self, task: Task, route: &[Node]) -> Path {
        self.try_path(task, route).expect("an engine's route is a path")
    }

    /// The route of a path, if it lies in this graph.
    pub fn route(&self, path: &Path) -> Option<Route> {
        let mut route = vec![START];
        if self.is_virtual(START) {
            route.push(self.neighbours(START).find(|&node| self.position(node) == path.start())?);
        }
        for way in path.moves()? {
            route.push(self.step(route[route.len() - 1], way)?);
        }
        if self.is_virtual(self.door()) {
            route.push(self.neighbours(route[route.len() - 1]).find(|&next| next == self.door())?);
        }
        Some(route)
    }
}
