//! MovingAI `.map` files: `type octile`, the height, the width, `map`, and rows of terrain.

use std::io::Read;

use super::cells::{Cells, Ends};
use super::cursor::Cursor;
use super::error::{Fault, InputError, Place};
use super::judge;
use crate::maze::Maze;

/// Reads the map whose `type` line is at the cursor.
pub(super) fn read<R: Read>(cursor: &mut Cursor<R>, ends: Ends) -> Result<Maze, InputError> {
    let top = Place::start_of(cursor.lines.number);
    if ends.start.is_none() || ends.door.is_none() {
        return Err(top.error(Fault::MapWithoutEnds));
    }
    let (rows, columns) = read_size(cursor)?;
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
fn read_size<R: Read>(cursor: &mut Cursor<R>) -> Result<(usize, usize), InputError> {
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
            (["map"], Some(height), Some(width)) => {
                return judge::size(height, width).map_err(|fault| cursor.error(fault));
            }
            _ => return Err(cursor.error(Fault::MapHeader)),
        }
    }
}
