//! Where each bare grid in a file begins and ends, and what stands above it: a title, lines of
//! `key: value`, and its size.

use std::collections::VecDeque;
use std::io::Read;

use super::alphabet::Alphabet;
use super::grid::{self, Row};
use super::json::{self, Nesting};
use super::legend::SPACE;
use super::record::Record;
use super::{MAX_PUZZLE_BYTES, array};
use crate::input::cells::Ends;
use crate::input::cursor::Cursor;
use crate::input::error::{Fault, InputError, Place};
use crate::input::words::{is_separator, plain, words};
use crate::input::{MAX_TITLE_LINES, Note};
use crate::maze::{Game, Length, Puzzle};

const KEYS: [&str; 9] =
    ["rules", "steps", "fill", "visit", "order", "at", "fences", "name", "notes"];

fn key_and_value(line: &str) -> Option<(&str, &str)> {
    line.split_once(':')
        .filter(|(key, _)| KEYS.contains(key))
        .map(|(key, value)| (key, value.trim()))
}

fn alphabet_named(name: &str) -> Option<Alphabet> {
    let name = name.trim_end_matches(is_separator);
    let game = Game::ALL.into_iter().find(|game| game.to_string() == name);
    game.map(Alphabet::Game).or((name == "maze").then_some(Alphabet::Letters))
}

pub(super) fn is_key_line(line: &str) -> bool {
    key_and_value(line).is_some()
}

pub(super) fn is_rules_line(line: &str) -> bool {
    matches!(key_and_value(line), Some(("rules", name)) if alphabet_named(name).is_some())
}

/// The numbers of a line such as `9`, `6 7`, `6x7` or `6 7 20`.
fn size_in(line: &str) -> Option<Vec<u64>> {
    let line: String = line.chars().take(80).map(plain).collect();
    let parts = line.split(|c| is_separator(c) || c == 'x' || c == 'X').filter(|it| !it.is_empty());
    let numbers: Vec<u64> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let is_bare = line.trim_matches(is_separator).starts_with(|c: char| c.is_ascii_digit());
    (is_bare && (1..=3).contains(&numbers.len())).then_some(numbers)
}

pub(super) struct Sheets {
    /// The caller's choice, and the one in force.
    chosen: Option<Alphabet>,
    alphabet: Alphabet,
    /// Whether a `[` has been read that opens the first grid.
    is_array_open: bool,
    /// Rows that have been read. Size lines may part them into several grids.
    rows: VecDeque<Row>,
}

/// The lines of `key: value` above a grid, as the inside of a JSON object.
#[derive(Default)]
struct Keys {
    pairs: Vec<String>,
    places: Vec<Place>,
    has_rules: bool,
}

impl Sheets {
    pub fn new(chosen: Option<Alphabet>, is_array_open: bool) -> Sheets {
        let alphabet = chosen.clone().unwrap_or(Alphabet::Letters);
        Sheets { chosen, alphabet, is_array_open, rows: VecDeque::new() }
    }

    /// The next puzzle, or `None` after the last.
    pub fn read<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        ends: Ends,
        notes: &mut Vec<Note>,
    ) -> Result<Option<Puzzle>, InputError> {
        let mut keys = Keys::default();
        if self.rows.is_empty() {
            if !self.read_heading(cursor, &mut keys, notes)? {
                return Ok(None);
            }
            self.rows = self.read_rows(cursor)?.into();
        }
        let is_end_mark = |row: &Row| {
            size_in(&row.text).is_some_and(|it| it.len() > 1 && it.iter().all(|&n| n == 0))
        };
        if self.rows.len() == 1
            && is_end_mark(&self.rows[0])
            && !keys.has_rules
            && !cursor.seek_word()?
        {
            return Ok(None);
        }
        let mut puzzle = self.take_grid(keys.has_rules, ends)?;
        let place = |line: usize| keys.places[line.min(keys.places.len()) - 1];
        if !keys.pairs.is_empty() {
            let json = format!("{{{}}}", keys.pairs.join(",\n"));
            let record = Record::parse(&json).map_err(|(why, at)| place(at.line).says(why))?;
            record.apply(&mut puzzle).map_err(|why| place(1).says(why))?;
        }
        Ok(Some(puzzle))
    }

    /// Reads up to the first row. False at the end of the input.
    fn read_heading<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        keys: &mut Keys,
        notes: &mut Vec<Note>,
    ) -> Result<bool, InputError> {
        let (mut lines, mut titles) = (0, 0);
        while cursor.seek_word()? {
            let (line, here) = (cursor.rest(), Place::start_of(cursor.lines.number));
            match key_and_value(line) {
                Some(("rules", name)) => {
                    let expected =
                        "expected one line `rules:` with `zip`, `numbrix`, `stroke` or `maze`";
                    let named = alphabet_named(name).filter(|_| !keys.has_rules);
                    self.alphabet = named.ok_or_else(|| here.says(expected))?;
                    if self.chosen.as_ref().is_some_and(|chosen| *chosen != self.alphabet) {
                        return Err(here.says("these rules are not the ones that the flag gives"));
                    }
                    keys.has_rules = true;
                }
                Some((key, value)) => {
                    Nesting::default().scan(value).map_err(|_| here.says(json::too_deep()))?;
                    let is_bare_name = key == "name" && !value.starts_with('"');
                    let value = if is_bare_name {
                        serde_json::json!(value).to_string()
                    } else {
                        value.into()
                    };
                    let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&value).is_ok();
                    if !is_json || keys.pairs.len() == KEYS.len() {
                        return Err(here.says(format!("expected one `{key}:` with a JSON value")));
                    }
                    keys.pairs.push(format!("\"{key}\":{value}"));
                    keys.places.push(here);
                }
                // Below `rules:` it would more likely be a mistyped key.
                None if !keys.has_rules
                    && titles < MAX_TITLE_LINES
                    && self.alphabet.is_title(line) =>
                {
                    titles += 1;
                    notes.push(Note::Heading(here.line));
                }
                None => return Ok(true),
            }
            lines += 1;
            cursor.skip_line();
        }
        let end = Place::start_of(cursor.lines.number + 1);
        if lines == 0 { Ok(false) } else { Err(end.says("the input ends where a grid should be")) }
    }

    /// Reads rows up to a gap, the next heading or the end of a nested array.
    fn read_rows<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<Vec<Row>, InputError> {
        let (mut rows, mut bytes) = (Vec::<Row>::new(), 0);
        let (mut pitch, mut last_line) = (None, cursor.lines.number);
        while cursor.seek_word()? {
            let (line, place) = (cursor.rest(), cursor.place(cursor.offset));
            let gap = place.line - last_line;
            let is_below_size = matches!(&rows[..], [row] if size_in(&row.text).is_some());
            if !rows.is_empty() && (is_key_line(line) || (gap > 1 && self.alphabet.is_title(line)))
            {
                break;
            }
            // Blank lines between all rows are a way of pasting. A wider gap parts two grids.
            match (!rows.is_empty() && !is_below_size).then(|| gap.cmp(pitch.get_or_insert(gap))) {
                Some(std::cmp::Ordering::Greater) => break,
                Some(std::cmp::Ordering::Less) => {
                    return Err(place.says("the blank lines leave it open where this grid begins"));
                }
                _ => {}
            }
            bytes += line.len() + size_of::<Row>();
            if bytes > 4 * MAX_PUZZLE_BYTES {
                return Err(place.error(Fault::Maze(crate::MazeError::TooLarge)));
            }
            let is_open = std::mem::take(&mut self.is_array_open);
            let start = array::start_in(line).filter(|_| !self.alphabet.has('['));
            if is_open || start.is_some() {
                let skipped = start.filter(|_| !is_open).unwrap_or(0);
                cursor.offset = cursor.lines.text.len() - line.len() + skipped;
                if array::read(cursor, usize::from(is_open), &mut rows)? {
                    break;
                }
            } else {
                let text = &cursor.lines.text[cursor.offset..];
                if text.trim_start_matches([' ', '\u{FEFF}']).starts_with([',', ';']) {
                    return Err(
                        place.says("an empty field is no cell: write a sign for a blank one")
                    );
                }
                rows.push(Row { place, text: text.into() });
                cursor.skip_line();
            }
            last_line = cursor.lines.number;
        }
        let has_space = self.alphabet.has(SPACE);
        let with_spaces = rows.iter_mut().filter(|row| has_space && size_in(&row.text).is_none());
        with_spaces.for_each(|row| row.text = row.text.replace(' ', &SPACE.to_string()));
        match rows.is_empty() {
            true => Err(Place::start_of(last_line).says("the array has no cells")),
            false => Ok(rows),
        }
    }

    /// Takes the first grid from the rows, with its size line if it has one.
    fn take_grid(&mut self, has_rules: bool, ends: Ends) -> Result<Puzzle, InputError> {
        let (alphabet, rows) = (&self.alphabet, &*self.rows.make_contiguous());
        let build = |rows: &[Row]| grid::build(rows, alphabet, ends);
        let Some(size) = size_in(&rows[0].text).filter(|_| rows.len() > 1) else {
            return build(rows).inspect(|_| self.rows.clear());
        };
        let is_spaced = rows[1].is_spaced(alphabet);
        let width = rows[1].width(alphabet, is_spaced);
        let is_no_row = |row: &Row| {
            let is_parted = words(&row.text, 0).nth(1).is_some();
            (is_parted && !is_spaced) || row.width(alphabet, is_spaced) != width
        };
        let is_size = |row: &Row| size_in(&row.text).is_some() && is_no_row(row);
        let (puzzle, taken) = if is_size(&rows[0]) && !(size.len() == 1 && build(rows).is_ok()) {
            let end = (2..rows.len()).find(|&index| is_size(&rows[index])).unwrap_or(rows.len());
            (checked(build(&rows[1..end])?, &size, rows[0].place, alphabet)?, end)
        } else {
            // It is as wide as the rows below, so only the rest can tell what it is.
            let as_size =
                build(&rows[1..]).and_then(|it| checked(it, &size, rows[0].place, alphabet));
            match (build(rows), as_size) {
                (Ok(_), Ok(_)) if !has_rules => {
                    let why = "this may be a row or the size: write a size as in `3x2`, \
                               or put a line `rules:` above a row";
                    return Err(rows[0].place.says(why));
                }
                (Err(_), Ok(puzzle)) => (puzzle, rows.len()),
                (as_row, _) => (as_row?, rows.len()),
            }
        };
        self.rows.drain(..taken);
        Ok(puzzle)
    }
}

/// The puzzle, if the size line is true of it either way round. A third number is T.
fn checked(
    mut puzzle: Puzzle,
    size: &[u64],
    at: Place,
    alphabet: &Alphabet,
) -> Result<Puzzle, InputError> {
    let (rows, columns) = (puzzle.rows() as u64, puzzle.columns() as u64);
    let (one, other) = (size[0], *size.get(1).unwrap_or(&size[0]));
    if (one, other) != (rows, columns) && (other, one) != (rows, columns) {
        return Err(at.says(format!(
            "if this is the size, it says {one}x{other}, but the grid below is {rows}x{columns}"
        )));
    }
    match (size.get(2), alphabet) {
        (Some(_), Alphabet::Game(_)) => return Err(at.says("a level's size has no third number")),
        (Some(&steps), _) => puzzle.set_length(Some(Length::Steps(steps))),
        (None, _) => {}
    }
    Ok(puzzle)
}
