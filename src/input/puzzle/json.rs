//! Finding where each JSON object ends, so that puzzles are read one at a time.

use std::io::Read;

use super::record::Record;
use crate::input::MAX_PUZZLE_BYTES;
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
            let unclosed = cursor.end().says("the array has no closing `]`");
            return if *in_array { Err(unclosed) } else { Ok(None) };
        }
        match (cursor.next_character(), *in_array) {
            (Some('{'), _) => break cursor.skip(0),
            (Some('['), false) | (Some(']'), true) => *in_array ^= true,
            _ => return Err(cursor.word_place().says("expected `{`, to begin a puzzle")),
        }
        cursor.skip(1);
    }
    let (top, mut text, mut nesting) = (cursor.place(), String::new(), Nesting::default());
    for turn in 0.. {
        let rest = cursor.untaken();
        let end =
            nesting.scan(rest).map_err(|at| cursor.place().after(&rest[..at]).says(too_deep()))?;
        let taken = &rest[..end.unwrap_or(rest.len())];
        cursor.lines.room.check_copy(taken.len(), turn, top)?;
        text += taken;
        if let Some(end) = end {
            cursor.move_by(end);
            break;
        }
        let ends_line = !cursor.lines.is_cut;
        text.extend(ends_line.then_some('\n'));
        if text.len() > MAX_PUZZLE_BYTES {
            return Err(top.says(format!("the puzzle is longer than {MAX_PUZZLE_BYTES} bytes")));
        } else if (ends_line && nesting.in_string) || !cursor.next_line()? {
            // It is cut off, which the parser puts in words.
            break;
        }
    }
    let room = &cursor.lines.room;
    Record::check_room(&text, room, top)?;
    let record = Record::parse(&text).map_err(|(why, inner)| {
        let column = if inner.line == 1 { top.column - 1 + inner.column } else { inner.column };
        Place { line: top.line + inner.line - 1, column }.says(why)
    })?;
    drop(text);
    let mut puzzle = record.grid().map_err(|why| top.says(why))?;
    record.apply(&mut puzzle, room, top).map(|()| Some(puzzle))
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
