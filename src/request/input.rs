//! Which puzzles of a file a request is about, and how they are read.

use serde::de::DeserializeOwned;
use serde_json::json;

use super::options::NoOptions;
use super::{Error, Options, bad, ensure, reply};
use crate::budget::Limits;
use crate::input::{Notation, Reader};
use crate::maze::{Length, Puzzle, Task};
use crate::values::{Amount, Whole};

/// The options of every request that reads puzzles.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct Input {
    /// Take only case K, counting from 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", help_heading = "Input"))]
    pub case: Option<Amount>,

    /// Give T, or override the header's
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", help_heading = "Input"))]
    pub steps: Option<Whole>,

    /// Set T so that the path visits every free cell
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Input"))]
    pub fill: bool,

    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(skip)]
    #[allow(missing_docs, reason = "clap would show it")]
    pub notation: Notation,
}

/// The puzzle with its own T.
///
/// # Errors
/// If it has none.
pub fn task(puzzle: &Puzzle) -> Result<Task<'_>, Error> {
    let what = if puzzle.is_graph() { "graph" } else { "maze" };
    puzzle
        .task()
        .ok_or_else(|| bad(format!("this {what} has no T: give one with --steps T, or --fill")))
}

impl Input {
    /// These options, and the question that takes all the others.
    ///
    /// # Errors
    /// If one is bad or unknown.
    pub fn and<Q: DeserializeOwned>(mut options: Options) -> Result<(Input, Q), Error> {
        let input = Input { notation: options.take()?, ..options.take()? };
        input.check()?;
        Ok((input, options.finish()?))
    }

    /// # Errors
    /// If two options cannot go together.
    pub fn check(&self) -> Result<(), Error> {
        let Notation { edges, rules, legend, crop, .. } = &self.notation;
        let is_for_grids = rules.is_some() || legend.is_some() || crop.is_some();
        ensure(!(*edges && is_for_grids), "--edges cannot go with --rules, --legend or --crop")?;
        ensure(self.steps.is_none() || !self.fill, "--steps cannot go with --fill")
    }

    /// The puzzle with the T that the options give, unless they choose another case than `number`.
    pub fn select(&self, number: usize, mut puzzle: Puzzle) -> Option<Puzzle> {
        let steps = self.steps.map(|Whole(steps)| Length::Steps(steps));
        puzzle.set_length(steps.or(self.fill.then_some(Length::Fill)).or(puzzle.length()));
        self.case.is_none_or(|Amount(case)| case == number).then_some(puzzle)
    }

    /// For an input that has ended after so many cases.
    ///
    /// # Errors
    /// If the chosen case is not among them.
    pub fn check_end(&self, cases: usize) -> Result<(), Error> {
        match self.case {
            Some(Amount(case)) if case > cases => {
                Err(bad(format!("there is no case {case}: the input has {cases}")))
            }
            _ => Ok(()),
        }
    }

    /// The one puzzle of a file, or the one that `case` chooses.
    ///
    /// # Errors
    /// If there is none, there are several, or the file is bad.
    pub fn only_puzzle(&self, file: &[u8]) -> Result<Puzzle, Error> {
        let mut puzzles = Vec::new();
        self.read_into(&mut puzzles, 2, &mut self.reader(file))?;
        ensure(puzzles.len() < 2, "the input has several cases: choose one with --case K")?;
        puzzles.pop().ok_or_else(|| bad("the input has no case"))
    }

    pub(super) fn puzzles(&self, file: &[u8]) -> Result<Vec<Puzzle>, Error> {
        let mut puzzles = Vec::new();
        self.read_into(&mut puzzles, usize::MAX, &mut self.reader(file)).map(|()| puzzles)
    }

    fn reader<'f>(&self, file: &'f [u8]) -> Reader<&'f [u8]> {
        Reader::new(file).notation(self.notation.clone())
    }

    fn read_into(
        &self,
        puzzles: &mut Vec<Puzzle>,
        most: usize,
        reader: &mut Reader<&[u8]>,
    ) -> Result<(), Error> {
        let (most, mut cases) = (if self.case.is_some() { 1 } else { most }, 0);
        while puzzles.len() < most
            && let Some(puzzle) = reader.next()
        {
            cases += 1;
            puzzles.extend(self.select(cases, puzzle.map_err(bad)?));
        }
        self.check_end(cases)
    }
}

/// The puzzles before an error are not lost.
pub(super) fn read(file: &[u8], options: Options, limits: &Limits) -> Result<String, Error> {
    let (input, NoOptions {}) = Input::and(options)?;
    let (mut puzzles, mut reader) = (Vec::new(), input.reader(file));
    let error = input.read_into(&mut puzzles, usize::MAX, &mut reader).err();
    let read = json!({
        "puzzles": Vec::from_iter(puzzles.iter().map(Puzzle::to_json)),
        "notes": Vec::from_iter(reader.take_notes().iter().map(ToString::to_string)),
        "error": error.map(|error| error.to_string()),
    });
    reply::json(&read, limits)
}
