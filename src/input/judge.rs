//! Judge input: cases of a header `N M T` and N rows, up to `0 0 0` or the end.

use std::io::Read;

use super::cells::{Cells, Ends};
use super::cursor::Cursor;
use super::error::{Fault, InputError, Place};
use super::words::plain;
use crate::maze::{Case, MAX_CELLS, MazeError};

/// The next case, or `None` after the last.
pub(super) fn read_case<R: Read>(
    cursor: &mut Cursor<R>,
    ends: Ends,
) -> Result<Option<Case>, InputError> {
    if !cursor.seek_word()? {
        return Ok(None);
    }
    let (line, offset) = (cursor.lines.number, cursor.offset);
    let [rows, columns, steps] = read_header(cursor)?;
    if [rows, columns, steps] == [0, 0, 0] {
        return Ok(None);
    }
    if cursor.words().next().is_some_and(|word| word.is_number()) {
        return Err(cursor.error(Fault::LongHeader));
    }
    let (rows, columns) = size(rows, columns).map_err(|fault| cursor.error_from(offset, fault))?;
    let cells = read_rows(cursor, rows, columns, ends)?;
    let maze = cells.into_maze(columns, Place::start_of(line))?;
    Ok(Some(Case { maze, steps }))
}

/// Checks a header's size, before anything is allocated for it.
pub(super) fn size(rows: u64, columns: u64) -> Result<(usize, usize), Fault> {
    match rows.saturating_mul(columns) {
        0 => Err(Fault::NoCells),
        cells if cells > MAX_CELLS as u64 => Err(Fault::Maze(MazeError::TooLarge)),
        _ => Ok((rows as usize, columns as usize)),
    }
}

fn read_header<R: Read>(cursor: &mut Cursor<R>) -> Result<[u64; 3], InputError> {
    let mut numbers = [0; 3];
    for (index, name) in ["N", "M", "T"].into_iter().enumerate() {
        let word = cursor.words().next();
        let fault = match word {
            Some(word) if word.is_number() => {
                let append = |number: u64, digit| {
                    number.checked_mul(10)?.checked_add(plain(digit) as u64 - '0' as u64)
                };
                if let Some(number) = word.text.chars().try_fold(0, append) {
                    (numbers[index], cursor.offset) = (number, word.end());
                    continue;
                }
                Fault::HugeNumber(name)
            }
            Some(word) if index == 0 && word.is_cells() => Fault::RowForHeader,
            Some(word) if index == 0 && !word.has_digit() => Fault::NoHeader(word.excerpt()),
            Some(word) if !word.is_cells() => Fault::BadNumber { name, found: word.excerpt() },
            _ => Fault::ShortHeader(name),
        };
        return Err(cursor.error(fault));
    }
    Ok(numbers)
}

fn read_rows<R: Read>(
    cursor: &mut Cursor<R>,
    rows: usize,
    columns: usize,
    ends: Ends,
) -> Result<Cells, InputError> {
    let header_line = cursor.lines.number;
    let mut cells = Cells::new(ends, rows * columns);
    while cells.len() < rows * columns {
        let row = cells.len() / columns + 1;
        if !cursor.seek_word()? {
            return Err(cursor.error_at_end(Fault::CutOff { row, rows }));
        }
        let offset = cursor.offset;
        let line = cells.take_line(cursor)?;
        // Several rows may share a line only if there is no doubt where each ends.
        let beside_header = cursor.lines.number == header_line;
        let word_per_row = !line.uneven && line.first == columns && (columns > 1 || beside_header);
        let whole_maze = beside_header
            && line.cells == rows * columns
            && (line.words == 1 || line.words == line.cells);
        let fault = if line.cells == 0 {
            // A number stands here. One word alone is more likely a row of 0s and 1s.
            match (cursor.next_character(), cursor.words().nth(1)) {
                (Some(digit), None) if offset == 0 => Fault::UnknownCell(digit),
                _ => Fault::MissingRow { row, rows },
            }
        } else if line.cells == columns || word_per_row || whole_maze {
            if cells.len() <= rows * columns {
                continue;
            }
            Fault::ExtraRow(rows)
        } else {
            let in_words = beside_header && !line.uneven && line.first > 1;
            let found = if in_words { line.first } else { line.cells };
            if row == 1 && found == rows {
                Fault::Swapped { found, expected: columns }
            } else {
                Fault::RowLength { row, found, expected: columns }
            }
        };
        return Err(cursor.error_from(offset, fault));
    }
    Ok(cells)
}
