//! What may stand above a puzzle: a title, and the lines `key: value` of the text form.

use std::io::Read;

use super::Note;
use super::error::{Fault, InputError, Place};
use super::json::{self, Nesting};
use super::lines::{Line, Lines};
use super::meaning::{Alphabet, Signs};
use super::parser::Parser;
use super::record::{self, Cell, Record};
use super::title::is_title;
use super::words::is_separator;
use crate::maze::Puzzle;

const MAX_TITLE_LINES: usize = 5;
const KEYS: [&str; 12] = [
    "rules",
    "steps",
    "fill",
    "visit",
    "order",
    "at",
    "fences",
    "links",
    "adjacency",
    "loop",
    "name",
    "notes",
];

struct Pair {
    key: &'static str,
    value: String,
    place: Place,
}

#[derive(Default)]
pub(super) struct Heading {
    title: Vec<Line>,
    pairs: Vec<Pair>,
    /// Whether it has a line `rules:`.
    pub has_rules: bool,
}

fn key_of(line: &Line) -> Option<&'static str> {
    let text = line.text().trim_start_matches(is_separator);
    KEYS.into_iter().find(|key| text.strip_prefix(key).is_some_and(|rest| rest.starts_with(':')))
}

pub(super) fn is_key_line(line: &Line) -> bool {
    key_of(line).is_some()
}

/// The value, without the separators that a spreadsheet adds, and its quotes around the whole.
fn value_of(line: &Line) -> String {
    let is_padding = |character| is_separator(character) && character != '"';
    let text = line.text().trim_matches(is_padding);
    let (key, value) = text.split_once(':').unwrap_or_default();
    match key.starts_with('"') {
        true => {
            value.strip_suffix('"').unwrap_or(value).trim_matches(is_padding).replace("\"\"", "\"")
        }
        false => value.trim_matches(is_padding).into(),
    }
}

impl Heading {
    /// Reads up to the first line that is neither a title nor a key. A line `rules:` changes the
    /// alphabet, and must agree with the signs that the caller has `chosen`.
    pub fn read<R: Read>(
        lines: &mut Lines<R>,
        alphabet: &mut Alphabet,
        chosen: Signs,
    ) -> Result<Heading, InputError> {
        let mut heading = Heading::default();
        loop {
            let mut ahead = lines.through_next_word()?;
            let Some(line) = ahead.pop_if(|line| line.has_word()) else { return Ok(heading) };
            let place = Place::start_of(line.place.line);
            if let Some(key) = key_of(&line) {
                record::check_room(line.text(), &lines.room, place)?;
                heading.add(Pair { key, value: value_of(&line), place }, alphabet, chosen)?;
            // Below `rules:`, a line of words is more likely a mistyped key than a title.
            } else if heading.has_rules || !is_title(&line, alphabet) {
                lines.put_back(ahead.into_iter().chain([line]));
                return Ok(heading);
            } else if heading.title.len() == MAX_TITLE_LINES {
                return Err(place.error(Fault::LongTitle));
            } else {
                heading.title.push(line);
            }
        }
    }

    fn add(
        &mut self,
        pair: Pair,
        alphabet: &mut Alphabet,
        chosen: Signs,
    ) -> Result<(), InputError> {
        let Pair { key, place, .. } = pair;
        if self.pairs.iter().any(|other| other.key == key) || (key == "rules" && self.has_rules) {
            return Err(place.says(format!("a second line `{key}:`")));
        } else if key != "rules" {
            // No maze of the judge's has these, so the grid needs no start and no door.
            if ["adjacency", "loop"].contains(&key) && alphabet.is_judges() {
                alphabet.signs = Signs::Letters;
            }
            self.pairs.push(pair);
            return Ok(());
        }
        let expected = "expected `rules:` with `zip`, `numbrix`, `hidato`, `stroke` or `maze`";
        let named = Signs::named(pair.value.trim_matches(is_separator));
        alphabet.signs = named.ok_or_else(|| place.says(expected))?;
        if matches!(chosen, Signs::Game(_) | Signs::Shape) && chosen != alphabet.signs {
            return Err(place.says("these rules are not the ones that the flag gives"));
        }
        self.has_rules = true;
        alphabet.check()
    }

    pub fn is_empty(&self) -> bool {
        self.title.is_empty() && self.pairs.is_empty() && !self.has_rules
    }

    /// Whether a key in it bears on the answer.
    pub fn states_a_rule(&self) -> bool {
        self.has_rules || self.pairs.iter().any(|pair| !["name", "notes"].contains(&pair.key))
    }

    pub fn last_title_line(&self) -> Option<&Line> {
        self.title.last()
    }

    pub fn note(&self) -> Option<Note> {
        Some(Note::Title(self.title.first()?.place.line, self.title.last()?.place.line))
    }

    /// Gives the puzzle what the keys say, as if they stood in its JSON.
    pub fn apply(self, puzzle: &mut Puzzle, parser: &Parser) -> Result<(), InputError> {
        let Some(top) = self.pairs.first().map(|pair| pair.place) else { return Ok(()) };
        let mut members = Vec::new();
        for Pair { key, value, place } in &self.pairs {
            let is_bare_name = ["name", "adjacency"].contains(key) && !value.starts_with('"');
            let name = is_bare_name.then(|| serde_json::Value::from(&**value).to_string());
            let value = name.as_ref().unwrap_or(value);
            Nesting::default().scan(value).map_err(|_| place.says(json::too_deep()))?;
            if serde_json::from_str::<serde::de::IgnoredAny>(value).is_err() {
                return Err(place.says(format!("expected `{key}:` with a JSON value")));
            }
            members.push(format!("\"{key}\":{value}"));
        }
        let json = format!("{{{}}}", members.join(",\n"));
        record::check_room(&json, &parser.room, top)?;
        let place_of = |line: usize| self.pairs[line.min(self.pairs.len()) - 1].place;
        let record: Record<Cell> =
            record::parse(&json).map_err(|(why, at)| place_of(at.line).says(why))?;
        record.apply(puzzle, parser, top)
    }
}
