//! What a picture shows: the maze, a path, and the cells that a NO rests on.

use crate::{Answer, Case, Maze, Move, Path, Position, Reason};

/// How a cell is marked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tile {
    Wall,
    Free,
    /// On the chessboard: the start's colour, and the other.
    Light,
    Dark,
    Unusable,
}

/// A maze with a title, and with a path or the marks that explain a NO.
#[derive(Clone, Debug)]
pub struct Scene<'m> {
    pub(super) maze: &'m Maze,
    pub(super) title: String,
    /// The reason, or nothing.
    pub(super) caption: String,
    pub(super) path: Option<Path>,
    /// Whether the path only illustrates a NO.
    pub(super) is_no: bool,
    is_chessboard: bool,
    /// For each cell, if the unusable ones are marked.
    is_usable: Option<Vec<bool>>,
}

impl<'m> Scene<'m> {
    /// The maze, with a path through it if one is given.
    pub fn of_path(maze: &'m Maze, title: impl Into<String>, path: Option<Path>) -> Self {
        let (title, caption) = (title.into(), String::new());
        Scene { maze, title, caption, path, is_no: false, is_chessboard: false, is_usable: None }
    }

    /// The case with its path, or with what its NO rests on.
    pub fn of_answer(case: &'m Case, answer: &Answer) -> Self {
        let title = format!("T = {}: {answer}", case.steps);
        let mut scene = Scene::of_path(&case.maze, title, answer.path().cloned());
        match answer {
            Answer::Yes(_) => {}
            Answer::Unknown(cause) => scene.caption = sentence(cause),
            Answer::No(reason) => scene.explain(case, reason),
        }
        scene
    }

    fn explain(&mut self, case: &Case, reason: &Reason) {
        (self.caption, self.is_no) = (sentence(reason), true);
        match *reason {
            Reason::FreeCells { .. } => {}
            Reason::Parity { .. } => self.is_chessboard = true,
            Reason::Unreachable => self.mark_unusable_except(&reachable(self.maze)),
            Reason::Distance { shortest, .. } => {
                let shortest = Case { maze: self.maze.clone(), steps: shortest as u64 };
                self.path = crate::solve(&shortest).answer.path().cloned();
                self.caption += " The line is a shortest path.";
            }
            Reason::Colours { .. } | Reason::Matching { .. } | Reason::Bound { .. } => {
                self.mark_unusable_except(&crate::usable_cells(case));
                self.is_chessboard = true;
            }
            _ => self.mark_unusable_except(&crate::usable_cells(case)),
        }
    }

    fn mark_unusable_except(&mut self, usable: &[Position]) {
        let mut is_usable = vec![false; self.maze.cells()];
        for &at in usable.iter().chain(&[self.maze.start(), self.maze.door()]) {
            is_usable[self.maze.index(at)] = true;
        }
        self.is_usable = Some(is_usable);
    }

    pub(super) fn tile(&self, at: Position) -> Tile {
        if !self.maze.is_free(at) {
            Tile::Wall
        } else if self.is_usable.as_ref().is_some_and(|usable| !usable[self.maze.index(at)]) {
            Tile::Unusable
        } else if self.is_chessboard {
            [Tile::Light, Tile::Dark][at.distance(self.maze.start()) % 2]
        } else {
            Tile::Free
        }
    }

    pub(super) fn cells_with(&self, tile: Tile) -> impl Iterator<Item = Position> {
        self.maze.positions().filter(move |&at| self.tile(at) == tile)
    }

    /// The marks that are in use, each with its meaning.
    pub(super) fn legend(&self) -> impl Iterator<Item = (Tile, &'static str)> {
        let meanings = [
            (Tile::Light, "the start's colour"),
            (Tile::Dark, "the other colour"),
            (Tile::Unusable, "no such path can use it"),
        ];
        meanings.into_iter().filter(|&(tile, _)| self.cells_with(tile).next().is_some())
    }
}

fn sentence(clause: impl ToString) -> String {
    let mut text = clause.to_string() + ".";
    text[..1].make_ascii_uppercase();
    text
}

/// The cells that can be reached from the start.
fn reachable(maze: &Maze) -> Vec<Position> {
    let mut seen = vec![false; maze.cells()];
    let (mut found, mut stack) = (Vec::new(), vec![maze.start()]);
    while let Some(at) = stack.pop() {
        if !std::mem::replace(&mut seen[maze.index(at)], true) {
            found.push(at);
            stack.extend(Move::ALL.into_iter().filter_map(|way| maze.step(at, way)));
        }
    }
    found
}
