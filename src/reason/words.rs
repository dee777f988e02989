//! A reason as a sentence. It must be true of the board: a graph has nodes and no walls, and only a
//! board with two colours has an argument that speaks of them.

use std::fmt::{self, Display, Formatter};

use super::{Argument, Reason};
use crate::maze::{Clue, Position};

impl Display for Reason {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_loop { self.of_a_loop(f) } else { self.of_a_path(f) }
    }
}

impl Reason {
    fn on_grid_or_graph(&self, grid: &'static str, graph: &'static str) -> &'static str {
        if self.board.adjacency().is_some() { grid } else { graph }
    }

    fn cell(&self) -> &'static str {
        self.on_grid_or_graph("cell", "node")
    }

    fn colours(&self) -> &'static str {
        self.on_grid_or_graph("chessboard colours", "the graph's two colours")
    }

    fn of_a_loop(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (cell, colours) = (self.cell(), self.colours());
        match self.argument {
            Argument::Parity { steps } => write!(
                f,
                "a loop alternates {colours}, so its length is even, but T = {steps} is odd"
            ),
            Argument::FreeCells { steps, free } => {
                let are = self.on_grid_or_graph("are free", "exist");
                write!(f, "a loop of T = {steps} needs {steps} {cell}s, but only {free} {are}")
            }
            Argument::UsableCells { usable: 0, .. } => {
                write!(f, "no {cell}s form a loop that the rules allow")
            }
            Argument::UsableCells { steps, usable } => write!(
                f,
                "a loop of T = {steps} needs {steps} {cell}s, but at most {usable} are usable together: \
                 the rest are dead ends, or lie beyond a {cell} that it could pass only once"
            ),
            Argument::Colours { steps, by_colour: [one, other], at_most, .. } => write!(
                f,
                "a loop alternates {colours}, and the usable {cell}s ({one} of one colour, \
                 {other} of the other) allow at most {at_most} steps, but T = {steps}"
            ),
            Argument::Unsatisfiable { steps } => {
                write!(f, "the formula for a loop of exactly T = {steps} steps is unsatisfiable")
            }
            Argument::Exhausted { steps } => {
                write!(f, "a complete search found no loop of exactly T = {steps} steps")
            }
            _ => self.of_a_path(f),
        }
    }

    fn of_a_path(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (cell, named) = (self.cell(), |at: Position| self.board.named(at));
        match self.argument {
            Argument::Parity { steps } => {
                let (door, time) = if steps % 2 == 0 { ("odd", "even") } else { ("even", "odd") };
                match self.board.has_four_moves() {
                    true => write!(f, "the door is an {door} number of steps away")?,
                    // There may be no way at all, and then no distance to speak of.
                    false => write!(f, "only an {door} number of steps could lead to the door")?,
                }
                write!(f, ", but T = {steps} is {time}")
            }
            Argument::FreeCells { steps, free } => {
                let are = self.on_grid_or_graph("are free, S and D included", "can be on one path");
                write!(f, "T = {steps} needs {} {cell}s, but only {free} {are}", visits(steps))
            }
            Argument::Unreachable if self.board.has_four_moves() => {
                f.write_str("walls cut the door off from the start")
            }
            Argument::Unreachable => f.write_str("no way leads from the start to a door"),
            Argument::Distance { steps, shortest } => {
                write!(f, "the shortest path has length {shortest}, but T = {steps}")
            }
            Argument::UsableCells { steps, usable } => write!(
                f,
                "T = {steps} needs {} {cell}s, but only {usable} are usable: \
                 the rest are dead ends or too far out of the way",
                visits(steps)
            ),
            Argument::Colours { steps, by_colour: [same, other], blocks, at_most } => {
                write!(
                    f,
                    "a path alternates {}, and the usable {cell}s \
                     ({same} of the start's colour, {other} of the other) allow at most \
                     {at_most} steps",
                    self.colours()
                )?;
                if blocks > 1 {
                    write!(f, " when counted between the {cell}s that every path must cross")?;
                }
                write!(f, ", but T = {steps}")
            }
            Argument::Modulo4 { steps, remainder } => write!(
                f,
                "every path on the usable {cell}s has {remainder} steps modulo 4, \
                 but T = {steps} is {} modulo 4",
                steps % 4
            ),
            Argument::Matching { steps, at_most } => write!(
                f,
                "a path joins each {cell} to at most two neighbours, which on the usable {cell}s \
                 allows at most {at_most} steps, but T = {steps}"
            ),
            Argument::Bound { steps, at_most } => write!(
                f,
                "so many usable {cell}s must be skipped that at most {at_most} steps remain, \
                 but T = {steps}"
            ),
            Argument::Unsatisfiable { steps } => {
                write!(f, "the formula for a path of exactly T = {steps} steps is unsatisfiable")
            }
            Argument::Exhausted { steps } => {
                write!(f, "a complete search found no path of exactly T = {steps} steps")
            }
            Argument::NoDoorInReach { steps } => write!(
                f,
                "no door on the colour where T = {steps} steps end can be reached in that time"
            ),
            Argument::ClueTooLate { steps, second, at } => {
                let clue = self.board.named(Clue::At(second, at));
                match self.board.adjacency() {
                    Some(_) => write!(f, "{clue} lies past the last number, {}", visits(steps)),
                    None => write!(f, "{clue} comes after T = {steps}"),
                }
            }
            Argument::CluesApart { earlier, later, distance } => {
                self.of_clues_apart(earlier, later, distance as u64, f)
            }
            Argument::WaypointsApart { steps, shortest } => write!(
                f,
                "the waypoints in their order are at least {shortest} steps, but T = {steps}"
            ),
            Argument::ClueOutOfReach { steps, at } => write!(
                f,
                "a clue asks for {}, which is cut off, in a dead end, behind a door, \
                 too far out of the way for T = {steps}, or a door on which such a path cannot end",
                named(at)
            ),
            Argument::DeadEnds { ref cells, free_ends } => {
                let ends = if free_ends == 2 { "two ends" } else { "only one free end" };
                write!(f, "the path must take {} dead ends, and has {ends}", cells.len())
            }
            Argument::Crossing { cells: [a, b, c, d] } => write!(
                f,
                "the way from {a} to {b} would have to cross the later way from {c} to {d}, as the \
                 two pairs take turns along the edge of the board or of one obstacle"
            ),
            Argument::EitherColour { ref arguments } => {
                let [one, other] =
                    (**arguments).clone().map(|argument| Reason { argument, ..self.clone() });
                let first = named(Position::new(1, 1));
                write!(
                    f,
                    "from a start on the colour of {first}, {one}; from one on the other, {other}"
                )
            }
            Argument::ShortLoop { steps } => {
                write!(f, "a loop has at least 3 steps, but T = {steps}")
            }
            Argument::FencedLink { cells: [one, other] } => {
                write!(f, "{} crosses a fence", self.board.named(Clue::Link(one, other)))
            }
        }
    }

    fn of_clues_apart(
        &self,
        earlier: (u64, Position),
        later: (u64, Position),
        far: u64,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let [first, second] = [earlier, later].map(|(t, at)| self.board.named(Clue::At(t, at)));
        let (time, is_exact) = (later.0 - earlier.0, self.board.has_four_moves());
        let (least, steps) =
            (if is_exact { "" } else { "at least " }, if far == 1 { "step" } else { "steps" });
        if self.board.adjacency().is_none() && (far == 0 || time == 0) {
            write!(f, "{first} rules out {second}")
        } else if far == 0 {
            write!(f, "{first} cannot also be the {}", visits(later.0))
        } else if time == 0 {
            write!(f, "{first} cannot also be at {}", self.board.named(later.1))
        } else if far > time {
            write!(
                f,
                "{first} is {least}{far} steps from {second}, but there is time for only {time}"
            )
        } else if is_exact {
            write!(
                f,
                "{first} is {far} {steps} from {second}, so no way between them has exactly {time}"
            )
        } else {
            let colour =
                if far.is_multiple_of(2) { "the same colour as" } else { "another colour than" };
            write!(
                f,
                "{first} has {colour} {second}, so no way between them has a length of {time}"
            )
        }
    }
}

/// The cells of a path of so many steps.
fn visits(steps: u64) -> u128 {
    u128::from(steps) + 1
}
