//! The lines that a player's links form.

use std::collections::{BTreeMap, BTreeSet};

use crate::maze::Position;

/// Each cell that has a link, with the cells that it is joined to.
#[derive(Default)]
pub(super) struct Links(BTreeMap<Position, BTreeSet<Position>>);

/// Cells that hang together by links.
pub(super) enum Piece {
    /// From one tip to the other.
    Line(Vec<Position>),
    /// In order, all the way round.
    Loop(Vec<Position>),
}

impl Links {
    pub fn join(&mut self, one: Position, other: Position) {
        self.0.entry(one).or_default().insert(other);
        self.0.entry(other).or_default().insert(one);
    }

    pub fn has(&self, one: Position, other: Position) -> bool {
        self.0.get(&one).is_some_and(|beside| beside.contains(&other))
    }

    /// Each link once, with its lesser cell first.
    pub fn pairs(&self) -> impl Iterator<Item = (Position, Position)> {
        self.0.iter().flat_map(|(&at, beside)| beside.range(at..).map(move |&next| (at, next)))
    }

    pub fn by_cell(&self) -> impl Iterator<Item = (Position, &BTreeSet<Position>)> {
        self.0.iter().map(|(&at, beside)| (at, beside))
    }

    /// The lines and loops. A cell with more than two links is in none, so lines end before it.
    pub fn pieces(&self) -> Vec<Piece> {
        let is_plain = |at: &Position| self.0[at].len() <= 2;
        let beside = |at: Position| self.0[&at].iter().copied().filter(is_plain);
        let cells = || self.0.keys().copied().filter(is_plain);
        let is_tip = |&at: &Position| beside(at).count() < 2;
        let (mut pieces, mut seen) = (Vec::new(), BTreeSet::new());
        // What is left after the lines are loops.
        for first in cells().filter(is_tip).chain(cells()) {
            if seen.insert(first) {
                let onward = |&at: &Position| beside(at).find(|&next| seen.insert(next));
                let piece = if is_tip(&first) { Piece::Line } else { Piece::Loop };
                let cells = Vec::from_iter(std::iter::successors(Some(first), onward));
                pieces.extend((cells.len() > 1).then(|| piece(cells)));
            }
        }
        pieces
    }
}
