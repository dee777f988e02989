//! The questions about a puzzle, and new levels.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use tempter::design::{self, Style};
use tempter::draw::Scene;
use tempter::grade::{Grade, Grading, Marks};
use tempter::{Completion, Game, Limits, Options, Puzzle, Task};

use crate::released::{self, with_keys};

fn data(scene: &Scene) -> Result<Value> {
    Ok(serde_json::from_str(&scene.to_json())?)
}

pub fn view(puzzle: &Puzzle) -> Result<Value> {
    Ok(json!({
        "scene": data(&Scene::of_puzzle(puzzle))?,
        "steps": puzzle.task().map(|task| task.steps),
        "game": puzzle.game(),
        "rules": puzzle.rules(),
    }))
}

pub fn solve(task: Task, limits: &Limits) -> Result<Value> {
    let outcome = task.solve(Options::default(), limits);
    let mut result = with_keys(released::OUTCOME, &outcome);
    result["scene"] = data(&Scene::of_answer(task, &outcome.answer))?;
    Ok(result)
}

pub fn conflict(task: Task, limits: &Limits) -> Result<Value> {
    match task.conflict(limits) {
        Ok(Some(conflict)) if !conflict.clues.is_empty() => {
            data(&Scene::of_puzzle(task.puzzle).with_conflict(&conflict))
        }
        _ => Ok(Value::Null),
    }
}

#[derive(Deserialize)]
pub struct Listing {
    limit: usize,
}

pub fn paths(task: Task, Listing { limit }: Listing, limits: &Limits) -> Result<Value> {
    let paths = task.paths(limit, limits);
    let parting = match &paths.found[..] {
        [first, second, ..] => data(
            &Scene::of_path(task.puzzle, "", Some(second.clone())).parting_from(first, "the first"),
        )?,
        _ => Value::Null,
    };
    let mut result = with_keys(released::PATHS, &paths);
    (result["paths"], result["parting"]) = (released::as_cells(&paths.found), parting);
    Ok(result)
}

pub fn lengths(puzzle: &Puzzle, limits: &Limits) -> Value {
    with_keys(released::LENGTHS, puzzle.lengths(limits))
}

pub fn grade(task: Task, limits: &Limits) -> Result<Value> {
    let grading = task.grade(limits)?;
    let keys =
        if matches!(grading, Grading::One(_)) { released::GRADED } else { released::UNGRADED };
    Ok(with_keys(keys, Completion(Ok(&grading))))
}

#[derive(Deserialize)]
pub struct Playing {
    marks: Marks,
}

pub fn review(task: Task, Playing { marks }: Playing) -> Result<Value> {
    Ok(json!(task.review(&marks)?))
}

pub fn check(task: Task, Playing { marks }: Playing, limits: &Limits) -> Result<Value> {
    Ok(json!(task.check(&marks, limits)?))
}

pub fn advise(task: Task, Playing { marks }: Playing, limits: &Limits) -> Result<Value> {
    Ok(json!(Completion(Ok(&task.advise(&marks, limits)?))))
}

#[derive(Deserialize)]
pub struct DesignOptions {
    game: Game,
    rows: usize,
    columns: usize,
    grade: Grade,
    seed: u64,
    #[serde(default)]
    symmetric: bool,
}

pub fn design(
    DesignOptions { game, rows, columns, grade, seed, symmetric }: DesignOptions,
    limits: &Limits,
) -> Result<Value> {
    let style = Style::default().grade(grade).seed(seed).symmetric(symmetric);
    let mut pack = design::pack(game, (rows, columns), 1, style, limits);
    pack.shortfall.map_or(Ok(()), Err)?;
    let mut puzzle = pack.levels.swap_remove(0).puzzle;
    puzzle.set_name(None);
    Ok(puzzle.to_json().into())
}
