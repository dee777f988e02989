//! Telling a title from the first line of a puzzle.
//!
//! When in doubt a line is no title, so that a mistyped header or row gives an error.

use super::format::{begins_json, begins_map};
use super::lines::Line;
use super::meaning::Alphabet;
use super::size::Size;
use super::table::{Table, are_letters, array, drawing};
use super::words::{UNDECODED, is_digit, is_number, plain, words};

/// A line with a real word is a title unless most of its words are cells. A line without one is a
/// title only if nothing in it is a cell.
pub(super) fn is_title(line: &Line, alphabet: &Alphabet) -> bool {
    let is_labels = line.has_delimiter() && are_letters(line.words());
    if is_labels || Size::of(line, alphabet).is_some() {
        return false;
    }
    let line = line.text();
    let begins_format = begins_json(line, alphabet)
        || begins_map(line, alphabet)
        || array::start_in(line, alphabet).is_some()
        || drawing::is_rule(line, alphabet)
        || (alphabet.is_judges() && looks_like_header(line));
    let is_cell = |character: char| alphabet.symbol(character.encode_utf8(&mut [0; 4])).is_some();
    let is_cell = |character| is_cell(character) || character == '…';
    let is_like_cells = |word: &&str| {
        alphabet.cell(word).is_some()
            || 2 * word.chars().filter(|&it| is_cell(it)).count() >= word.chars().count()
    };
    if begins_format {
        false
    } else if words(line).any(|word| is_prose(word) && !is_like_cells(&word)) {
        2 * words(line).filter(is_like_cells).count() <= words(line).count()
    } else {
        !words(line)
            .any(|word| is_like_cells(&word) || word.contains(is_cell) || word.contains('|'))
    }
}

/// Two numbers at the start, three in a run anywhere, or numbers without any real word.
pub(super) fn looks_like_header(line: &str) -> bool {
    let (mut run, mut with_digits, mut has_prose) = (0, 0, false);
    for (index, word) in words(line).enumerate() {
        run = if is_number(word) { run + 1 } else { 0 };
        if run == 3 || (run == 2 && index == 1) {
            return true;
        }
        with_digits += usize::from(word.contains(is_digit));
        has_prose |= is_prose(word) && !super::words::is_cells(word);
    }
    let starts_with_digit = words(line).next().is_some_and(|word| word.starts_with(is_digit));
    !has_prose && (with_digits >= 2 || starts_with_digit)
}

/// Three letters, or one of a script such as Chinese, or a few bytes of some other encoding.
fn is_prose(word: &str) -> bool {
    let weight = |character| match plain(character) {
        UNDECODED => 1,
        letter if letter.is_ascii_alphabetic() => 1,
        letter if letter.is_alphabetic() => 3,
        _ => 0,
    };
    word.chars().map(weight).sum::<usize>() >= 3
}

/// Whether a title could as well be the table's first row, mistyped: it has as many fields, and
/// none is longer than a cell.
pub(super) fn could_be_row(title: &Line, table: &Table, columns: usize) -> bool {
    let length = |field: &str| field.chars().count();
    if table.has_one_character_a_cell() {
        let word = title.trimmed();
        // In other encodings a cell takes one byte or two, and an ellipsis has three cells in one.
        let undecoded = word.matches(UNDECODED).count();
        let others = length(word) - undecoded;
        let is_as_wide =
            [undecoded / 2, undecoded, 3 * undecoded].map(|it| others + it).contains(&columns);
        return title.words().count() == 1 && (is_as_wide || word.contains(['.', '#', 'X']));
    }
    let fields = || table.fields(title.text()).filter(|field| !field.is_empty());
    let longest = || table.rows().flatten().map(length).max().unwrap_or(0);
    let is_as_wide = fields().count() == columns
        || (fields().count() > 1 && table.fields(title.text()).count() == columns);
    is_as_wide && fields().map(length).max() <= Some(longest())
}
