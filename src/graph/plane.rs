//! What a drawing in the plane gives: directions, unit squares, and the lines between rows and columns.

use super::{Edge, Node, Place, Plane};
use crate::maze::Move;

impl Plane<'_> {
    /// The neighbour in a direction, if the two are joined.
    pub(super) fn step(self, node: Node, direction: Move) -> Option<Node> {
        let wanted = self.position(node).after(direction);
        self.neighbours(node).find(|&next| self.position(next) == wanted)
    }

    /// The corners of the unit square whose top left corner is `node`, clockwise from there.
    fn square_at(self, node: Node) -> Option<[Node; 4]> {
        let right = self.step(node, Move::Right)?;
        let across = self.step(right, Move::Down)?;
        let below = self.step(across, Move::Left)?;
        self.step(below, Move::Up).map(|_| [node, right, across, below])
    }

    pub fn has_square(self) -> bool {
        self.nodes().any(|node| self.square_at(node).is_some())
    }

    /// The corners of each unit square that has all four sides, in the order of their top left corners.
    pub fn corners_of_squares(self) -> impl Iterator<Item = [Node; 4]> {
        self.nodes().filter_map(move |node| self.square_at(node))
    }

    /// The top, right, bottom and left side of each of those.
    pub fn squares(self) -> impl Iterator<Item = [Edge; 4]> {
        let sides = move |[a, b, c, d]: [Node; 4]| {
            [(a, b), (b, c), (c, d), (d, a)].map(|(from, to)| self.edge(from, to))
        };
        self.corners_of_squares().map(sides)
    }

    /// For each node, a bit for each of 64 lines between rows and 64 between columns that it lies
    /// beyond. They are the lines nearest to the middle of the cells.
    pub fn sides_of_lines(self) -> Vec<u128> {
        let places = &self.places[self.cells()];
        let middle = |line: fn(&Place) -> u32| {
            places.iter().map(|it| u64::from(line(it))).sum::<u64>() / places.len() as u64
        };
        let (row, column) = (middle(|it| it.row), middle(|it| it.column));
        let beyond = |line: u32, middle: u64| {
            (1_u128 << (u64::from(line) + 32).saturating_sub(middle).min(64)) - 1
        };
        self.places.iter().map(|it| beyond(it.row, row) << 64 | beyond(it.column, column)).collect()
    }
}
