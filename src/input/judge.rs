//! Judge input: cases of a header `N M T` and N rows, up to `0 0 0` or the end.

use std::io::Read;

use super::cursor::Cursor;
use super::error::{Fault, InputError, Place};
use super::grid::{Alphabet, Ends, Grid, Parser, Spacing};
use super::words::plain;
use crate::input::row::Row;
use crate::maze::{Case, MAX_CELLS, MazeError};

/// The next case, or `None` after the last.
pub(super) fn read_case<R: Read>(
    cursor: &mut Cursor<R>,
    ends: Ends,
) -> Result<Option<Case>, InputError> {
    if !cursor.seek_word()? {
        return Ok(None);
    }
    let top = cursor.word_place();
    let [rows, columns, steps] = read_header(cursor)?;
    if [rows, columns, steps] == [0, 0, 0] {
        return Ok(None);
    }
    if cursor.words().next().is_some_and(|word| word.is_number()) {
        return Err(cursor.error(Fault::LongHeader));
    }
    let (rows, columns) = size(rows, columns).map_err(|fault| top.error(fault))?;
    let room = cursor.lines.room.clone();
    let parser = Parser { alphabet: &Alphabet::Judge, ends, room: &room };
    let mut kept = Vec::new();
    let mut grid = read_rows(cursor, rows, columns, parser, &mut kept)
        .or_else(|error| read_table(cursor, rows, columns, parser, kept).unwrap_or(Err(error)))?;
    grid.top = Place::start_of(top.line);
    let maze = parser.maze(grid)?;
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
                    numbers[index] = number;
                    cursor.move_to(word.end());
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

/// Reads rows in which every cell has a sign. While none is a `.` they may be a table, so their
/// lines are `kept`.
fn read_rows<R: Read>(
    cursor: &mut Cursor<R>,
    rows: usize,
    columns: usize,
    parser: Parser,
    kept: &mut Vec<Row>,
) -> Result<Grid, InputError> {
    let header_line = cursor.lines.number;
    let mut grid = Grid::new(columns, cursor.place());
    let mut may_be_table = true;
    while grid.len() < rows * columns {
        let row = grid.len() / columns + 1;
        let has_word = cursor.seek_word()?;
        let (place, beside_header) = (cursor.word_place(), cursor.lines.number == header_line);
        may_be_table = may_be_table && !beside_header && keep_lines(cursor, columns, kept);
        if !has_word {
            return Err(cursor.end().error(Fault::CutOff { row, rows }));
        }
        // The cells in the line and in its first word, and whether all words have as many.
        let (mut cells, mut first, mut words, mut is_even) = (0, 0, 0, true);
        loop {
            let Some(word) = cursor.words().next().filter(|word| !word.is_number()) else { break };
            let before = grid.len();
            parser.scan(word.text, cursor.place_at(word.offset), Spacing::Characters, &mut grid)?;
            cursor.move_to(word.end());
            let more = grid.len() - before;
            first = if words == 0 { more } else { first };
            (cells, words, is_even) = (cells + more, words + 1, is_even && more == first);
        }
        // Several rows may share a line only if there is no doubt where each ends.
        let word_per_row = is_even && first == columns && (columns > 1 || beside_header);
        let whole_maze = beside_header && cells == rows * columns && (words == 1 || words == cells);
        let fault = if cells == 0 {
            // A number stands here. One word alone is more likely a row of 0s and 1s.
            match (cursor.next_character(), cursor.words().nth(1)) {
                (Some(digit), None) if cursor.place().column == 1 => Fault::UnknownCell(digit),
                _ => Fault::MissingRow { row, rows },
            }
        } else if cells == columns || word_per_row || whole_maze {
            if grid.len() <= rows * columns {
                continue;
            }
            Fault::ExtraRow(rows)
        } else {
            let found = if beside_header && is_even && first > 1 { first } else { cells };
            if row == 1 && found == rows {
                Fault::Swapped { found, expected: columns }
            } else {
                Fault::RowLength { row, found, expected: columns }
            }
        };
        return Err(place.error(fault));
    }
    Ok(grid)
}

/// Keeps the empty rows above the cursor, and its own line if that may be a row of a table too.
fn keep_lines<R: Read>(cursor: &mut Cursor<R>, columns: usize, kept: &mut Vec<Row>) -> bool {
    kept.extend(cursor.passed.drain(..).filter(|row| row.fields() >= columns));
    let is_unsigned = !cursor.rest().contains('.') && cursor.place().column == 1;
    let is_row = is_unsigned && cursor.words().next().is_some_and(|word| !word.is_number());
    kept.extend(is_row.then(|| cursor.row()));
    is_row
}

/// Reads the rest of the rows, if they and the `kept` ones are a table of the header's size.
fn read_table<R: Read>(
    cursor: &mut Cursor<R>,
    rows: usize,
    columns: usize,
    parser: Parser,
    mut kept: Vec<Row>,
) -> Option<Result<Grid, InputError>> {
    kept.first().filter(|row| row.fields() > 1)?;
    while kept.len() < rows {
        cursor.seek_word().ok()?;
        let before = kept.len() + cursor.passed.len();
        if before >= rows || !keep_lines(cursor, columns, &mut kept) {
            kept.extend(cursor.passed.drain(..));
            break;
        }
        cursor.skip_line();
    }
    let (table, rest) = kept.split_at_checked(rows)?;
    rest.iter().all(Row::is_empty).then(|| parser.table(table, Some(columns)))?
}
