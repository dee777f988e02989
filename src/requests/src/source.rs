//! From the bytes of a file to its puzzles.

use serde_json::json;
use tempter::{InputError, Length, Limits, Notation, Puzzle, Reader, Task};

use crate::{Error, Options, bad};

struct Source<'i> {
    puzzles: Reader<&'i [u8]>,
    length: Option<Length>,
}

impl<'i> Source<'i> {
    /// Takes the last of the options.
    fn open(input: &'i [u8], mut options: Options) -> Result<Self, Error> {
        let legend =
            options.take::<String>("legend")?.map(|it| it.parse().map_err(bad)).transpose()?;
        let crop = options.take::<String>("crop")?.map(|it| it.parse().map_err(bad)).transpose()?;
        let (start, door) = (options.position("start")?, options.position("door")?);
        let notation = Notation { rules: options.take("rules")?, legend, crop, start, door };
        let length = match (options.number("steps")?, options.switch("fill")?) {
            (Some(_), true) => return Err(bad("`steps` cannot go with `fill`")),
            (steps, is_filled) => steps.map(Length::Steps).or(is_filled.then_some(Length::Fill)),
        };
        options.finish()?;
        Ok(Source { puzzles: Reader::new(input).notation(notation), length })
    }

    fn next(&mut self) -> Result<Option<Puzzle>, InputError> {
        let mut puzzle = self.puzzles.next().transpose()?;
        puzzle.iter_mut().for_each(|puzzle| puzzle.set_length(self.length.or(puzzle.length())));
        Ok(puzzle)
    }
}

/// The one puzzle of the input, or the one that `case` chooses. It takes the last of the options.
pub(crate) fn one_puzzle(input: &[u8], mut options: Options) -> Result<Puzzle, Error> {
    let (case, mut source) = (options.amount("case")?, Source::open(input, options)?);
    let mut read = 0;
    while let Some(puzzle) = source.next().map_err(bad)? {
        read += 1;
        if case.is_none() && source.next().map_err(bad)?.is_some() {
            return Err(bad(
                "the input has several cases: choose one with `case`, or `read` them all",
            ));
        } else if case.is_none_or(|case| case == read) {
            return Ok(puzzle);
        }
    }
    Err(bad(case.map_or("the input has no case".into(), |case| {
        format!("there is no case {case}: the input has {read}")
    })))
}

pub(crate) fn task(puzzle: &Puzzle) -> Result<Task<'_>, Error> {
    puzzle.task().ok_or_else(|| bad("this maze has no T: give it `steps`, or `fill`"))
}

/// Each puzzle as JSON text, the notes, and any error. The puzzles before an error are not lost.
pub fn read(input: &[u8], options: Options, _: &Limits) -> Result<String, Error> {
    let (mut source, mut puzzles) = (Source::open(input, options)?, Vec::new());
    let error = loop {
        match source.next() {
            Ok(Some(puzzle)) => puzzles.push(puzzle.to_json()),
            ended => break ended.err().map(|error| error.to_string()),
        }
    };
    let notes = Vec::from_iter(source.puzzles.take_notes().iter().map(ToString::to_string));
    crate::json(json!({"puzzles": puzzles, "notes": notes, "error": error}))
}
