//! A user's own alphabet for the four kinds of cell.

use rustc_hash::FxHashMap;

use crate::input::words::{is_separator, plain};
use crate::maze::Tile;

/// Stands for a blank in the rows of a legend in which blanks are cells.
pub(super) const SPACE: char = '␣';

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
    pub(super) signs: FxHashMap<String, Tile>,
    /// The kinds that the user named.
    pub(super) named: Vec<Tile>,
}

/// Text that is no legend. Prints why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LegendError(String);

impl Legend {
    /// That of an author's shape, in which a door stands for the place of a clue. There need be none.
    pub(crate) fn of_shapes() -> Legend {
        let signs = [
            (".", Tile::Free),
            ("X", Tile::Wall),
            ("x", Tile::Wall),
            ("#", Tile::Wall),
            ("?", Tile::Door),
        ];
        Legend {
            signs: signs.map(|(sign, tile)| (sign.into(), tile)).into_iter().collect(),
            named: Vec::new(),
        }
    }
}

impl std::str::FromStr for Legend {
    type Err = LegendError;

    fn from_str(text: &str) -> Result<Legend, LegendError> {
        const EXPECTED: &str = "expected `free=`, `wall=`, `start=` or `door=` and signs, \
                                such as 'free=0 wall=1,-1 start=2 door=3'";
        let mut legend = Legend { signs: FxHashMap::default(), named: Vec::new() };
        for part in text.split_whitespace() {
            let (name, signs) = part.split_once('=').unwrap_or_default();
            let kind = KINDS.iter().find(|kind| kind.0 == name);
            let &(_, tile, _) = kind.ok_or_else(|| LegendError(format!("{part:?}: {EXPECTED}")))?;
            legend.named.push(tile);
            for sign in signs.split(',') {
                if sign.is_empty() || sign.contains(is_separator) {
                    let why = "commas, semicolons and quotes part cells, and a blank is `space`";
                    return Err(LegendError(format!("{part:?} has no usable sign: {why}")));
                }
                let key =
                    if sign == "space" { SPACE.into() } else { sign.chars().map(plain).collect() };
                if legend.signs.insert(key, tile).is_some_and(|other| other != tile) {
                    return Err(LegendError(format!("{sign:?} stands for two kinds of cell")));
                }
            }
        }
        if legend.named.is_empty() {
            return Err(LegendError(EXPECTED.into()));
        }
        for (_, tile, signs) in KINDS.into_iter().filter(|kind| !legend.named.contains(&kind.1)) {
            signs.iter().for_each(|&sign| _ = legend.signs.entry(sign.into()).or_insert(tile));
        }
        Ok(legend)
    }
}
