//! What the words and characters of a bare grid stand for.

use std::borrow::Cow;

use super::legend::Legend;
use crate::input::title::is_prose;
use crate::input::words::{self, plain, words};
use crate::maze::{Game, Tile};

#[derive(Clone, PartialEq)]
pub(super) enum Alphabet {
    /// `rules: maze`: the letters of a one-stroke level, with nothing implied.
    Letters,
    Game(Game),
    Legend(Legend),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    Tile(Tile),
    Number(u64),
}

impl Alphabet {
    pub fn has_numbers(&self) -> bool {
        matches!(self, Alphabet::Game(Game::Zip | Game::Numbrix))
    }

    /// Whether `|` and a trailing `_` are fences.
    pub fn has_fences(&self) -> bool {
        !matches!(self, Alphabet::Legend(_))
    }

    /// Whether a legend has taken the character for a cell.
    pub fn has(&self, character: char) -> bool {
        matches!(self, Alphabet::Legend(it) if it.signs.keys().any(|sign| sign.contains(character)))
    }

    /// The one cell that the text stands for.
    pub fn symbol(&self, text: &str) -> Option<Symbol> {
        let text: Cow<str> =
            if text.is_ascii() { text.into() } else { text.chars().map(plain).collect() };
        let first = text.chars().next()?;
        let is_single = text.len() == first.len_utf8();
        if let Alphabet::Legend(legend) = self {
            return legend.signs.get(&*text).copied().map(Symbol::Tile);
        }
        // Among numbers of two digits, a blank is often as wide.
        let is_repeated = self.has_numbers() && text.chars().all(|other| other == first);
        if "0.-_·–—".contains(first) && (is_single || is_repeated) {
            return Some(Symbol::Tile(Tile::Free));
        }
        match words::cells(first).filter(|&(_, count)| is_single && count == 1) {
            Some((mark, _)) if !self.has_numbers() || Tile::from(mark) == Tile::Wall => {
                Some(Symbol::Tile(mark.into()))
            }
            _ if self.has_numbers() && first.is_ascii_digit() => {
                text.parse().ok().map(Symbol::Number)
            }
            _ => None,
        }
    }

    pub fn expected(&self) -> &'static str {
        match self {
            Alphabet::Legend(_) => "it is not in the legend",
            _ if self.has_numbers() => {
                "expected a number, `X`, or for a blank `0`, `.`, `-` or `_`"
            }
            _ => "expected `S`, `D`, `X`, or for a blank `0`, `.`, `-` or `_` (or see --legend)",
        }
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
