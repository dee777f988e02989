//! The keys of a puzzle's JSON form, which the text form has too, and their meaning.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::value::RawValue;

use super::error::{InputError, Place};
use super::graph::Builder;
use super::in_plain_words;
use super::parser::Parser;
use super::room::{Room, SMALL};
use super::words;
use crate::maze::{Adjacency, Clue, Length, NodeName, Position, Puzzle, Tile};

/// What JSON calls a place on a board: a grid's [`Cell`], or a graph's node.
pub(super) trait Spot: DeserializeOwned {
    /// An item of `at`.
    type Timed: DeserializeOwned;

    fn split(timed: Self::Timed) -> (u64, Self);

    fn find(&self, puzzle: &Puzzle) -> Result<Position, String>;
}

pub(super) type Cell = [u32; 2];

impl Spot for Cell {
    type Timed = (u64, u32, u32);

    fn split((second, row, column): Self::Timed) -> (u64, Cell) {
        (second, [row, column])
    }

    fn find(&self, _: &Puzzle) -> Result<Position, String> {
        Ok(Position::new(self[0] as usize, self[1] as usize))
    }
}

impl Spot for NodeName {
    type Timed = (u64, NodeName);

    fn split(timed: Self::Timed) -> (u64, NodeName) {
        timed
    }

    fn find(&self, puzzle: &Puzzle) -> Result<Position, String> {
        puzzle.node(self).ok_or_else(|| format!("the graph has no node {self}"))
    }
}

/// The keys that only one kind of board has. They are read first, as they say what the others hold.
#[derive(Deserialize)]
pub(super) struct Kind {
    rows: Option<IgnoredAny>,
    adjacency: Option<IgnoredAny>,
    fences: Option<IgnoredAny>,
    edges: Option<IgnoredAny>,
    nodes: Option<IgnoredAny>,
    start: Option<IgnoredAny>,
    doors: Option<IgnoredAny>,
}

impl Kind {
    pub fn is_graph(&self) -> Result<bool, String> {
        let first =
            |keys: [_; 3]| keys.into_iter().find_map(|(key, it): (_, Option<_>)| it.and(Some(key)));
        let of_grid =
            first([("rows", self.rows), ("adjacency", self.adjacency), ("fences", self.fences)]);
        let of_graph = first([("nodes", self.nodes), ("start", self.start), ("doors", self.doors)]);
        match (self.edges, of_grid, of_graph) {
            (Some(_), Some(key), _) => Err(format!("`{key}` cannot go with `edges`")),
            (None, _, Some(key)) => {
                Err(format!("`{key}` needs `edges`: a grid has its cells, `S` and `D` in `rows`"))
            }
            (edges, ..) => Ok(edges.is_some()),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub(super) struct Record<S: Spot> {
    #[serde(default)]
    rows: Vec<String>,
    steps: Option<u64>,
    #[serde(default)]
    fill: bool,
    #[serde(default)]
    visit: Vec<S>,
    #[serde(default)]
    order: Vec<S>,
    #[serde(default)]
    at: Vec<S::Timed>,
    #[serde(default)]
    fences: Vec<[S; 2]>,
    #[serde(default)]
    links: Vec<[S; 2]>,
    adjacency: Option<Adjacency>,
    #[serde(default, rename = "loop")]
    is_loop: bool,
    #[serde(default)]
    edges: Builder,
    #[serde(default)]
    nodes: Vec<S>,
    start: Option<S>,
    #[serde(default)]
    doors: Vec<S>,
    name: Option<String>,
    notes: Option<Box<RawValue>>,
}

/// The parser cannot be stopped, so there must be room for the most that it can build: lists of
/// twice the text's size, and a string for each pair of quotes.
pub(super) fn check_room(json: &str, room: &Room, place: Place) -> Result<(), InputError> {
    let most = || 2 * json.len() + json.matches('"').count() * size_of::<String>();
    if json.len() > SMALL { room.check(most(), place) } else { Ok(()) }
}

/// The error has its place within `json`.
pub(super) fn parse<T: DeserializeOwned>(json: &str) -> Result<T, (String, Place)> {
    serde_json::from_str(json).map_err(|error| {
        let (line, bytes) = (error.line().max(1), error.column());
        let before = json.lines().nth(line - 1).unwrap_or_default().char_indices();
        let column = before.take_while(|&(offset, _)| offset < bytes).count().max(1);
        let message = error.to_string();
        let why = message.rsplit_once(" at line ").map_or(&*message, |(why, _)| why);
        (in_plain_words(why).chars().take(250).flat_map(tame).collect(), Place { line, column })
    })
}

impl Record<NodeName> {
    /// The puzzle of the edges, the nodes and the ends alone.
    pub fn graph(&mut self, room: &Room, top: Place) -> Result<Puzzle, InputError> {
        let mut graph = std::mem::take(&mut self.edges);
        for name in self.nodes.drain(..) {
            graph.add_node(name).map_err(|error| top.says(format!("`nodes`: {error}")))?;
        }
        let mut puzzle = graph.finish(room, top)?;
        let doors = self.doors.drain(..).map(|name| ("doors", name, Tile::Door));
        for (key, name, tile) in doors.chain(self.start.take().map(|it| ("start", it, Tile::Start)))
        {
            let at = name.find(&puzzle).map_err(|why| top.says(format!("`{key}`: {why}")))?;
            if tile == Tile::Start && puzzle.is_door(at) {
                return Err(top.says(format!("`start`: {} is also in `doors`", puzzle.named(at))));
            }
            puzzle.put(at, tile);
        }
        Ok(puzzle)
    }
}

impl Record<Cell> {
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
}

impl<S: Spot> Record<S> {
    /// Adds all but the board's cells and ends to a puzzle.
    pub fn apply(self, puzzle: &mut Puzzle, parser: &Parser, top: Place) -> Result<(), InputError> {
        match (self.steps, self.fill) {
            (Some(_), true) => return Err(top.says("`fill` stands in place of `steps`: give one")),
            (Some(steps), false) => puzzle.set_length(Some(Length::Steps(steps))),
            (None, true) => puzzle.set_length(Some(Length::Fill)),
            (None, false) => {}
        }
        parser.overrides.put_moves(puzzle, self.adjacency).map_err(|why| top.says(why))?;
        if self.is_loop {
            puzzle.set_loop(true).map_err(|error| top.says(error))?;
        }
        let mut turn = 0;
        let mut add = |key, clue: &dyn Fn(&Puzzle) -> Result<Clue, String>| {
            let added = clue(puzzle).and_then(|it| puzzle.add(it).map_err(|why| why.to_string()));
            added.map_err(|why| top.says(format!("`{key}`: {why}")))?;
            turn += 1;
            parser.room.check_turn(turn, top)
        };
        for spot in &self.visit {
            add("visit", &|it| spot.find(it).map(Clue::Visit))?;
        }
        for spot in &self.order {
            add("order", &|it| spot.find(it).map(Clue::Waypoint))?;
        }
        for (second, spot) in self.at.into_iter().map(S::split) {
            add("at", &|it| Ok(Clue::At(second, spot.find(it)?)))?;
        }
        for [one, other] in &self.fences {
            add("fences", &|it| Ok(Clue::Fence(one.find(it)?, other.find(it)?)))?;
        }
        for [one, other] in &self.links {
            add("links", &|it| Ok(Clue::Link(one.find(it)?, other.find(it)?)))?;
        }
        puzzle.set_name(self.name);
        puzzle.set_notes(self.notes.as_deref().map(RawValue::get)).map_err(|error| top.says(error))
    }
}

/// A message may quote the input, which must not act on a terminal.
fn tame(character: char) -> Vec<char> {
    if character.is_control() { character.escape_default().collect() } else { vec![character] }
}
