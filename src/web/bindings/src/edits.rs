//! What a drawing tool does to a puzzle, and where a player may draw.

use anyhow::{Context, Result};
use serde::Deserialize;
use tempter::{Clue, Length, Path, Position, Puzzle, Tile};

/// A clue that is there already is taken away.
#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "tool", rename_all = "lowercase", deny_unknown_fields)]
pub enum Edit {
    Wall { at: Position },
    Start { at: Position },
    Door { at: Position },
    Erase { at: Position },
    Visit { at: Position },
    Waypoint { at: Position },
    Number { at: Position, number: u64 },
    Fence { at: Position, to: Position },
    Steps { steps: u64 },
    Fill,
    Resize { rows: usize, columns: usize },
}

pub fn edit(mut puzzle: Puzzle, edit: Edit) -> Result<Puzzle> {
    match edit {
        Edit::Wall { at } => puzzle.set_tile(at, Tile::Wall)?,
        Edit::Start { at } => toggle_tile(&mut puzzle, at, Tile::Start)?,
        Edit::Door { at } => toggle_tile(&mut puzzle, at, Tile::Door)?,
        Edit::Erase { at } => {
            puzzle.set_tile(at, Tile::Free)?;
            remove_all(&mut puzzle, |clue| match clue {
                Clue::Fence(one, other) => [one, other].contains(&at),
                _ => cell_of(clue) == Some(at),
            });
        }
        Edit::Visit { at } => toggle(&mut puzzle, Clue::Visit(at))?,
        Edit::Waypoint { at } => {
            // No waypoint can come after one on a door.
            let is_last = |&clue: &Clue| matches!(clue, Clue::Waypoint(on) if on != at && puzzle.tile(on) == Tile::Door);
            let last = puzzle.clues().find(is_last);
            toggle(&mut puzzle, Clue::Waypoint(at))?;
            last.into_iter().chain(last).try_for_each(|last| toggle(&mut puzzle, last))?;
        }
        Edit::Number { at, number } => {
            let new = Clue::At(number.checked_sub(1).context("numbers count from 1")?, at);
            remove_all(&mut puzzle, |old| old != new && matches!(old, Clue::At(_, on) if on == at));
            toggle(&mut puzzle, new)?;
        }
        Edit::Fence { at, to } => toggle(&mut puzzle, Clue::Fence(at, to))?,
        Edit::Steps { steps } => puzzle.set_length(Some(Length::Steps(steps))),
        Edit::Fill => puzzle.set_length(Some(Length::Fill)),
        Edit::Resize { rows, columns } => puzzle = resized(&puzzle, rows, columns)?,
    }
    Ok(puzzle)
}

fn cell_of(clue: Clue) -> Option<Position> {
    match clue {
        Clue::Visit(at) | Clue::Waypoint(at) | Clue::At(_, at) => Some(at),
        _ => None,
    }
}

fn toggle(puzzle: &mut Puzzle, clue: Clue) -> Result<()> {
    if !puzzle.remove(clue) {
        puzzle.add(clue)?;
    }
    Ok(())
}

fn toggle_tile(puzzle: &mut Puzzle, at: Position, tile: Tile) -> Result<()> {
    Ok(puzzle.set_tile(at, if puzzle.tile(at) == tile { Tile::Free } else { tile })?)
}

pub fn remove_all(puzzle: &mut Puzzle, is_unwanted: impl Fn(Clue) -> bool) {
    let unwanted: Vec<Clue> = puzzle.clues().filter(|&clue| is_unwanted(clue)).collect();
    unwanted.into_iter().for_each(|clue| _ = puzzle.remove(clue));
}

/// What no longer fits is left out.
fn resized(old: &Puzzle, rows: usize, columns: usize) -> Result<Puzzle> {
    let mut new = Puzzle::new(rows, columns)?;
    new.set_adjacency(old.adjacency().unwrap_or_default())?;
    for at in old.positions().filter(|at| at.row <= rows && at.column <= columns) {
        new.set_tile(at, old.tile(at))?;
    }
    old.clues().for_each(|clue| _ = new.add(clue));
    new.set_length(old.length());
    new.set_name(old.name().map(str::to_owned));
    new.set_notes(old.notes())?;
    Ok(new)
}

/// Either cell may be outside the grid, even in row or column 0.
#[derive(Deserialize)]
pub struct Step {
    from: [usize; 2],
    to: [usize; 2],
}

/// Whether that one move is a path, in the puzzle with only its walls and fences.
pub fn may_move(mut puzzle: Puzzle, Step { from, to }: Step) -> Result<String> {
    remove_all(&mut puzzle, |clue| cell_of(clue).is_some());
    for end in Vec::from_iter(puzzle.start().into_iter().chain(puzzle.doors())) {
        puzzle.set_tile(end, Tile::Free)?;
    }
    let cells = [from, to].map(|[row, column]| Position::new(row, column));
    Ok(Path::along(puzzle.with_steps(1), &cells).is_ok().to_string())
}
