//! Input as people have it, to mazes.
//!
//! Three stages: [`lines`] decodes the bytes, [`words`] says what each character means while
//! keeping its place, and [`grid`] parses rows of cells. [`judge`], [`bare`], [`moving_ai`] and
//! [`puzzle`] read what stands around the rows in each format.

mod bare;
mod cursor;
mod error;
mod grid;
mod judge;
mod lines;
mod moving_ai;
mod plain_words;
mod puzzle;
mod room;
mod row;
mod title;
mod words;

use std::fmt;
use std::io::Read;

pub use error::InputError;
pub use grid::{Legend, LegendError};
pub(crate) use plain_words::in_plain_words;
pub use puzzle::{Notation, Puzzles};

use self::cursor::Cursor;
use self::error::{Fault, Place};
use self::grid::Ends;
use self::room::Room;
use self::row::Row;
use self::title::Kind;
use crate::Limits;
use crate::maze::{Case, Maze, Position};

/// The longest line, in bytes: the largest maze fits, in full-width cells with separators.
const MAX_LINE_BYTES: usize = 32_000_000;
/// The most text for one puzzle: the largest maze fits, with a clue on every few cells.
const MAX_PUZZLE_BYTES: usize = 64_000_000;
const MAX_TITLE_LINES: usize = 5;

/// A maze from the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The maze.
    pub maze: Maze,
    /// T, if the format has one.
    pub steps: Option<u64>,
}

/// Text that was skipped or is in doubt, which the user should hear of. Prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// A title, up to and including this line.
    Title(usize),
    /// Text after `0 0 0`, from this line on.
    TextAfterEnd(usize),
    /// This line, above a later grid.
    Heading(usize),
    /// This line of separators alone, which was not taken for a row of blank cells.
    EmptyRow(usize),
    /// A last row or column of empty fields, in the grid that ends on this line. They were taken for
    /// blank cells, though a spreadsheet may have added them.
    EmptyEdge(usize),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Note::Heading(line) => write!(f, "skipped line {line} as a title"),
            Note::EmptyRow(line) => write!(f, "skipped line {line}, which has no cell"),
            Note::EmptyEdge(line) => write!(
                f,
                "the grid that ends on line {line} has an empty last row or column, read as blank cells"
            ),
            Note::Title(1) => f.write_str("skipped line 1 as a title"),
            Note::Title(line) => write!(f, "skipped lines 1 to {line} as a title"),
            Note::TextAfterEnd(line) => {
                write!(f, "ignored the text after `0 0 0`, from line {line} on")
            }
        }
    }
}

/// Whether more input may be long in coming.
#[derive(Clone, Copy, PartialEq)]
enum Supply {
    Stored,
    Live,
    Typed,
}

#[derive(Clone, Copy)]
enum State {
    Top,
    JudgeCases,
    Done,
}

/// Reads judge input, a bare grid or a MovingAI map, one maze at a time.
///
/// It reads no further than the maze that it returns needs, and ends after the first error.
pub struct Reader<R> {
    cursor: Cursor<R>,
    state: State,
    ends: Ends,
    supply: Supply,
    mazes: usize,
    notes: Vec<Note>,
    /// The lines that have been skipped at the top.
    title: Vec<Row>,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        let (cursor, ends, supply) = (Cursor::new(source), Ends::default(), Supply::Stored);
        Reader {
            cursor,
            state: State::Top,
            ends,
            supply,
            mazes: 0,
            notes: Vec::new(),
            title: Vec::new(),
        }
    }

    /// Puts each maze's start here. An `S` is then a free cell.
    #[must_use]
    pub fn start(mut self, start: Position) -> Self {
        self.ends.start = Some(start);
        self
    }

    /// Puts each maze's door here. A `D` is then a free cell.
    #[must_use]
    pub fn door(mut self, door: Position) -> Self {
        self.ends.door = Some(door);
        self
    }

    /// For a pipe: after a case, ends at `0 0 0` without waiting to see whether more text follows.
    #[must_use]
    pub fn live(mut self) -> Self {
        self.supply = Supply::Live;
        self
    }

    /// For a terminal: like [`Reader::live`], and does not wait after a `0 0 0` at the top either.
    #[must_use]
    pub fn typed(mut self) -> Self {
        self.supply = Supply::Typed;
        self
    }

    /// Gives an error for input that would pass the memory that these limits
    /// [`measure`](Limits::measure).
    #[must_use]
    pub fn within(mut self, limits: &Limits) -> Self {
        self.cursor.lines.room = Room(Some(limits.clone().into()));
        self
    }

    /// The notes that have come up since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    /// Skips the title, chooses the format, and reads the first maze.
    fn read_top(&mut self) -> Result<Option<Entry>, InputError> {
        let cursor = &mut self.cursor;
        let mut title = std::mem::take(&mut self.title);
        let kind = loop {
            if !cursor.seek_word()? {
                return Err(Fault::Empty.into());
            }
            match title::classify(&cursor.lines.text) {
                Kind::Title if title.len() == MAX_TITLE_LINES => {
                    return Err(cursor.error(Fault::LongTitle));
                }
                Kind::Title => title.push(cursor.row()),
                kind => break kind,
            }
            if let Some(header) = moving_ai::header(&title) {
                title.truncate(title.len() - 3);
                self.notes.extend(title.last().map(|row| Note::Title(row.place.line)));
                let maze = moving_ai::read_rows(cursor, header, self.ends)?;
                return Ok(Some(Entry { maze, steps: None }));
            }
            cursor.skip_line();
        };
        if let Some(fault) = moving_ai::scenario_fault(cursor) {
            return Err(cursor.error(fault));
        }
        self.notes.extend(title.last().map(|row| Note::Title(row.place.line)));
        let maze = match kind {
            Kind::Row => bare::read(cursor, self.ends, title.last(), &mut self.notes)?,
            Kind::MovingAi => moving_ai::read(cursor, self.ends)?,
            Kind::Header | Kind::Title => return self.read_judge_case(),
        };
        Ok(Some(Entry { maze, steps: None }))
    }

    fn read_judge_case(&mut self) -> Result<Option<Entry>, InputError> {
        if let Some(Case { maze, steps }) = judge::read_case(&mut self.cursor, self.ends)? {
            self.state = State::JudgeCases;
            return Ok(Some(Entry { maze, steps: Some(steps) }));
        }
        let (is_first, end) = (self.mazes == 1, Place::start_of(self.cursor.lines.number));
        if self.supply == Supply::Typed || (self.supply == Supply::Live && !is_first) {
            self.cursor.lines.has_ended = true;
        }
        // What follows the end mark is not input, so it has no faults of its own.
        if self.cursor.seek_word().unwrap_or(true) {
            if is_first {
                return Err(end.error(Fault::EndBeforeCases));
            }
            self.notes.push(Note::TextAfterEnd(self.cursor.lines.number));
        }
        Ok(None)
    }
}

/// Whether the line is a title, and not the last of a map's header.
fn is_plain_title(line: &str) -> bool {
    title::classify(line) == Kind::Title && words::words(line, 0).map(|word| word.text).ne(["map"])
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.mazes += 1;
        let entry = match std::mem::replace(&mut self.state, State::Done) {
            State::Top => {
                self.read_top().map_err(|error| error.with_advice(&self.cursor.lines.text))
            }
            State::JudgeCases => self.read_judge_case(),
            State::Done => Ok(None),
        };
        entry.map_err(|error| error.in_case(self.mazes)).transpose()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.cursor.lines.number).finish_non_exhaustive()
    }
}

/// Parses a bare grid: rows of cells, one to a line.
impl std::str::FromStr for Maze {
    type Err = InputError;

    fn from_str(rows: &str) -> Result<Maze, InputError> {
        let mut cursor = Cursor::new(rows.as_bytes());
        if !cursor.seek_word()? {
            return Err(Fault::Empty.into());
        }
        bare::read(&mut cursor, Ends::default(), None, &mut Vec::new())
    }
}
