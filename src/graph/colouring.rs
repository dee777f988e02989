//! Keeping a graph two-coloured when an end is free.
//!
//! A free start becomes a *virtual source*: a node that is no cell, joined to every cell on which a
//! path may start. A free end, or several doors, become a *virtual sink*. Such a node can have a colour
//! only if all its neighbours have the other. So a puzzle with two colours has a graph for each choice of the
//! colours of its ends, and each of its paths lies in exactly one. Any other puzzle has one graph.
//!
//! A formula states a loop as a path with a free end beside its first cell. That cell is fixed if every loop
//! must take some cell, and else free. The other methods take a loop through [`Anchors`](super::Anchors).

use crate::maze::{Position, Puzzle, Task};

#[derive(Clone, Copy)]
pub(crate) struct Colouring {
    /// The colours of a path's first and last cell. `None` allows both.
    pub(super) ends: [Option<usize>; 2],
    /// A cell that every loop takes, and at which it is opened.
    pub(super) opened_at: Option<Position>,
}

impl Colouring {
    /// One graph for all paths with two ends. If one of them is virtual, the graph has no two colours.
    pub const NONE: Colouring = Colouring { ends: [None; 2], opened_at: None };

    /// The same for any task.
    pub fn none(Task { puzzle, steps }: Task) -> Colouring {
        Colouring { opened_at: on_every_loop(puzzle, Some(steps)), ..Colouring::NONE }
    }

    /// The choices that paths of `steps` moves, or of any number, leave open. Where both ends are
    /// given there is nothing to choose, and T is not looked at.
    pub fn all(puzzle: &Puzzle, steps: Option<u64>) -> impl Iterator<Item = Colouring> + Clone {
        let (colours, opened_at) = (puzzle.board().two_colours(), on_every_loop(puzzle, steps));
        let colour = |at: Option<Position>| Some(colours?.of(at?));
        let given = [colour(puzzle.start().or(opened_at)), colour(puzzle.only_door())];
        let by_clue = |(t, at): (u64, Position)| Some((colour(Some(at))? + (t % 2) as usize) % 2);
        let (by_clue, is_loop) = (puzzle.timed().next().and_then(by_clue), puzzle.is_loop());
        let steps = steps.filter(|_| given.contains(&None));
        let is_open = move |&[first, last]: &[usize; 2]| {
            given[0].or(by_clue).is_none_or(|colour| colour == first)
                && given[1].is_none_or(|colour| colour == last)
                && (!is_loop || first != last)
                && steps.is_none_or(|steps| (steps % 2 == 1) == ((first != last) != is_loop))
        };
        let has_colours = colours.is_some();
        let choices = [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter();
        let choices = choices.filter(move |choice| has_colours && is_open(choice));
        (choices.map(|colours| colours.map(Some)).chain((!has_colours).then_some([None; 2])))
            .map(move |ends| Colouring { ends, opened_at })
    }
}

/// The start, a cell that a clue asks for, or the first cell of a board that is filled.
fn on_every_loop(puzzle: &Puzzle, steps: Option<u64>) -> Option<Position> {
    let is_filled = || steps >= Some(puzzle.most_steps() as u64);
    let first = || puzzle.positions().find(|&at| puzzle.is_free(at)).filter(|_| is_filled());
    puzzle.is_loop().then(|| puzzle.start().or_else(|| puzzle.required().next()).or_else(first))?
}
