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

impl Fact {
    /// The two cells of a link, or else the one cell.
    pub fn cells(self) -> Vec<Position> {
        match self {
            Fact::Link(one, other) | Fact::NoLink(one, other) => vec![one, other],
            Fact::Number(_, at) | Fact::NoNumber(_, at) => vec![at],
            Fact::Start(at) | Fact::NoStart(at) | Fact::End(at) | Fact::NoEnd(at) => vec![at],
        }
    }

    /// The fact that denies it.
    pub(super) fn opposite(self) -> Fact {
        match self {
            Fact::Link(one, other) => Fact::NoLink(one, other),
            Fact::NoLink(one, other) => Fact::Link(one, other),
            Fact::Number(number, at) => Fact::NoNumber(number, at),
            Fact::NoNumber(number, at) => Fact::Number(number, at),
            Fact::Start(at) => Fact::NoStart(at),
            Fact::NoStart(at) => Fact::Start(at),
            Fact::End(at) => Fact::NoEnd(at),
            Fact::NoEnd(at) => Fact::End(at),
        }
    }

    /// Whether it only rules something out.
    pub(super) fn is_negative(self) -> bool {
        matches!(self, Fact::NoLink(..) | Fact::NoNumber(..) | Fact::NoStart(_) | Fact::NoEnd(_))
    }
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
        let (kind, number) = match *self {
            Fact::Link(..) => ("link", None),
            Fact::NoLink(..) => ("no-link", None),
            Fact::Number(number, _) => ("number", Some(number)),
            Fact::NoNumber(number, _) => ("no-number", Some(number)),
            Fact::Start(_) => ("start", None),
            Fact::NoStart(_) => ("no-start", None),
            Fact::End(_) => ("end", None),
            Fact::NoEnd(_) => ("no-end", None),
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("fact", kind)?;
        map.serialize_entry("cells", &self.cells())?;
        number.map_or(Ok(()), |number| map.serialize_entry("number", &number))?;
        map.end()
    }
}
