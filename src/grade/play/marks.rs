//! What a player has drawn and written, and its JSON.

use std::str::FromStr;

use serde::Deserialize;

use crate::grade::Fact;
use crate::input::in_plain_words;
use crate::maze::{Extension, Position, Puzzle};

/// What a player holds to be true of a level, oldest first. A hint is near the last.
///
/// It parses from a JSON array of facts, as [`Fact`] serializes them. A line may also be given
/// whole, as `{"fact": "path", "cells": [[1, 1], [1, 2], [2, 2]]}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Written>")]
pub struct Marks {
    /// With each line as its links.
    pub(super) facts: Vec<Fact>,
    pub(super) focus: Option<Position>,
    /// Where a line turns back on itself. Its links alone would not show that.
    turning_back: Option<Position>,
}

/// Why some marks are none, or none of this level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MarksError {
    /// The text is no JSON array of facts.
    #[error("the marks are a JSON array of facts: {0}")]
    Json(String),
    /// A mark is off the grid.
    #[error("a mark at {0} is outside the grid")]
    Outside(Position),
    /// A link needs two neighbours.
    #[error("a mark joins {0} and {1}, which are no neighbours")]
    NotNeighbours(Position, Position),
    /// A line goes back along the link that it came by.
    #[error("a line turns back on itself at {0}")]
    TurnsBack(Position),
    /// The referee and the deductions do not cover the puzzle.
    #[error("{0} cannot be played: there are no checks or hints for it")]
    Extension(Extension),
}

impl Marks {
    /// Adds a mark.
    pub fn push(&mut self, fact: Fact) {
        self.focus = fact.cells().last().copied();
        self.facts.push(fact);
    }

    /// Adds the links of a line through these cells. The last cell is its tip.
    pub fn push_line(&mut self, cells: impl IntoIterator<Item = Position>) {
        let cells = Vec::from_iter(cells);
        self.facts.extend(cells.windows(2).map(|pair| Fact::Link(pair[0], pair[1])));
        let turn = cells.windows(3).find(|it| it[0] == it[2]).map(|it| it[1]);
        self.turning_back = self.turning_back.or(turn);
        self.focus = cells.last().copied().or(self.focus);
    }

    pub(super) fn fit(&self, puzzle: &Puzzle) -> Result<(), MarksError> {
        puzzle.unplayable_extension().map_or(Ok(()), |it| Err(MarksError::Extension(it)))?;
        let cells = self.facts.iter().flat_map(|fact| fact.cells()).chain(self.focus);
        if let Some(at) = cells.into_iter().find(|&at| !puzzle.contains(at)) {
            return Err(MarksError::Outside(at));
        }
        self.turning_back.map_or(Ok(()), |at| Err(MarksError::TurnsBack(at)))?;
        self.facts.iter().try_for_each(|fact| match fact.cells()[..] {
            [one, other] if !puzzle.board().are_neighbours(one, other) => {
                Err(MarksError::NotNeighbours(one, other))
            }
            _ => Ok(()),
        })
    }
}

impl Extend<Fact> for Marks {
    fn extend<I: IntoIterator<Item = Fact>>(&mut self, facts: I) {
        facts.into_iter().for_each(|fact| self.push(fact));
    }
}

impl FromIterator<Fact> for Marks {
    fn from_iter<I: IntoIterator<Item = Fact>>(facts: I) -> Marks {
        let mut marks = Marks::default();
        marks.extend(facts);
        marks
    }
}

impl FromStr for Marks {
    type Err = MarksError;

    fn from_str(json: &str) -> Result<Marks, MarksError> {
        serde_json::from_str(json)
            .map_err(|error| MarksError::Json(in_plain_words(&error.to_string())))
    }
}

type Cell = [usize; 2];

#[derive(Deserialize)]
#[serde(tag = "fact", rename_all = "kebab-case", deny_unknown_fields)]
#[serde(expecting = "an object with `fact` and `cells`")]
enum Written {
    Path { cells: Vec<Cell> },
    Link { cells: [Cell; 2] },
    NoLink { cells: [Cell; 2] },
    Number { cells: [Cell; 1], number: u64 },
    NoNumber { cells: [Cell; 1], number: u64 },
    Start { cells: [Cell; 1] },
    NoStart { cells: [Cell; 1] },
    End { cells: [Cell; 1] },
    NoEnd { cells: [Cell; 1] },
}

impl From<Vec<Written>> for Marks {
    fn from(list: Vec<Written>) -> Marks {
        let (mut marks, at) = (Marks::default(), |[row, column]: Cell| Position::new(row, column));
        for written in list {
            let fact = match written {
                Written::Path { cells } => {
                    marks.push_line(cells.into_iter().map(at));
                    continue;
                }
                Written::Link { cells: [one, other] } => Fact::Link(at(one), at(other)),
                Written::NoLink { cells: [one, other] } => Fact::NoLink(at(one), at(other)),
                Written::Number { cells: [cell], number } => Fact::Number(number, at(cell)),
                Written::NoNumber { cells: [cell], number } => Fact::NoNumber(number, at(cell)),
                Written::Start { cells: [cell] } => Fact::Start(at(cell)),
                Written::NoStart { cells: [cell] } => Fact::NoStart(at(cell)),
                Written::End { cells: [cell] } => Fact::End(at(cell)),
                Written::NoEnd { cells: [cell] } => Fact::NoEnd(at(cell)),
            };
            marks.push(fact);
        }
        marks
    }
}
