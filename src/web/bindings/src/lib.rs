//! The library as WebAssembly. It only passes JSON on; `../tempter.ts` gives that its types.

mod edits;
mod games;
mod scenes;

use std::time::Duration;

use anyhow::{Result, bail};
use serde::Deserialize;
use tempter::request::{self, Input, Options, Resources};
use tempter::{Event, Length, Limits, Puzzle};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen(raw_module = "../progress.js")]
extern "C" {
    fn report(text: &str);
}

/// Answers one request about the bytes of a file, with JSON or with the text of a file. An `Error` is
/// returned, not thrown. So anything that is thrown is a sign that the call was cut off.
#[wasm_bindgen]
pub fn call(name: &str, file: &[u8], options: &str) -> JsValue {
    match answer(name, file, options) {
        Ok(text) => text.into(),
        Err(error) => JsError::new(&error.to_string()).into(),
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Drawing {
    draw: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoOptions {}

fn answer(name: &str, file: &[u8], json: &str) -> Result<String> {
    let mut options = Options::parse(json)?;
    let limits = &limits(options.take()?);
    let puzzle = |options| Input::and::<NoOptions>(options)?.0.only_puzzle(file);
    match name {
        "solve" if options.take::<Drawing>()?.draw => scenes::solve(file, options, limits),
        "paths" if options.take::<Drawing>()?.draw => scenes::paths(file, options, limits),
        "view" => scenes::view(&for_a_page(puzzle(options)?)?),
        "text" => Ok(as_text(&puzzle(options)?)),
        "json" => Ok(puzzle(options)?.to_json() + "\n"),
        "edit" => {
            games::edit(for_a_page(puzzle(Options::default())?)?, serde_json::from_str(json)?)
        }
        "mayMove" => {
            edits::may_move(for_a_page(puzzle(Options::default())?)?, serde_json::from_str(json)?)
        }
        _ => Ok(request::answer(name, file, options, limits)?),
    }
}

fn for_a_page(puzzle: Puzzle) -> Result<Puzzle> {
    match puzzle.unplayable_extension() {
        Some(extension) => bail!("{extension} cannot be viewed, edited or played"),
        None => Ok(puzzle),
    }
}

/// WebAssembly has no threads, and no clock of its own.
fn limits(resources: Resources) -> Limits {
    let limits = resources.limits().threads(1).clock(|| Duration::from_secs_f64(now() / 1000.0));
    limits.observe(|event| {
        if !matches!(event, Event::Tried { .. }) {
            report(&event.to_string());
        }
    })
}

/// Judge input, unless that would leave something out.
fn as_text(puzzle: &Puzzle) -> String {
    match (puzzle.length(), puzzle.name().or(puzzle.notes())) {
        (Some(Length::Steps(steps)), None) => puzzle.with_steps(steps).to_string(),
        _ => puzzle.to_string(),
    }
}
