//! MovingAI `.map` files: `type octile`, the height, the width, `map`, and rows of terrain.
//!
//! Some public maps lack the first line.

use std::io::Read;

use super::cells::{Cells, Ends};
use super::cursor::Cursor;
use super::error::{Fault, InputError, Place};
use super::judge;
use super::words::words;
use crate::maze::Maze;

/// Reads the map whose `type` line is at the cursor.
pub(super) fn read<R: Read>(cursor: &mut Cursor<R>, ends: Ends) -> Result<Maze, InputError> {
    let top = Place::start_of(cursor.lines.number);
    let (height, width) = read_size(cursor)?;
    read_rows(cursor, Header { top, height, width }, ends)
}

/// What a map says above its rows.
pub(super) struct Header {
    top: Place,
    height: u64,
    width: u64,
}

/// The header, if the last three of these numbered lines are one that lacks its `type`.
pub(super) fn untyped_header(lines: &[(usize, String)]) -> Option<Header> {
    let lines = lines.last_chunk::<3>()?;
    let three_words = |line| words(line, 0).take(3).map(|word| word.text).collect::<Vec<_>>();
    let [first, second, last] = lines.each_ref().map(|(_, line)| three_words(line));
    match (&first[..], &second[..], &last[..]) {
        (["height", height], ["width", width], ["map"])
        | (["width", width], ["height", height], ["map"]) => {
            let top = Place::start_of(lines[0].0);
            Some(Header { top, height: height.parse().ok()?, width: width.parse().ok()? })
        }
        _ => None,
    }
}

/// The fault of taking a scenario for a maze, if the cursor is at a line of one.
pub(super) fn scenario_fault<R: Read>(cursor: &Cursor<R>) -> Option<Fault> {
    let fields: Vec<&str> = cursor.words().take(10).map(|word| word.text).collect();
    let [_bucket, map, _width, _height, x, y, to_x, to_y, _length] = fields[..] else {
        return None;
    };
    let from_one = |number: &str| Some(u64::from(number.parse::<u32>().ok()?) + 1);
    let flag = |x, y| Some(format!("{},{}", from_one(y)?, from_one(x)?));
    let ends = [flag(x, y)?, flag(to_x, to_y)?];
    map.contains(char::is_alphabetic).then(|| Fault::Scenario { map: map.into(), ends })
}

/// Reads the rows below the line `map`, which is at the cursor.
pub(super) fn read_rows<R: Read>(
    cursor: &mut Cursor<R>,
    Header { top, height, width }: Header,
    ends: Ends,
) -> Result<Maze, InputError> {
    if ends.start.is_none() || ends.door.is_none() {
        return Err(top.error(Fault::MapWithoutEnds));
    }
    let (rows, columns) = judge::size(height, width).map_err(|fault| cursor.error(fault))?;
    let mut cells = Cells::new(ends, rows * columns);
    for row in 1..=rows {
        cursor.skip_line();
        if !cursor.seek_word()? {
            return Err(cursor.error_at_end(Fault::CutOff { row, rows }));
        }
        let terrain = || {
            cursor.words().flat_map(|word| {
                word.text.char_indices().map(move |(at, character)| (word.offset + at, character))
            })
        };
        let found = terrain().count();
        if found != columns {
            return Err(cursor.error(Fault::RowLength { row, found, expected: columns }));
        }
        for (offset, character) in terrain() {
            cells.push(match character {
                '.' | 'G' | 'S' => true,
                '@' | 'O' | 'T' | 'W' => false,
                _ => return Err(cursor.place(offset).error(Fault::UnknownTerrain(character))),
            });
        }
    }
    cursor.skip_line();
    if cursor.seek_word()? {
        return Err(cursor.error(Fault::ExtraRow(rows)));
    }
    cells.into_maze(columns, top)
}

/// Reads up to the line `map`.
fn read_size<R: Read>(cursor: &mut Cursor<R>) -> Result<(u64, u64), InputError> {
    let (mut height, mut width) = (None, None);
    loop {
        cursor.skip_line();
        if !cursor.seek_word()? {
            return Err(cursor.error_at_end(Fault::MapHeader));
        }
        let words: Vec<&str> = cursor.words().take(3).map(|word| word.text).collect();
        let number = |text: &str| text.parse().map_err(|_| cursor.error(Fault::MapHeader));
        match (&words[..], height, width) {
            (["height", text], None, _) => height = Some(number(text)?),
            (["width", text], _, None) => width = Some(number(text)?),
            (["map"], Some(height), Some(width)) => return Ok((height, width)),
            _ => return Err(cursor.error(Fault::MapHeader)),
        }
    }
}
