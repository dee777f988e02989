//! What an observer hears while a question runs.

use std::fmt;
use std::ops::AddAssign;
use std::time::Duration;

/// Something that happened during a long computation. Prints as a line for a log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A method had a time slice.
    #[non_exhaustive]
    Tried {
        /// The method's name, for people to read.
        method: &'static str,
        /// How long the time slice took.
        elapsed: Duration,
        /// What it asked of the solver.
        tally: Tally,
    },
    /// What is known so far about the longest path.
    #[non_exhaustive]
    Bounds {
        /// A path of this many steps has been found.
        at_least: usize,
        /// None has more steps than this.
        at_most: usize,
    },
    /// A pack has got one more level.
    #[non_exhaustive]
    Designed {
        /// The levels that it has now.
        levels: usize,
        /// The levels that it is to have.
        of: usize,
    },
    /// A count has passed one more cell of a block of the maze.
    #[non_exhaustive]
    Swept {
        /// The cells that it has passed.
        cells: usize,
        /// The cells that it must pass.
        of: usize,
        /// The states that it holds.
        states: usize,
    },
    /// A count is given up before it begins, as it would not fit the limit on memory.
    #[non_exhaustive]
    NeedsMemory {
        /// About how much it would take.
        bytes: usize,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Event::Tried { method, elapsed, .. } => {
                write!(f, "{method}: {:.6} s", elapsed.as_secs_f64())
            }
            Event::Designed { levels, of } => write!(f, "{levels} of {of} levels"),
            Event::Swept { cells, of, states } => {
                write!(f, "{cells} of {of} cells swept, {states} states")
            }
            Event::NeedsMemory { bytes } => match bytes.div_ceil(1_000_000) {
                megabytes @ ..10_000 => write!(f, "the count would need about {megabytes} MB"),
                _ if *bytes == usize::MAX => {
                    f.write_str("the count would need more memory than any machine has")
                }
                megabytes => {
                    write!(f, "the count would need about {} GB", megabytes.div_ceil(1000))
                }
            },
            Event::Bounds { at_least, at_most } => {
                write!(f, "the longest path has {at_least} to {at_most} steps")
            }
        }
    }
}

/// Counts of a method's work with varisat, or of what an export wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The variables loaded. A formula that a new solver loads again counts again.
    pub variables: u64,
    /// The clauses loaded, likewise. Learnt ones do not count.
    pub clauses: u64,
    /// The calls of the solver.
    pub solves: u64,
    /// The cuts against subtours.
    pub cuts: u64,
    /// The cores that lowered a bound.
    pub cores: u64,
}

impl Tally {
    pub(crate) fn of_formula(variables: usize, clauses: usize) -> Tally {
        Tally { variables: variables as u64, clauses: clauses as u64, ..Tally::default() }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.variables += other.variables;
        self.clauses += other.clauses;
        self.solves += other.solves;
        self.cuts += other.cuts;
        self.cores += other.cores;
    }
}
