//! The answers that come with a picture as data. Their keys are released, and stay.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use tempter::draw::Scene;
use tempter::{Limits, Options, Path, Puzzle, Task};

fn data(scene: &Scene) -> Result<Value> {
    Ok(serde_json::to_value(scene)?)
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
    let (mut theirs, scene) = (json!(outcome), data(&Scene::of_answer(task, &outcome.answer))?);
    let kept = ["answer", "path", "reason", "rule"].map(|key| (key, theirs[key].take()));
    Ok(kept.into_iter().chain([("scene", scene)]).collect())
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
    let cells = |path: &Path| Vec::from_iter(path.positions());
    Ok(json!({
        "paths": Vec::from_iter(paths.found.iter().map(cells)),
        "exhausted": paths.exhausted,
        "stopped": paths.stopped.map(|cause| cause.to_string()),
        "parting": parting,
    }))
}
