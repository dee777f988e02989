//! A grid as a program prints it: `[[1,0],[0,2]]`, or `["S.", ".D"]`, on any number of lines.

use std::io::Read;

use super::MAX_PUZZLE_BYTES;
use super::grid::Row;
use crate::input::cursor::Cursor;
use crate::input::error::{InputError, Place};
use crate::input::words::is_separator;

/// Where the array begins in a line that has one: at its start, or after a name and `=` or `:`.
pub(super) fn start_in(line: &str) -> Option<usize> {
    let start = line.find('[')?;
    let before = line[..start].trim_matches(is_separator);
    (before.is_empty() || before.ends_with(['=', ':'])).then_some(start)
}

/// Reads up to the `]` that closes `depth` open ones. Says whether the array was nested: if not,
/// it is one row.
pub(super) fn read<R: Read>(
    cursor: &mut Cursor<R>,
    mut depth: usize,
    rows: &mut Vec<Row>,
) -> Result<bool, InputError> {
    let (mut row, mut is_nested, mut bytes) = (None::<Row>, false, 0);
    let mut quote = None;
    loop {
        let Place { line, mut column } = cursor.place(cursor.offset);
        for (offset, character) in cursor.lines.text[cursor.offset..].char_indices() {
            let here = Place { line, column };
            column += 1;
            // A string that stands in the outer array is a row, unless it is a single cell.
            let ends_string = quote == Some(character);
            if matches!(character, '"' | '\'') && (quote.is_none() || ends_string) {
                quote = quote.xor(Some(character));
                let is_row =
                    |row: &mut Row| ends_string && depth == 1 && row.text.chars().nth(1).is_some();
                match row.take_if(|row| is_row(row) && !row.text.contains(',')) {
                    Some(row) => (is_nested, _) = (true, rows.push(row)),
                    None => row.iter_mut().for_each(|row| row.text.push(' ')),
                }
            } else if quote.is_some() || !matches!(character, '[' | ']') {
                if row.is_some() || quote.is_some() || !is_separator(character) {
                    row.get_or_insert(Row { place: here, text: String::new() })
                        .text
                        .push(character);
                }
            } else if character == ']' {
                rows.extend(row.take());
                depth -= 1;
                if depth == 0 {
                    cursor.offset += offset + 1;
                    return Ok(is_nested);
                }
            } else if depth == 2 || row.is_some() {
                return Err(here.says("expected an array of rows, each an array of cells"));
            } else {
                depth += 1;
                is_nested |= depth == 2;
            }
        }
        row.iter_mut().for_each(|row| row.text.push(' '));
        bytes += cursor.lines.text.len() + 1;
        cursor.offset = 0;
        if bytes > MAX_PUZZLE_BYTES || !cursor.lines.advance()? {
            return Err(
                Place::start_of(cursor.lines.number + 1).says("the array has no closing `]`")
            );
        }
    }
}
