//! Finding where each JSON object ends, so that puzzles are read one at a time.

use std::io::Read;

use super::MAX_PUZZLE_BYTES;
use super::record::Record;
use crate::input::cursor::Cursor;
use crate::input::error::{InputError, Place};
use crate::maze::Puzzle;

/// The most arrays and objects that may lie within each other.
const MAX_DEPTH: usize = 32;

/// The next puzzle, or `None` after the last.
pub(super) fn read<R: Read>(
    cursor: &mut Cursor<R>,
    in_array: &mut bool,
) -> Result<Option<Puzzle>, InputError> {
    loop {
        if !cursor.seek_word()? {
            let end = Place::start_of(cursor.lines.number + 1);
            return if *in_array {
                Err(end.says("the array has no closing `]`"))
            } else {
                Ok(None)
            };
        }
        cursor.offset = cursor.lines.text.len() - cursor.rest().len();
        match (cursor.next_character(), *in_array) {
            (Some('{'), _) => break,
            (Some('['), false) | (Some(']'), true) => *in_array ^= true,
            _ => return Err(cursor.place(cursor.offset).says("expected `{`, to begin a puzzle")),
        }
        cursor.offset += 1;
    }
    // The column is counted only for an error, as an array may have all its puzzles on one line.
    let (line, offset) = (cursor.lines.number, cursor.offset);
    let (mut text, mut nesting, mut top) = (String::new(), Nesting::default(), None);
    loop {
        let rest = &cursor.lines.text[cursor.offset..];
        let end =
            nesting.scan(rest).map_err(|at| cursor.place(cursor.offset + at).says(too_deep()))?;
        text += &rest[..end.unwrap_or(rest.len())];
        if let Some(end) = end {
            cursor.offset += end;
            break;
        }
        let top = *top.get_or_insert_with(|| cursor.place(offset));
        text.push('\n');
        cursor.offset = 0;
        if text.len() > MAX_PUZZLE_BYTES {
            return Err(top.says(format!("the puzzle is longer than {MAX_PUZZLE_BYTES} bytes")));
        } else if nesting.in_string || !cursor.lines.advance()? {
            // It is cut off, which the parser puts in words.
            break;
        }
    }
    let top = || top.unwrap_or_else(|| cursor.place(offset));
    let record = Record::parse(&text).map_err(|(why, inner)| {
        let column = if inner.line == 1 { top().column - 1 + inner.column } else { inner.column };
        Place { line: line + inner.line - 1, column }.says(why)
    })?;
    record.into_puzzle().map(Some).map_err(|why| top().says(why))
}

pub(super) fn too_deep() -> String {
    format!("the JSON is nested deeper than the limit of {MAX_DEPTH}")
}

#[derive(Default)]
pub(super) struct Nesting {
    depth: usize,
    in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    /// The offset just past the outermost value, if it ends here. The error is where it is too deep.
    pub fn scan(&mut self, text: &str) -> Result<Option<usize>, usize> {
        for (offset, byte) in text.bytes().enumerate() {
            match byte {
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' => self.is_escaped = self.in_string,
                b'"' => self.in_string ^= true,
                _ if self.in_string => {}
                b'{' | b'[' if self.depth == MAX_DEPTH => return Err(offset),
                b'{' | b'[' => self.depth += 1,
                b'}' | b']' if self.depth <= 1 => return Ok(Some(offset + 1)),
                b'}' | b']' => self.depth -= 1,
                _ => {}
            }
        }
        Ok(None)
    }
}
