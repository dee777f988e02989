//! What the rest of the library asks of a puzzle.

use super::{DOOR, FENCE, FREE, Puzzle, Tile};
use crate::maze::{Board, Clue, Move, Position};

impl Puzzle {
    #[inline]
    pub(super) fn bits(&self, at: Position) -> u8 {
        if self.contains(at) { self.cells[self.index(at)] } else { 0 }
    }

    #[inline]
    pub(crate) fn contains(&self, at: Position) -> bool {
        at.row.wrapping_sub(1) < self.rows && at.column.wrapping_sub(1) < self.columns
    }

    /// The cell's rank in reading order, from 0.
    #[inline]
    pub(crate) fn index(&self, at: Position) -> usize {
        (at.row - 1) * self.columns + at.column - 1
    }

    #[inline]
    pub(crate) fn is_door(&self, at: Position) -> bool {
        self.bits(at) & DOOR != 0
    }

    #[inline]
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The bit that the earlier of two neighbours on a grid has for a fence between them.
    #[inline]
    pub(super) fn fence_bit(&self, one: Position, other: Position) -> Option<u8> {
        Some(FENCE << (self.adjacency()?.move_between(one, other)? / 2))
    }

    #[inline]
    pub(crate) fn is_fenced(&self, one: Position, other: Position) -> bool {
        !self.fences.is_empty()
            && self.fence_bit(one, other).is_some_and(|bit| self.bits(one.min(other)) & bit != 0)
    }

    /// Whether a fence stands on one side of a cell.
    pub(crate) fn has_fence(&self, at: Position, side: Move) -> bool {
        self.is_fenced(at, at.after(side))
    }

    /// Whether the dog may move from a free cell to another cell. This and [`Puzzle::joined_to`] alone
    /// decide which cells are joined.
    #[inline]
    pub(crate) fn are_joined(&self, from: Position, to: Position) -> bool {
        self.is_free(to) && self.board.are_neighbours(from, to) && !self.is_fenced(from, to)
    }

    /// The cells to which the dog may move from a free one.
    #[inline]
    pub(crate) fn joined_to(&self, from: Position) -> impl Iterator<Item = Position> + Clone + '_ {
        let (offsets, nodes) = match &self.board {
            Board::Grid(adjacency) => (adjacency.offsets(), &[][..]),
            Board::Graph(network) => (&[][..], network.neighbours(from.column - 1)),
        };
        (offsets.iter().map(move |&offset| from.moved_by(offset)))
            .chain(nodes.iter().map(|&node| Position::new(1, node as usize + 1)))
            .filter(move |&to| self.is_free(to) && !self.is_fenced(from, to))
    }

    /// Each pair of joined cells once, the lesser first.
    pub(crate) fn joined_pairs(&self) -> impl Iterator<Item = (Position, Position)> + '_ {
        let from_cell =
            |from| self.joined_to(from).filter(move |&to| from < to).map(move |to| (from, to));
        self.positions().filter(|&at| self.is_free(at)).flat_map(from_cell)
    }

    /// No fewer than the pairs of joined cells.
    pub(crate) fn most_edges(&self) -> usize {
        match &self.board {
            Board::Grid(adjacency) => self.cells() * adjacency.offsets().len() / 2,
            Board::Graph(network) => network.edge_count(),
        }
    }

    /// The cells to which moves lead from a free one.
    pub(crate) fn reachable_from(&self, first: Position) -> Vec<Position> {
        let (mut seen, mut found, mut stack) = (vec![false; self.cells()], Vec::new(), vec![first]);
        while let Some(at) = stack.pop() {
            if !std::mem::replace(&mut seen[self.index(at)], true) {
                found.push(at);
                stack.extend(self.joined_to(at));
            }
        }
        found
    }

    pub(crate) fn may_start_on(&self, at: Position) -> bool {
        self.start.map_or_else(|| self.tile(at) == Tile::Free, |start| start == at)
    }

    pub(crate) fn may_end_on(&self, at: Position) -> bool {
        self.doors.is_empty() || self.is_door(at)
    }

    /// The door, if there is exactly one.
    pub(crate) fn only_door(&self) -> Option<Position> {
        self.doors.first().copied().filter(|_| self.doors.len() == 1)
    }

    /// The most cells that one path can take: all the free ones, but only one door.
    pub(crate) fn most_cells(&self) -> usize {
        self.free_cells() - self.doors.len().saturating_sub(1)
    }

    /// The steps of a path, or a loop, that takes as many cells as it can.
    pub(crate) fn most_steps(&self) -> usize {
        self.most_cells().saturating_sub(usize::from(!self.is_loop))
    }

    pub(crate) fn order(&self) -> &[Position] {
        &self.order
    }

    /// By rising second.
    pub(crate) fn timed(&self) -> impl Iterator<Item = (u64, Position)> + Clone + '_ {
        self.timed.iter().copied()
    }

    pub(crate) fn fences(&self) -> impl Iterator<Item = (Position, Position)> + '_ {
        self.fences.iter().copied()
    }

    pub(crate) fn links(&self) -> impl Iterator<Item = (Position, Position)> + '_ {
        self.links.iter().copied()
    }

    /// The cells that a clue asks for. Some may come more than once.
    pub(crate) fn required(&self) -> impl Iterator<Item = Position> + '_ {
        (self.visits.iter().chain(&self.order).copied())
            .chain(self.timed().map(|(_, at)| at))
            .chain(self.links().flat_map(<[_; 2]>::from))
    }

    /// Whether it is a maze of the judge's kind.
    pub(crate) fn is_plain(&self) -> bool {
        self.judge_ends().is_some()
    }

    /// [`Puzzle::set_tile`], for a cell that is known to be on the grid.
    pub(crate) fn put(&mut self, at: Position, tile: Tile) {
        self.set_tile(at, tile).expect("the cell is on the grid");
    }

    /// The same board and ends with only these clues, and nothing of the user's.
    pub(crate) fn with_clues(&self, clues: impl IntoIterator<Item = Clue>) -> Puzzle {
        let cells = self.cells.iter().map(|bits| bits & (FREE | DOOR)).collect();
        let (start, doors, length) = (self.start, self.doors.clone(), self.length);
        let empty = Puzzle::of_cells(self.rows, self.columns, Vec::new());
        let (board, is_loop) = (self.board.clone(), self.is_loop);
        let mut puzzle = Puzzle { cells, board, is_loop, start, doors, length, ..empty };
        clues.into_iter().for_each(|clue| puzzle.add(clue).expect("the clues are this grid's"));
        puzzle
    }
}
