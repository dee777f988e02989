//! What a picture shows: the puzzle, a path, and the cells that a NO rests on.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::graph::{Chain, Chains};
use crate::{
    Answer, Argument, Clue, Conflict, Length, Limits, Path, Position, Puzzle, Reason, Task, Tile,
};

/// How a cell is painted.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Shade {
    Wall,
    Free,
    /// On the chessboard: the start's colour, and the other.
    Light,
    Dark,
    Unusable,
}

/// A puzzle with a title, and with a path or the marks that explain a NO.
#[derive(Clone, Debug)]
pub struct Scene<'p> {
    pub(super) puzzle: &'p Puzzle,
    pub(super) title: String,
    /// The title of the SVG, if that is another. A solved level goes by its name there.
    pub(super) heading: Option<String>,
    /// The reason, or nothing.
    pub(super) caption: String,
    pub(super) path: Option<Path>,
    /// Whether the path only illustrates a NO.
    pub(super) is_no: bool,
    /// What the clues write on their cells.
    pub(super) labels: FxHashMap<Position, String>,
    /// The puzzle's, with the lesser cell first.
    links: BTreeSet<(Position, Position)>,
    /// The cells that the caption speaks of.
    pub(super) ringed: BTreeSet<Position>,
    /// In a heat map, the share of the paths that take each cell. Otherwise nothing.
    pub(super) shares: Vec<f64>,
    is_chessboard: bool,
    /// For each cell, if the unusable ones are marked.
    is_usable: Option<Vec<bool>>,
}

impl<'p> Scene<'p> {
    /// The puzzle unsolved, under its name.
    pub fn of_puzzle(puzzle: &'p Puzzle) -> Self {
        let title = match (puzzle.name(), puzzle.game(), puzzle.length()) {
            (Some(name), ..) => name.to_owned(),
            (_, Some(game), _) => sentence(game).replace('.', ""),
            (_, _, Some(Length::Steps(steps))) => format!("T = {steps}"),
            (_, _, Some(Length::Fill)) if puzzle.is_graph() => "Visit every node".into(),
            (_, _, Some(Length::Fill)) => "Fill the grid".into(),
            _ if puzzle.is_graph() => "Graph".into(),
            _ => "Maze".into(),
        };
        Scene::of_path(puzzle, title, None)
    }

    /// The puzzle, with a path through it if one is given.
    pub fn of_path(puzzle: &'p Puzzle, title: impl Into<String>, path: Option<Path>) -> Self {
        let title = printable(&title.into());
        let star = |clue| if let Clue::Visit(at) = clue { Some((at, "*".into())) } else { None };
        let mut labels: FxHashMap<_, _> = puzzle.clues().filter_map(star).collect();
        // Beside other numbers, a waypoint's has a sign.
        let is_alone = puzzle.timed().next().is_none() && puzzle.board().has_four_moves();
        let sign = if is_alone { "" } else { "#" };
        labels.extend((1..).zip(puzzle.order()).map(|(rank, &at)| (at, format!("{sign}{rank}"))));
        labels.extend(puzzle.timed().map(|(t, at)| (at, (u128::from(t) + 1).to_string())));
        let (heading, caption, is_no, ringed, is_chessboard, is_usable) = Default::default();
        Scene {
            puzzle,
            title,
            heading,
            caption,
            path,
            is_no,
            labels,
            links: puzzle.links().collect(),
            ringed,
            shares: Vec::new(),
            is_chessboard,
            is_usable,
        }
    }

    /// A task with its path, or with what its NO rests on.
    pub fn of_answer(task: Task<'p>, answer: &Answer) -> Self {
        let title = format!("T = {}: {answer}", task.steps);
        let mut scene = Scene::of_path(task.puzzle, title, answer.path().cloned());
        match answer {
            Answer::Yes(_) if task.puzzle.game().is_some() => {
                scene.heading = Some(format!("{}, solved", Scene::of_puzzle(task.puzzle).title));
            }
            Answer::Yes(_) => {}
            Answer::Unknown(cause) => scene.caption = sentence(cause),
            Answer::No(reason) => scene.explain(task, reason),
        }
        scene
    }

    /// Rings the clues of a conflict, and names them.
    #[must_use]
    pub fn with_conflict(mut self, conflict: &Conflict) -> Self {
        let names: Vec<String> =
            conflict.clues.iter().map(|&clue| self.puzzle.named(clue).to_string()).collect();
        match &names[..] {
            [] => return self,
            [name] => self.caption += &format!(" This clue alone cannot hold: {name}."),
            _ => self.caption += &format!(" These clues cannot all hold: {}.", names.join("; ")),
        }
        if !conflict.is_minimal {
            self.caption += " Some of them may not be needed for that.";
        }
        self.ringed = conflict.clues.iter().flat_map(|clue| clue.cells()).collect();
        self
    }

    /// Rings the last cell that the path has in common with another, which goes by `name`. A loop
    /// has no beginning, so there it rings a move that the other lacks.
    #[must_use]
    pub fn parting_from(mut self, other: &Path, name: &str) -> Self {
        let Some(path) = self.path.as_ref().filter(|&path| path != other) else { return self };
        let named = |at| self.puzzle.named(at);
        if self.puzzle.is_loop() {
            let shared = BTreeSet::from_iter(steps(other).flat_map(|(a, b)| [(a, b), (b, a)]));
            let Some(own) = steps(path).find(|step| !shared.contains(step)) else { return self };
            let (from, to) = (named(own.0), named(own.1));
            self.caption = format!("It moves between {from} and {to}, and {name} does not.");
            self.ringed = [own.0, own.1].into();
            return self;
        }
        let common = path.positions().zip(other.positions()).take_while(|(one, two)| one == two);
        let last = common.last().map(|(at, _)| at);
        self.caption = match last {
            Some(at) => format!("It parts from {name} at {}.", named(at)),
            None => format!("It begins at {}, where {name} does not.", named(path.start())),
        };
        self.ringed = [last.unwrap_or(path.start())].into();
        self
    }

    fn explain(&mut self, task: Task, reason: &Reason) {
        (self.caption, self.is_no) = (sentence(reason), true);
        let puzzle = self.puzzle;
        match *reason.argument() {
            Argument::FreeCells { .. }
            | Argument::WaypointsApart { .. }
            | Argument::ShortLoop { .. } => {}
            Argument::FencedLink { cells } => self.ringed = cells.into(),
            Argument::Parity { .. }
            | Argument::NoDoorInReach { .. }
            | Argument::EitherColour { .. } => {
                self.is_chessboard = true;
            }
            Argument::ClueTooLate { at, .. } => self.ringed = [at].into(),
            Argument::CluesApart { earlier, later, .. } => {
                self.ringed = [earlier.1, later.1].into()
            }
            Argument::DeadEnds { ref cells, .. } => self.ringed = cells.iter().copied().collect(),
            Argument::Crossing { cells } => {
                self.mark_unusable_except(&task.usable_cells());
                self.ringed = cells.into();
            }
            Argument::Unreachable => {
                let end = puzzle.start().or(puzzle.only_door());
                let reached = end.map(|at| puzzle.reachable_from(at)).unwrap_or_default();
                self.mark_unusable_except(&reached);
            }
            Argument::Distance { shortest, .. } => {
                self.path = shortest_path(puzzle, shortest as u64);
                self.caption += match puzzle.board().has_four_moves() {
                    true => " The line is a shortest path.",
                    false => " A shortest path is shown.",
                };
            }
            _ => {
                self.mark_unusable_except(&task.usable_cells());
                self.is_chessboard = matches!(
                    reason.argument(),
                    Argument::Colours { .. } | Argument::Matching { .. } | Argument::Bound { .. }
                );
            }
        }
    }

    fn mark_unusable_except(&mut self, usable: &[Position]) {
        let puzzle = self.puzzle;
        let mut is_usable = vec![false; puzzle.cells()];
        for at in usable.iter().copied().chain(puzzle.start()).chain(puzzle.doors()) {
            is_usable[puzzle.index(at)] = true;
        }
        self.is_usable = Some(is_usable);
    }

    pub(super) fn shade(&self, at: Position) -> Shade {
        let colours = self.puzzle.board().two_colours().filter(|_| self.is_chessboard);
        if !self.puzzle.is_free(at) {
            Shade::Wall
        } else if self.is_usable.as_ref().is_some_and(|usable| !usable[self.puzzle.index(at)]) {
            Shade::Unusable
        } else if let Some(colours) = colours {
            let light = self.puzzle.start().unwrap_or(Position::new(1, 1));
            [Shade::Light, Shade::Dark][colours.of(at) ^ colours.of(light)]
        } else {
            Shade::Free
        }
    }

    /// What is written on a cell: its clue's number, or else `S`, `D` or `*`.
    pub(super) fn label(&self, at: Position) -> Option<&str> {
        match (self.labels.get(&at).map(String::as_str), self.puzzle.tile(at)) {
            (None | Some("*"), Tile::Start) => Some("S"),
            (None | Some("*"), Tile::Door) => Some("D"),
            (label, _) => label,
        }
    }

    /// The number of each cell of the path: its second, but from 1 beside timed cells, as theirs are.
    pub(super) fn numbered_cells(&self) -> impl Iterator<Item = (Position, usize)> {
        let cells = self.path.iter().flat_map(|path| {
            path.positions().take(path.steps() as usize + usize::from(!self.puzzle.is_loop()))
        });
        cells.zip(usize::from(self.puzzle.is_numbered())..)
    }

    /// Each move of the path, from a cell to the next.
    pub(super) fn steps(&self) -> impl Iterator<Item = (Position, Position)> {
        self.path.iter().flat_map(steps)
    }

    pub(super) fn is_linked(&self, one: Position, other: Position) -> bool {
        self.links.contains(&(one.min(other), one.max(other)))
    }

    pub(super) fn cells_with(&self, shade: Shade) -> impl Iterator<Item = Position> {
        self.puzzle.positions().filter(move |&at| self.shade(at) == shade)
    }

    /// The shades that are in use, each with its meaning.
    pub(super) fn legend(&self) -> impl Iterator<Item = (Shade, &'static str)> {
        let light = match self.puzzle.start() {
            Some(_) => "the start's colour",
            None if self.puzzle.is_graph() => "the first node's colour",
            None => "the first cell's colour",
        };
        let unusable = match self.puzzle.is_loop() {
            true => "no such loop can use it",
            false => "no such path can use it",
        };
        let meanings =
            [(Shade::Light, light), (Shade::Dark, "the other colour"), (Shade::Unusable, unusable)];
        meanings.into_iter().filter(|&(shade, _)| self.cells_with(shade).next().is_some())
    }
}

fn steps(path: &Path) -> impl Iterator<Item = (Position, Position)> {
    path.positions().zip(path.positions().skip(1))
}

/// A path of `steps`, the fewest that the walls and fences allow. It takes no search but a breadth-first
/// one, so it needs no limits.
fn shortest_path(puzzle: &Puzzle, steps: u64) -> Option<Path> {
    let bare = puzzle.with_clues(puzzle.fences().map(|(a, b)| Clue::Fence(a, b)));
    let path = |Chain { graph, .. }: &Chain| {
        graph.try_path(bare.with_steps(steps), &graph.shortest_route()).ok()
    };
    Limits::default()
        .run(|context| Chains::of(&bare, Some(steps), context.budget).ok()?.iter().find_map(path))
}

/// With a blank for each character that a terminal would not show, or XML does not allow.
pub(super) fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}'), " ")
}

pub(super) fn sentence(clause: impl ToString) -> String {
    let mut text = clause.to_string() + ".";
    text[..1].make_ascii_uppercase();
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Adjacency, NodeName};

    fn explained(puzzle: &Puzzle, argument: Argument) -> Scene<'_> {
        Scene::of_answer(puzzle.with_steps(3), &Answer::No(argument.about(puzzle)))
    }

    #[test]
    fn a_no_shows_only_the_colours_that_its_board_has() {
        let mut grid: Puzzle = "S.\nD.".parse().unwrap();
        let bound = Argument::Bound { steps: 3, at_most: 2 };
        for (adjacency, colours) in [(Adjacency::Sides, 2), (Adjacency::King, 0)] {
            grid.set_adjacency(adjacency).unwrap();
            let scene = explained(&grid, bound.clone());
            assert_eq!(scene.legend().filter(|it| it.0 != Shade::Unusable).count(), colours);
        }
        let names = Vec::from_iter((0..3).map(NodeName::from));
        let star = Puzzle::graph(names, vec![[0, 1], [0, 2]]).unwrap();
        let scene = explained(&star, Argument::Parity { steps: 3 });
        let shades = Vec::from_iter(star.positions().map(|at| scene.shade(at)));
        assert_eq!(shades, [Shade::Light, Shade::Dark, Shade::Dark]);
    }

    #[test]
    fn a_short_loop_or_a_fenced_link_blames_no_other_cell() {
        let mut puzzle = Puzzle::new(1, 3).unwrap();
        let cells @ [a, b] = [Position::new(1, 1), Position::new(1, 2)];
        puzzle.set_loop(true).and(puzzle.add(Clue::Link(a, b))).unwrap();
        puzzle.add(Clue::Fence(a, b)).unwrap();
        let text = |argument| explained(&puzzle, argument).text().to_string();
        assert!(text(Argument::ShortLoop { steps: 2 }).contains("║ · ╪ ·   · ║"));
        assert!(text(Argument::FencedLink { cells }).contains("║(·)╪(·)  · ║"));
    }
}
