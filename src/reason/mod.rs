//! Why a case is NO, with the numbers.

mod words;

use crate::maze::{Board, Position, Puzzle};

/// Why a case is NO. Prints as a sentence in the terms of its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    argument: Argument,
    board: Board,
    is_loop: bool,
}

impl Reason {
    /// The kind of argument, with its numbers.
    pub fn argument(&self) -> &Argument {
        &self.argument
    }

    /// The name of the rule, such as `parity`. Unlike the sentence, it is the same in every release.
    pub fn rule(&self) -> &'static str {
        self.argument.rule()
    }
}

/// The argument behind a NO. In each, `steps` is the case's T.
///
/// A *usable* cell is a free cell that is neither a dead end nor too far out of the way for T.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Argument {
    /// The door's distance and T differ in parity. Or T is odd, and a loop would alternate two colours.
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
    /// Only `usable` cells are usable. For a loop, that is the most that one loop can take.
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
    /// Two cells, each with its second, are at least a `distance` apart that does not fit the time between.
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
    /// With a free start: the `arguments` if it has the first cell's colour, and if not.
    #[non_exhaustive]
    EitherColour { arguments: Box<[Argument; 2]> },
    /// The path must pass these `cells` in this order, and they lie around one face of the usable
    /// cells so that the way from the first to the second parts the other two.
    #[non_exhaustive]
    Crossing { cells: [Position; 4] },
    /// T is below 3, and so too small for a loop.
    #[non_exhaustive]
    ShortLoop { steps: u64 },
    /// There is both a link and a fence between these `cells`.
    #[non_exhaustive]
    FencedLink { cells: [Position; 2] },
}

impl Argument {
    pub(crate) fn about(self, puzzle: &Puzzle) -> Reason {
        Reason { argument: self, board: puzzle.board().clone(), is_loop: puzzle.is_loop() }
    }

    pub(crate) fn rule(&self) -> &'static str {
        match self {
            Argument::Parity { .. } => "parity",
            Argument::FreeCells { .. } => "free-cells",
            Argument::Unreachable => "unreachable",
            Argument::Distance { .. } => "distance",
            Argument::UsableCells { .. } => "usable-cells",
            Argument::Colours { .. } => "colours",
            Argument::Modulo4 { .. } => "modulo-4",
            Argument::Matching { .. } => "matching",
            Argument::Bound { .. } => "bound",
            Argument::Unsatisfiable { .. } => "unsatisfiable",
            Argument::Exhausted { .. } => "exhausted",
            Argument::NoDoorInReach { .. } => "no-door-in-reach",
            Argument::ClueTooLate { .. } => "clue-too-late",
            Argument::CluesApart { .. } => "clues-apart",
            Argument::WaypointsApart { .. } => "waypoints-apart",
            Argument::ClueOutOfReach { .. } => "clue-out-of-reach",
            Argument::DeadEnds { .. } => "dead-ends",
            Argument::EitherColour { .. } => "either-colour",
            Argument::Crossing { .. } => "crossing",
            Argument::ShortLoop { .. } => "short-loop",
            Argument::FencedLink { .. } => "fenced-link",
        }
    }
}
