//! A bare grid: rows without a header, to the end of the input.

use std::io::Read;

use super::cells::{Cells, Ends, Spacing};
use super::cursor::Cursor;
use super::error::{Fault, InputError, Place};
use super::title::{self, Kind};
use super::words::words;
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
    let mut row = 0;
    while cursor.seek_word()? {
        row += 1;
        let is_header = title::classify(&cursor.lines.text) == Kind::Header;
        if is_header && cursor.words().nth(1).is_some() {
            return Err(top.error(Fault::RowAboveHeader(cursor.lines.number)));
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
        if (characters.clone().count(), characters.sum()) == (first.words, first.cells) {
            return Err(Place::start_of(line).error(Fault::TitleOrRow));
        }
    }
    cells.into_maze(first.cells, top)
}
