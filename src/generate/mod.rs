//! Random cases with known answers, chosen to catch the usual slips.
//!
//! ```
//! use tempter::Limits;
//! use tempter::generate::{Generator, Kind, Plan};
//!
//! let plan = Plan { kind: Kind::Gap, ..Plan::default() };
//! let test = Generator::new(plan, 1, 0).next_test(&Limits::default())?;
//! assert!(!test.is_yes);
//! # Ok::<(), tempter::generate::GenerateError>(())
//! ```

mod dice;
mod families;
mod generator;
mod plan;
mod recipes;
mod search_cost;

use std::ops::RangeInclusive;

pub(crate) use dice::Dice;
pub use families::Family;
pub use generator::{GenerateError, Generator};
pub use plan::{Kind, Plan};

use crate::maze::{Puzzle, Task};
use crate::values::Size;

/// The judge's limits on N and M.
pub const JUDGE_SIDES: RangeInclusive<usize> = 2..=6;
/// The judge's largest maze.
pub const JUDGE_SIZE: Size = Size(*JUDGE_SIDES.end(), *JUDGE_SIDES.end());
/// The judge's limits on T.
pub const JUDGE_STEPS: RangeInclusive<u64> = 1..=49;

/// A case with its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    /// The maze, of the judge's kind.
    pub maze: Puzzle,
    /// T.
    pub steps: u64,
    /// Whether it has a path.
    pub is_yes: bool,
}

impl Test {
    /// The maze with T. It prints as judge input.
    pub fn task(&self) -> Task<'_> {
        self.maze.with_steps(self.steps)
    }

    /// `YES` or `NO`.
    pub fn answer(&self) -> &'static str {
        if self.is_yes { "YES" } else { "NO" }
    }
}
