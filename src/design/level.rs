//! A finished level, and its JSON.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::task_of;
use crate::budget::{Context, Stop};
use crate::grade::{self, Grade, Graded, Grading};
use crate::maze::{Path, Position, Puzzle};

/// A puzzle with exactly one solution, which needs no guessing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// That of its hardest deduction.
    pub grade: Grade,
    /// The effort of all deductions together.
    pub score: u32,
    /// Its only path.
    pub solution: Path,
}

#[derive(serde::Serialize)]
struct Notes<'l> {
    grade: Grade,
    score: u32,
    solution: Vec<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    own: Option<&'l RawValue>,
}

impl Level {
    /// Grades a draft. `None` unless deductions alone solve it. Every level, new or repaired, comes
    /// from here, so the solver has the last word on each.
    pub(super) fn if_fair(puzzle: Puzzle, context: Context) -> Result<Option<Level>, Stop> {
        let Grading::One(graded) = grade::grade(task_of(&puzzle), context)? else {
            panic!("a draft has exactly one solution");
        };
        let Graded { grade, score, solution, deductions } = graded;
        let is_fair = deductions.iter().all(|step| step.rule != "search");
        Ok(is_fair.then_some(Level { puzzle, grade, score, solution }))
    }

    /// The puzzle's JSON, with `grade`, `score` and `solution` under `notes`. The designer's own
    /// notes are kept there as `own`.
    pub fn to_json(&self) -> String {
        let (solution, own) =
            (self.solution.positions().collect(), self.puzzle.notes().and_then(own_notes));
        let notes = Notes { grade: self.grade, score: self.score, solution, own };
        let notes = serde_json::to_string(&notes).expect("every key is a string");
        let mut puzzle = self.puzzle.clone();
        puzzle.set_notes(Some(&notes)).expect("they are JSON");
        puzzle.to_json()
    }
}

/// Takes away what a pack says of a level and an edit makes untrue: the grade in its name, and the
/// grade, score and solution in its notes.
pub fn remove_grading(puzzle: &mut Puzzle) {
    let name = puzzle.name().map(|name| name_before_grade(name).unwrap_or(name).to_owned());
    let notes = puzzle.notes().and_then(own_notes).map(|notes| notes.get().to_owned());
    puzzle.set_name(name);
    puzzle.set_notes(notes.as_deref()).expect("they were JSON");
}

/// A pack's name for a level ends in its grade.
pub(super) fn name_before_grade(name: &str) -> Option<&str> {
    let (head, grade) = name.rsplit_once(": ")?;
    matches!(grade, "easy" | "medium" | "hard").then_some(head)
}

/// Notes without what [`Level::to_json`] put there, which a repair makes untrue.
fn own_notes(notes: &str) -> Option<&RawValue> {
    match serde_json::from_str::<BTreeMap<String, &RawValue>>(notes) {
        Ok(keys) if keys.keys().filter(|key| *key != "own").eq(["grade", "score", "solution"]) => {
            keys.get("own").copied()
        }
        _ => Some(serde_json::from_str(notes).expect("a puzzle's notes are JSON")),
    }
}
