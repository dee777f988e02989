//! The library as WebAssembly. It only passes JSON on; `../tempter.ts` gives that its types.

mod edits;
mod scenes;

use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::Value;
use tempter::{Event, Limits, Position, Puzzle, Task};
use tempter_requests::{self as requests, Options};
use wasm_bindgen::prelude::*;

/// A tab that asks for much more than this is often ended by its browser.
const MEMORY: usize = 1_000_000_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen(raw_module = "../progress.js")]
extern "C" {
    fn report(text: &str);
}

/// Answers one request. `input` is the bytes of a file, or else of a puzzle in any form. The answer is
/// JSON, or the text of a file.
#[wasm_bindgen]
pub fn call(name: &str, input: &[u8], options: &str, seconds: &str) -> Result<String, JsError> {
    answer(name, input, options, seconds).map_err(|error| JsError::new(&format!("{error:#}")))
}

fn answer(name: &str, input: &[u8], options: &str, seconds: &str) -> Result<String> {
    let limits = &limits(seconds)?;
    Ok(match requests::shared(name) {
        Some(request) => request(input, Options::parse(options)?, limits)?,
        None => own_answer(name, str::from_utf8(input)?.parse()?, options, limits)?.to_string(),
    })
}

/// The requests that only the module has. Most are for drawing.
fn own_answer(name: &str, puzzle: Puzzle, options: &str, limits: &Limits) -> Result<Value> {
    match name {
        "text" => Ok(as_text(&puzzle).into()),
        "json" => Ok((puzzle.to_json() + "\n").into()),
        "view" => scenes::view(&puzzle),
        "edit" => edits::edit(puzzle, serde_json::from_str(options)?),
        "mayMove" => edits::may_move(puzzle, serde_json::from_str(options)?),
        "solveAndDraw" => scenes::solve(task(&puzzle)?, limits),
        "conflict" => scenes::conflict(task(&puzzle)?, limits),
        "pathsAndDraw" => scenes::paths(task(&puzzle)?, serde_json::from_str(options)?, limits),
        _ => bail!("there is no request `{name}`"),
    }
}

/// `seconds` is a number, or empty for no limit.
fn limits(seconds: &str) -> Result<Limits> {
    let observer = |event| {
        if !matches!(event, Event::Tried { .. }) {
            report(&event.to_string());
        }
    };
    let limits = Limits::default().clock(|| Duration::from_secs_f64(now() / 1000.0));
    let limits = limits.memory(MEMORY).observe(observer);
    if seconds.is_empty() {
        return Ok(limits);
    }
    let timeout =
        seconds.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    Ok(limits.timeout(timeout.context("`seconds` must be a number from 0")?))
}

fn task(puzzle: &Puzzle) -> Result<Task<'_>> {
    puzzle.task().context("this maze has no T: give it `steps`, or `fill`")
}

/// The puzzle as the judge would give it, if it has no rule that the judge lacks.
fn as_text(puzzle: &Puzzle) -> String {
    puzzle.task().map_or_else(|| puzzle.to_string(), |task| task.to_string())
}

type Cell = [usize; 2];

fn position([row, column]: Cell) -> Position {
    Position::new(row, column)
}
