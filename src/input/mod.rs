//! Input as people have it, to puzzles.
//!
//! ```text
//! bytes -> lines -> heading -> format -> block -> table -> meaning -> Puzzle
//! ```
//!
//! [`format`](mod@format) recognises the file's format once, and no parser falls back on another. A grid is
//! parsed into a [`table`] that keeps every field, and only then does [`meaning`] say what each
//! cell is. What can be read in two ways is an error that names both. A [`graph`] needs no table.

mod block;
mod error;
mod format;
mod graph;
mod grids;
mod heading;
mod json;
mod judge;
mod lines;
mod meaning;
mod moving_ai;
mod parser;
mod plain_words;
pub(crate) mod printed;
mod record;
mod room;
mod size;
mod table;
mod title;
mod words;

use std::fmt;
use std::io::Read;

pub use error::InputError;
pub use meaning::{Legend, LegendError};
pub(crate) use plain_words::in_plain_words;
pub use table::{Crop, CropError};

use self::error::Fault;
use self::format::{Format, GraphFormat};
use self::graph::{dimacs, edge_list, tsplib};
use self::grids::Grids;
use self::heading::Heading;
use self::judge::Next;
use self::lines::Lines;
use self::meaning::{Alphabet, Overrides, Signs};
use self::parser::Parser;
use self::room::Room;
use crate::budget::Limits;
use crate::maze::{Adjacency, Game, Puzzle};
use crate::values::Location;

/// The longest line, in bytes: the largest maze fits, in full-width cells with separators.
const MAX_LINE_BYTES: usize = 32_000_000;
/// The most text for one puzzle: the largest maze fits, with a clue on every few cells.
const MAX_PUZZLE_BYTES: usize = 64_000_000;

/// What a reader is told about its input.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct Notation {
    /// Put the start on this cell, counting from 1, or on this node. An `S` is then a free cell
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROW,COL|NODE", help_heading = "Input"))]
    pub start: Option<Location>,

    /// Put the door on this cell, counting from 1, or on this node. A `D` is then a free cell
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROW,COL|NODE", help_heading = "Input"))]
    pub door: Option<Location>,

    /// Which cells of a grid are neighbours: by default those that share a side
    #[cfg_attr(
        feature = "cli",
        arg(long, value_enum, value_name = "MOVES", help_heading = "Input")
    )]
    pub adjacency: Option<Adjacency>,

    /// Ask for a loop: a path that returns to its first cell
    #[cfg_attr(feature = "cli", arg(long = "loop", help_heading = "Input"))]
    #[serde(rename = "loop")]
    pub is_loop: bool,

    /// Read a graph as a list of edges, with two names on each line
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Input"))]
    pub edges: bool,

    /// Read bare grids as levels of this game
    #[cfg_attr(
        feature = "cli",
        arg(long, value_enum, value_name = "GAME", help_heading = "Input")
    )]
    pub rules: Option<Game>,

    /// Read bare grids in your own alphabet, such as 'free=0 wall=1,-1 start=2 door=3'
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Input"))]
    pub legend: Option<Legend>,

    /// Leave out a spreadsheet's labels or empty fields on these sides, such as top,left; or none
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIDES", help_heading = "Input"))]
    pub crop: Option<Crop>,
}

crate::values::deserialize_as_flag!(",": Legend, Crop);

/// Text that was skipped or may be misunderstood, which the user should hear of. Prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// A title, from the first of these lines to the second.
    Title(usize, usize),
    /// Text after `0 0 0`, from this line on.
    TextAfterEnd(usize),
    /// The names of the columns of a list of edges, on this line.
    ColumnNames(usize),
    /// The DIMACS graph that begins on this line has the contest's length, but not its ends.
    NoEnds(usize),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Note::Title(first, last) if first == last => {
                write!(f, "skipped line {first} as a title")
            }
            Note::Title(first, last) => write!(f, "skipped lines {first} to {last} as a title"),
            Note::ColumnNames(line) => write!(f, "skipped line {line} as the names of the columns"),
            Note::NoEnds(line) => write!(
                f,
                "the graph on line {line} has no `t`, and with free ends a path and its reverse count as two"
            ),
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

enum State {
    Top,
    Judge,
    Json { in_array: bool },
    Grids(Box<Grids>),
    Graphs(GraphFormat),
    EdgeList,
    Done,
}

/// Reads any input that the command does, one puzzle at a time. It ends after the first error.
///
/// ```
/// use tempter::{Game, Limits, Notation, Reader};
///
/// let typed = "1 . .\n. 9 .\n. . 5\n";
/// let numbrix = Notation { rules: Some(Game::Numbrix), ..Notation::default() };
/// let level = Reader::new(typed.as_bytes()).notation(numbrix).next().unwrap()?;
/// assert_eq!(level.task().unwrap().paths(5, &Limits::default()).found.len(), 2);
/// # Ok::<(), tempter::InputError>(())
/// ```
pub struct Reader<R> {
    lines: Lines<R>,
    parser: Parser,
    state: State,
    supply: Supply,
    cases: usize,
    notes: Vec<Note>,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        let (lines, parser) = (Lines::new(source), Parser::default());
        let (state, supply) = (State::Top, Supply::Stored);
        Reader { lines, parser, state, supply, cases: 0, notes: Vec::new() }
    }

    /// Reads by this notation.
    #[must_use]
    pub fn notation(mut self, notation: Notation) -> Self {
        let Notation { rules, legend, crop, start, door, adjacency, is_loop, edges } = notation;
        self.state = if edges { State::EdgeList } else { State::Top };
        let overrides = Overrides { start, door, adjacency, is_loop };
        let alphabet = Alphabet::chosen(rules, legend);
        self.parser = Parser { alphabet, crop, overrides, ..self.parser };
        self
    }

    /// Reads an author's shapes, in which a door stands for the place of a clue.
    pub(crate) fn of_shapes(mut self) -> Self {
        self.parser.alphabet.signs = Signs::Shape;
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
        self.lines.room = Room(Some(limits.clone().into()));
        self.parser.room = self.lines.room.clone();
        self
    }

    /// The notes that have come up since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    fn read(&mut self) -> Result<Option<Puzzle>, InputError> {
        let Reader { lines, parser, state, notes, .. } = self;
        match state {
            State::Top => self.read_first(),
            State::Judge => self.read_judge_case(),
            State::Json { in_array } => json::read(lines, in_array, parser),
            State::Grids(grids) => grids.read(lines, parser, notes),
            State::Graphs(GraphFormat::Dimacs) => parser.overridden(dimacs::read(lines, notes)?),
            State::Graphs(GraphFormat::Tsplib) => parser.overridden(tsplib::read(lines)?),
            State::EdgeList => {
                *state = State::Done;
                parser.overridden(Some(edge_list::read(lines, notes)?))
            }
            State::Done => Ok(None),
        }
    }

    fn read_first(&mut self) -> Result<Option<Puzzle>, InputError> {
        let Reader { lines, parser, .. } = self;
        parser.alphabet.check()?;
        if parser.alphabet.is_judges()
            && let Some(format) = format::recognise_graph(lines)?
        {
            self.state = State::Graphs(format);
            return self.read();
        }
        let chosen = parser.alphabet.signs;
        let heading = Heading::read(lines, &mut parser.alphabet, chosen)?;
        let format = format::recognise(lines, &parser.alphabet, &heading)?;
        self.notes.extend(heading.note());
        self.state = match format {
            Format::Judge => State::Judge,
            Format::Json => State::Json { in_array: false },
            Format::Grids => State::Grids(Box::new(Grids::below(heading, chosen))),
            Format::MovingAi => {
                self.state = State::Done;
                return moving_ai::read(lines, parser).map(Some);
            }
        };
        self.read()
    }

    fn read_judge_case(&mut self) -> Result<Option<Puzzle>, InputError> {
        let end_mark = match judge::read_case(&mut self.lines, &self.parser)? {
            Next::Case(puzzle) => return Ok(Some(puzzle)),
            Next::EndOfInput => return Ok(None),
            Next::EndMark(place) => place,
        };
        let is_first = self.cases == 1;
        if self.supply == Supply::Typed || (self.supply == Supply::Live && !is_first) {
            self.lines.stop_reading();
        }
        // What follows the end mark is not input, so it has no faults of its own.
        let line = match self.lines.next_with_word() {
            Ok(None) => return Ok(None),
            _ if is_first => return Err(end_mark.error(Fault::EndBeforeCases)),
            Ok(Some(line)) => line.place.line,
            Err(_) => self.lines.end().line,
        };
        self.notes.push(Note::TextAfterEnd(line));
        Ok(None)
    }

    /// A fault in the first case may mean that the whole file is of another kind.
    fn explain(&self, error: InputError) -> InputError {
        let has_no_flag = self.parser.alphabet.signs == Signs::Judge;
        match self.cases {
            1 if self.lines.is_binary() => Fault::Binary.into(),
            1 if has_no_flag && !matches!(self.state, State::Json { .. }) => error.with_advice(),
            case => error.in_case(case),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.cases += 1;
        let puzzle = self.read().map_err(|error| self.explain(error)).transpose();
        if !matches!(puzzle, Some(Ok(_))) {
            self.state = State::Done;
        }
        puzzle
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("cases", &self.cases).finish_non_exhaustive()
    }
}

/// Parses one puzzle in any form that needs no [`Notation`].
impl std::str::FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Puzzle, InputError> {
        let mut puzzles = Reader::new(text.as_bytes());
        let puzzle = puzzles.next().ok_or(Fault::Empty)??;
        match puzzles.next().transpose()? {
            None => Ok(puzzle),
            Some(_) => Err(Fault::Other("the text holds more than one puzzle".into()).into()),
        }
    }
}
