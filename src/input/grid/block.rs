//! Which lines are the rows of a grid.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::io::Read;

use super::array::Arrays;
use super::legend::SPACE;
use super::{Alphabet, Parser};
use crate::input::cursor::Cursor;
use crate::input::error::{Fault, InputError, Place};
use crate::input::row::Row;
use crate::input::words::is_separator;
use crate::input::{MAX_PUZZLE_BYTES, Note};
use crate::maze::{MAX_CELLS, MazeError};

/// Rows that no blank line or heading parts. Sizes or empty rows may part them into several grids.
#[derive(Default)]
pub(in crate::input) struct Block {
    pub rows: VecDeque<Row>,
    pub is_array: bool,
    /// Whether a heading ended it.
    pub is_above_heading: bool,
    /// The lines from one row to the next.
    pitch: Option<usize>,
    last_line: usize,
}

impl Block {
    /// Reads rows up to a gap, a heading or the end of a nested array. `is_heading` hears whether
    /// the line stands apart from the last word above it.
    pub fn read<R: Read>(
        cursor: &mut Cursor<R>,
        alphabet: &Alphabet,
        mut arrays: Option<&mut Arrays>,
        notes: &mut Vec<Note>,
        is_heading: impl Fn(&str, bool) -> bool,
    ) -> Result<Block, InputError> {
        let (mut block, mut bytes, mut cells) = (Block::default(), 0, 0);
        loop {
            let has_word = cursor.seek_word()?;
            let is_apart = cursor.lines.number > block.last_line + 1;
            let is_first = block.rows.is_empty();
            if !block.take_passed(cursor, alphabet, notes)? || !has_word {
                break;
            } else if !is_first && is_heading(cursor.rest(), is_apart) {
                block.is_above_heading = cursor.lines.number == block.last_line + 1;
                break;
            } else if !block.goes_on_at(cursor.lines.number, notes)? {
                break;
            }
            let (line, place) = (cursor.rest(), cursor.place());
            bytes += line.len() + size_of::<Row>();
            if *alphabet == Alphabet::Judge {
                cells += line.chars().filter(|&character| !is_separator(character)).count();
            }
            if bytes > 4 * MAX_PUZZLE_BYTES || cells > MAX_CELLS {
                return Err(place.error(Fault::Maze(MazeError::TooLarge)));
            }
            cursor.lines.room.check_copy(line.len(), block.rows.len(), place)?;
            if let Some(arrays) = arrays.as_deref_mut().filter(|it| it.begins(line, alphabet)) {
                block.is_array = true;
                if arrays.read(cursor, alphabet, &mut block.rows)? {
                    break;
                }
            } else {
                block.rows.push_back(cursor.row());
                cursor.skip_line();
            }
            block.last_line = cursor.lines.number;
        }
        if alphabet.has(SPACE) {
            let with_spaces = block.rows.iter_mut().filter(|row| row.as_size().is_none());
            with_spaces.for_each(|row| row.text = row.text.replace(' ', &SPACE.to_string()));
        }
        Ok(block)
    }

    /// Takes those lines without a word that could be rows. False if a gap ends the block first.
    fn take_passed<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        alphabet: &Alphabet,
        notes: &mut Vec<Note>,
    ) -> Result<bool, InputError> {
        if cursor.passed.is_empty() {
            return Ok(true);
        }
        let length = |row: &Row| row.text.chars().count();
        let neighbours = [self.rows.back().cloned(), Some(cursor.row())];
        let neighbours = neighbours.iter().flatten().filter(|row| !row.is_empty());
        let lengths: Vec<usize> = neighbours.clone().map(length).collect();
        let is_parted = |row: &&Row| {
            let is_one_cell = || alphabet.symbol(row.text.trim_matches(is_separator)).is_some();
            row.fields() > 1 && (row.words() > 1 || is_one_cell())
        };
        let least_fields = neighbours.filter(is_parted).map(|row| row.words().max(2)).min();
        while let Some(line) = cursor.passed.pop_front() {
            let is_spaces = alphabet.has(SPACE) && line.text.contains(' ');
            let is_row = (is_spaces && lengths.contains(&length(&line)))
                || least_fields.is_some_and(|least| line.fields() >= least);
            if !is_row {
                notes.extend(is_spaces.then_some(Note::EmptyRow(line.place.line)));
            } else if self.goes_on_at(line.place.line, notes)? {
                self.last_line = line.place.line;
                self.rows.push_back(line);
            } else {
                cursor.passed.push_front(line);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Blank lines between all rows are a way of pasting. A wider gap parts two grids.
    fn goes_on_at(&mut self, line: usize, notes: &mut Vec<Note>) -> Result<bool, InputError> {
        if self.rows.is_empty() || (self.rows.len() == 1 && self.rows[0].as_size().is_some()) {
            return Ok(true);
        }
        let gap = line - self.last_line;
        match gap.cmp(self.pitch.get_or_insert(gap)) {
            Ordering::Equal => Ok(true),
            Ordering::Less => {
                Err(Place::start_of(line)
                    .says("the blank lines leave it open where this grid begins"))
            }
            Ordering::Greater if self.rows.iter().all(Row::is_empty) => {
                self.pitch = None;
                self.drop_empty_rows(notes);
                Ok(true)
            }
            Ordering::Greater => Ok(false),
        }
    }

    /// Drops the empty rows at the front.
    pub fn drop_empty_rows(&mut self, notes: &mut Vec<Note>) {
        let empty = self.rows.iter().take_while(|row| row.is_empty()).count();
        notes.extend(self.rows.drain(..empty).map(|row| Note::EmptyRow(row.place.line)));
    }

    /// Takes signed rows up to the next empty one, which must not be a row of the same grid.
    pub fn take_run(
        &mut self,
        parser: Parser,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Row>, InputError> {
        self.drop_empty_rows(notes);
        let length = self.rows.iter().take_while(|row| !row.is_empty()).count();
        let mut run: Vec<Row> = self.rows.drain(..length).collect();
        let below = self.rows.iter().skip_while(|row| row.is_empty());
        let below = below.take_while(|row| !row.is_empty());
        if let (Some(last), Some(next)) = (run.last(), below.clone().next()) {
            let width = last.words();
            let joined = run.iter().chain(below).filter(|row| row.words() == width);
            let joined: Vec<Row> = joined.cloned().collect();
            if next.words() == width && parser.signed(&joined).is_ok_and(|it| !it.has_repeats()) {
                return Err(self.rows[0].place.error(Fault::EmptyRow));
            } else if run.len() == 1 && last.as_size().is_some() {
                run.extend(self.take_run(parser, notes)?);
            }
        }
        self.drop_empty_rows(notes);
        Ok(run)
    }
}
