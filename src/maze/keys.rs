//! A puzzle as JSON. The text form has the same keys, and `input/record.rs` reads them back.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Adjacency, Clue, Length, Named, Position, Puzzle};

/// What stands under a key.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Value<'p> {
    Rows(Vec<String>),
    Number(u64),
    Flag(bool),
    Moves(Adjacency),
    Cell(Named<Position>),
    Cells(Vec<Named<Position>>),
    Timed(Vec<Named<(u64, Position)>>),
    Pairs(Vec<[Named<Position>; 2]>),
    Text(&'p str),
    /// As the user wrote it.
    Json(&'p RawValue),
}

impl Puzzle {
    /// The JSON form, on one line that is safe to show on a terminal.
    pub fn to_json(&self) -> String {
        one_line(self)
    }

    /// The keys that give the cells and the ends: `rows`, or those of a graph.
    fn board_keys(&self) -> Vec<(&'static str, Value<'_>)> {
        if !self.is_graph() {
            return vec![("rows", Value::Rows(self.row_texts().collect()))];
        }
        let is_alone = |&at: &Position| self.is_free(at) && self.joined_to(at).next().is_none();
        let keys = [
            Some(("edges", self.pairs(self.joined_pairs()).unwrap_or(Value::Pairs(Vec::new())))),
            self.list(self.positions().filter(is_alone)).map(|nodes| ("nodes", nodes)),
            self.start().map(|at| ("start", Value::Cell(self.named(at)))),
            self.list(self.doors()).map(|doors| ("doors", doors)),
        ];
        keys.into_iter().flatten().collect()
    }

    fn list(&self, cells: impl Iterator<Item = Position>) -> Option<Value<'_>> {
        some(cells.map(|at| self.named(at))).map(Value::Cells)
    }

    fn pairs(&self, pairs: impl Iterator<Item = (Position, Position)>) -> Option<Value<'_>> {
        some(pairs.map(|(one, other)| [self.named(one), self.named(other)])).map(Value::Pairs)
    }

    /// Each other key that has something to say, with its value.
    pub(super) fn keys(&self) -> impl Iterator<Item = (&'static str, Value<'_>)> {
        let adjacency = self.adjacency().filter(|&it| it != Adjacency::default());
        let length = self.length().map(|length| match length {
            Length::Steps(steps) => ("steps", Value::Number(steps)),
            Length::Fill => ("fill", Value::Flag(true)),
        });
        let visits = self.clues().filter_map(|clue| match clue {
            Clue::Visit(at) => Some(at),
            _ => None,
        });
        let timed = self.timed().map(|timed| self.named(timed));
        let raw = |json| serde_json::from_str(json).expect("`set_notes` takes only JSON");
        let keys = [
            adjacency.map(|it| ("adjacency", Value::Moves(it))),
            self.is_loop().then_some(("loop", Value::Flag(true))),
            length,
            self.list(visits).map(|cells| ("visit", cells)),
            self.list(self.order().iter().copied()).map(|cells| ("order", cells)),
            some(timed).map(|cells| ("at", Value::Timed(cells))),
            self.pairs(self.fences()).map(|fences| ("fences", fences)),
            self.pairs(self.links()).map(|links| ("links", links)),
            self.name().map(|name| ("name", Value::Text(name))),
            self.notes().map(|notes| ("notes", Value::Json(raw(notes)))),
        ];
        keys.into_iter().flatten()
    }
}

fn some<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
    Some(Vec::from_iter(items)).filter(|items| !items.is_empty())
}

/// As the object that `docs/puzzles.md` describes.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.board_keys().into_iter().chain(self.keys()))
    }
}

/// Also escapes what JSON allows bare in a string, but a terminal or a reader of lines would act on.
pub(crate) fn one_line(value: &impl Serialize) -> String {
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
