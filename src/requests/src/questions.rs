//! The questions about a puzzle's paths. Each answers as the command does with `--json`.

use serde::Serialize;
use tempter::{Answer, Completion, Conflict, Limits, Outcome, Task};

use crate::exports::formulation;
use crate::source::{one_puzzle, task};
use crate::{Error, Options, bad, json};

/// The work for the conflict that explains a NO, some seconds. With more, it is more often minimal.
const WORK_FOR_CONFLICT: u64 = 100_000_000;

#[derive(Serialize)]
struct Explained {
    #[serde(flatten)]
    outcome: Outcome,
    #[serde(flatten)]
    conflict: Option<Conflict>,
}

pub fn solve(input: &[u8], mut options: Options, limits: &Limits) -> Result<String, Error> {
    let engine = options.take("engine")?.unwrap_or_default();
    let (no_filter, plain) = (options.switch("no_filter")?, options.switch("plain")?);
    let (amo, wants_conflict) = (options.take("amo")?, !options.switch("no_conflict")?);
    let puzzle = one_puzzle(input, options)?;
    let task = task(&puzzle)?;
    let outcome = match plain || amo.is_some() {
        true => formulation(engine, no_filter, plain, amo)?.solve(task, limits),
        false => task.solve(tempter::Options::default().engine(engine).filter(!no_filter), limits),
    };
    let conflict = wants_conflict.then(|| conflict(task, &outcome.answer, limits)).flatten();
    json(Explained { outcome, conflict })
}

pub(crate) fn conflict(task: Task, answer: &Answer, limits: &Limits) -> Option<Conflict> {
    let is_explicable = matches!(answer, Answer::No(_)) && task.puzzle.clues().next().is_some();
    is_explicable.then(|| task.conflict(&limits.clone().work(WORK_FOR_CONFLICT)).ok()?)?
}

pub fn count(input: &[u8], mut options: Options, limits: &Limits) -> Result<String, Error> {
    let (all, at_most) = (options.switch("all")?, options.switch("at_most")?);
    let puzzle = one_puzzle(input, options)?;
    let count = match (all, at_most) {
        (true, true) => return Err(bad("`all` cannot go with `at_most`")),
        (true, _) => puzzle.count_total(limits),
        (_, true) => task(&puzzle)?.count_at_most(limits).map(|counts| counts.total),
        _ => task(&puzzle)?.count(limits),
    };
    json(Completion(count.as_ref().map_err(|&cause| cause)))
}

pub fn paths(input: &[u8], mut options: Options, limits: &Limits) -> Result<String, Error> {
    let limit = options.amount("limit")?.ok_or_else(|| bad("`limit` must say how many paths"))?;
    json(task(&one_puzzle(input, options)?)?.paths(limit, limits))
}

pub fn lengths(input: &[u8], options: Options, limits: &Limits) -> Result<String, Error> {
    json(one_puzzle(input, options)?.lengths(limits))
}

pub fn longest(input: &[u8], options: Options, limits: &Limits) -> Result<String, Error> {
    json(one_puzzle(input, options)?.longest(limits))
}
