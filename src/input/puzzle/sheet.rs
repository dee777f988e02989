//! A file of bare grids, and what stands above each: a title, and lines of `key: value`.

use std::collections::VecDeque;
use std::io::Read;

use super::json::{self, Nesting};
use super::record::Record;
use super::size;
use crate::input::cursor::Cursor;
use crate::input::error::{Fault, InputError, Place};
use crate::input::grid::array::Arrays;
use crate::input::grid::{Alphabet, Block, Ends, Parser};
use crate::input::row::Row;
use crate::input::words::is_separator;
use crate::input::{MAX_TITLE_LINES, Note};
use crate::maze::{Game, Puzzle};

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

pub(super) struct Sheets {
    /// The caller's choice, and the one in force.
    chosen: Option<Alphabet>,
    alphabet: Alphabet,
    arrays: Arrays,
    /// Rows that have been read, and the signed ones that have been taken from them. Sizes may part
    /// those into several grids.
    block: Block,
    run: VecDeque<Row>,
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
        let arrays = Arrays { is_open: is_array_open, in_list: false };
        Sheets { chosen, alphabet, arrays, block: Block::default(), run: VecDeque::new() }
    }

    /// The next puzzle, or `None` after the last.
    pub fn read<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        ends: Ends,
        notes: &mut Vec<Note>,
    ) -> Result<Option<Puzzle>, InputError> {
        let mut keys = Keys::default();
        let is_first = self.block.rows.is_empty() && self.run.is_empty();
        if is_first && !self.read_block(cursor, &mut keys, notes)? {
            return Ok(None);
        }
        let room = cursor.lines.room.clone();
        let parser = Parser { alphabet: &self.alphabet, ends, room: &room };
        let may_be_table = self.run.is_empty() && !self.block.is_array;
        let rows = self.block.rows.make_contiguous();
        let table = may_be_table.then(|| size::table(rows, parser, is_first, keys.has_rules));
        let mut puzzle = match table.flatten() {
            // An empty row between a table and a heading may be either's.
            Some(Ok(size::Taken { is_sized: false, .. }))
                if self.block.is_above_heading && rows[rows.len() - 1].is_empty() =>
            {
                return Err(rows[rows.len() - 1].place.error(Fault::EmptyRow));
            }
            Some(Ok(taken)) => {
                let last = &rows[taken.rows - 1];
                let is_in_doubt = last.is_empty() || rows.iter().all(Row::ends_in_empty_field);
                let is_noted = is_in_doubt && !taken.is_sized && !keys.has_rules;
                notes.extend(is_noted.then_some(Note::EmptyEdge(last.place.line)));
                self.block.rows.drain(..taken.rows);
                taken.puzzle
            }
            table => {
                let as_table = |error| table.and_then(Result::err).unwrap_or(error);
                if self.run.is_empty() {
                    self.run = self.block.take_run(parser, notes)?.into();
                }
                let rows = self.run.make_contiguous();
                let is_last = self.block.rows.is_empty() && !keys.has_rules;
                if is_last && size::is_end_mark(rows) && !cursor.seek_word()? {
                    return Ok(None);
                }
                let taken = size::signed(rows, parser, keys.has_rules || self.block.is_array)
                    .map_err(|error| size::clue_list(rows).unwrap_or_else(|| as_table(error)))?;
                self.run.drain(..taken.rows);
                taken.puzzle
            }
        };
        let place = |line: usize| keys.places[line.min(keys.places.len()) - 1];
        if !keys.pairs.is_empty() {
            let json = format!("{{{}}}", keys.pairs.join(",\n"));
            Record::check_room(&json, &room, place(1))?;
            let record = Record::parse(&json).map_err(|(why, at)| place(at.line).says(why))?;
            record.apply(&mut puzzle, &room, place(1))?;
        }
        Ok(Some(puzzle))
    }

    /// Reads a heading and the rows below it. False at the end of the input.
    fn read_block<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        keys: &mut Keys,
        notes: &mut Vec<Note>,
    ) -> Result<bool, InputError> {
        if self.arrays.in_list && !cursor.seek_word()? {
            return Err(cursor.end().says("the array has no closing `]`"));
        } else if self.arrays.in_list && cursor.next_character() == Some(']') {
            self.arrays.in_list = false;
            cursor.skip(1);
        }
        if !self.arrays.in_list && !self.read_heading(cursor, keys, notes)? {
            return Ok(false);
        }
        let (alphabet, top) = (&self.alphabet, cursor.place());
        let is_heading =
            |line: &str, is_apart| is_key_line(line) || (is_apart && alphabet.is_title(line));
        self.block = Block::read(cursor, alphabet, Some(&mut self.arrays), notes, is_heading)?;
        match self.block.rows.iter().all(Row::is_empty) {
            true => Err(top.says("the array has no cells")),
            false => Ok(true),
        }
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
                    Record::check_room(value, &cursor.lines.room, here)?;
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
        let cut_off = cursor.end().says("the input ends where a grid should be");
        if lines == 0 { Ok(false) } else { Err(cut_off) }
    }
}
