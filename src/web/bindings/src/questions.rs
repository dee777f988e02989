//! The questions about a puzzle, and new levels.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use tempter::design::{self, Style};
use tempter::draw::Scene;
use tempter::grade::{Grade, Grading};
use tempter::{Answer, Cause, Game, Limits, Options, Path, Puzzle, Spectrum, Task};

fn data(scene: &Scene) -> Result<Value> {
    Ok(serde_json::from_str(&scene.to_json())?)
}

fn cells(path: &Path) -> Value {
    path.positions().map(|at| json!([at.row, at.column])).collect()
}

fn words(stopped: Option<Cause>) -> Option<String> {
    stopped.map(|cause| cause.to_string())
}

pub fn view(puzzle: &Puzzle) -> Result<Value> {
    Ok(json!({
        "scene": data(&Scene::of_puzzle(puzzle))?,
        "steps": puzzle.task().map(|task| task.steps),
        "game": puzzle.game(),
    }))
}

pub fn solve(task: Task, limits: &Limits) -> Result<Value> {
    let answer = task.solve(Options::default(), limits).answer;
    let (reason, rule) = match &answer {
        Answer::Yes(_) => (None, None),
        Answer::No(reason) => (Some(reason.to_string()), Some(reason.rule())),
        Answer::Unknown(cause) => (Some(cause.to_string()), None),
    };
    Ok(json!({
        "answer": answer.to_string(),
        "path": answer.path().map(cells),
        "reason": reason,
        "rule": rule,
        "scene": data(&Scene::of_answer(task, &answer))?,
    }))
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
    Ok(json!({
        "paths": Value::from_iter(paths.found.iter().map(cells)),
        "exhausted": paths.exhausted,
        "stopped": words(paths.stopped),
        "parting": parting,
    }))
}

pub fn lengths(puzzle: &Puzzle, limits: &Limits) -> Value {
    let Spectrum { feasible, undecided, stopped, .. } = puzzle.lengths(limits);
    json!({
        "feasible": Value::from_iter(feasible.iter()),
        "undecided": Value::from_iter(undecided.iter()),
        "stopped": words(stopped),
    })
}

pub fn grade(task: Task, limits: &Limits) -> Result<Value> {
    Ok(match task.grade(limits)? {
        Grading::NoSolution => json!({"solutions": "none"}),
        Grading::Several => json!({"solutions": "several"}),
        Grading::One(graded) => json!({
            "solutions": "one",
            "grade": graded.grade,
            "score": graded.score,
            "path": cells(&graded.solution),
            "deductions": graded.deductions,
        }),
    })
}

#[derive(Deserialize)]
pub struct Brief {
    game: Game,
    rows: usize,
    columns: usize,
    grade: Grade,
    seed: u64,
}

pub fn design(Brief { game, rows, columns, grade, seed }: Brief, limits: &Limits) -> Result<Value> {
    let style = Style::default().grade(grade).seed(seed);
    let mut pack = design::pack(game, (rows, columns), 1, style, limits);
    pack.shortfall.map_or(Ok(()), Err)?;
    let mut puzzle = pack.levels.swap_remove(0).puzzle;
    puzzle.set_name(None);
    Ok(puzzle.to_json().into())
}
