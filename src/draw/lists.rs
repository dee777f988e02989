//! What characters cannot draw, as lists: a whole graph, and the clues between cells that share no side.

use std::fmt::{self, Formatter};

use super::scene::{Scene, sentence};
use super::share_a_side;
use crate::{Clue, Length, Position};

const WIDTH: usize = 78;

impl Scene<'_> {
    pub(super) fn write_lists(&self, f: &mut Formatter) -> fmt::Result {
        let puzzle = self.puzzle;
        let pair = |(one, other)| format!("({} {})", self.name(one), self.name(other));
        let is_undrawn = |pair: &_| puzzle.is_graph() || self.is_heat_map() || !share_a_side(pair);
        self.kind().iter().try_for_each(|kind| writeln!(f, "{kind}"))?;
        if puzzle.links().any(|link| !is_undrawn(&link)) {
            writeln!(f, "A double line is a link: a move that must be made.")?;
        }
        list(f, "Links", puzzle.links().filter(is_undrawn).map(pair))?;
        list(f, "Fences", puzzle.fences().filter(is_undrawn).map(pair))?;
        if puzzle.is_graph() { self.write_nodes(f) } else { Ok(()) }
    }

    fn write_nodes(&self, f: &mut Formatter) -> fmt::Result {
        let (puzzle, name) = (self.puzzle, |at| self.name(at));
        let length = puzzle.length().map(|length| match length {
            Length::Steps(steps) => format!("T = {steps}"),
            Length::Fill if puzzle.doors().len() > 1 => "every node, but only one door".into(),
            Length::Fill => "every node".into(),
        });
        let visit = |clue| if let Clue::Visit(at) = clue { Some(name(at)) } else { None };
        let timed = |(second, at)| format!("({second} {})", name(at));
        // Beside an answer, the title has the T that was asked about.
        list(f, "Length", length.filter(|_| self.path.is_none() && self.caption.is_empty()))?;
        list(f, "Start", puzzle.start().map(name))?;
        list(f, "Doors", puzzle.doors().map(name))?;
        list(f, "To visit", puzzle.clues().filter_map(visit))?;
        list(f, "In this order", puzzle.order().iter().copied().map(name))?;
        list(f, "At these seconds", puzzle.timed().map(timed))?;
        let path = self.path.iter().flat_map(|path| path.positions());
        list(f, if puzzle.is_loop() { "Loop" } else { "Path" }, path.map(name))?;
        list(f, "Nodes in question", self.ringed.iter().copied().map(name))?;
        let share = |at| Some(format!("({} {})", name(at), self.heat(at)?.percent()));
        list(f, "Shares", puzzle.positions().filter_map(share))?;
        self.legend().try_for_each(|(shade, meaning)| {
            list(f, sentence(meaning).trim_end_matches('.'), self.cells_with(shade).map(name))
        })
    }

    /// A node's name or a cell's place, as a path prints it.
    pub(super) fn name(&self, at: Position) -> String {
        let place = || format!("{},{}", at.row, at.column);
        self.puzzle.node_name(at).map_or_else(place, ToString::to_string)
    }
}

/// Nothing if there are no items. A line breaks only between two of them.
fn list(f: &mut Formatter, heading: &str, items: impl IntoIterator<Item = String>) -> fmt::Result {
    let mut items = items.into_iter();
    let Some(first) = items.next() else { return Ok(()) };
    let mut line = format!("{heading}: {first}");
    for item in items {
        if line.len() + item.len() >= WIDTH {
            writeln!(f, "{}", std::mem::replace(&mut line, " ".into()))?;
        }
        line.extend([" ", &item]);
    }
    writeln!(f, "{line}")
}
