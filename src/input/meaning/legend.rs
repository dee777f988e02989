//! A user's own alphabet for the four kinds of cell.

use rustc_hash::FxHashMap;

use crate::input::words::{is_separator, plain};
use crate::maze::Tile;

/// Each kind's name, and the signs that it keeps if the legend leaves it out.
const KINDS: [(&str, Tile, &[&str]); 4] = [
    ("free", Tile::Free, &["."]),
    ("wall", Tile::Wall, &["X", "#"]),
    ("start", Tile::Start, &["S"]),
    ("door", Tile::Door, &["D"]),
];

/// Which characters or words stand for which cells. It parses from text such as
/// `free=0 wall=1,-1 start=2 door=3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    signs: FxHashMap<String, Tile>,
}

/// Text that is no legend. Prints why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LegendError(String);

impl Legend {
    /// The kind of a sign that the user named.
    pub(super) fn tile(&self, sign: &str) -> Option<Tile> {
        self.signs.get(sign).copied()
    }

    /// The kind of a usual sign, if the user left that kind out.
    pub(super) fn usual_tile(&self, sign: &str) -> Option<Tile> {
        let kind =
            KINDS.iter().find(|(_, tile, signs)| signs.contains(&sign) && !self.names(*tile));
        kind.map(|&(_, tile, _)| tile)
    }

    pub(super) fn names(&self, tile: Tile) -> bool {
        self.signs.values().any(|&named| named == tile)
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.signs.keys().any(|sign| sign.contains(character))
    }
}

impl std::str::FromStr for Legend {
    type Err = LegendError;

    fn from_str(text: &str) -> Result<Legend, LegendError> {
        const EXPECTED: &str = "expected `free=`, `wall=`, `start=` or `door=` and signs, \
                                such as 'free=0 wall=1,-1 start=2 door=3'";
        let mut legend = Legend { signs: FxHashMap::default() };
        for part in text.split_whitespace() {
            let (name, signs) = part.split_once('=').unwrap_or_default();
            let kind = KINDS.iter().find(|kind| kind.0 == name);
            let &(_, tile, _) = kind.ok_or_else(|| LegendError(format!("{part:?}: {EXPECTED}")))?;
            for sign in signs.split(',') {
                if sign.is_empty() || sign.contains(is_separator) {
                    let why = "commas, semicolons and quotes part cells, and a blank is `space`";
                    return Err(LegendError(format!("{part:?} has no usable sign: {why}")));
                }
                let key =
                    if sign == "space" { " ".into() } else { sign.chars().map(plain).collect() };
                if legend.signs.insert(key, tile).is_some_and(|other| other != tile) {
                    return Err(LegendError(format!("{sign:?} stands for two kinds of cell")));
                }
            }
        }
        if legend.signs.is_empty() {
            return Err(LegendError(EXPECTED.into()));
        }
        Ok(legend)
    }
}
