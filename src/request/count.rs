//! How many paths there are.

use serde::{Deserialize, Serialize};

use super::{Error, Input, ensure, task};
use crate::answer::Cause;
use crate::budget::Limits;
use crate::json::Completion;
use crate::maze::Puzzle;
use crate::query::{self, Counts, CountsByCell, Lengths, Paths};
use crate::values::Amount;

/// The request to count paths. Without options it counts those of exactly T steps.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "What to count"))]
#[serde(default, deny_unknown_fields)]
pub struct Count {
    /// List up to N paths by SAT, on a maze of any width: "exactly k" or "at least N"
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub limit: Option<Amount>,

    /// Count the paths of any length; --json also gives each length's
    #[cfg_attr(feature = "cli", arg(long))]
    pub all: bool,

    /// Count the paths of at most T steps; --json also gives each length's
    #[cfg_attr(feature = "cli", arg(long))]
    pub at_most: bool,

    /// Also count the paths through each cell or node
    #[cfg_attr(feature = "cli", arg(long))]
    pub by_cell: bool,
}

/// What a count came to, or the limit that prevented it.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Counted {
    /// One number.
    Total(Completion<query::Count>),
    /// A number for each length.
    ByLength(Completion<Counts>),
    /// A number for each cell.
    ByCell(Completion<CountsByCell>),
    /// The paths themselves, for `limit`.
    Listed(Paths),
}

impl Count {
    /// # Errors
    /// If two options cannot go together.
    pub fn check(&self, input: &Input) -> Result<(), Error> {
        let chosen = [self.limit.is_some(), self.all, self.at_most].into_iter().filter(|&it| it);
        ensure(chosen.count() <= 1, "give only one of --limit, --all and --at-most")?;
        ensure(!(self.by_cell && self.limit.is_some()), "--by-cell cannot go with --limit")?;
        let has_length = input.steps.is_some() || input.fill;
        ensure(
            !(self.all && has_length),
            "--all counts every length, so it takes no --steps or --fill",
        )
    }

    /// Without `by_length` only the total is kept, which for `all` takes far less time and memory.
    ///
    /// # Errors
    /// If the count needs a T, and the puzzle has none.
    pub fn answer(
        &self,
        puzzle: &Puzzle,
        by_length: bool,
        limits: &Limits,
    ) -> Result<Counted, Error> {
        let total = |count| Counted::Total(Completion(count));
        let each = |counts| Counted::ByLength(Completion(counts));
        Ok(match self.limit {
            Some(Amount(limit)) => Counted::Listed(task(puzzle)?.paths(limit, limits)),
            None if self.by_cell => {
                Counted::ByCell(Completion(puzzle.count_by_cell(self.lengths(puzzle)?, limits)))
            }
            None if self.all && by_length => each(puzzle.count_all(limits)),
            None if self.all => total(puzzle.count_total(limits)),
            None if self.at_most && by_length => each(task(puzzle)?.count_at_most(limits)),
            None if self.at_most => total(task(puzzle)?.count_at_most(limits).map(|it| it.total)),
            None => total(task(puzzle)?.count(limits)),
        })
    }

    fn lengths(&self, puzzle: &Puzzle) -> Result<Lengths, Error> {
        Ok(match (self.all, self.at_most) {
            (true, _) => Lengths::Any,
            (_, true) => Lengths::AtMost(task(puzzle)?.steps),
            _ => Lengths::Exactly(task(puzzle)?.steps),
        })
    }
}

impl Counted {
    /// The limit that cut the count short, if any.
    pub fn stopped(&self) -> Option<Cause> {
        match self {
            Counted::Total(count) => count.stopped(),
            Counted::ByLength(counts) => counts.stopped(),
            Counted::ByCell(counts) => counts.stopped(),
            Counted::Listed(paths) => paths.stopped,
        }
    }
}
