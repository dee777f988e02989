//! A puzzle as JSON. The text form has the same keys, and `input/record.rs` reads them back.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Clue, Length, Position, Puzzle};

/// What stands under a key.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Value<'p> {
    Rows(Vec<String>),
    Number(u64),
    Flag(bool),
    Cells(Vec<Position>),
    Timed(Vec<(u64, usize, usize)>),
    Fences(Vec<(Position, Position)>),
    Text(&'p str),
    /// As the user wrote it.
    Json(&'p RawValue),
}

impl Puzzle {
    /// The JSON form, on one line that is safe to show on a terminal.
    pub fn to_json(&self) -> String {
        one_line(self)
    }

    /// Each key that has something to say, but for `rows`, with its value.
    pub(super) fn keys(&self) -> impl Iterator<Item = (&'static str, Value<'_>)> {
        fn some<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
            Some(Vec::from_iter(items)).filter(|items| !items.is_empty())
        }
        let length = self.length().map(|length| match length {
            Length::Steps(steps) => ("steps", Value::Number(steps)),
            Length::Fill => ("fill", Value::Flag(true)),
        });
        let visits = self.clues().filter_map(|clue| match clue {
            Clue::Visit(at) => Some(at),
            _ => None,
        });
        let timed = self.timed().map(|(second, at)| (second, at.row, at.column));
        let raw = |json| serde_json::from_str(json).expect("`set_notes` takes only JSON");
        let keys = [
            length,
            some(visits).map(|cells| ("visit", Value::Cells(cells))),
            some(self.order().iter().copied()).map(|cells| ("order", Value::Cells(cells))),
            some(timed).map(|cells| ("at", Value::Timed(cells))),
            some(self.fences()).map(|fences| ("fences", Value::Fences(fences))),
            self.name().map(|name| ("name", Value::Text(name))),
            self.notes().map(|notes| ("notes", Value::Json(raw(notes)))),
        ];
        keys.into_iter().flatten()
    }
}

/// As the object that `docs/puzzles.md` describes.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = ("rows", Value::Rows(self.row_texts().collect()));
        serializer.collect_map([rows].into_iter().chain(self.keys()))
    }
}

/// Also escapes what JSON allows bare in a string, but a terminal or a reader of lines would act on.
pub(super) fn one_line(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("every key is a string");
    let mut line = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7F}'..='\u{9F}' | '\u{2028}' | '\u{2029}' => {
                line += &format!("\\u{:04x}", character as u32);
            }
            _ => line.push(character),
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_keeps_its_order_and_the_notes_as_they_were_written() {
        let json = concat!(
            r#"{"rows":["S.","XD"],"steps":2,"visit":[[1,2]],"order":[[2,2],[1,1]],"at":[[1,1,2]],"#,
            r#""fences":[[[1,1],[1,2]]],"name":"\"é\u009b","notes":{"b": 1e999, "a": "\ud800"}}"#,
        );
        assert_eq!(json.parse::<Puzzle>().unwrap().to_json(), json);
    }
}
