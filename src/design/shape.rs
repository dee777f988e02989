//! The author's own form for a level: which cells it has, and where its clues stand.

use std::io::Read;

use super::options::{DesignError, MOST_CELLS};
use super::shows_ends;
use super::symmetry::opposite;
use crate::input::{Crop, InputError, Notation, Reader};
use crate::maze::{Adjacency, Clue, Game, Length, Position, Puzzle, Tile};

/// A grid in which `.` is inside the level and `X` outside. Each `?` is inside, and is the place of a
/// clue. If there is any, the clues stand on exactly those cells. If it has fences, a level has those and no others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// To be filled, and with no ends, and no clues but fences.
    pub(super) grid: Puzzle,
    /// In reading order.
    pub(super) pattern: Vec<Position>,
}

/// Why there is no shape, or no level can have it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The text is no grid.
    #[error(transparent)]
    Input(#[from] InputError),
    /// It has no grid, several, or a puzzle.
    #[error("a shape is one grid of `.`, `X` and `?`")]
    NoGrid,
    /// Too few cells, or too many.
    #[error(
        "a shape has at most {MOST_CELLS} cells, those outside included, and at least 2 inside"
    )]
    Size,
    /// No path takes every cell, for this reason.
    #[error("no path can fill this shape: {0}")]
    Unfillable(String),
    /// The game cannot have its clues on these places.
    #[error("{0}")]
    Pattern(&'static str),
    /// Symmetry was asked for.
    #[error("a symmetric level needs a shape that looks the same after half a turn")]
    Asymmetric,
}

impl Shape {
    /// Reads one grid, in any form that people save a maze in. `crop` is as in a [`Notation`].
    ///
    /// # Errors
    /// If the text is not one such grid, or it has too few or too many cells.
    pub fn read(source: impl Read, crop: Option<Crop>) -> Result<Shape, ShapeError> {
        let notation = Notation { crop, ..Notation::default() };
        let mut grids = Reader::new(source).notation(notation).of_shapes();
        // Only an empty text gives an error without a place.
        let first =
            grids.next().filter(|it| !it.as_ref().is_err_and(|it| it.line_and_column().is_none()));
        let (Some(drawn), None) = (first.transpose()?, grids.next().transpose()?) else {
            return Err(ShapeError::NoGrid);
        };
        let is_fence = |clue| matches!(clue, Clue::Fence(one, other) if one.distance(other) == 1);
        if drawn.start().is_some() || !drawn.clues().all(is_fence) {
            return Err(ShapeError::NoGrid);
        }
        let mut shape =
            Shape::rectangle(drawn.rows(), drawn.columns()).or(Err(ShapeError::Size))?;
        for at in drawn.positions().filter(|&at| !drawn.is_free(at)) {
            shape.grid.put(at, Tile::Wall);
        }
        shape.grid = shape.grid.with_clues(drawn.clues());
        shape.pattern = drawn.doors().collect();
        if shape.grid.free_cells() < 2 { Err(ShapeError::Size) } else { Ok(shape) }
    }

    /// A whole grid, with clues anywhere.
    ///
    /// # Errors
    /// If it has too few or too many cells for a level.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Shape, DesignError> {
        let has_size = |grid: &Puzzle| (2..=MOST_CELLS).contains(&grid.cells());
        let mut grid = Puzzle::new(rows, columns).ok().filter(has_size).ok_or(DesignError::Size)?;
        grid.set_length(Some(Length::Fill));
        Ok(Shape { grid, pattern: Vec::new() })
    }

    /// With the moves of a game. It refuses what no search is needed for.
    pub(super) fn for_game(&self, game: Game, is_symmetric: bool) -> Result<Shape, ShapeError> {
        let mut shape = self.clone();
        shape.grid.set_adjacency(moves_of(game)).expect("its fences are on the sides of cells");
        let kind = |at| (self.grid.is_free(at), self.pattern.contains(&at));
        let twin = |at| opposite(&self.grid, at);
        let has_twins = self.grid.positions().all(|at| kind(at) == kind(twin(at)))
            && self.grid.fences().all(|(one, other)| self.grid.is_fenced(twin(one), twin(other)));
        if is_symmetric && !has_twins {
            return Err(ShapeError::Asymmetric);
        }
        Err(ShapeError::Pattern(match (game, self.pattern.len()) {
            (Game::Stroke, 1..) => {
                "a one-stroke level has no clues to put on `?`: its walls are chosen for it"
            }
            (_, 1) if shows_ends(game) => "this game needs a `?` for each end of its path",
            _ => return Ok(shape),
        }))
    }
}

pub(super) fn moves_of(game: Game) -> Adjacency {
    if game == Game::Hidato { Adjacency::King } else { Adjacency::Sides }
}
