//! A bare grid: rows without a header, to the end of the input.

use std::io::Read;

use super::cells::{Cells, Ends, Spacing};
use super::cursor::Cursor;
use super::error::{Fault, InputError, Place};
use super::title::{self, Kind};
use super::words::{plain, words};
use crate::maze::Maze;

/// Reads the grid whose first row is at the cursor. `above` is the last line of the title.
pub(super) fn read<R: Read>(
    cursor: &mut Cursor<R>,
    ends: Ends,
    above: Option<(usize, &str)>,
) -> Result<Maze, InputError> {
    let top = Place::start_of(cursor.lines.number);
    let mut cells = Cells::new(ends, 0);
    let mut first: Option<Spacing> = None;
    let (mut row, mut last_line, mut pitch) = (0, top.line, None);
    while cursor.seek_word()? {
        row += 1;
        let is_header = title::classify(&cursor.lines.text) == Kind::Header;
        if is_header && cursor.words().nth(1).is_some() {
            return Err(top.error(Fault::RowAboveHeader(cursor.lines.number)));
        }
        // Blank lines between all rows are a way of pasting. Between some, they part two grids.
        let lines_down =
            cursor.lines.number - std::mem::replace(&mut last_line, cursor.lines.number);
        if row > 1 && *pitch.get_or_insert(lines_down) != lines_down {
            return Err(cursor.error(Fault::SecondGrid));
        }
        if let Some(offset) = empty_field(&cursor.lines.text) {
            return Err(cursor.place(offset).error(Fault::UnevenSpacing));
        }
        let line = cells.take_line(cursor)?;
        if let Some(digit) = cursor.next_character() {
            return Err(cursor.error(Fault::UnknownCell(digit)));
        }
        let first = *first.get_or_insert(line);
        // With no header to give the width, a blank meant as a free cell must not pass for a gap.
        let is_regular = line.words == 1 || line.words == line.cells;
        if line.cells != first.cells {
            let fault = Fault::Ragged { row, found: line.cells, expected: first.cells };
            return Err(cursor.error_from(0, fault));
        } else if !is_regular || line.words != first.words {
            return Err(cursor.error_from(0, Fault::UnevenSpacing));
        }
    }
    let first = first.expect("the cursor was at a row");
    if let Some((line, text)) = above.filter(|&(line, _)| line + 1 == top.line) {
        let characters = words(text, 0).map(|word| word.text.chars().count());
        let misfit = characters.clone().sum::<usize>().abs_diff(first.cells);
        let has_cell = text.contains(['.', '#', 'X']);
        if characters.count() == first.words && (misfit == 0 || has_cell) {
            return Err(Place::start_of(line).error(Fault::TitleOrRow));
        }
    }
    cells.into_maze(first.cells, top)
}

/// Where a row has room for a cell before a word but none in it, as an empty spreadsheet cell has.
fn empty_field(line: &str) -> Option<usize> {
    let mut end = 0;
    words(line, 0).find_map(|word| {
        let from = std::mem::replace(&mut end, word.end());
        let count =
            |these: &[char]| line[from..word.offset].matches(|c| these.contains(&plain(c))).count();
        let is_empty = match from {
            0 => count(&[',', ';']) > 0,
            _ => count(&[',', ';', '\t']) > 1 || count(&[' ']) > 2,
        };
        is_empty.then_some(from)
    })
}
