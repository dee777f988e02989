//! The module's keys, where they differ from those of the library's JSON. They are released, and stay.

use serde::Serialize;
use serde_json::{Map, Value, json};
use tempter::Path;

/// Each key of the module, with the library's key for the same value.
type Keys = &'static [(&'static str, &'static str)];

pub const OUTCOME: Keys =
    &[("answer", "answer"), ("path", "path"), ("reason", "reason"), ("rule", "rule")];
pub const PATHS: Keys = &[("exhausted", "complete"), ("stopped", "reason")];
pub const LENGTHS: Keys =
    &[("feasible", "lengths"), ("undecided", "undecided"), ("stopped", "reason")];
pub const UNGRADED: Keys = &[("solutions", "solutions")];
pub const GRADED: Keys = &[
    ("solutions", "solutions"),
    ("grade", "grade"),
    ("score", "score"),
    ("path", "path"),
    ("deductions", "deductions"),
];

/// A result under the module's keys. One that the library leaves out is null.
pub fn with_keys(keys: Keys, result: impl Serialize) -> Value {
    let mut theirs = json!(result);
    Map::from_iter(keys.iter().map(|&(key, their_key)| (key.into(), theirs[their_key].take())))
        .into()
}

/// The module lists paths by their cells, and the library by their moves.
pub fn as_cells(paths: &[Path]) -> Value {
    let cells =
        |path: &Path| Value::from_iter(path.positions().map(|at| json!([at.row, at.column])));
    paths.iter().map(cells).collect()
}
