//! Stage two: a line's words, and what each character stands for.
//!
//! Words are slices of the line as it was, so an error can name the true column.

use crate::maze::Tile;

/// The ASCII twin of a character that a Chinese input method or a word processor put in.
#[inline]
pub(super) fn plain(character: char) -> char {
    match character {
        '\u{FF01}'..='\u{FF5E}' => char::from((character as u32 - 0xFEE0) as u8),
        '。' => '.',
        '、' => ',',
        '×' => 'X',
        '“' | '”' => '"',
        _ => character,
    }
}

/// The cells that a character stands for. An ellipsis is three dots that an editor joined.
#[inline]
pub(super) fn cells(character: char) -> Option<(Tile, usize)> {
    Some(match plain(character) {
        '.' => (Tile::Free, 1),
        '…' => (Tile::Free, 3),
        'X' | 'x' | '#' => (Tile::Wall, 1),
        'S' | 's' => (Tile::Start, 1),
        'D' | 'd' => (Tile::Door, 1),
        _ => return None,
    })
}

/// Blanks, what spreadsheets put around fields, Ctrl-Z, and marks of no width.
#[inline]
pub(super) fn is_separator(character: char) -> bool {
    // A set of bits needs no branch, which random cells would mislead.
    const ASCII: u128 =
        0b11111 << b'\t' | 1 << b' ' | 1 << b',' | 1 << b';' | 1 << b'"' | 1 << 0x1A;
    if character.is_ascii() {
        return ASCII >> character as u32 & 1 == 1;
    }
    character.is_whitespace()
        || matches!(plain(character), ',' | ';' | '"' | '\u{FEFF}' | '\u{200B}')
}

/// Whether the line is the edge of a Markdown code block, such as three backticks and `text`.
pub(super) fn is_fence(line: &str) -> bool {
    let line = line.trim_matches(is_separator);
    let language = line.trim_start_matches(['`', '~']).trim_start();
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '+' || c == '-';
    (line.starts_with("```") || line.starts_with("~~~"))
        && (language.is_empty() || language.starts_with(char::is_alphabetic))
        && language.chars().all(is_name)
}

/// A run of characters between separators.
#[derive(Clone, Copy)]
pub(super) struct Word<'l> {
    pub text: &'l str,
    /// The word's first byte in its line.
    pub offset: usize,
}

impl Word<'_> {
    pub fn end(self) -> usize {
        self.offset + self.text.len()
    }

    pub fn is_number(self) -> bool {
        self.text.chars().all(|character| plain(character).is_ascii_digit())
    }

    pub fn has_digit(self) -> bool {
        self.text.chars().any(|character| plain(character).is_ascii_digit())
    }

    pub fn is_cells(self) -> bool {
        self.text.chars().all(|character| cells(character).is_some())
    }

    /// The start of the word, short enough for a message.
    pub fn excerpt(self) -> String {
        self.text.chars().take(24).collect()
    }
}

/// The words of a line from a byte offset on.
pub(super) fn words(line: &str, mut offset: usize) -> impl Iterator<Item = Word<'_>> + Clone {
    std::iter::from_fn(move || {
        offset += line[offset..].find(|character| !is_separator(character))?;
        let rest = &line[offset..];
        let word = Word { text: &rest[..rest.find(is_separator).unwrap_or(rest.len())], offset };
        offset = word.end();
        Some(word)
    })
}
