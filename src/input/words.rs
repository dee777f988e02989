//! A line's words, and what each character stands for.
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
pub(super) fn is_code_fence(line: &str) -> bool {
    let line = line.trim_start_matches(is_separator);
    if !line.starts_with("```") && !line.starts_with("~~~") {
        return false;
    }
    let line = line.trim_end_matches(is_separator);
    let language = line.trim_start_matches(['`', '~']).trim_start();
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '+' || c == '-';
    (language.is_empty() || language.starts_with(char::is_alphabetic))
        && language.chars().all(is_name)
}

/// What a spreadsheet puts between fields.
pub(super) fn is_delimiter(character: char) -> bool {
    matches!(plain(character), ',' | ';' | '\t')
}

/// What stands for bytes that are no UTF-8.
pub(super) const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// The runs of characters between separators.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(super) fn is_digit(character: char) -> bool {
    plain(character).is_ascii_digit()
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.chars().all(is_digit)
}

/// The value of a word of digits, unless it is too large.
pub(super) fn number(word: &str) -> Option<u64> {
    let append =
        |number: u64, digit| number.checked_mul(10)?.checked_add(plain(digit).to_digit(10)?.into());
    word.chars().try_fold(0, append).filter(|_| !word.is_empty())
}

/// Whether the word is made of the judge's cells.
pub(super) fn is_cells(word: &str) -> bool {
    word.chars().all(|character| cells(character).is_some())
}

/// The start of a text, short enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}
