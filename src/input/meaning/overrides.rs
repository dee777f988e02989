//! What the caller chose in place of a puzzle's own: its ends, its moves, and whether it is a loop.

use crate::maze::{Adjacency, Puzzle, Tile};
use crate::values::Location;

const NO_END: &str = "so it cannot be the start or the door";

#[derive(Clone, Default)]
pub(in crate::input) struct Overrides {
    pub start: Option<Location>,
    pub door: Option<Location>,
    pub adjacency: Option<Adjacency>,
    pub is_loop: bool,
}

impl Overrides {
    /// Whether they make a maze a puzzle, which needs no start and no door.
    pub fn free_the_ends(&self) -> bool {
        self.is_loop || self.adjacency.is_some_and(|it| it != Adjacency::Sides)
    }

    /// Gives it the chosen moves, or else its `own`. This comes before the clues, which need neighbours.
    pub fn put_moves(&self, puzzle: &mut Puzzle, own: Option<Adjacency>) -> Result<(), String> {
        match self.adjacency.or(own) {
            Some(_) if puzzle.is_graph() => {
                Err("--adjacency is for grids: a graph's edges are its moves".into())
            }
            Some(it) => puzzle.set_adjacency(it).map_err(|why| format!("`adjacency`: {why}")),
            None => Ok(()),
        }
    }

    /// Gives it the chosen ends, and makes it a loop if that was chosen.
    pub fn put_ends(&self, puzzle: &mut Puzzle) -> Result<(), String> {
        let find = |flag, end: &Option<Location>| {
            end.as_ref().map(|it| it.on(puzzle)).transpose().map_err(|why| format!("{flag}: {why}"))
        };
        let (start, door) = (find("--start", &self.start)?, find("--door", &self.door)?);
        let old_doors: Vec<_> = puzzle.doors().filter(|_| door.is_some()).collect();
        let old_start = puzzle.start().filter(|_| start.is_some());
        let freed = old_doors.into_iter().chain(old_start).map(|at| (at, Tile::Free));
        let chosen = start.map(|at| (at, Tile::Start)).into_iter();
        for (at, tile) in freed.chain(chosen).chain(door.map(|at| (at, Tile::Door))) {
            match puzzle.tile(at) {
                Tile::Wall if puzzle.contains(at) => Err(format!("{at} is a wall, {NO_END}")),
                Tile::Wall => Err(format!("{at} is outside the maze, {NO_END}")),
                Tile::Start | Tile::Door if tile != Tile::Free => {
                    Err(format!("the start and the door are both at {}", puzzle.named(at)))
                }
                _ => puzzle.set_tile(at, tile).map_err(|error| error.to_string()),
            }?;
        }
        puzzle.set_loop(self.is_loop || puzzle.is_loop()).map_err(|error| error.to_string())
    }
}
