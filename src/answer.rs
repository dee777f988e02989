//! What comes of a case: YES with a path, NO with a reason, or UNKNOWN with a cause.

use std::fmt;

use crate::maze::{Path, Puzzle};
use crate::reason::{Argument, Reason};

/// Whether the dog can reach the door at exactly second T. Prints as `YES`, `NO` or `UNKNOWN`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It can, by this path.
    Yes(Path),
    /// It cannot.
    No(Reason),
    /// The work stopped before it was decided.
    Unknown(Cause),
}

impl Answer {
    /// The path of a YES.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Answer::Yes(path) => Some(path),
            _ => None,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Answer::Yes(_) => "YES",
            Answer::No(_) => "NO",
            Answer::Unknown(_) => "UNKNOWN",
        })
    }
}

/// Why work stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// See [`Limits::timeout`](crate::Limits::timeout).
    #[error("the time limit was reached")]
    Timeout,
    /// See [`Limits::memory`](crate::Limits::memory).
    #[error("the memory limit was reached")]
    Memory,
    /// See [`Limits::work`](crate::Limits::work).
    #[error("the limit on work was reached")]
    Work,
    /// See [`Limits::cancel_on`](crate::Limits::cancel_on).
    #[error("the work was cancelled")]
    Cancelled,
    /// The maze is too wide for [`count`](crate::Task::count), whatever the memory.
    #[error("the maze is too wide for the frontier sweep")]
    TooWide,
    /// An outside solver ended without a verdict.
    #[error("the solver gave up")]
    GaveUp,
}

/// A way to decide a case. Prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The pre-filter, which only says NO.
    Filter,
    /// varisat on the time-indexed formula.
    Time,
    /// The reference depth-first search.
    Dfs,
    /// varisat on the edge model.
    Edge,
    /// Local changes to a path, which only say YES.
    Growth,
    /// An outside solver on an exported formula.
    External,
    /// The frontier sweep, for mazes that few corridors cross.
    Sweep,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Method::Filter => "filter",
            Method::Time => "time",
            Method::Dfs => "dfs",
            Method::Edge => "edge",
            Method::Growth => "growth",
            Method::External => "external",
            Method::Sweep => "sweep",
        })
    }
}

/// An answer, and who gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// YES, NO or UNKNOWN.
    pub answer: Answer,
    /// `None` exactly when the answer is UNKNOWN.
    pub decided_by: Option<Method>,
}

/// An outcome that is no UNKNOWN. Inside the library a limit is the error `Stop`, so whatever is
/// no YES is a NO.
pub(crate) struct Decision {
    pub verdict: Result<Path, Argument>,
    pub method: Method,
}

impl Decision {
    pub fn yes(path: Path, method: Method) -> Decision {
        Decision { verdict: Ok(path), method }
    }

    pub fn no(argument: Argument, method: Method) -> Decision {
        Decision { verdict: Err(argument), method }
    }

    pub fn about(self, puzzle: &Puzzle) -> Outcome {
        let answer = self.verdict.map_or_else(|it| Answer::No(it.about(puzzle)), Answer::Yes);
        Outcome { answer, decided_by: Some(self.method) }
    }
}

/// The pre-filter's NO.
impl From<Reason> for Outcome {
    fn from(reason: Reason) -> Outcome {
        Outcome { answer: Answer::No(reason), decided_by: Some(Method::Filter) }
    }
}

impl From<Cause> for Outcome {
    fn from(cause: Cause) -> Outcome {
        Outcome { answer: Answer::Unknown(cause), decided_by: None }
    }
}
