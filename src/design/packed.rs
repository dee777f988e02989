//! A level in two bytes for each cell, so that a large pack fits in little memory.

use super::Level;
use super::shape::moves_of;
use crate::grade::Grade;
use crate::maze::{Clue, Game, Length, Move, Path, Puzzle, Tile};

/// A cell's byte has its tile in the lowest two bits, and then these.
const NUMBERED: u8 = 4;
const FENCES: [(Move, u8); 2] = [(Move::Right, 8), (Move::Down, 16)];

/// Which number a cell has follows from the solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Packed {
    cells: Box<[u8]>,
    solution: Path,
    pub grade: Grade,
    pub score: u32,
}

impl Packed {
    pub fn of(Level { puzzle, grade, score, solution }: Level) -> Packed {
        let byte = |at| {
            let fences = FENCES.iter().filter(|(way, _)| puzzle.has_fence(at, *way));
            fences.fold(puzzle.tile(at) as u8, |byte, (_, bit)| byte | bit)
        };
        let mut cells: Box<[u8]> = puzzle.positions().map(byte).collect();
        puzzle.required().for_each(|at| cells[puzzle.index(at)] |= NUMBERED);
        Packed { cells, solution, grade, score }
    }

    pub fn unpack(&self, game: Game, (rows, columns): (usize, usize)) -> Level {
        let mut puzzle = Puzzle::new(rows, columns).expect("it was a puzzle before");
        let mut clues = Vec::new();
        puzzle.set_length(Some(Length::Fill));
        puzzle.set_adjacency(moves_of(game)).expect("it is a grid");
        for (at, byte) in puzzle.positions().zip(&self.cells) {
            let tile = [Tile::Free, Tile::Wall, Tile::Start, Tile::Door][usize::from(byte & 3)];
            puzzle.put(at, tile);
            let fences = FENCES.iter().filter(|(_, bit)| byte & bit != 0);
            clues.extend(fences.map(|&(way, _)| Clue::Fence(at, at.after(way))));
        }
        let is_numbered = |&(_, at): &(u64, _)| self.cells[puzzle.index(at)] & NUMBERED != 0;
        let numbered = (0..).zip(self.solution.positions()).filter(is_numbered);
        clues.extend(numbered.map(|(second, at)| game.number(second, at)));
        let Packed { grade, score, .. } = *self;
        Level { puzzle: puzzle.with_clues(clues), grade, score, solution: self.solution.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::super::order::{Aim, Order};
    use super::super::{Band, Shape, Style, plant};
    use super::*;

    #[test]
    fn a_level_of_any_game_and_grade_unpacks_as_it_was() {
        let style = Style::default();
        crate::Limits::default().run(|budget| {
            for game in Game::ALL {
                let shape = &Shape::rectangle(5, 6).unwrap().for_game(game, false).unwrap();
                let first = &plant::first_path(game, shape, budget).unwrap().unwrap();
                let order = Order { game, shape, style, first };
                for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
                    let aim = Aim { grade, is_any_grade: false, band: Band::default() };
                    let level = order.level(aim, &mut style.dice(4), budget).unwrap().unwrap();
                    assert_eq!(Packed::of(level.clone()).unpack(game, (5, 6)), level);
                }
            }
        });
    }
}
