//! What can be wrong with input, and where.

use std::{fmt, io};

use crate::maze::{MAX_CELLS, Position};

/// A place in the input. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn start_of(line: usize) -> Place {
        Place { line, column: 1 }
    }

    /// The place at the end of a text that begins here.
    pub fn after(self, text: &str) -> Place {
        let visible = || text.chars().filter(|&c| c != '\u{FEFF}').count();
        Place { column: self.column + if text.is_ascii() { text.len() } else { visible() }, ..self }
    }

    pub fn error(self, fault: Fault) -> InputError {
        InputError { case: 1, place: Some(self), fault, advice: None }
    }

    /// An error that no other code needs to tell from the rest.
    pub fn says(self, why: impl ToString) -> InputError {
        self.error(Fault::Other(why.to_string()))
    }
}

/// Input that is no maze. Prints the case, line, column and cause.
#[derive(Debug)]
pub struct InputError {
    case: usize,
    place: Option<Place>,
    fault: Fault,
    advice: Option<&'static str>,
}

impl InputError {
    /// The case in which the fault lies, from 1.
    pub fn case(&self) -> usize {
        self.case
    }

    /// The line and the column, both from 1, unless the input is empty or cannot be read.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.place.map(|place| (place.line, place.column))
    }

    pub(super) fn fault(&self) -> &Fault {
        &self.fault
    }

    /// Names the flag that might read an input whose first maze has this fault.
    pub(super) fn with_advice(self) -> InputError {
        const NUMBERS: &str = "a grid of numbers needs --rules zip, --rules numbrix or --legend, and a list of edges --edges";
        const EDGES: &str = "a list of edges needs --edges";
        let advice = match &self.fault {
            Fault::NoMark(_) => Some(
                "--start and --door give the ends; for a free end see --rules stroke, or --legend",
            ),
            Fault::SecondMark { name, .. } if name.starts_with("door") => {
                Some("with several doors it is a puzzle: --legend door=D reads it")
            }
            Fault::BadNumber { found, .. } if found.chars().all(|c| ".-_?".contains(c)) => {
                Some(NUMBERS)
            }
            Fault::UnknownCell('0'..='9' | '-')
            | Fault::ShortHeader(_)
            | Fault::LongHeader
            | Fault::MissingRow { .. }
            | Fault::NoCells
            | Fault::EndBeforeCases => Some(NUMBERS),
            Fault::UnknownCell(_) | Fault::LongTitle | Fault::Empty | Fault::TitleOrRow => Some(
                "--rules or --legend reads a grid in another alphabet, and --edges a list of edges",
            ),
            Fault::BadNumber { found, .. } if found.starts_with('{') => Some(EDGES),
            Fault::MayBeEdges(_) => Some(EDGES),
            _ => None,
        };
        InputError { advice, ..self }
    }

    pub(super) fn in_case(self, case: usize) -> InputError {
        InputError { case, ..self }
    }
}

impl From<Fault> for InputError {
    fn from(fault: Fault) -> InputError {
        InputError { case: 1, place: None, fault, advice: None }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column }) = self.place {
            write!(f, "case {}, line {line}, column {column}: ", self.case)?;
        }
        self.fault.fmt(f)?;
        self.advice.map_or(Ok(()), |advice| write!(f, " ({advice})"))
    }
}

impl std::error::Error for InputError {}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot read the input: {0}")]
    Io(io::Error),
    #[error("the input holds no maze: expected a line `N M T` and N rows of M cells")]
    Empty,
    #[error(
        "this is a picture or another binary file, and no text: \
         save a spreadsheet as CSV, and text as UTF-8"
    )]
    Binary,
    #[error("the bytes here are no UTF-8: save the file as UTF-8")]
    NotUtf8,
    #[error("reading this needs more than the memory limit (--memory)")]
    Memory,
    #[error("expected a header `N M T` or a row, and a title may have five lines at most")]
    LongTitle,
    #[error("the header needs three numbers `N M T` on one line, but {0} is missing")]
    ShortHeader(&'static str),
    #[error("the header has more than three numbers")]
    LongHeader,
    #[error("{name} must be a whole number from 0, but is {found:?}")]
    BadNumber { name: &'static str, found: String },
    #[error("a maze needs at least one row and one column, and the end mark is `0 0 0`")]
    NoCells,
    #[error("{0:?} is no cell: expected `.` free, `X` or `#` wall, `S` start or `D` door")]
    UnknownCell(char),
    #[error("rows have {found} cells but the header says {expected}: are N and M swapped?")]
    Swapped { found: usize, expected: usize },
    #[error("row {row} has {found} cells but the header says {expected}")]
    RowLength { row: usize, found: usize, expected: usize },
    #[error("row {row} has {found} cells but the first row has {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("this row has an odd gap: a blank is no cell, so write `.` for a free one")]
    UnevenSpacing,
    #[error(
        "an empty field is a blank cell only if no blank has a sign such as `.`: \
         write the sign for every blank, or for none"
    )]
    EmptyField,
    #[error(
        "this empty row may be blank cells, or no part of a grid: fill it or delete it, \
         or if it parts two grids, put a size line above each"
    )]
    EmptyRow,
    #[error(
        "this looks like the rows below, but is not made of cells: \
         if it is a title, put a blank line after it"
    )]
    TitleOrRow,
    #[error("expected row {row} of {rows}, but found a number: is a row missing?")]
    MissingRow { row: usize, rows: usize },
    #[error("the input ends before row {row} of {rows}")]
    CutOff { row: usize, rows: usize },
    #[error("the maze has more than the {0} rows that the header says")]
    ExtraRow(usize),
    #[error("a second {name}: the first is at {first} of the maze")]
    SecondMark { name: &'static str, first: Position },
    #[error("the maze has no {0}")]
    NoMark(&'static str),
    #[error("`0 0 0` ends judge input, but no case comes before it and more text follows")]
    EndBeforeCases,
    #[error("{0}")]
    MayBeEdges(String),
    #[error("{0}")]
    Other(String),
    #[error("the maze has more than the limit of {MAX_CELLS} cells")]
    TooLarge,
}
