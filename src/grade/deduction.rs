//! A deduction as the caller gets it.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Grade;
use crate::maze::Position;

/// Something that is true of the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// The path goes between these two neighbours, one way or the other.
    Link(Position, Position),
    /// It does not.
    NoLink(Position, Position),
    /// The cell has this number: its second, plus 1.
    Number(u64, Position),
    /// It has not.
    NoNumber(u64, Position),
    /// The path starts here.
    Start(Position),
    /// It does not.
    NoStart(Position),
    /// The path ends here.
    End(Position),
    /// It does not.
    NoEnd(Position),
}

/// One step of a solution. Prints as a sentence or two, in which `r2c5` is row 2, column 5, and
/// serializes as in `tempter grade --json`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Deduction {
    /// Its rung of the ladder.
    pub grade: Grade,
    /// Its kind, by a name that stays the same in later releases.
    pub rule: &'static str,
    pub(super) text: String,
    /// What it shows.
    pub facts: Vec<Fact>,
    /// For a supposition, the steps that lead from it to the contradiction.
    pub steps: Vec<Deduction>,
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Serialize for Fact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, cells, number) = match *self {
            Fact::Link(one, other) => ("link", vec![one, other], None),
            Fact::NoLink(one, other) => ("no-link", vec![one, other], None),
            Fact::Number(number, at) => ("number", vec![at], Some(number)),
            Fact::NoNumber(number, at) => ("no-number", vec![at], Some(number)),
            Fact::Start(at) => ("start", vec![at], None),
            Fact::NoStart(at) => ("no-start", vec![at], None),
            Fact::End(at) => ("end", vec![at], None),
            Fact::NoEnd(at) => ("no-end", vec![at], None),
        };
        let cells: Vec<_> = cells.iter().map(|at| [at.row, at.column]).collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("fact", kind)?;
        map.serialize_entry("cells", &cells)?;
        number.map_or(Ok(()), |number| map.serialize_entry("number", &number))?;
        map.end()
    }
}
