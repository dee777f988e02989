//! What the rest of the library asks of a puzzle.

use super::{DOOR, FENCE, FREE, Puzzle, Tile};
use crate::maze::{Clue, Move, Position};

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
    pub(crate) fn has_fence(&self, at: Position, direction: Move) -> bool {
        !self.fences.is_empty() && self.bits(at) & FENCE << direction as u8 != 0
    }

    /// The cell to which a move leads, if the dog may make it. Nothing else decides which cells
    /// are joined.
    #[inline]
    pub(crate) fn step(&self, from: Position, direction: Move) -> Option<Position> {
        let to = from.after(direction);
        (self.is_free(to) && !self.has_fence(from, direction)).then_some(to)
    }

    /// The cells to which moves lead from a free one.
    pub(crate) fn reachable_from(&self, first: Position) -> Vec<Position> {
        let (mut seen, mut found, mut stack) = (vec![false; self.cells()], Vec::new(), vec![first]);
        while let Some(at) = stack.pop() {
            if !std::mem::replace(&mut seen[self.index(at)], true) {
                found.push(at);
                stack.extend(Move::ALL.into_iter().filter_map(|way| self.step(at, way)));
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

    /// The cells that a clue asks for. Some may come more than once.
    pub(crate) fn required(&self) -> impl Iterator<Item = Position> + '_ {
        self.visits.iter().chain(&self.order).copied().chain(self.timed().map(|(_, at)| at))
    }

    /// Whether it is a maze of the judge's kind.
    pub(crate) fn is_plain(&self) -> bool {
        self.judge_ends().is_some()
    }

    /// [`Puzzle::set_tile`], for a cell that is known to be on the grid.
    pub(crate) fn put(&mut self, at: Position, tile: Tile) {
        self.set_tile(at, tile).expect("the cell is on the grid");
    }

    /// The same grid with only these clues, and nothing of the user's.
    pub(crate) fn with_clues(&self, clues: impl IntoIterator<Item = Clue>) -> Puzzle {
        let cells = self.cells.iter().map(|bits| bits & (FREE | DOOR)).collect();
        let (start, doors, length) = (self.start, self.doors.clone(), self.length);
        let empty = Puzzle::of_cells(self.rows, self.columns, Vec::new());
        let mut puzzle = Puzzle { cells, start, doors, length, ..empty };
        clues.into_iter().for_each(|clue| puzzle.add(clue).expect("the clues are this grid's"));
        puzzle
    }
}
