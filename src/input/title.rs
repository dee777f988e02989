//! What a line at the top of the input is: a title to skip, or the first line of some format.
//!
//! When in doubt a line is no title, so that a mistyped header or row gives an error.

use super::words::{Word, cells, plain, words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Title,
    Header,
    Row,
    MovingAi,
}

pub(super) fn classify(line: &str) -> Kind {
    let mut first_words = words(line, 0).map(|word| word.text);
    if first_words.next() == Some("type") && first_words.next() == Some("octile") {
        Kind::MovingAi
    } else if looks_like_header(line) {
        Kind::Header
    } else if looks_like_row(line) {
        Kind::Row
    } else {
        Kind::Title
    }
}

/// Two numbers at the start, three in a run anywhere, or numbers without any real word.
fn looks_like_header(line: &str) -> bool {
    let (mut run, mut with_digits, mut has_prose) = (0, 0, false);
    for (index, word) in words(line, 0).enumerate() {
        run = if word.is_number() { run + 1 } else { 0 };
        if run == 3 || (run == 2 && index == 1) {
            return true;
        }
        with_digits += usize::from(word.has_digit());
        has_prose |= is_prose(word);
    }
    let starts_with_digit = |word: Word| word.text.starts_with(|c| plain(c).is_ascii_digit());
    !has_prose && (with_digits >= 2 || words(line, 0).next().is_some_and(starts_with_digit))
}

/// Three letters, or one of a script such as Chinese, that are not all cells.
pub(super) fn is_prose(word: Word) -> bool {
    let letters = word.text.chars().map(plain).filter(|c| c.is_alphabetic());
    let weight: usize = letters.map(|letter| if letter.is_ascii() { 1 } else { 3 }).sum();
    weight >= 3 && !word.is_cells()
}

/// Half of the characters are cells, or it is one word in capitals and signs with an `S` and a `D`.
fn looks_like_row(line: &str) -> bool {
    let mut all = words(line, 0).peekable();
    if all.clone().all(Word::is_cells) {
        return true;
    }
    // The signs of a Markdown heading are no walls.
    all.next_if(|word| word.text.chars().all(|character| character == '#'));
    let characters = || all.clone().flat_map(|word| word.text.chars());
    let is_cell = |character: &char| cells(*character).is_some();
    let has_both_ends = line.contains('S') && line.contains('D');
    2 * characters().filter(is_cell).count() >= characters().count()
        || (has_both_ends && all.clone().count() == 1 && !line.contains(char::is_lowercase))
}
