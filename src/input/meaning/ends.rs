//! A start and a door that the caller chose, in place of a puzzle's own.

use crate::maze::{Position, Puzzle, Tile};

const NO_END: &str = "so it cannot be the start or the door";

#[derive(Clone, Copy, Default)]
pub(in crate::input) struct Ends {
    pub start: Option<Position>,
    pub door: Option<Position>,
}

impl Ends {
    pub fn put_on(self, puzzle: &mut Puzzle) -> Result<(), String> {
        let old_doors: Vec<_> = puzzle.doors().filter(|_| self.door.is_some()).collect();
        let old_start = puzzle.start().filter(|_| self.start.is_some());
        let freed = old_doors.into_iter().chain(old_start).map(|at| (at, Tile::Free));
        let chosen = self.start.map(|at| (at, Tile::Start)).into_iter();
        for (at, tile) in freed.chain(chosen).chain(self.door.map(|at| (at, Tile::Door))) {
            return Err(match puzzle.tile(at) {
                Tile::Wall if puzzle.contains(at) => format!("{at} is a wall, {NO_END}"),
                Tile::Start | Tile::Door if tile != Tile::Free => {
                    format!("the start and the door are both at {at}")
                }
                Tile::Wall => format!("{at} is outside the maze, {NO_END}"),
                _ => match puzzle.set_tile(at, tile) {
                    Ok(()) => continue,
                    Err(error) => error.to_string(),
                },
            });
        }
        Ok(())
    }
}
