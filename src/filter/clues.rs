//! Clues that contradict each other, the ends or T.
//!
//! The start is a clue for second 0, and the only door one for T. Between two cells whose seconds
//! are known, a path is at least as long as their distance, and with two colours has its parity. A path through the
//! waypoints is at least as long as the distances from each to the next. No path takes a link across a fence.

use crate::maze::{Clue, Task};
use crate::reason::Argument;

pub(super) fn check(Task { puzzle, steps }: Task) -> Result<(), Argument> {
    if puzzle.required().next().is_none() {
        return Ok(());
    }
    if let Some(cells) = puzzle.links().find(|&(one, other)| puzzle.is_fenced(one, other)) {
        return Err(Argument::FencedLink { cells: cells.into() });
    }
    if let Some((second, at)) = puzzle.timed().find(|&(second, _)| second > steps) {
        return Err(Argument::ClueTooLate { steps, second, at });
    }
    let (start, door, board) = (puzzle.start(), puzzle.only_door(), puzzle.board());
    let known = (start.map(|at| (0, at)).into_iter().chain(puzzle.timed()))
        .chain(door.map(|at| (steps, at)));
    for (earlier, later) in known.clone().zip(known.skip(1)) {
        let (time, distance) = (later.0 - earlier.0, board.least_steps(earlier.1, later.1));
        let is_off_colour = board.two_colours().is_some_and(|it| !it.fit(earlier.1, later.1, time));
        if time < distance as u64 || is_off_colour || (distance == 0 && time > 0) {
            return Err(Argument::CluesApart { earlier, later, distance });
        }
    }
    let stops = start.iter().chain(puzzle.order()).chain(&door);
    let shortest = stops
        .clone()
        .zip(stops.skip(1))
        .map(|(&from, &to)| board.least_steps(from, to) as u64)
        .sum();
    if steps < shortest && !puzzle.order().is_empty() {
        return Err(Argument::WaypointsApart { steps, shortest });
    }
    Ok(())
}

/// The clues that a reason rests on, if it names them all.
pub(crate) fn named_by(reason: &Argument) -> Option<Vec<Clue>> {
    match *reason {
        Argument::ClueTooLate { second, at, .. } => Some(vec![Clue::At(second, at)]),
        Argument::CluesApart { earlier, later, .. } => {
            Some([earlier, later].map(|(second, at)| Clue::At(second, at)).into())
        }
        Argument::FencedLink { cells: [one, other] } => {
            Some(vec![Clue::Fence(one, other), Clue::Link(one, other)])
        }
        _ => None,
    }
}
