//! Reading and writing the forms that the command does.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use tempter::dimacs::{self, Encoding};
use tempter::draw::Scene;
use tempter::{Answer, Case, Game, Limits, Notation, Options, Path, Puzzle, Reader};

use crate::{Cell, position, task};

#[derive(Deserialize)]
pub struct Reading {
    rules: Option<Game>,
    legend: Option<String>,
    start: Option<Cell>,
    door: Option<Cell>,
}

/// The puzzles before an error are not lost.
pub fn read(bytes: &[u8], Reading { rules, legend, start, door }: Reading) -> Result<Value> {
    let legend = legend.map(|legend| legend.parse()).transpose()?.map(Notation::Legend);
    let notation = rules.map(Notation::Game).or(legend).unwrap_or_default();
    let reader = start.map(position).into_iter().fold(Reader::new(bytes), Reader::start);
    let mut reader = door.map(position).into_iter().fold(reader, Reader::door).puzzles(notation);
    let (mut puzzles, mut error) = (Vec::new(), None);
    for puzzle in reader.by_ref() {
        match puzzle {
            Ok(puzzle) => puzzles.push(puzzle.to_json()),
            Err(fault) => error = Some(fault.to_string()),
        }
    }
    let notes = Value::from_iter(reader.take_notes().iter().map(ToString::to_string));
    Ok(json!({"puzzles": puzzles, "notes": notes, "error": error}))
}

#[derive(Deserialize)]
#[serde(tag = "format", rename_all = "lowercase")]
pub enum Format {
    Text,
    Json,
    Svg { solved: Option<bool>, path: Option<Vec<Cell>> },
    Dimacs,
}

pub fn write(puzzle: &Puzzle, format: Format, limits: &Limits) -> Result<Value> {
    let text = match format {
        Format::Text => as_case(puzzle).map_or_else(|| puzzle.to_string(), |case| case.to_string()),
        Format::Json => puzzle.to_json() + "\n",
        Format::Svg { path: Some(cells), .. } => {
            let path =
                Path::along(task(puzzle)?, &Vec::from_iter(cells.into_iter().map(position)))?;
            Scene::of_answer(task(puzzle)?, &Answer::Yes(path)).svg().to_string()
        }
        Format::Svg { solved: Some(true), .. } => {
            let task = task(puzzle)?;
            let answer = task.solve(Options::default(), limits).answer;
            let conflict =
                matches!(answer, Answer::No(_)).then(|| task.conflict(limits).ok()?).flatten();
            conflict
                .iter()
                .fold(Scene::of_answer(task, &answer), Scene::with_conflict)
                .svg()
                .to_string()
        }
        Format::Svg { .. } => Scene::of_puzzle(puzzle).svg().to_string(),
        Format::Dimacs => {
            let mut cnf = Vec::new();
            dimacs::write_task(task(puzzle)?, Encoding::Filtered, limits, &mut cnf)?;
            String::from_utf8(cnf).context("DIMACS is text")?
        }
    };
    Ok(text.into())
}

/// The puzzle as the judge would give it, if it has no rule that the judge lacks.
fn as_case(puzzle: &Puzzle) -> Option<Case> {
    Some(Case { maze: puzzle.to_maze()?, steps: puzzle.task()?.steps })
}
