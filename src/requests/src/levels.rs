//! Grades, a player's marks, new levels and new test cases.

use serde_json::json;
use tempter::design::{self as designer, DesignError, Style};
use tempter::generate::{GenerateError, Generator, Kind, Plan};
use tempter::grade::{GradeError, Marks, PlayError};
use tempter::{Completion, Length, Limits, Puzzle};

use crate::source::{one_puzzle, task};
use crate::{Error, Options, bad, json};

/// As many as the command makes, of heavy cases and of any others.
const HEAVY_CASES: usize = 5;
const USUAL_CASES: usize = 120;

pub fn grade(input: &[u8], options: Options, limits: &Limits) -> Result<String, Error> {
    match task(&one_puzzle(input, options)?)?.grade(limits) {
        Ok(grading) => json(Completion(Ok(&grading))),
        Err(GradeError::Stopped(cause)) => Err(Error::Stopped(cause)),
        Err(error) => Err(bad(error)),
    }
}

fn in_play(input: &[u8], mut options: Options) -> Result<(Marks, Puzzle), Error> {
    let expected = r#"a list of facts, such as {"fact": "path", "cells": [[1, 1], [1, 2]]}"#;
    let marks = options.take_plain("marks", expected)?;
    Ok((
        marks.ok_or_else(|| bad(format!("`marks`: expected {expected}")))?,
        one_puzzle(input, options)?,
    ))
}

fn unplayed(error: PlayError) -> Error {
    match error {
        PlayError::Stopped(cause) => Error::Stopped(cause),
        error => bad(error),
    }
}

pub fn review(input: &[u8], options: Options, _: &Limits) -> Result<String, Error> {
    let (marks, puzzle) = in_play(input, options)?;
    json(task(&puzzle)?.review(&marks).map_err(bad)?)
}

pub fn check(input: &[u8], options: Options, limits: &Limits) -> Result<String, Error> {
    let (marks, puzzle) = in_play(input, options)?;
    json(task(&puzzle)?.check(&marks, limits).map_err(unplayed)?)
}

pub fn hint(input: &[u8], options: Options, limits: &Limits) -> Result<String, Error> {
    let (marks, puzzle) = in_play(input, options)?;
    json(task(&puzzle)?.advise(&marks, limits).map_err(unplayed)?.hint)
}

fn style(options: &mut Options) -> Result<Style, Error> {
    let style = Style::default()
        .symmetric(options.switch("symmetric")?)
        .fences(!options.switch("no_fences")?);
    let style = options.take("difficulty")?.into_iter().fold(style, Style::grade);
    Ok(style.seed(options.number("seed")?.unwrap_or_default()))
}

/// The input is a shape, or empty beside `size`. The answer has the `levels` as JSON text, any
/// `shortfall`, and whether a limit `stopped` the search.
pub fn design(input: &[u8], mut options: Options, limits: &Limits) -> Result<String, Error> {
    let game = options.take("rules")?.ok_or_else(|| bad("`rules` must name the game"))?;
    let (size, count) = (options.size("size")?, options.amount("count")?.unwrap_or(1));
    let style = style(&mut options)?;
    options.finish()?;
    let pack = match (size, input) {
        (Some(size), []) => designer::compact_pack(game, size, count, style, limits),
        (None, [_, ..]) => {
            let shape = designer::Shape::read(input, None).map_err(bad)?;
            designer::shaped_pack(game, &shape, count, style, limits).map_err(bad)?
        }
        _ => return Err(bad("give one of `size` and `shape`")),
    };
    json(json!({
        "levels": Vec::from_iter(pack.levels().map(|level| level.to_json())),
        "shortfall": pack.shortfall.map(|why| why.to_string()),
        "stopped": matches!(pack.shortfall, Some(DesignError::Stopped(_))),
    }))
}

pub fn repair(input: &[u8], mut options: Options, limits: &Limits) -> Result<String, Error> {
    let style = style(&mut options)?;
    match designer::repair(&one_puzzle(input, options)?, style, limits) {
        Ok(level) => Ok(level.to_json()),
        Err(DesignError::Stopped(cause)) => Err(Error::Stopped(cause)),
        Err(error) => Err(bad(error)),
    }
}

/// Each case as a puzzle's JSON text, with its answer.
pub fn generate(_: &[u8], mut options: Options, limits: &Limits) -> Result<String, Error> {
    let kind = options.take("kind")?.unwrap_or_default();
    let plan = Plan::default().kind(kind).family(options.take("family")?.unwrap_or_default());
    let plan = options.share("density")?.into_iter().fold(plan, Plan::density);
    let plan = options
        .size("size")?
        .into_iter()
        .fold(plan, |plan, (rows, columns)| plan.size(rows, columns));
    let cases = options.amount("cases")?.unwrap_or(if kind == Kind::Heavy {
        HEAVY_CASES
    } else {
        USUAL_CASES
    });
    let mut generator = Generator::new(plan, options.number("seed")?.unwrap_or_default());
    options.finish()?;
    let next = |_| match generator.next_test(limits) {
        Ok(test) => {
            let mut puzzle: Puzzle = test.maze.clone();
            puzzle.set_length(Some(Length::Steps(test.steps)));
            Ok((puzzle.to_json(), test.answer()))
        }
        Err(GenerateError::Stopped(cause)) => Err(Error::Stopped(cause)),
        Err(error) => Err(bad(error)),
    };
    json((0..cases).map(next).collect::<Result<Vec<_>, _>>()?)
}
