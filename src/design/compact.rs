//! A pack that holds two bytes for each cell of a level, and no deductions.

use super::pack::{self, name};
use super::{DesignError, Level, Shape, ShapeError, Style, options};
use crate::budget::Limits;
use crate::grade::Grade;
use crate::maze::{Clue, Game, Length, Move, Path, Puzzle, Tile};

/// The levels of [`pack`](super::pack()), without their deductions, in a small part of the memory.
pub fn compact_pack(
    game: Game,
    size: (usize, usize),
    count: usize,
    style: Style,
    limits: &Limits,
) -> CompactPack {
    let (levels, shortfall) = pack::of_size(game, size, count, style, limits, Packed::of);
    CompactPack { game, size, levels, shortfall }
}

/// Like [`compact_pack`], with the author's own form in place of a size. Zip and Numbrix keep exactly
/// that shape, and a one-stroke level adds its walls within it.
///
/// # Errors
/// If no level of the game can have the shape.
pub fn shaped_pack(
    game: Game,
    shape: &Shape,
    count: usize,
    style: Style,
    limits: &Limits,
) -> Result<CompactPack, ShapeError> {
    let (levels, shortfall) = pack::of_shape(game, shape, count, style, limits, Packed::of)?;
    Ok(CompactPack { game, size: (shape.grid.rows(), shape.grid.columns()), levels, shortfall })
}

/// Like a [`Pack`](super::Pack), but each level is unpacked when it is needed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompactPack {
    game: Game,
    size: (usize, usize),
    levels: Vec<Packed>,
    /// Why the levels are fewer than were asked for, if they are.
    pub shortfall: Option<DesignError>,
}

impl CompactPack {
    /// The levels that were made, in rising order.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = Solved> + '_ {
        self.levels.iter().enumerate().map(|(index, level)| {
            let mut puzzle = level.puzzle(self.game, self.size);
            puzzle.set_name(Some(name(index + 1, level.grade)));
            let Packed { grade, score, .. } = *level;
            Solved { puzzle, grade, score, solution: level.solution.clone() }
        })
    }
}

/// A [`Level`] without its deductions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// That of its hardest deduction.
    pub grade: Grade,
    /// The effort of all deductions together.
    pub score: u32,
    /// Its only path.
    pub solution: Path,
}

impl Solved {
    /// Like [`Level::to_json`].
    pub fn to_json(&self) -> String {
        options::to_json(&self.puzzle, self.grade, self.score, &self.solution)
    }
}

impl From<Level> for Solved {
    fn from(Level { puzzle, graded }: Level) -> Solved {
        Solved { puzzle, grade: graded.grade, score: graded.score, solution: graded.solution }
    }
}

/// A cell's byte has its tile in the lowest two bits, and then these.
const NUMBERED: u8 = 4;
const FENCES: [(Move, u8); 2] = [(Move::Right, 8), (Move::Down, 16)];

/// Which number a cell has follows from the solution.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Packed {
    cells: Box<[u8]>,
    solution: Path,
    grade: Grade,
    score: u32,
}

impl Packed {
    fn of(level: Level) -> Packed {
        let Solved { puzzle, grade, score, solution } = level.into();
        let byte = |at| {
            let fences = FENCES.iter().filter(|(way, _)| puzzle.has_fence(at, *way));
            fences.fold(puzzle.tile(at) as u8, |byte, (_, bit)| byte | bit)
        };
        let mut cells: Box<[u8]> = puzzle.positions().map(byte).collect();
        puzzle.required().for_each(|at| cells[puzzle.index(at)] |= NUMBERED);
        Packed { cells, solution, grade, score }
    }

    fn puzzle(&self, game: Game, (rows, columns): (usize, usize)) -> Puzzle {
        let was_one = "it was a puzzle before";
        let (mut puzzle, mut clues) = (Puzzle::new(rows, columns).expect(was_one), Vec::new());
        puzzle.set_length(Some(Length::Fill));
        for (at, byte) in puzzle.positions().zip(&self.cells) {
            let tile = [Tile::Free, Tile::Wall, Tile::Start, Tile::Door][usize::from(byte & 3)];
            puzzle.set_tile(at, tile).expect(was_one);
            let fences = FENCES.iter().filter(|(_, bit)| byte & bit != 0);
            clues.extend(fences.map(|&(way, _)| Clue::Fence(at, at.after(way))));
        }
        for (second, at) in (0..).zip(self.solution.positions()) {
            if self.cells[puzzle.index(at)] & NUMBERED != 0 {
                clues.push(if game == Game::Zip {
                    Clue::Waypoint(at)
                } else {
                    Clue::At(second, at)
                });
            }
        }
        puzzle.with_clues(clues)
    }
}
