//! Requests: what the command, the Python package and the JavaScript module ask of the library.
//!
//! Each question has one struct with its options, their defaults and their checks. The command fills
//! it from its flags. The packages fill it from JSON through [`answer`], where an option is named as
//! its flag is, with `_` for `-`. So all three have the same results and the same messages.
//!
//! ```
//! use tempter::Limits;
//! use tempter::request::{self, Options};
//!
//! let options = Options::parse(r#"{"steps": 6}"#)?;
//! let json = request::answer("count", b"S.D\n.X.\n...", options, &Limits::default())?;
//! assert_eq!(json, r#"{"count":"1","complete":true,"reason":null}"#);
//! # Ok::<(), request::Error>(())
//! ```

mod count;
mod design;
mod export;
mod generate;
mod input;
mod options;
mod reply;
mod resources;
mod sample;
mod solve;
mod verify;

use std::fmt::Display;
use std::io::Write;

pub use self::count::{Count, Counted};
pub use self::design::{Design, check_game};
pub use self::export::Opb;
pub use self::generate::{Generate, HEAVY_CASES, Part, USUAL_CASES};
pub use self::input::{Input, task};
pub use self::options::Options;
pub use self::resources::Resources;
pub use self::sample::Sample;
pub use self::solve::{Formula, Solve, Solved};
pub use self::verify::{Judgement, Verdict};
pub use crate::values::{Amount, Bytes, Largest, Seconds, Share, Size, Sizes, Whole, fresh_seed};

use self::export::Picture;
use self::options::NoOptions;
use crate::answer::{Cause, Outcome};
use crate::budget::Limits;
use crate::design::{DesignError, Style};
use crate::dimacs::{self, ExportError};
use crate::grade::{GradeError, Marks, PlayError};
use crate::json::Completion;
use crate::maze::{Puzzle, Task};

/// Why a request has no result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input or an option is bad, for this reason.
    #[error("{0}")]
    Input(String),
    /// The request takes no option of this name.
    #[error("there is no option `{0}` for this")]
    UnknownOption(String),
    /// A limit was reached, and the result has no way to say so.
    #[error(transparent)]
    Stopped(#[from] Cause),
}

/// The `Stopped` of each of these errors stays a limit, and the rest of it is bad input.
macro_rules! stopped_or_bad {
    ($($error:ident),+) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Error {
                if let $error::Stopped(cause) = error { cause.into() } else { bad(error) }
            }
        }
    )+};
}
stopped_or_bad!(DesignError, ExportError, GradeError, PlayError);

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Play {
    marks: Marks,
}

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Hinting {
    marks: Marks,
    next_move: bool,
}

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Decode {
    /// What a solver printed.
    output: String,
}

fn bad(why: impl ToString) -> Error {
    Error::Input(why.to_string())
}

fn ensure(holds: bool, why: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(bad(why)) }
}

/// Answers a request about the bytes of a file, with JSON or with the text of a file.
///
/// | `name` | its options, beside those of [`Input`] | answer |
/// | --- | --- | --- |
/// | `read` | | each puzzle as JSON text, the notes, and any error |
/// | `solve` | [`Solve`] | as the command with `--json` |
/// | `count`, `paths`, `total` | [`Count`] | the same. `paths` needs `limit`, and `total` leaves out `by_length` |
/// | `sample` | [`Sample`] | the same |
/// | `lengths`, `longest`, `grade` | | the same |
/// | `review`, `check`, `hint` | `marks`, and for a hint `next_move` | what the rules, the solution or the deductions say of the marks |
/// | `verify` | `answers`, a text in the form of `--path` | the [`Judgement`] of the command `check` |
/// | `repair` | [`Style`] | a level |
/// | `cnf`, `explain`; `opb`; `svg`, `dot` | [`Formula`]; [`Opb`]; `path`, `shares`, `title` and `solved` | the file |
/// | `design` | only [`Design`] and `except`, a list of levels; the input is a shape, or empty | `levels`, any `shortfall`, and whether a limit `stopped` it |
/// | `generate` | only [`Generate`] | each case with its answer |
/// | `decode` | only `output`, what a solver printed; the input is its formula | as `solve` |
///
/// # Errors
/// If the input or an option is bad, or a limit leaves no result.
pub fn answer(
    name: &str,
    input: &[u8],
    options: Options,
    limits: &Limits,
) -> Result<String, Error> {
    match name {
        "read" => input::read(input, options, limits),
        "solve" => {
            let (puzzle, solve) = ask(input, options, |solve: &Solve, _| solve.check())?;
            match reply::json(&solve.answer(task(&puzzle)?, limits)?, limits) {
                Err(Error::Stopped(cause)) => reply::json(&Outcome::from(cause), limits),
                json => json,
            }
        }
        "count" | "paths" | "total" => {
            let (puzzle, count) = ask(input, options, Count::check)?;
            ensure(name != "paths" || count.limit.is_some(), "--limit must say how many paths")?;
            if name == "total" && (count.limit.is_some() || count.by_cell) {
                let option = if count.by_cell { "by_cell" } else { "limit" };
                return Err(Error::UnknownOption(option.into()));
            }
            reply::json(&count.answer(&puzzle, name != "total", limits)?, limits)
        }
        "sample" => {
            let (puzzle, sample) = ask::<Sample>(input, options, unchecked)?;
            reply::json(&sample.answer(task(&puzzle)?, limits), limits)
        }
        "lengths" => reply::json(&only_puzzle(input, options)?.lengths(limits), limits),
        "longest" => reply::json(&only_puzzle(input, options)?.longest(limits), limits),
        "grade" => {
            let grading = task(&only_puzzle(input, options)?)?.grade(limits)?;
            reply::json(&Completion(Ok(grading)), limits)
        }
        "review" | "check" => {
            let (puzzle, Play { marks }) = ask(input, options, unchecked)?;
            match name {
                "review" => reply::json(&task(&puzzle)?.review(&marks).map_err(bad)?, limits),
                _ => reply::json(&task(&puzzle)?.check(&marks, limits)?, limits),
            }
        }
        "hint" => {
            let (puzzle, Hinting { marks, next_move }) = ask(input, options, unchecked)?;
            let advise = if next_move { Task::advise_next_move } else { Task::advise };
            reply::json(&advise(task(&puzzle)?, &marks, limits)?.hint, limits)
        }
        "verify" => verify::json(input, options, limits),
        "repair" => {
            let (reading, style) = Input::and::<Style>(options)?;
            let puzzle = reading.only_puzzle(input)?;
            check_game(&puzzle, reading.notation.rules)?;
            Ok(crate::design::repair(&puzzle, style.seeded(), limits)?.to_json())
        }
        "cnf" => {
            let (puzzle, formula) = ask(input, options, |it: &Formula, _| it.chosen().map(drop))?;
            let (formula, task) = (formula.chosen()?, task(&puzzle)?);
            reply::text(limits, |out, limits| Ok(formula.write(task, limits, out).map(drop)?))
        }
        "explain" => {
            let (puzzle, formula) = ask(input, options, |it: &Formula, _| it.named().map(drop))?;
            let (formula, task) = (formula.named()?, task(&puzzle)?);
            reply::text(limits, |out, limits| Ok(formula.explain(task, limits, out).map(drop)?))
        }
        "opb" => {
            let (puzzle, opb) = ask::<Opb>(input, options, unchecked)?;
            opb.text(task(&puzzle)?, limits)
        }
        "svg" | "dot" => {
            let (puzzle, picture) = ask::<Picture>(input, options, unchecked)?;
            let limits = &limits.with_shared_clock();
            let scene = picture.scene(&puzzle, limits)?;
            let (svg, dot) = (scene.svg(), scene.dot());
            let text: &dyn Display = if name == "svg" { &svg } else { &dot };
            reply::text(limits, |out, _| write!(out, "{text}").map_err(bad))
        }
        "design" => design::json(input, options, limits),
        "generate" => options.finish::<Generate>()?.json(limits),
        "decode" => {
            let Decode { output } = options.finish()?;
            reply::json(&dimacs::decode(input, output.as_bytes()).map_err(bad)?, limits)
        }
        _ => Err(bad(format!("there is no request `{name}`"))),
    }
}

/// The one puzzle and the question about it. The options are checked before the input is read.
fn ask<Q: serde::de::DeserializeOwned>(
    input: &[u8],
    options: Options,
    check: impl FnOnce(&Q, &Input) -> Result<(), Error>,
) -> Result<(Puzzle, Q), Error> {
    let (reading, question) = Input::and(options)?;
    check(&question, &reading)?;
    Ok((reading.only_puzzle(input)?, question))
}

fn unchecked<Q>(_: &Q, _: &Input) -> Result<(), Error> {
    Ok(())
}

fn only_puzzle(input: &[u8], options: Options) -> Result<Puzzle, Error> {
    Ok(ask::<NoOptions>(input, options, unchecked)?.0)
}
