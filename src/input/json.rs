//! Finding where each JSON object ends, so that puzzles are read one at a time.

use std::io::Read;

use super::MAX_PUZZLE_BYTES;
use super::error::{InputError, Place};
use super::lines::Lines;
use super::parser::Parser;
use super::record::{self, Cell, Kind, Record};
use crate::maze::{NodeName, Puzzle};

/// The most arrays and objects that may lie within each other.
const MAX_DEPTH: usize = 32;

/// The next puzzle, or `None` after the last.
pub(super) fn read<R: Read>(
    lines: &mut Lines<R>,
    in_array: &mut bool,
    parser: &Parser,
) -> Result<Option<Puzzle>, InputError> {
    let mut line = loop {
        let Some(mut line) = lines.next_with_word()? else {
            let unclosed = lines.end().says("the array has no closing `]`");
            return if *in_array { Err(unclosed) } else { Ok(None) };
        };
        line.take_separators();
        match (line.text().as_bytes()[0], *in_array) {
            (b'{', _) => break line,
            (b'[', false) | (b']', true) => *in_array ^= true,
            _ => return Err(line.place.says("expected `{`, to begin a puzzle")),
        }
        line.take(1);
        lines.put_back([line]);
    };
    let (top, mut text, mut nesting) = (line.place, String::new(), Nesting::default());
    for turn in 0.. {
        let rest = line.text();
        let end = nesting.scan(rest).map_err(|at| line.place_of(&rest[at..]).says(too_deep()))?;
        let taken = &rest[..end.unwrap_or(rest.len())];
        lines.room.check_copy(taken.len(), turn, top)?;
        text += taken;
        if let Some(end) = end {
            line.take(end);
            lines.put_back([line]);
            break;
        } else if text.len() > MAX_PUZZLE_BYTES {
            return Err(top.says(format!("the puzzle is longer than {MAX_PUZZLE_BYTES} bytes")));
        }
        let next = lines.next()?;
        let breaks = next.as_ref().map_or(1, |next| next.place.line - line.place.line);
        text.extend(std::iter::repeat_n('\n', breaks.min(MAX_PUZZLE_BYTES)));
        match next.filter(|_| breaks == 0 || !nesting.in_string) {
            Some(next) => line = next,
            // It is cut off, which the parser puts in words.
            None => break,
        }
    }
    let mut puzzle = puzzle_of(text, parser, top)?;
    parser.overrides.put_ends(&mut puzzle).map_err(|why| top.says(why))?;
    Ok(Some(puzzle))
}

fn puzzle_of(text: String, parser: &Parser, top: Place) -> Result<Puzzle, InputError> {
    let room = &parser.room;
    record::check_room(&text, room, top)?;
    let placed = |(why, inner): (String, Place)| {
        let column = if inner.line == 1 { top.column - 1 + inner.column } else { inner.column };
        Place { line: top.line + inner.line - 1, column }.says(why)
    };
    let kind: Kind = record::parse(&text).map_err(placed)?;
    if kind.is_graph().map_err(|why| top.says(why))? {
        let mut record: Record<NodeName> = record::parse(&text).map_err(placed)?;
        drop(text);
        let mut puzzle = record.graph(room, top)?;
        record.apply(&mut puzzle, parser, top).and(Ok(puzzle))
    } else {
        let record: Record<Cell> = record::parse(&text).map_err(placed)?;
        drop(text);
        let mut puzzle = record.grid().map_err(|why| top.says(why))?;
        record.apply(&mut puzzle, parser, top).and(Ok(puzzle))
    }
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
