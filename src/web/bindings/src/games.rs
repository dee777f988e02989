//! Edits that keep the rules of the game that a designer has chosen.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use tempter::{Adjacency, Clue, Game, Length, Position, Puzzle, Tile, design};

use crate::edits::{self, Edit, remove_all};

#[derive(Deserialize)]
pub struct EditOfGame {
    game: Option<Game>,
    #[serde(flatten)]
    edit: Edit,
}

pub fn edit(old: Puzzle, EditOfGame { game, edit }: EditOfGame) -> Result<String> {
    let mut new = match game {
        Some(game) => conformed(edit_level(old.clone(), game, edit)?, game)?,
        None => edits::edit(old.clone(), edit)?,
    };
    if new != old {
        design::remove_grading(&mut new);
    }
    Ok(new.to_json())
}

fn waypoints(puzzle: &Puzzle) -> Vec<Position> {
    let cell = |clue| if let Clue::Waypoint(at) = clue { Some(at) } else { None };
    puzzle.clues().filter_map(cell).collect()
}

fn remove_ends(puzzle: &mut Puzzle) -> Result<()> {
    let ends = Vec::from_iter(puzzle.start().into_iter().chain(puzzle.doors()));
    Ok(ends.into_iter().try_for_each(|end| puzzle.set_tile(end, Tile::Free))?)
}

fn edit_level(mut level: Puzzle, game: Game, edit: Edit) -> Result<Puzzle> {
    match (game, edit) {
        (_, Edit::Steps { .. }) => bail!("a level fills every cell: choose Maze to give it a T"),
        (Game::Zip, Edit::Number { at, number }) => {
            let (mut order, place) = (waypoints(&level), number.saturating_sub(1) as usize);
            let is_there = order.get(place) == Some(&at);
            order.retain(|&it| it != at);
            if !is_there {
                order.insert(place.min(order.len()), at);
            }
            remove_all(&mut level, |clue| matches!(clue, Clue::Waypoint(_)));
            order.into_iter().try_for_each(|at| level.add(Clue::Waypoint(at)))?;
            return Ok(level);
        }
        // The new waypoint is the last, and so the door.
        (Game::Zip, Edit::Waypoint { .. }) => remove_ends(&mut level)?,
        // A number that stands elsewhere moves.
        (Game::Numbrix | Game::Hidato, Edit::Number { at, number }) => {
            let cells = level.task().map_or(0, |task| task.steps + 1);
            anyhow::ensure!(number <= cells, "this level's numbers go up to {cells}");
            remove_all(
                &mut level,
                |it| matches!(it, Clue::At(t, on) if t + 1 == number && on != at),
            );
        }
        (
            Game::Stroke,
            Edit::Start { at } | Edit::Door { at } | Edit::Wall { at } | Edit::Erase { at },
        ) if level.start() == Some(at) => {
            bail!("a one-stroke level needs its start: move it with the tool Start")
        }
        (Game::Stroke, Edit::Start { .. } | Edit::Door { .. }) => {}
        (
            _,
            Edit::Start { .. }
            | Edit::Door { .. }
            | Edit::Visit { .. }
            | Edit::Waypoint { .. }
            | Edit::Number { .. },
        ) => {
            bail!("this game has no use for that tool: choose Maze to use them all")
        }
        _ => {}
    }
    edits::edit(level, edit)
}

/// With the moves of the game and only its clues, its ends where they belong, and every cell to be filled.
fn conformed(mut level: Puzzle, game: Game) -> Result<Puzzle> {
    level.set_length(Some(Length::Fill));
    if game != Game::Hidato {
        remove_all(
            &mut level,
            |it| matches!(it, Clue::Fence(one, other) if one.distance(other) > 1),
        );
    }
    level.set_adjacency(if game == Game::Hidato { Adjacency::King } else { Adjacency::Sides })?;
    remove_all(&mut level, |clue| {
        !matches!(
            (game, clue),
            (_, Clue::Fence(..))
                | (Game::Zip, Clue::Waypoint(_))
                | (Game::Numbrix | Game::Hidato, Clue::At(..))
        )
    });
    if game != Game::Stroke {
        remove_ends(&mut level)?;
    } else if level.start().is_none() {
        let first = level.positions().find(|&at| level.tile(at) == Tile::Free);
        level
            .set_tile(first.context("a one-stroke level needs a cell to start on")?, Tile::Start)?;
    }
    let order = waypoints(&level);
    let ends = [(order.last(), Tile::Door), (order.first(), Tile::Start)];
    for (&at, tile) in ends.into_iter().filter_map(|(at, tile)| Some((at?, tile))) {
        level.set_tile(at, tile)?;
    }
    Ok(level)
}
