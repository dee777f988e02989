//! MovingAI `.map` files: `type octile`, the height, the width, `map`, and rows of terrain.

use std::io::Read;

use super::error::{Fault, InputError, Place};
use super::judge::checked_size;
use super::lines::{Line, Lines};
use super::meaning::{Cells, Symbol};
use super::parser::Parser;
use super::words::{is_separator, number};
use crate::maze::{Puzzle, Tile};

const NO_ENDS: &str =
    "a MovingAI map marks no start or door, so both must be given (--start, --door)";
const NO_HEADER: &str = "expected `height N`, `width M` and then `map`, as in a MovingAI map";
const NO_TERRAIN: &str = "is no MovingAI cell: expected one of `.GS` (passable) or `@OTW`";

pub(super) fn read<R: Read>(lines: &mut Lines<R>, parser: &Parser) -> Result<Puzzle, InputError> {
    let (top, height, width) = read_header(lines)?;
    let chosen = &parser.overrides;
    if (chosen.start.is_none() || chosen.door.is_none()) && !chosen.is_loop {
        return Err(top.says(NO_ENDS));
    }
    let (rows, columns) = checked_size(height, width).map_err(|fault| top.error(fault))?;
    let mut cells = Cells::new(parser, rows, columns, top);
    for row in 1..=rows {
        let line = lines.next_with_word()?;
        let line = line.ok_or_else(|| lines.end().error(Fault::CutOff { row, rows }))?;
        for (offset, terrain) in line.text().char_indices().filter(|it| !is_separator(it.1)) {
            let pushed = match terrain {
                '.' | 'G' | 'S' => cells.push(Symbol::Tile(Tile::Free)),
                '@' | 'O' | 'T' | 'W' => cells.push(Symbol::Tile(Tile::Wall)),
                _ => Err(Fault::Other(format!("{terrain:?} {NO_TERRAIN}"))),
            };
            pushed.map_err(|fault| line.place_of(&line.text()[offset..]).error(fault))?;
        }
        let found = cells.len() - (row - 1) * columns;
        if found != columns {
            return Err(line.place.error(Fault::RowLength { row, found, expected: columns }));
        }
    }
    match lines.next_with_word()? {
        Some(line) => Err(line.place.error(Fault::ExtraRow(rows))),
        None => cells.puzzle(|_| top),
    }
}

/// The place of the header, the height and the width.
fn read_header<R: Read>(lines: &mut Lines<R>) -> Result<(Place, u64, u64), InputError> {
    let (mut top, mut height, mut width) = (None, None, None);
    while let Some(line) = lines.next_with_word()? {
        let is_first = top.is_none();
        let top = *top.get_or_insert(line.place);
        match (&line.words().take(3).collect::<Vec<_>>()[..], height, width) {
            (["type", ..], ..) if is_first => {}
            (["height", value], None, _) if number(value).is_some() => height = number(value),
            (["width", value], _, None) if number(value).is_some() => width = number(value),
            (["map"], Some(height), Some(width)) => return Ok((top, height, width)),
            _ => return Err(line.place.says(NO_HEADER)),
        }
    }
    Err(lines.end().says(NO_HEADER))
}

/// The error of taking a scenario for a maze, if this is a line of one.
pub(super) fn scenario_error(line: &Line) -> Option<InputError> {
    let fields: Vec<&str> = line.words().take(10).collect();
    let [_bucket, map, _width, _height, x, y, to_x, to_y, _length] = fields[..] else {
        return None;
    };
    let from_one = |number: &str| Some(u64::from(number.parse::<u32>().ok()?) + 1);
    let flag = |x, y| Some(format!("{},{}", from_one(y)?, from_one(x)?));
    let (start, door) = (flag(x, y)?, flag(to_x, to_y)?);
    let why = format!(
        "this is a MovingAI scenario (.scen), which lists ends for the map {map:?}: \
         give that file, with `--start {start} --door {door}` for this line"
    );
    map.contains(char::is_alphabetic).then(|| line.place.says(why))
}
