//! The library as WebAssembly. It only passes JSON on; `../tempter.ts` gives that its types.

mod edits;
mod files;
mod questions;
mod released;

use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::Value;
use tempter::{Event, Limits, Position, Puzzle, Task};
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

/// Answers one request. `input` is the bytes of a file, or else of a puzzle in any form.
#[wasm_bindgen]
pub fn call(name: &str, input: &[u8], options: &str) -> Result<String, JsError> {
    let answer =
        answer(name, input, options).map_err(|error| JsError::new(&format!("{error:#}")))?;
    Ok(answer.to_string())
}

fn answer(name: &str, input: &[u8], options: &str) -> Result<Value> {
    let options: Value = serde_json::from_str(options)?;
    let limits = &limits(&options)?;
    let puzzle = || -> Result<Puzzle> { Ok(str::from_utf8(input)?.parse()?) };
    match name {
        "read" => files::read(input, serde_json::from_value(options)?),
        "write" => files::write(&puzzle()?, serde_json::from_value(options)?, limits),
        "view" => questions::view(&puzzle()?),
        "edit" => edits::edit(puzzle()?, serde_json::from_value(options)?),
        "mayMove" => edits::may_move(puzzle()?, serde_json::from_value(options)?),
        "solve" => questions::solve(task(&puzzle()?)?, limits),
        "conflict" => questions::conflict(task(&puzzle()?)?, limits),
        "paths" => questions::paths(task(&puzzle()?)?, serde_json::from_value(options)?, limits),
        "lengths" => Ok(questions::lengths(&puzzle()?, limits)),
        "grade" => questions::grade(task(&puzzle()?)?, limits),
        "review" => questions::review(task(&puzzle()?)?, serde_json::from_value(options)?),
        "check" => questions::check(task(&puzzle()?)?, serde_json::from_value(options)?, limits),
        "advise" => questions::advise(task(&puzzle()?)?, serde_json::from_value(options)?, limits),
        "design" => questions::design(serde_json::from_value(options)?, limits),
        _ => bail!("there is no request `{name}`"),
    }
}

fn limits(options: &Value) -> Result<Limits> {
    let observer = |event| {
        if !matches!(event, Event::Tried { .. }) {
            report(&event.to_string());
        }
    };
    let limits = Limits::default().clock(|| Duration::from_secs_f64(now() / 1000.0));
    let limits = limits.memory(MEMORY).observe(observer);
    let Some(seconds) = options.get("seconds") else { return Ok(limits) };
    let timeout = seconds.as_f64().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    Ok(limits.timeout(timeout.context("`seconds` must be a number from 0")?))
}

fn task(puzzle: &Puzzle) -> Result<Task<'_>> {
    puzzle.task().context("this maze has no T: give it `steps`, or `fill`")
}

type Cell = [usize; 2];

fn position([row, column]: Cell) -> Position {
    Position::new(row, column)
}
