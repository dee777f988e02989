//! What the words and characters of a bare grid stand for.

use std::borrow::Cow;

use super::legend::Legend;
use crate::input::error::{Fault, InputError};
use crate::input::words::{self, UNDECODED, excerpt, is_separator, plain};
use crate::maze::{Game, Tile};

/// What programs print for a missing value.
const NOTHING: [&str; 6] = ["null", "None", "nan", "NaN", "NA", "undefined"];

/// The signs that a grid has without a legend.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::input) enum Signs {
    /// The contest's four, with one start and one door.
    #[default]
    Judge,
    /// `rules: maze`: the letters of a one-stroke level, with nothing implied.
    Letters,
    Game(Game),
    /// The usual sign of each kind that the legend leaves out.
    Usual,
    /// An author's shape, in which a door stands for the place of a clue.
    Shape,
}

impl Signs {
    /// By the word after `rules:`.
    pub fn named(name: &str) -> Option<Signs> {
        let game = Game::ALL.into_iter().find(|game| game.to_string() == name);
        game.map(Signs::Game).or((name == "maze").then_some(Signs::Letters))
    }
}

#[derive(Clone, Default)]
pub(in crate::input) struct Alphabet {
    pub signs: Signs,
    /// Its signs come first.
    pub(super) legend: Option<Legend>,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::input) enum Symbol {
    Tile(Tile),
    Number(u64),
    /// An empty field, or a missing value. It is a blank, unless another sign for one shows that it is something else.
    Empty,
    /// `-1`, of which the same holds.
    MinusOne,
}

/// A symbol with its fences.
#[derive(Clone, Copy)]
pub(in crate::input) struct Cell {
    pub symbol: Symbol,
    pub has_fence_below: bool,
    pub has_fence_right: bool,
}

/// The digits of a whole number that a program wrote as a fraction: `5.0`, `5,0`, `5.` or `5e+00`.
fn without_fraction(text: &str) -> Option<String> {
    let is_fraction = text.contains(['.', ',', '+'])
        && text.trim_start_matches('-').starts_with(|it: char| it.is_ascii_digit());
    let value: f64 = is_fraction.then(|| text.replace(',', ".").parse().ok())??;
    (value.fract() == 0.0).then(|| format!("{value}"))
}

pub(in crate::input) fn whole_number(text: &str) -> Option<u64> {
    words::number(text).or_else(|| words::number(&without_fraction(text)?))
}

impl Alphabet {
    pub fn chosen(rules: Option<Game>, legend: Option<Legend>) -> Alphabet {
        let signs = rules.map(Signs::Game).or(legend.as_ref().map(|_| Signs::Usual));
        Alphabet { signs: signs.unwrap_or_default(), legend }
    }

    /// Refuses a legend that does not suit the game.
    pub fn check(&self) -> Result<(), InputError> {
        let names_an_end = |it: &Legend| it.names(Tile::Start) || it.names(Tile::Door);
        let why =
            "the numbers of this game give its ends, so a legend can name only `free` and `wall`";
        match self.has_numbers() && self.legend.as_ref().is_some_and(names_an_end) {
            true => Err(Fault::Other(why.into()).into()),
            false => Ok(()),
        }
    }

    pub fn is_judges(&self) -> bool {
        self.signs == Signs::Judge
    }

    pub fn is_shapes(&self) -> bool {
        self.signs == Signs::Shape
    }

    pub fn has_numbers(&self) -> bool {
        matches!(self.signs, Signs::Game(Game::Zip | Game::Numbrix | Game::Hidato))
    }

    /// Whether `|` and a trailing `_` are fences.
    pub fn has_fences(&self) -> bool {
        matches!(self.signs, Signs::Letters | Signs::Game(_) | Signs::Shape) && !self.has('|')
    }

    /// Whether a legend has taken the character for a cell.
    pub fn has(&self, character: char) -> bool {
        self.legend.as_ref().is_some_and(|legend| legend.has(character))
    }

    /// Whether a legend has this very sign.
    pub fn names(&self, text: &str) -> bool {
        self.legend.as_ref().is_some_and(|legend| legend.tile(text).is_some())
    }

    /// What a field of a table stands for.
    pub fn cell(&self, field: &str) -> Option<Cell> {
        let symbol = |text| self.symbol(text).or_else(|| self.symbol(&without_fraction(text)?));
        let before_bar = field.strip_suffix('|').filter(|_| self.has_fences());
        let text = before_bar.map_or(field, |text| text.trim_end_matches(is_separator));
        let unfenced = || symbol(text.strip_suffix('_').filter(|_| self.has_fences())?);
        let (symbol, has_fence_below) =
            symbol(text).map(|it| (it, false)).or_else(|| Some((unfenced()?, true)))?;
        Some(Cell { symbol, has_fence_below, has_fence_right: before_bar.is_some() })
    }

    /// Whether the field is a sign for a blank cell.
    pub fn is_free(&self, field: &str) -> bool {
        self.cell(field).is_some_and(|cell| cell.symbol == Symbol::Tile(Tile::Free))
    }

    /// What an empty field stands for.
    pub fn empty(&self) -> Symbol {
        self.symbol(" ").unwrap_or(Symbol::Empty)
    }

    /// What a sign stands for.
    pub fn symbol(&self, text: &str) -> Option<Symbol> {
        let text: Cow<str> =
            if text.is_ascii() { text.into() } else { text.chars().map(plain).collect() };
        if let Some(tile) = self.legend.as_ref().and_then(|legend| legend.tile(&text)) {
            return Some(Symbol::Tile(tile));
        } else if NOTHING.contains(&&*text) {
            return Some(self.empty());
        }
        let first = text.chars().next()?;
        let is_single = text.len() == first.len_utf8();
        let letter =
            words::cells(first).filter(|&(_, count)| is_single && count == 1).map(|it| it.0);
        // Among numbers of two digits, a blank is often as wide.
        let is_blank = || {
            "0.-_·–—".contains(first)
                && (is_single || (self.has_numbers() && text.chars().all(|other| other == first)))
        };
        let tile = match self.signs {
            Signs::Judge => letter,
            Signs::Usual => self.legend.as_ref()?.usual_tile(&text),
            Signs::Shape if text == "?" => Some(Tile::Door),
            Signs::Shape => letter.filter(|tile| matches!(tile, Tile::Free | Tile::Wall)),
            Signs::Game(_) if text == "-1" => return Some(Symbol::MinusOne),
            Signs::Game(_) if text == "?" || text == "??" => Some(Tile::Free),
            _ if is_blank() => Some(Tile::Free),
            _ if !self.has_numbers() || letter == Some(Tile::Wall) => letter,
            _ => return words::number(&text).map(Symbol::Number),
        };
        tile.map(Symbol::Tile)
    }

    /// The fault of a text that is no cell.
    pub fn refusal(&self, text: &str) -> Fault {
        let unknown = text.chars().find(|&character| words::cells(character).is_none());
        let expected = match self.signs {
            _ if text.contains(UNDECODED) => return Fault::NotUtf8,
            Signs::Judge => return unknown.map_or(Fault::UnevenSpacing, Fault::UnknownCell),
            Signs::Shape => "a shape has `.` inside, `X` outside, and `?` for the place of a clue",
            Signs::Usual => "it is not in the legend",
            _ if text == "|" => "a fence `|` must stand between two cells",
            _ if self.has_numbers() => {
                "expected a number, `X`, or for a blank `0`, `.`, `-`, `_` or `?` (or see --legend)"
            }
            _ => "expected `S`, `D`, `X`, or for a blank `0`, `.`, `-` or `_` (or see --legend)",
        };
        Fault::Other(format!("{:?} is no cell: {expected}", excerpt(text)))
    }
}
