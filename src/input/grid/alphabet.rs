//! What the words and characters of a bare grid stand for.

use std::borrow::Cow;

use super::legend::Legend;
use crate::input::error::Fault;
use crate::input::title::is_prose;
use crate::input::words::{self, plain, words};
use crate::maze::{Game, Tile};

#[derive(Clone, PartialEq)]
pub(in crate::input) enum Alphabet {
    /// The contest's four signs.
    Judge,
    MovingAi,
    /// `rules: maze`: the letters of a one-stroke level, with nothing implied.
    Letters,
    Game(Game),
    Legend(Legend),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    Tile(Tile),
    Number(u64),
    /// `-1`: a blank, unless another sign for one shows that it stands for something else.
    MinusOne,
}

impl Alphabet {
    pub fn has_numbers(&self) -> bool {
        matches!(self, Alphabet::Game(Game::Zip | Game::Numbrix))
    }

    /// Whether `|` and a trailing `_` are fences.
    pub fn has_fences(&self) -> bool {
        matches!(self, Alphabet::Letters | Alphabet::Game(_))
    }

    /// Whether a legend has taken the character for a cell.
    pub fn has(&self, character: char) -> bool {
        matches!(self, Alphabet::Legend(it) if it.signs.keys().any(|sign| sign.contains(character)))
    }

    /// The one cell that the text stands for.
    pub(super) fn symbol(&self, text: &str) -> Option<Symbol> {
        let first = text.chars().next()?;
        let is_single = text.len() == first.len_utf8();
        let letter = words::cells(first).filter(|&(_, count)| is_single && count == 1);
        match self {
            Alphabet::Judge => return letter.map(|(tile, _)| Symbol::Tile(tile)),
            Alphabet::MovingAi if ".GS".contains(first) => return Some(Symbol::Tile(Tile::Free)),
            Alphabet::MovingAi => {
                return "@OTW".contains(first).then_some(Symbol::Tile(Tile::Wall));
            }
            _ => {}
        }
        let text: Cow<str> =
            if text.is_ascii() { text.into() } else { text.chars().map(plain).collect() };
        let first = plain(first);
        match self {
            Alphabet::Legend(legend) => return legend.signs.get(&*text).copied().map(Symbol::Tile),
            Alphabet::Game(_) if text == "-1" => return Some(Symbol::MinusOne),
            _ => {}
        }
        // Among numbers of two digits, a blank is often as wide.
        let is_repeated = self.has_numbers() && text.chars().all(|other| other == first);
        if "0.-_·–—".contains(first) && (is_single || is_repeated) {
            return Some(Symbol::Tile(Tile::Free));
        }
        match letter {
            Some((tile, _)) if !self.has_numbers() || tile == Tile::Wall => {
                Some(Symbol::Tile(tile))
            }
            _ if self.has_numbers() && first.is_ascii_digit() => {
                text.parse().ok().map(Symbol::Number)
            }
            _ => None,
        }
    }

    /// The fault of a text that is no cell.
    pub(super) fn refusal(&self, text: &str) -> Fault {
        let unknown = text.chars().find(|&character| words::cells(character).is_none());
        let expected = match self {
            Alphabet::Judge => return unknown.map_or(Fault::UnevenSpacing, Fault::UnknownCell),
            Alphabet::MovingAi => return Fault::UnknownTerrain(text.chars().next().unwrap_or(' ')),
            Alphabet::Legend(legend) if *legend == Legend::of_shapes() => {
                "a shape has `.` inside, `X` outside, and `?` for the place of a clue"
            }
            Alphabet::Legend(_) => "it is not in the legend",
            _ if self.has_numbers() => {
                "expected a number, `X`, or for a blank `0`, `.`, `-` or `_`"
            }
            _ => "expected `S`, `D`, `X`, or for a blank `0`, `.`, `-` or `_` (or see --legend)",
        };
        let text: String = text.chars().take(24).collect();
        Fault::Puzzle(format!("{text:?} is no cell: {expected}"))
    }

    /// A line with a real word, that is not mostly cells. In doubt it is a row, and so an error.
    pub fn is_title(&self, line: &str) -> bool {
        let (mut all, mut cells, mut has_prose) = (0, 0, false);
        for word in words(line, 0) {
            let known =
                word.text.chars().filter(|c| self.symbol(c.encode_utf8(&mut [0; 4])).is_some());
            let is_cells =
                self.symbol(word.text).is_some() || 2 * known.count() >= word.text.chars().count();
            (all, cells) = (all + 1, cells + usize::from(is_cells));
            has_prose |= !is_cells && is_prose(word);
        }
        has_prose
            && 2 * cells <= all
            && !line.contains("[[")
            && !line.trim_end().ends_with('[')
            && !line.contains("[\"")
            && !line.contains("['")
    }
}
