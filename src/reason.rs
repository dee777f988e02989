//! Why a case is NO, with the numbers.

use std::fmt;

/// The argument behind a NO. Prints as a sentence. In each, `steps` is the case's T.
///
/// A *usable* cell is one that [`usable_cells`](crate::usable_cells) lists.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Reason {
    /// The door's distance and T differ in parity.
    #[non_exhaustive]
    Parity { steps: u64 },
    /// The maze has only `free` free cells, the start and the door included.
    #[non_exhaustive]
    FreeCells { steps: u64, free: usize },
    /// Walls part the start from the door.
    Unreachable,
    /// Even the `shortest` path is too long.
    #[non_exhaustive]
    Distance { steps: u64, shortest: usize },
    /// Only `usable` cells are usable.
    #[non_exhaustive]
    UsableCells { steps: u64, usable: usize },
    /// The usable cells, `by_colour` with the start's colour first, allow `at_most` steps.
    #[non_exhaustive]
    Colours { steps: u64, by_colour: [usize; 2], blocks: usize, at_most: usize },
    /// Every path on the usable cells has `remainder` steps modulo 4.
    #[non_exhaustive]
    Modulo4 { steps: u64, remainder: usize },
    /// The usable cells have room for `at_most` links if none has more than two.
    #[non_exhaustive]
    Matching { steps: u64, at_most: usize },
    /// A SAT solver showed that a path on the usable cells has `at_most` steps.
    #[non_exhaustive]
    Bound { steps: u64, at_most: usize },
    /// The case's formula has no model.
    #[non_exhaustive]
    Unsatisfiable { steps: u64 },
    /// A complete search found no path.
    #[non_exhaustive]
    Exhausted { steps: u64 },
}

impl Reason {
    /// The name of the rule, such as `parity`. Unlike the sentence, it is the same in every release.
    pub fn rule(&self) -> &'static str {
        match self {
            Reason::Parity { .. } => "parity",
            Reason::FreeCells { .. } => "free-cells",
            Reason::Unreachable => "unreachable",
            Reason::Distance { .. } => "distance",
            Reason::UsableCells { .. } => "usable-cells",
            Reason::Colours { .. } => "colours",
            Reason::Modulo4 { .. } => "modulo-4",
            Reason::Matching { .. } => "matching",
            Reason::Bound { .. } => "bound",
            Reason::Unsatisfiable { .. } => "unsatisfiable",
            Reason::Exhausted { .. } => "exhausted",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let visits = |steps: u64| u128::from(steps) + 1;
        match *self {
            Reason::Parity { steps } => {
                let (door, time) = if steps % 2 == 0 { ("odd", "even") } else { ("even", "odd") };
                write!(f, "the door is an {door} number of steps away, but T = {steps} is {time}")
            }
            Reason::FreeCells { steps, free } => write!(
                f,
                "T = {steps} needs {} cells, but only {free} are free, S and D included",
                visits(steps)
            ),
            Reason::Unreachable => f.write_str("walls cut the door off from the start"),
            Reason::Distance { steps, shortest } => {
                write!(f, "the shortest path has length {shortest}, but T = {steps}")
            }
            Reason::UsableCells { steps, usable } => write!(
                f,
                "T = {steps} needs {} cells, but only {usable} are usable: \
                 the rest are dead ends or too far out of the way",
                visits(steps)
            ),
            Reason::Colours { steps, by_colour: [same, other], blocks, at_most } => {
                write!(
                    f,
                    "a path alternates chessboard colours, and the usable cells \
                     ({same} of the start's colour, {other} of the other) allow at most \
                     {at_most} steps"
                )?;
                if blocks > 1 {
                    write!(f, " when counted between the cells that every path must cross")?;
                }
                write!(f, ", but T = {steps}")
            }
            Reason::Modulo4 { steps, remainder } => write!(
                f,
                "every path on the usable cells has {remainder} steps modulo 4, \
                 but T = {steps} is {} modulo 4",
                steps % 4
            ),
            Reason::Matching { steps, at_most } => write!(
                f,
                "a path joins each cell to at most two neighbours, which on the usable cells \
                 allows at most {at_most} steps, but T = {steps}"
            ),
            Reason::Bound { steps, at_most } => write!(
                f,
                "so many usable cells must be skipped that at most {at_most} steps remain, \
                 but T = {steps}"
            ),
            Reason::Unsatisfiable { steps } => {
                write!(f, "the formula for a path of exactly T = {steps} steps is unsatisfiable")
            }
            Reason::Exhausted { steps } => {
                write!(f, "a complete search found no path of exactly T = {steps} steps")
            }
        }
    }
}
