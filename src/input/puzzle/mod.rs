//! Puzzles: as JSON, in the text form, or as a bare grid in a game's or a legend's alphabet.

mod json;
mod record;
mod sheet;
mod size;

use std::fmt;
use std::io::Read;

use self::sheet::Sheets;
use super::cursor::Cursor;
use super::error::{Fault, InputError};
use super::grid::{Alphabet, Ends, Legend};
use super::{Entry, MAX_TITLE_LINES, Note, Reader};
use crate::maze::{Game, Length, Puzzle, Tile};

/// How to read a bare grid. JSON and the text form say that themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// As a [`Reader`] does: judge input, or a maze with one start and one door.
    #[default]
    Maze,
    /// As a level of this game.
    Game(Game),
    /// By this legend.
    Legend(Legend),
}

enum State {
    Top,
    Mazes,
    Json { in_array: bool },
    Sheets(Box<Sheets>),
    Done,
}

/// Reads any input that the command does, one puzzle at a time. It ends after the first error.
///
/// ```
/// use tempter::{Game, Limits, Notation, Reader};
///
/// let typed = "1 . .\n. 9 .\n. . 5\n";
/// let mut levels = Reader::new(typed.as_bytes()).puzzles(Notation::Game(Game::Numbrix));
/// let level = levels.next().unwrap()?;
/// assert_eq!(level.task().unwrap().paths(5, &Limits::default()).found.len(), 2);
/// # Ok::<(), tempter::InputError>(())
/// ```
pub struct Puzzles<R> {
    reader: Reader<R>,
    notation: Notation,
    state: State,
    count: usize,
}

impl<R: Read> Reader<R> {
    /// Reads puzzles as well as mazes. A start or a door that was chosen replaces a puzzle's own.
    pub fn puzzles(self, notation: Notation) -> Puzzles<R> {
        Puzzles { reader: self, notation, state: State::Top, count: 0 }
    }
}

impl<R: Read> Puzzles<R> {
    /// The notes that have come up since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.reader.take_notes()
    }

    /// Skips any title, and chooses the format.
    fn detect(&mut self) -> Result<State, InputError> {
        let Reader { cursor, title, notes, .. } = &mut self.reader;
        let alphabet = match &self.notation {
            Notation::Maze => None,
            Notation::Game(game) => Some(Alphabet::Game(*game)),
            Notation::Legend(legend) => Some(Alphabet::Legend(legend.clone())),
        };
        cursor.lines.expects_json = true;
        let state = loop {
            if !cursor.seek_word()? {
                return Err(Fault::Empty.into());
            }
            let line = cursor.rest();
            let has_brackets = alphabet.as_ref().is_some_and(|it| it.has('[') || it.has('{'));
            let opens_array = line.trim_end() == "[" && !has_brackets;
            if opens_array {
                cursor.skip_line();
                cursor.seek_word()?;
            }
            let line = cursor.rest();
            let in_array = line.strip_prefix('[').filter(|_| !opens_array).map(str::trim_start);
            if in_array.unwrap_or(line).starts_with('{') && !has_brackets {
                let in_array = opens_array || in_array.is_some();
                cursor.skip(line.find('{').unwrap_or(0));
                break State::Json { in_array };
            } else if alphabet.is_some() || sheet::is_rules_line(line) {
                let is_title = alphabet.as_ref().is_some_and(|it| it.is_title(line));
                if !is_title || sheet::is_key_line(line) || title.len() == MAX_TITLE_LINES {
                    break State::Sheets(Box::new(Sheets::new(alphabet, opens_array)));
                }
            } else if opens_array || line.starts_with("[[") {
                return Err(cursor.error(Fault::NestedArray));
            } else if !super::is_plain_title(line) || title.len() == MAX_TITLE_LINES {
                return Ok(State::Mazes);
            }
            title.push(cursor.row());
            cursor.skip_line();
        };
        notes.extend(title.last().map(|row| Note::Title(row.place.line)));
        Ok(state)
    }

    fn read(&mut self) -> Result<Option<Puzzle>, InputError> {
        if let State::Top = self.state {
            self.state = self.detect()?;
        }
        let Reader { cursor, ends, notes, .. } = &mut self.reader;
        let puzzle = match &mut self.state {
            State::Json { in_array } => json::read(cursor, in_array)?,
            State::Sheets(sheets) => sheets.read(cursor, *ends, notes)?,
            State::Mazes => return Ok(self.reader.next().transpose()?.map(Puzzle::from)),
            State::Top | State::Done => None,
        };
        puzzle.map(|puzzle| with_ends(puzzle, *ends, cursor)).transpose()
    }
}

fn with_ends<R>(mut puzzle: Puzzle, ends: Ends, cursor: &Cursor<R>) -> Result<Puzzle, InputError> {
    use crate::maze::MazeError::{OnWall, Outside, SameCell};
    let old_doors: Vec<_> = puzzle.doors().filter(|_| ends.door.is_some()).collect();
    let old_start = puzzle.start().filter(|_| ends.start.is_some());
    let freed = old_doors.into_iter().chain(old_start).map(|at| (at, Tile::Free));
    let chosen = ends.start.map(|at| (at, Tile::Start)).into_iter();
    for (at, tile) in freed.chain(chosen).chain(ends.door.map(|at| (at, Tile::Door))) {
        let fault = match puzzle.tile(at) {
            Tile::Wall if puzzle.contains(at) => OnWall(at),
            Tile::Start | Tile::Door if tile != Tile::Free => SameCell(at),
            _ if puzzle.set_tile(at, tile).is_ok() => continue,
            _ => Outside(at),
        };
        return Err(super::error::Place::start_of(cursor.lines.number).error(Fault::Maze(fault)));
    }
    Ok(puzzle)
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Puzzle, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.count += 1;
        let puzzle = self.read().map_err(|error| error.in_case(self.count)).transpose();
        if !matches!(puzzle, Some(Ok(_))) {
            self.state = State::Done;
        }
        puzzle
    }
}

impl<R> fmt::Debug for Puzzles<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").field("reader", &self.reader).finish_non_exhaustive()
    }
}

impl From<Entry> for Puzzle {
    fn from(Entry { maze, steps }: Entry) -> Puzzle {
        let mut puzzle = Puzzle::from(maze);
        puzzle.set_length(steps.map(Length::Steps));
        puzzle
    }
}

/// Parses one puzzle in any form that needs no [`Notation`].
impl std::str::FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Puzzle, InputError> {
        let mut puzzles = Reader::new(text.as_bytes()).puzzles(Notation::Maze);
        let puzzle = puzzles.next().ok_or(Fault::Empty)??;
        match puzzles.next().transpose()? {
            None => Ok(puzzle),
            Some(_) => Err(Fault::Puzzle("the text holds more than one puzzle".into()).into()),
        }
    }
}
