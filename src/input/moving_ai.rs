//! MovingAI `.map` files: `type octile`, the height, the width, `map`, and rows of terrain.
//!
//! Some public maps lack the first line.

use std::io::Read;

use super::cursor::Cursor;
use super::error::{Fault, InputError, Place};
use super::grid::{Alphabet, Ends, Grid, Parser, Spacing};
use super::judge;
use super::words::words;
use crate::input::row::Row;
use crate::maze::Maze;

/// What a map says above its rows.
pub(super) struct Header {
    top: Place,
    height: u64,
    width: u64,
}

/// Reads the map whose `type` line is at the cursor.
pub(super) fn read<R: Read>(cursor: &mut Cursor<R>, ends: Ends) -> Result<Maze, InputError> {
    let (top, mut lines) = (Place::start_of(cursor.lines.number), Vec::new());
    for _ in 0..3 {
        cursor.skip_line();
        cursor.seek_word()?;
        lines.push(cursor.row());
    }
    let header = header(&lines).ok_or_else(|| lines[0].place.error(Fault::MapHeader))?;
    read_rows(cursor, Header { top, ..header }, ends)
}

/// The header, if the last three of these lines are the height, the width and `map`.
pub(super) fn header(lines: &[Row]) -> Option<Header> {
    let lines = lines.last_chunk::<3>()?;
    let three_words = |line| words(line, 0).take(3).map(|word| word.text).collect::<Vec<_>>();
    let [first, second, last] = lines.each_ref().map(|line| three_words(&line.text));
    match (&first[..], &second[..], &last[..]) {
        (["height", height], ["width", width], ["map"])
        | (["width", width], ["height", height], ["map"]) => Some(Header {
            top: lines[0].place,
            height: height.parse().ok()?,
            width: width.parse().ok()?,
        }),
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
    let room = cursor.lines.room.clone();
    let parser = Parser { alphabet: &Alphabet::MovingAi, ends, room: &room };
    let mut grid = Grid::new(columns, top);
    for row in 1..=rows {
        cursor.skip_line();
        if !cursor.seek_word()? {
            return Err(cursor.end().error(Fault::CutOff { row, rows }));
        }
        parser.scan(cursor.untaken(), cursor.place(), Spacing::Characters, &mut grid)?;
        let found = grid.len() - (row - 1) * columns;
        if found != columns {
            return Err(cursor.error(Fault::RowLength { row, found, expected: columns }));
        }
    }
    cursor.skip_line();
    if cursor.seek_word()? {
        return Err(cursor.error(Fault::ExtraRow(rows)));
    }
    parser.maze(grid)
}
