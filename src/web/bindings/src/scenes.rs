//! Pictures as data, alone or beside a result.

use anyhow::Result;
use serde::Serialize;
use serde_json::to_string;
use tempter::draw::Scene;
use tempter::request::{Count, Counted, Input, Options, Solve, task};
use tempter::{Game, Limits, Path, Puzzle};

#[derive(Serialize)]
struct View<'p> {
    scene: Scene<'p>,
    steps: Option<u64>,
    game: Option<Game>,
    rules: String,
}

#[derive(Serialize)]
struct Drawn<'p, R> {
    #[serde(flatten)]
    result: &'p R,
    #[serde(skip_serializing_if = "Option::is_none")]
    scene: Option<Scene<'p>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scenes: Option<Vec<Scene<'p>>>,
}

pub fn view(puzzle: &Puzzle) -> Result<String> {
    let (scene, steps) = (Scene::of_puzzle(puzzle), puzzle.task().map(|task| task.steps));
    Ok(to_string(&View { scene, steps, game: puzzle.game(), rules: puzzle.rules() })?)
}

pub fn solve(file: &[u8], options: Options, limits: &Limits) -> Result<String> {
    let (input, solve) = Input::and::<Solve>(options)?;
    let puzzle = input.only_puzzle(file)?;
    let result = &solve.answer(task(&puzzle)?, limits)?;
    Ok(to_string(&Drawn { result, scene: Some(result.scene(task(&puzzle)?)), scenes: None })?)
}

pub fn paths(file: &[u8], options: Options, limits: &Limits) -> Result<String> {
    let (input, count) = Input::and::<Count>(options)?;
    count.check(&input)?;
    let puzzle = input.only_puzzle(file)?;
    anyhow::ensure!(count.limit.is_some(), "--limit must say how many paths");
    let result = &count.answer(&puzzle, true, limits)?;
    let Counted::Listed(paths) = result else { unreachable!("a count with a limit lists paths") };
    let scene = |path: &Path| {
        Scene::of_path(&puzzle, "", Some(path.clone())).parting_from(&paths.found[0], "the first")
    };
    let scenes = Some(paths.found.iter().map(scene).collect());
    Ok(to_string(&Drawn { result, scene: None, scenes })?)
}
