//! A puzzle as text. `docs/puzzles.md` has the form, and `input/` reads it back.

use std::fmt::{self, Display};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::keys::one_line;
use super::{Adjacency, Clue, Length, Move, Position, Puzzle, Task};

/// A game whose levels are typed as a bare grid. Prints and serializes as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Game {
    /// Fill the grid from 1 to the last number, through the others in their order.
    Zip,
    /// Fill the grid, with the number n as the path's nth cell.
    Numbrix,
    /// Fill the grid from `S`, in one stroke.
    Stroke,
    /// Numbrix, with diagonal moves too.
    Hidato,
}

impl Game {
    pub(crate) const ALL: [Game; 4] = [Game::Zip, Game::Numbrix, Game::Stroke, Game::Hidato];

    /// What a number on the path's cell at this second means: in Zip, only its order.
    pub(crate) fn number(self, second: u64, at: Position) -> Clue {
        if self == Game::Zip { Clue::Waypoint(at) } else { Clue::At(second, at) }
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["zip", "numbrix", "stroke", "hidato"][*self as usize])
    }
}

impl Puzzle {
    /// The game of which it is a level, if a bare grid of that game can say all of its rules.
    pub fn game(&self) -> Option<Game> {
        let (order, timed, asked) = (self.order(), self.timed(), self.required().count());
        let is_numbering = || {
            let is_rising = timed.clone().is_sorted_by(|a, b| a.0 < b.0);
            let fits = timed.clone().last().is_none_or(|(last, _)| last < self.most_cells() as u64);
            is_rising && fits && self.numbers().len() == asked && timed.clone().count() == asked
        };
        if self.length() != Some(Length::Fill) || self.is_loop() {
            None
        } else if self.start().is_none() {
            let game = match self.adjacency()? {
                Adjacency::Sides => Game::Numbrix,
                Adjacency::King => Game::Hidato,
                Adjacency::Knight => return None,
            };
            (self.doors().len() == 0 && is_numbering()).then_some(game)
        } else if !self.board().has_four_moves() {
            None
        } else if asked == 0 {
            Some(Game::Stroke)
        } else {
            let ends = (order.first().copied(), order.last().copied());
            (order.len() == asked && ends == (self.start(), self.only_door())).then_some(Game::Zip)
        }
    }

    /// What a player is to do, in a sentence or two. Unless the grid is to be filled, they speak of T.
    pub fn rules(&self) -> String {
        let game = self.game().map(|game| match game {
            Game::Zip => "Draw one path from 1 to the last number, through the others in order and through every cell.",
            Game::Numbrix => "Number every cell from 1 upwards, so that each number is beside the next, not diagonally.",
            Game::Hidato => "Number every cell from 1 upwards, so that each number touches the next, at a side or a corner.",
            Game::Stroke => "Draw one path from S through every open cell, without entering a cell twice.",
        });
        let mut rules = game.map_or_else(|| self.aim(), String::from);
        let sentence = |clue| match clue {
            Clue::Fence(one, other) if self.is_graph() || one.distance(other) > 1 => {
                Some(" It makes no move that a dotted line bars.")
            }
            Clue::Fence(..) => Some(" It crosses no thick line."),
            _ if game.is_some() => None,
            Clue::Visit(_) => Some(" It takes every star."),
            Clue::Link(..) => Some(" It takes every drawn link."),
            Clue::Waypoint(_) => Some(" It takes the waypoints in order."),
            Clue::At(..) => Some(" A plain number n is its nth cell."),
        };
        let mut sentences = Vec::from_iter(self.clues().filter_map(sentence));
        let mut said = std::collections::BTreeSet::new();
        sentences.retain(|&sentence| said.insert(sentence));
        rules.extend(sentences);
        rules
    }

    /// The rules without the clues, where no game has words of its own for them.
    fn aim(&self) -> String {
        let (cell, door) = if self.is_graph() { ("node", "a door") } else { ("cell", "D") };
        let start = |at| if self.is_graph() { self.named(at).to_string() } else { "S".into() };
        let shape = if self.is_loop() { "loop" } else { "path" };
        let from = self.start().map(|at| format!(" from {}", start(at))).unwrap_or_default();
        let to = self.doors().next().map(|_| format!(" to {door}")).unwrap_or_default();
        let length = match self.length() {
            Some(Length::Fill) if self.is_graph() => "through every node",
            Some(Length::Fill) => "through every open cell",
            _ => "of exactly T steps",
        };
        let moves = match self.adjacency() {
            Some(Adjacency::Sides) => "",
            Some(Adjacency::King) => " It moves as a king does: to any of the eight cells around.",
            Some(Adjacency::Knight) => {
                " It jumps as a knight does: two cells one way, and one across."
            }
            None => " It moves along the edges.",
        };
        format!("Draw one {shape}{from}{to} {length}, without entering a {cell} twice.{moves}")
    }

    /// Whether a player writes the cells' numbers along the path, as in Numbrix.
    pub(crate) fn is_numbered(&self) -> bool {
        self.timed().next().is_some() || matches!(self.game(), Some(Game::Numbrix | Game::Hidato))
    }

    /// The number that a player sees on a cell: a timed cell's second, or else a waypoint's place
    /// in the order, both from 1.
    pub(crate) fn numbers(&self) -> FxHashMap<Position, u128> {
        let timed = self.timed().map(|(second, at)| (at, u128::from(second) + 1));
        self.order().iter().copied().zip(1..).chain(timed).collect()
    }

    /// The rows, in `.`, `X`, `S` and `D`.
    pub(crate) fn row_texts(&self) -> impl Iterator<Item = String> {
        let letter = |row, column| self.tile(Position::new(row, column)).letter();
        (1..=self.rows()).map(move |row| (1..=self.columns()).map(|c| letter(row, c)).collect())
    }
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_graph() {
            return writeln!(f, "{}", self.to_json());
        }
        let game = self.game();
        // In a single column, `._` would be two cells.
        let draws_fences =
            self.columns() > 1 && self.board().has_four_moves() && self.fences().next().is_some();
        writeln!(f, "rules: {}", game.map_or("maze".into(), |game| game.to_string()))?;
        for (key, value) in self.keys() {
            let is_in_grid = match key {
                "name" | "notes" => false,
                "fences" => draws_fences,
                _ => game.is_some(),
            };
            if !is_in_grid {
                writeln!(f, "{key}: {}", one_line(&value))?;
            }
        }
        let has_numbers = game.is_some_and(|game| game != Game::Stroke);
        if !has_numbers && !draws_fences {
            return self.row_texts().try_for_each(|row| writeln!(f, "{row}"));
        }
        let numbers = if has_numbers { self.numbers() } else { FxHashMap::default() };
        let width = numbers.values().max().map_or(1, |most| most.ilog10() as usize + 1);
        for row in 1..=self.rows() {
            let mut line = String::new();
            for at in (1..=self.columns()).map(|column| Position::new(row, column)) {
                let text = numbers.get(&at).map_or(self.tile(at).letter().into(), u128::to_string);
                line += &format!("{text:>width$}");
                if draws_fences {
                    line.push(if self.has_fence(at, Move::Down) { '_' } else { ' ' });
                    line.push(if self.has_fence(at, Move::Right) { '|' } else { ' ' });
                }
                line.push(' ');
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

impl Display for Task<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Task { puzzle, steps } = *self;
        if puzzle.is_plain() {
            writeln!(f, "{} {} {steps}", puzzle.rows(), puzzle.columns())?;
            return puzzle.row_texts().try_for_each(|row| writeln!(f, "{row}"));
        }
        let mut puzzle = puzzle.clone();
        if puzzle.task().is_none_or(|own| own.steps != steps) {
            puzzle.set_length(Some(Length::Steps(steps)));
        }
        puzzle.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_prints_as_judge_input_only_if_that_loses_no_rule() {
        let printed = |json: &str| json.parse::<Puzzle>().unwrap().with_steps(4).to_string();
        assert_eq!(printed(r#"{"rows": ["S.D"], "steps": 2, "name": "a"}"#), "1 3 4\nS.D\n");
        assert_eq!(printed(r#"{"rows": ["SDD"], "steps": 2}"#), "rules: maze\nsteps: 4\nSDD\n");
        assert_eq!(printed(r#"{"rows": ["..D"]}"#), "rules: maze\nsteps: 4\n..D\n");
        assert!(printed(r#"{"rows": ["S.D"], "visit": [[1, 2]]}"#).contains("visit: [[1,2]]"));
        assert_eq!(printed(r#"{"rows": ["S...."], "fill": true}"#), "rules: stroke\nS....\n");
    }
}
