//! From a pseudo-Boolean statement and a solver's output back to an answer.
//!
//! The path is followed along the links that the model sets, and then walked through the maze. So the
//! flows, and the constraints themselves, need no check.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use super::decode::checked;
use super::header::{read_maze, two_cells};
use super::output::{self, Decoded};
use super::text::{DecodeError, Text};
use crate::maze::{Clue, Path, Position, Puzzle, Task};

/// Version 1 has names as variables. Version 2 has `x1`, `x2`, …, with their names in comments.
/// Versions 3 and 4 are the same for other boards and for loops, whose puzzle they give as JSON.
const LATEST: u32 = 4;

#[derive(Default)]
struct Header {
    version: Option<u32>,
    variables: Option<u64>,
    steps: Option<u64>,
    rows: String,
    puzzle: Option<String>,
    fences: Vec<Clue>,
    /// The number of each link's variable, by its two cells.
    links: FxHashMap<[Position; 2], i64>,
}

/// `statement` is at its first line.
pub(super) fn decode(
    mut statement: Text<impl BufRead>,
    output: impl BufRead,
) -> Result<Decoded, DecodeError> {
    let mut header = Header::default();
    while let Some(comment) = statement.line.strip_prefix('*') {
        let (key, value) = comment.trim().split_once(' ').unwrap_or_default();
        header.read(key, value).ok_or_else(|| statement.error(format!("cannot read `{key}`")))?;
        statement.advance()?;
    }
    let in_formula = |why: String| DecodeError::new(format!("the formula: {why}"));
    let Header { version: Some(version), variables: Some(variables), steps: Some(steps), .. } =
        header
    else {
        return Err(in_formula("it lacks the leading comments that `tempter opb` writes".into()));
    };
    if version % 2 == 1 || version > LATEST {
        let advice =
            if version < LATEST { "`opb --numbered`" } else { "a later release of tempter" };
        return Err(in_formula(format!(
            "to decode a model, format version {version} needs {advice}"
        )));
    }
    let puzzle = match &header.puzzle {
        Some(json) => json.parse().map_err(|why| format!("its `puzzle:` comment: {why}")),
        None => read_maze(&header.rows).map_err(|why| format!("its rows: {why}")),
    };
    let mut puzzle: Puzzle = puzzle.map_err(in_formula)?;
    for &fence in &header.fences {
        puzzle.add(fence).map_err(|error| in_formula(format!("its fences: {error}")))?;
    }
    output::read(output, variables, literal)?.decode(puzzle, steps, |task, model| {
        let is_used = |one: Position, other: Position| {
            let link = header.links.get(&[one.min(other), one.max(other)]);
            link.is_some_and(|link| model.values.get(&link.unsigned_abs()) == Some(&true))
        };
        follow(task, is_used).map_err(|why| format!("the model is no valid path: {why}"))
    })
}

impl Header {
    /// Takes in one comment. Those that others have added are passed over.
    fn read(&mut self, key: &str, value: &str) -> Option<()> {
        match key {
            "#variable=" => self.variables = Some(value.split(' ').next()?.parse().ok()?),
            "format:" => self.version = Some(value.strip_prefix("tempter-opb ")?.parse().ok()?),
            "steps:" => self.steps = Some(value.parse().ok()?),
            "puzzle:" => self.puzzle = Some(value.into()),
            "row:" => self.rows.extend([value, "\n"]),
            "fence:" => self.fences.push(two_cells(value).map(|[a, b]| Clue::Fence(a, b))?),
            "varname" => {
                let (variable, name) = value.split_once(' ')?;
                if let Some(cells) = name.strip_prefix('l') {
                    self.links.insert(two_cells(cells)?, literal(variable)?);
                }
            }
            _ => {}
        }
        Some(())
    }
}

/// `x7` is 7, and `-x7` or `~x7` is -7.
fn literal(word: &str) -> Option<i64> {
    let (sign, name) = word.strip_prefix(['-', '~']).map_or((1, word), |name| (-1, name));
    Some(sign * i64::from(name.strip_prefix('x').unwrap_or(name).parse::<u32>().ok()?))
}

fn follow(task: Task, is_used: impl Fn(Position, Position) -> bool) -> Result<Path, String> {
    // A loop without a start fills the board, and is opened at its first cell.
    let first = || task.puzzle.positions().find(|&at| task.puzzle.is_free(at));
    let start = task.puzzle.start().or_else(first).ok_or("it has no first cell")?;
    let mut cells = vec![start];
    // A model with a cycle would lead round for ever.
    while cells.len() <= task.puzzle.cells() {
        let (at, before) = (cells[cells.len() - 1], cells.iter().nth_back(1));
        let is_onward = |next: &Position| before != Some(next) && is_used(at, *next);
        let Some(next) = task.puzzle.joined_to(at).find(is_onward) else { break };
        cells.push(next);
    }
    checked(task, cells)
}
