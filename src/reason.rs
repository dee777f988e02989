//! Why a case is NO, with the numbers.

use std::fmt;

use crate::maze::{Clue, Position};

/// The argument behind a NO. Prints as a sentence. In each, `steps` is the case's T.
///
/// A *usable* cell is a free cell that is neither a dead end nor too far out of the way for T.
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
    /// Of several doors, none that T's parity allows can be reached in time.
    #[non_exhaustive]
    NoDoorInReach { steps: u64 },
    /// A cell is timed for a `second` past T.
    #[non_exhaustive]
    ClueTooLate { steps: u64, second: u64, at: Position },
    /// Two cells, each with its second, are a `distance` apart that the time between cannot be.
    /// The start stands for second 0, and the only door for T.
    #[non_exhaustive]
    CluesApart { earlier: (u64, Position), later: (u64, Position), distance: usize },
    /// Even without walls, the `shortest` way through the waypoints is too long.
    #[non_exhaustive]
    WaypointsApart { steps: u64, shortest: u64 },
    /// A clue asks for a cell that is not usable.
    #[non_exhaustive]
    ClueOutOfReach { steps: u64, at: Position },
    /// The path must take these `cells`, which are dead ends, and has fewer `free_ends`.
    #[non_exhaustive]
    DeadEnds { cells: Vec<Position>, free_ends: usize },
    /// With a free start: the `reasons` if it has the colour of row 1, column 1, and if not.
    #[non_exhaustive]
    EitherColour { reasons: Box<[Reason; 2]> },
    /// The path must pass these `cells` in this order, and they lie around one face of the usable
    /// cells so that the way from the first to the second parts the other two.
    #[non_exhaustive]
    Crossing { cells: [Position; 4] },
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
            Reason::NoDoorInReach { .. } => "no-door-in-reach",
            Reason::ClueTooLate { .. } => "clue-too-late",
            Reason::CluesApart { .. } => "clues-apart",
            Reason::WaypointsApart { .. } => "waypoints-apart",
            Reason::ClueOutOfReach { .. } => "clue-out-of-reach",
            Reason::DeadEnds { .. } => "dead-ends",
            Reason::EitherColour { .. } => "either-colour",
            Reason::Crossing { .. } => "crossing",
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
            Reason::NoDoorInReach { steps } => write!(
                f,
                "no door on the colour where T = {steps} steps end can be reached in that time"
            ),
            Reason::ClueTooLate { steps, second, at } => {
                write!(f, "{} lies past the last number, {}", Clue::At(second, at), visits(steps))
            }
            Reason::CluesApart { earlier, later, distance } => {
                let [first, second] = [earlier, later].map(|(second, at)| Clue::At(second, at));
                let time = later.0 - earlier.0;
                match distance as u64 {
                    0 => write!(f, "{first} cannot also be the {}", visits(later.0)),
                    _ if time == 0 => write!(f, "{first} cannot also be at {}", later.1),
                    far if far > time => write!(
                        f,
                        "{first} is {far} steps from {second}, but there is time for only {time}"
                    ),
                    far => {
                        let steps = if far == 1 { "step" } else { "steps" };
                        write!(f, "{first} is {far} {steps} from {second}, ")?;
                        write!(f, "so no way between them has exactly {time}")
                    }
                }
            }
            Reason::WaypointsApart { steps, shortest } => write!(
                f,
                "the waypoints in their order are at least {shortest} steps, but T = {steps}"
            ),
            Reason::ClueOutOfReach { steps, at } => write!(
                f,
                "a clue asks for {at}, which is cut off, in a dead end or behind a door, \
                 or too far out of the way for T = {steps}"
            ),
            Reason::DeadEnds { ref cells, free_ends } => {
                let ends = if free_ends == 2 { "two ends" } else { "only one free end" };
                write!(f, "the path must take {} dead ends, and has {ends}", cells.len())
            }
            Reason::Crossing { cells: [a, b, c, d] } => write!(
                f,
                "the way from {a} to {b} would have to cross the later way from {c} to {d}, as the \
                 two pairs take turns along the edge of the board or of one obstacle"
            ),
            Reason::EitherColour { ref reasons } => write!(
                f,
                "from a start on the colour of row 1, column 1, {}; from one on the other, {}",
                reasons[0], reasons[1]
            ),
        }
    }
}
