//! A band of scores.

use std::fmt;
use std::str::FromStr;

use crate::values::deserialize_as_flag;

/// The scores from the first to the second, both included. It prints and parses as `100..200`, and either
/// end may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band(pub u32, pub u32);

impl Band {
    pub(super) fn has(self, score: u32) -> bool {
        (self.0..=self.1).contains(&score)
    }

    /// The least band that has this score too.
    pub(super) fn around(band: Option<Band>, score: u32) -> Band {
        band.map_or(Band(score, score), |Band(low, high)| Band(low.min(score), high.max(score)))
    }
}

impl Default for Band {
    /// Every score.
    fn default() -> Band {
        Band(0, u32::MAX)
    }
}

impl FromStr for Band {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Band, Self::Err> {
        let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
        let ends = text.split_once("..").and_then(|(low, high)| {
            end(low.trim(), 0).zip(end(high.trim_start_matches('=').trim(), u32::MAX))
        });
        let band = ends.filter(|(low, high)| low <= high).map(|(low, high)| Band(low, high));
        band.ok_or("expected a lower score and a higher, such as 100..200")
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Band(low, u32::MAX) => write!(f, "{low}.."),
            Band(low, high) => write!(f, "{low}..{high}"),
        }
    }
}

deserialize_as_flag!("..": Band);
