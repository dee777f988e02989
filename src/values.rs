//! The values of options. Each has one parser, of the text that a user types after a flag, and its
//! error says what was expected. A value in JSON is turned into that text.

use std::convert::Infallible;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::maze::{MAX_CELLS, NodeName, Position, Puzzle};

/// A whole number from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whole(pub u64);

/// A whole number from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount(pub usize);

/// A time above 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seconds(pub Duration);

/// An amount of memory, such as `500MB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub usize);

/// A number from 0 to below 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share(pub f64);

/// Rows and columns, such as `6x6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub usize, pub usize);

impl Size {
    pub(crate) fn cells(self) -> usize {
        self.0.saturating_mul(self.1)
    }

    /// The largest size that fits in both.
    #[must_use]
    pub fn within(self, other: Size) -> Size {
        Size(self.0.min(other.0), self.1.min(other.1))
    }

    /// Whether it has no more rows than another, and no more columns.
    pub fn fits_in(self, other: Size) -> bool {
        self.within(other) == self
    }
}

/// The most rows and the most columns that a problem allows. Each is at least 2, which is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Largest(pub Size);

/// Sizes and ranges with commas between them. In a range such as `5x5..9x9`, each side grows by one
/// until it is the last's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes(pub Vec<Size>);

/// A cell or a node, as a user names it before the puzzle is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    /// A cell of a grid.
    Cell(Position),
    /// A node of a graph. On a grid, a text such as `3,14` is that cell.
    Node(NodeName),
}

impl Location {
    /// Digits stand for a number or for a text, if the graph has only one of the two.
    pub(crate) fn on(&self, puzzle: &Puzzle) -> Result<Position, String> {
        match (self, puzzle.is_graph()) {
            (Location::Cell(at), false) => Ok(*at),
            (Location::Cell(_), true) => Err("expected a node, as this is a graph".into()),
            (Location::Node(name), false) => Ok(name.bare().parse()?),
            (Location::Node(name), true) => {
                let forms = [name.clone(), NodeName::of_word(&name.bare()), (*name.bare()).into()];
                let found = forms.iter().find_map(|form| puzzle.node(form));
                found.ok_or_else(|| format!("the graph has no node {name}"))
            }
        }
    }
}

impl From<Position> for Location {
    fn from(at: Position) -> Location {
        Location::Cell(at)
    }
}

/// A seed for a user who gives none. It is short enough to type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

impl FromStr for Whole {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Whole, Self::Err> {
        text.parse().map(Whole).or(Err("expected a whole number from 0"))
    }
}

impl FromStr for Amount {
    type Err = &'static str;

    /// Where `usize` has 32 bits, a larger amount is as good as the largest.
    fn from_str(text: &str) -> Result<Amount, Self::Err> {
        let amount = text.parse::<u64>().ok().filter(|&amount| amount > 0);
        let amount = amount.ok_or("expected a whole number from 1")?;
        Ok(Amount(amount.try_into().unwrap_or(usize::MAX)))
    }
}

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Seconds, Self::Err> {
        let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        time.map(Seconds).ok_or("expected a number of seconds above 0, such as 0.5 or 10")
    }
}

impl FromStr for Bytes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Bytes, Self::Err> {
        const EXPECTED: &str = "expected a size such as 500MB, 8GB or 1.5GiB (a bare number is MB)";
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let unit = match unit.to_ascii_lowercase().as_str() {
            "b" => 1.0,
            "k" | "kb" => 1e3,
            "" | "m" | "mb" => 1e6,
            "g" | "gb" => 1e9,
            "t" | "tb" => 1e12,
            "kib" => 1024_f64,
            "mib" => 1024_f64.powi(2),
            "gib" => 1024_f64.powi(3),
            _ => return Err(EXPECTED),
        };
        let bytes = number.trim().parse::<f64>().map_err(|_| EXPECTED)? * unit;
        if bytes >= 1.0 { Ok(Bytes(bytes as usize)) } else { Err(EXPECTED) }
    }
}

impl FromStr for Share {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Share, Self::Err> {
        let share = text.parse().ok().filter(|share| (0.0..1.0).contains(share));
        share.map(Share).ok_or("expected a share from 0 to below 1, such as 0.2")
    }
}

/// Two whole numbers from 1, with one of the `separators` between them.
fn pair(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let number = |text: &str| text.trim().parse().ok().map(NonZeroUsize::get);
    text.split_once(separators).and_then(|(one, other)| number(one).zip(number(other)))
}

/// Parses `3,14`.
impl FromStr for Position {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Position, Self::Err> {
        let position = pair(text, &[',']).map(|(row, column)| Position::new(row, column));
        position.ok_or("expected a row and a column from 1, such as 3,14")
    }
}

/// Parses a node as it prints, or any other text as it is.
impl FromStr for Location {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Location, Infallible> {
        let unquoted = serde_json::from_str(text).map(NodeName::Text);
        Ok(Location::Node(unquoted.unwrap_or_else(|_| NodeName::of_word(text))))
    }
}

/// From `[row, column]`, a number or a string.
impl<'de> Deserialize<'de> for Location {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Location, D::Error> {
        let location = match Value::deserialize(deserializer)? {
            cell @ Value::Array(_) => Position::deserialize(cell).map(Location::Cell),
            node => NodeName::deserialize(node).map(Location::Node),
        };
        location.map_err(serde::de::Error::custom)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Size, String> {
        let sides = pair(text, &['x', 'X', '×']);
        let (rows, columns) = sides.ok_or("expected rows and columns, such as 6x6")?;
        if !(2..=MAX_CELLS).contains(&rows.saturating_mul(columns)) {
            return Err(format!("a maze has from 2 to {MAX_CELLS} cells"));
        }
        Ok(Size(rows, columns))
    }
}

impl FromStr for Largest {
    type Err = String;

    fn from_str(text: &str) -> Result<Largest, String> {
        let size = Some(text.parse()?).filter(|&size| Size(2, 2).fits_in(size));
        size.map(Largest).ok_or_else(|| "expected at least 2 rows and 2 columns".into())
    }
}

impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Sizes, String> {
        let mut sizes = Vec::new();
        for range in text.split(',') {
            let (first, last) = range.split_once("..").unwrap_or((range, range));
            let (first, last): (Size, Size) =
                (first.parse()?, last.trim_start_matches('=').parse()?);
            if first.0 > last.0 || first.1 > last.1 {
                return Err("a range must grow in rows and in columns, such as 5x5..9x9".into());
            }
            let next = |&size: &Size| {
                (size != last).then(|| Size(last.0.min(size.0 + 1), last.1.min(size.1 + 1)))
            };
            sizes.extend(std::iter::successors(Some(first), next));
        }
        Ok(Sizes(sizes))
    }
}

/// A string is the flag's text. So is a number, or a list whose items `separator` joins.
pub(crate) fn from_json<'de, D: Deserializer<'de>, T: FromStr<Err: std::fmt::Display>>(
    deserializer: D,
    separator: &str,
) -> Result<T, D::Error> {
    let text = match Value::deserialize(deserializer)? {
        Value::String(text) => text,
        Value::Array(items) => Vec::from_iter(items.iter().map(Value::to_string)).join(separator),
        other => other.to_string(),
    };
    text.parse().map_err(serde::de::Error::custom)
}

/// Implements `Deserialize` by [`from_json`].
macro_rules! deserialize_as_flag {
    ($separator:literal: $($type:ty),+) => {$(
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::values::from_json(deserializer, $separator)
            }
        }
    )+};
}
pub(crate) use deserialize_as_flag;

deserialize_as_flag!(",": Whole, Amount, Seconds, Bytes, Share, Position);
deserialize_as_flag!("x": Size, Sizes, Largest);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_of_sizes_grows_by_one() {
        assert_eq!("5x6,2x2".parse(), Ok(Sizes(vec![Size(5, 6), Size(2, 2)])));
        assert_eq!("3x3..4x5".parse(), Ok(Sizes(vec![Size(3, 3), Size(4, 4), Size(4, 5)])));
        assert!("4x4..3x9".parse::<Sizes>().is_err() && "4x4..".parse::<Sizes>().is_err());
    }

    #[test]
    fn sizes_and_times_are_read_or_refused() {
        assert_eq!("2GB".parse(), Ok(Bytes(2_000_000_000)));
        assert_eq!("1.5 GiB".parse(), Ok(Bytes(3 << 29)));
        assert_eq!("500".parse(), Ok(Bytes(500_000_000)));
        assert_eq!("0.25".parse(), Ok(Seconds(Duration::from_millis(250))));
        for bad in ["", "0", "-1", "nan", "inf", "1 parsec"] {
            assert!(bad.parse::<Bytes>().is_err() && bad.parse::<Seconds>().is_err(), "{bad}");
        }
    }
}
