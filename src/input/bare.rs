//! A bare maze: rows without a header, to the end of the input.

use std::io::Read;

use super::Note;
use super::cursor::Cursor;
use super::error::{Fault, InputError, Place};
use super::grid::{Alphabet, Block, Ends, Parser};
use super::title::{self, Kind};
use super::words::words;
use crate::input::row::Row;
use crate::maze::Maze;

/// Reads the maze whose first row is at the cursor. `above` is the last line of the title.
pub(super) fn read<R: Read>(
    cursor: &mut Cursor<R>,
    ends: Ends,
    above: Option<&Row>,
    notes: &mut Vec<Note>,
) -> Result<Maze, InputError> {
    let is_header =
        |line: &str| title::classify(line) == Kind::Header && words(line, 0).count() > 1;
    let mut block = Block::read(cursor, &Alphabet::Judge, None, notes, |line, _| is_header(line))?;
    let room = cursor.lines.room.clone();
    let parser = Parser { alphabet: &Alphabet::Judge, ends, room: &room };
    let first = block.rows[0].clone();
    let grid = match parser.table(block.rows.make_contiguous(), None) {
        Some(Ok(grid)) => Ok(grid).inspect(|_| block.rows.clear()),
        table => {
            let signed = block.take_run(parser, notes).and_then(|run| parser.signed(&run));
            signed.map_err(|error| table.and_then(Result::err).unwrap_or(error))
        }
    }?;
    if let Some(row) = block.rows.front() {
        return Err(row.place.error(Fault::SecondGrid));
    } else if cursor.seek_word()? {
        return Err(match is_header(cursor.rest()) {
            true => grid.top.error(Fault::RowAboveHeader(cursor.lines.number)),
            false => cursor.error(Fault::SecondGrid),
        });
    }
    notes.extend(
        cursor
            .passed
            .iter()
            .filter(|row| row.fields() > 1)
            .map(|row| Note::EmptyRow(row.place.line)),
    );
    if let Some(title) = above.filter(|title| title.place.line + 1 == grid.top.line) {
        let characters: usize = words(&title.text, 0).map(|word| word.text.chars().count()).sum();
        let is_like_row = characters == grid.columns || title.text.contains(['.', '#', 'X']);
        if title.words() == first.words() && is_like_row {
            return Err(Place::start_of(title.place.line).error(Fault::TitleOrRow));
        }
    }
    parser.maze(grid)
}
