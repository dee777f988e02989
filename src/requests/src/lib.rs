//! The requests that the Python package and the ES module share.
//!
//! Each takes the bytes of a file, and [`Options`] that are named as the command's flags are. It answers
//! with the library's JSON, or with a file's text. This crate is no stable interface.

mod exports;
mod levels;
mod options;
mod questions;
mod source;
/// So that a size or an amount of memory is typed as for the command.
#[allow(dead_code)]
#[path = "../../cli/values.rs"]
mod values;

use std::fmt;

pub use exports::{decode, opb};
pub use levels::generate;
pub use options::Options;
use tempter::{Cause, Limits};

pub type Request = fn(&[u8], Options, &Limits) -> Result<String, Error>;

/// The request of this name, if both packages have it. The others are left out of the module, to keep it small.
pub fn shared(name: &str) -> Option<Request> {
    Some(match name {
        "read" => source::read,
        "solve" => questions::solve,
        "count" => questions::count,
        "paths" => questions::paths,
        "lengths" => questions::lengths,
        "longest" => questions::longest,
        "grade" => levels::grade,
        "review" => levels::review,
        "check" => levels::check,
        "hint" => levels::hint,
        "design" => levels::design,
        "repair" => levels::repair,
        "cnf" => exports::cnf,
        "svg" => exports::svg,
        _ => return None,
    })
}

#[derive(Debug)]
pub enum Error {
    /// The input or the value of an option is bad, for this reason.
    Input(String),
    /// The request takes no option of this name.
    UnknownOption(String),
    /// A limit was reached, and the result has no way to say so.
    Stopped(Cause),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Input(why) => f.write_str(why),
            Error::UnknownOption(name) => write!(f, "there is no option `{name}` for this"),
            Error::Stopped(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

fn bad(why: impl ToString) -> Error {
    Error::Input(why.to_string())
}

fn json(result: impl serde::Serialize) -> Result<String, Error> {
    Ok(serde_json::to_string(&result).expect("every result is JSON"))
}
