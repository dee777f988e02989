//! Grids as a program prints them: `[[1,0],[0,2]]`, or `["S.", ".D"]`, or a list of either, on any
//! number of lines.

use std::collections::VecDeque;
use std::io::Read;

use super::Alphabet;
use crate::input::MAX_PUZZLE_BYTES;
use crate::input::cursor::Cursor;
use crate::input::error::InputError;
use crate::input::row::Row;
use crate::input::words::{is_separator, words};

#[derive(Default)]
pub(in crate::input) struct Arrays {
    /// Whether the `[` of the next grid has been read.
    pub is_open: bool,
    /// Whether the grids stand in one more array.
    pub in_list: bool,
}

impl Arrays {
    /// Whether an array begins in the line: at its start, or after a name and `=` or `:`.
    pub(super) fn begins(&self, line: &str, alphabet: &Alphabet) -> bool {
        let before = line.split_once('[').map(|(before, _)| before.trim_matches(is_separator));
        let is_name = |before: &str| before.is_empty() || before.ends_with(['=', ':']);
        self.is_open || (before.is_some_and(is_name) && !alphabet.has('['))
    }

    /// Reads one array. Says whether it was a grid: if not, it is one row.
    pub(super) fn read<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        alphabet: &Alphabet,
        rows: &mut VecDeque<Row>,
    ) -> Result<bool, InputError> {
        let mut depth = usize::from(std::mem::take(&mut self.is_open));
        cursor.skip(if depth == 0 { cursor.rest().find('[').unwrap_or(0) } else { 0 });
        let (mut row, mut is_grid, mut bytes) = (None::<Row>, self.in_list, 0);
        let (mut quote, mut strings) = (None, 0);
        loop {
            let mut next = cursor.place();
            for (offset, character) in cursor.untaken().char_indices() {
                let here = next;
                next.column += 1;
                let may_be_list = depth == 2 && rows.is_empty() && !self.in_list;
                let ends_string = quote == Some(character);
                if matches!(character, '"' | '\'') && (quote.is_none() || ends_string) {
                    (quote, strings) =
                        (quote.xor(Some(character)), strings + usize::from(ends_string));
                    // A string that stands in the outer array is a row, unless it is a single cell.
                    let is_row = |row: &mut Row| {
                        row.text.chars().nth(1).is_some() && !row.text.contains(',')
                    };
                    match row.take_if(|row| ends_string && depth == 1 && is_row(row)) {
                        Some(row) => (is_grid, _) = (true, rows.push_back(row)),
                        None => row.iter_mut().for_each(|row| row.text.push(' ')),
                    }
                } else if quote.is_some() || !matches!(character, '[' | ']') {
                    if row.is_some() || quote.is_some() || !is_separator(character) {
                        row.get_or_insert(Row { place: here, text: String::new() })
                            .text
                            .push(character);
                    }
                } else if character == ']' {
                    // Strings that are no cells are rows, and their array is the first of a list.
                    let is_rows = |row: &mut Row| {
                        let is_cell = |text| alphabet.symbol(text).is_some();
                        row.words() == strings && !words(&row.text, 0).any(|it| is_cell(it.text))
                    };
                    if let Some(all) = row.take_if(|row| may_be_list && strings > 1 && is_rows(row))
                    {
                        let place = |offset| all.place.after(&all.text[..offset]);
                        let each = words(&all.text, 0);
                        rows.extend(
                            each.map(|it| Row { place: place(it.offset), text: it.text.into() }),
                        );
                        (self.in_list, depth) = (true, 1);
                    }
                    rows.extend(row.take());
                    cursor.lines.room.check_turn(rows.len(), here)?;
                    depth -= 1;
                    if depth == 0 {
                        cursor.move_by(offset + 1);
                        return Ok(is_grid);
                    }
                } else if may_be_list && row.is_none() {
                    self.in_list = true;
                } else if depth == 2 || row.is_some() {
                    return Err(here.says("expected an array of rows, each an array of cells"));
                } else {
                    depth += 1;
                    is_grid |= depth == 2;
                }
            }
            row.iter_mut().for_each(|row| row.text.push(' '));
            bytes += cursor.untaken().len() + 1;
            if bytes > MAX_PUZZLE_BYTES || !cursor.next_line()? {
                return Err(cursor.end().says("the array has no closing `]`"));
            }
        }
    }
}
