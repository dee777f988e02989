//! The words that tell what a drawing alone cannot: the moves, the loop, and the order of the cells.

use rustc_hash::FxHashMap;

use super::scene::Scene;
use super::share_a_side;
use crate::Position;

impl Scene<'_> {
    /// The board and whether the path is a loop, unless it is a path of the four plain moves.
    pub(super) fn kind(&self) -> Option<String> {
        let puzzle = self.puzzle;
        let count = |n, thing| format!("{n} {thing}{}", if n == 1 { "" } else { "s" });
        let board = match puzzle.adjacency() {
            _ if puzzle.board().has_four_moves() => {
                return puzzle.is_loop().then(|| "Goal: a closed loop.".into());
            }
            Some(piece) => format!("of a {piece}'s moves"),
            None => {
                let edges = count(puzzle.joined_pairs().count(), "edge");
                format!("in a graph of {} and {edges}", count(puzzle.free_cells(), "node"))
            }
        };
        Some(format!("Goal: a {} {board}.", if puzzle.is_loop() { "closed loop" } else { "path" }))
    }

    /// The kind, and a key to what a picture draws for a link and for a fence that is on no side of a cell.
    pub(super) fn remarks(&self, link: &str, fence: &str) -> Vec<String> {
        let far_fence = self.puzzle.fences().find(|pair| !share_a_side(pair));
        let remarks = [
            self.kind(),
            self.puzzle
                .links()
                .next()
                .map(|_| format!("{link} is a link: a move that must be made.")),
            far_fence.map(|_| format!("{fence} is a fence: a move that is barred.")),
        ];
        remarks.into_iter().flatten().collect()
    }

    /// For each cell of the path, its number and then its label: `0S`, `4`, `5*`, `7#2`. A number that a clue
    /// gives is in brackets.
    pub(super) fn numbered_labels(&self) -> FxHashMap<Position, String> {
        let text = |at, number: String| match self.label(at) {
            Some(given) if given == number => format!("[{given}]"),
            Some(given) if given.starts_with(|it: char| it.is_ascii_digit()) => {
                format!("{number}[{given}]")
            }
            label => number + label.unwrap_or_default(),
        };
        self.numbered_cells().map(|(at, number)| (at, text(at, number.to_string()))).collect()
    }
}
