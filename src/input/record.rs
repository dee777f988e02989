//! The keys of a puzzle's JSON form, which the text form has too, and their meaning.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::error::{InputError, Place};
use super::in_plain_words;
use super::room::{Room, SMALL};
use super::words;
use crate::maze::{Clue, Length, Position, Puzzle, Tile};

type Cell = [u32; 2];

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Record {
    rows: Vec<String>,
    steps: Option<u64>,
    fill: bool,
    visit: Vec<Cell>,
    order: Vec<Cell>,
    at: Vec<(u64, u32, u32)>,
    fences: Vec<[Cell; 2]>,
    name: Option<String>,
    notes: Option<Box<RawValue>>,
}

impl Record {
    /// The parser cannot be stopped, so there must be room for the most that it can build: lists of
    /// twice the text's size, and a string for each pair of quotes.
    pub fn check_room(json: &str, room: &Room, place: Place) -> Result<(), InputError> {
        let most = || 2 * json.len() + json.matches('"').count() * size_of::<String>();
        if json.len() > SMALL { room.check(most(), place) } else { Ok(()) }
    }

    /// The error has its place within `json`.
    pub fn parse(json: &str) -> Result<Record, (String, Place)> {
        serde_json::from_str(json).map_err(|error| {
            let (line, bytes) = (error.line().max(1), error.column());
            let before = json.lines().nth(line - 1).unwrap_or_default().char_indices();
            let column = before.take_while(|&(offset, _)| offset < bytes).count().max(1);
            let message = error.to_string();
            let why = message.rsplit_once(" at line ").map_or(&*message, |(why, _)| why);
            (in_plain_words(why).chars().take(200).flat_map(tame).collect(), Place { line, column })
        })
    }

    /// The puzzle of the rows alone.
    pub fn grid(&self) -> Result<Puzzle, String> {
        let cells = |row: &str| row.chars().map(|c| words::cells(c).map_or(1, |it| it.1)).sum();
        let columns = self.rows.first().map_or(0, |row| cells(row));
        let mut puzzle =
            Puzzle::new(self.rows.len(), columns).map_err(|e| format!("`rows`: {e}"))?;
        for (row, text) in (1..).zip(&self.rows) {
            let (found, mut column) = (cells(text), 0);
            if found != columns {
                return Err(format!(
                    "`rows`: row {row} has {found} cells but the first has {columns}"
                ));
            }
            for character in text.chars() {
                let (tile, count) = words::cells(character).ok_or_else(|| {
                    let at = Position::new(row, column + 1);
                    let advice = match character {
                        words::UNDECODED => "save the file as UTF-8",
                        _ => "expected `.`, `X`, `S` or `D`",
                    };
                    format!("`rows`: {character:?} at {at} is no cell: {advice}")
                })?;
                column += count;
                let (at, first) = (Position::new(row, column), puzzle.start());
                if let Some(first) = first.filter(|_| tile == Tile::Start) {
                    return Err(format!("`rows`: a second `S` at {at}: the first is at {first}"));
                }
                puzzle.put(at, tile);
            }
        }
        Ok(puzzle)
    }

    /// Adds all but the rows to a puzzle.
    pub fn apply(self, puzzle: &mut Puzzle, room: &Room, top: Place) -> Result<(), InputError> {
        match (self.steps, self.fill) {
            (Some(_), true) => return Err(top.says("`fill` stands in place of `steps`: give one")),
            (Some(steps), false) => puzzle.set_length(Some(Length::Steps(steps))),
            (None, true) => puzzle.set_length(Some(Length::Fill)),
            (None, false) => {}
        }
        let at = |[row, column]: Cell| Position::new(row as usize, column as usize);
        let clues = (self.visit.into_iter().map(|cell| ("visit", Clue::Visit(at(cell)))))
            .chain(self.order.into_iter().map(|cell| ("order", Clue::Waypoint(at(cell)))))
            .chain(self.at.into_iter().map(|(t, r, c)| ("at", Clue::At(t, at([r, c])))))
            .chain(self.fences.into_iter().map(|[a, b]| ("fences", Clue::Fence(at(a), at(b)))));
        for (turn, (key, clue)) in clues.enumerate() {
            puzzle.add(clue).map_err(|error| top.says(format!("`{key}`: {error}")))?;
            room.check_turn(turn, top)?;
        }
        puzzle.set_name(self.name);
        puzzle.set_notes(self.notes.as_deref().map(RawValue::get)).map_err(|error| top.says(error))
    }
}

/// A message may quote the input, which must not act on a terminal.
fn tame(character: char) -> Vec<char> {
    if character.is_control() { character.escape_default().collect() } else { vec![character] }
}
