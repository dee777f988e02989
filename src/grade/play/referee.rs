//! Applies the rules to a player's marks.
//!
//! Each breach is a set of marks that no path through the level has all of. So one of them is wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::links::{Links, Piece};
use super::{Breach, Marks, Review};
use crate::grade::Fact;
use crate::grade::words::sentence;
use crate::maze::{Path, PathError, Position, Task};

pub(super) fn review(task: Task, marks: &Marks) -> Review {
    let (links, numbers, counted, breaches) = Default::default();
    let (last, marks) = (task.steps.saturating_add(1), &marks.facts[..]);
    let mut referee = Referee { task, last, marks, links, numbers, counted, breaches };
    let is_whole = loop {
        let counted = referee.counted.len();
        let is_whole = referee.go_over();
        // A number that was counted along a line may join that line to the next number.
        let has_more = task.puzzle.is_numbered() && referee.counted.len() > counted;
        if !has_more || !referee.breaches.is_empty() {
            break is_whole;
        }
    };
    referee.heed_denials();
    let Referee { links, numbers, breaches, .. } = referee;
    let is_solved = is_whole && breaches.is_empty();
    let shown = numbers.into_iter().filter(|_| task.puzzle.is_numbered());
    let mut numbers = Vec::from_iter(shown.map(|(at, number)| (number, at)));
    numbers.sort_unstable();
    Review { is_solved, breaches, links: links.pairs().collect(), numbers }
}

struct Referee<'r> {
    task: Task<'r>,
    /// The number of the path's last cell.
    last: u64,
    marks: &'r [Fact],
    links: Links,
    /// The path's nth cell has the number n, whether or not the game shows it.
    numbers: BTreeMap<Position, u64>,
    /// For each cell whose number was counted along a line, that line.
    counted: BTreeMap<Position, Rc<[Position]>>,
    breaches: Vec<Breach>,
}

/// Why a line cannot be walked in one direction, and how many of its numbers held until then.
struct Misfit {
    held: usize,
    rule: &'static str,
    what: String,
}

impl Referee<'_> {
    /// Applies the rules once. Says whether the marks are one whole path.
    fn go_over(&mut self) -> bool {
        self.write_numbers();
        self.draw_links();
        let mut pieces = self.links.pieces();
        if self.last == 1 && self.breaches.is_empty() {
            pieces.extend(self.numbers.keys().map(|&at| Piece::Line(vec![at])));
        }
        let is_alone = pieces.len() == 1;
        let mut is_whole = false;
        for piece in pieces {
            match piece {
                Piece::Loop(cells) => self.object("loop", "the path closes a loop", &cells),
                Piece::Line(cells) => is_whole = self.follow(cells),
            }
        }
        is_whole && is_alone && self.numbers.len() as u64 == self.last
    }

    /// Notes a breach by the marks on these cells, and on the lines that gave them their numbers.
    fn object(&mut self, rule: &'static str, what: impl Into<String>, cells: &[Position]) {
        let lines = cells.iter().filter_map(|at| self.counted.get(at));
        let behind = BTreeSet::from_iter(lines.flat_map(|line| line.iter()).chain(cells));
        let is_among = |fact: &&Fact| fact.cells().iter().all(|at| behind.contains(at));
        let marks = self.marks.iter().filter(|fact| !fact.is_negative()).filter(is_among);
        let (caption, marks) = (sentence(what.into()), marks.copied().collect());
        self.breaches.push(Breach { rule, caption, cells: cells.to_vec(), marks });
    }

    fn may_move(&self, from: Position, to: Position) -> bool {
        let puzzle = self.task.puzzle;
        puzzle.is_free(from) && puzzle.are_joined(from, to)
    }

    /// The number that a mark gives its cell.
    fn numbering(&self, fact: Fact) -> Option<(u64, Position)> {
        match fact {
            Fact::Number(number, at) => Some((number, at)),
            Fact::Start(at) => Some((1, at)),
            Fact::End(at) => Some((self.last, at)),
            _ => None,
        }
    }

    fn write_numbers(&mut self) {
        let (puzzle, last) = (self.task.puzzle, self.last);
        let ends = [(1, puzzle.start()), (last, puzzle.only_door())];
        let given = puzzle.timed().map(|(second, at)| (second.saturating_add(1), at));
        let given = given.chain(ends.into_iter().filter_map(|(number, at)| Some((number, at?))));
        let written = Vec::from_iter(self.marks.iter().filter_map(|&fact| self.numbering(fact)));
        let counted = Vec::from_iter(self.counted.keys().map(|at| (self.numbers[at], *at)));
        let mut places = BTreeMap::new();
        for (number, at) in given.chain(written).chain(counted) {
            let (had, first) =
                (*self.numbers.entry(at).or_insert(number), *places.entry(number).or_insert(at));
            if !puzzle.is_free(at) {
                self.object("blocked", "a wall has no number", &[at]);
            } else if !(1..=last).contains(&number) {
                self.object("range", format!("the numbers run from 1 to {last}"), &[at]);
            } else if had != number {
                self.object("twice", format!("this cell has both {had} and {number}"), &[at]);
            } else if first != at {
                self.object("twice", format!("{number} is there twice"), &[first, at]);
            }
        }
        for ((&number, &at), (&next, &to)) in places.iter().zip(places.iter().skip(1)) {
            if next - number == 1 && self.may_move(at, to) {
                self.links.join(at, to);
            } else if next - number == 1 {
                let what = format!("the path cannot step from {number} to {next}");
                self.object("apart", what, &[at, to]);
            }
        }
    }

    fn draw_links(&mut self) {
        for &fact in self.marks {
            if let Fact::Link(one, other) = fact {
                self.links.join(one, other);
                if !self.may_move(one, other) {
                    let is_fence = [one, other].iter().all(|&at| self.task.puzzle.is_free(at));
                    let what = if is_fence { "crosses a thick line" } else { "enters a wall" };
                    self.object("blocked", format!("the path {what}"), &[one, other]);
                }
            }
        }
        let is_end = |at| {
            self.task.puzzle.is_door(at)
                || self.numbers.get(&at).is_some_and(|&it| it == 1 || it == self.last)
        };
        let forks = self.links.by_cell().filter_map(|(at, beside)| {
            let what = match beside.len() {
                2 if is_end(at) => "the path goes on beyond its end",
                3.. => "the path forks",
                _ => return None,
            };
            Some((what, Vec::from_iter([at].into_iter().chain(beside.iter().copied()))))
        });
        Vec::from_iter(forks)
            .into_iter()
            .for_each(|(what, cells)| self.object("fork", what, &cells));
    }

    /// Holds a line to the order of the waypoints and to the numbers on it. Says whether it is a
    /// whole path.
    fn follow(&mut self, cells: Vec<Position>) -> bool {
        if let Some((what, from, to)) = self.disorder(&cells) {
            self.object("order", what, &cells[from..=to]);
            return false;
        }
        let is_whole = cells.len() as u64 == self.last;
        let backwards = Vec::from_iter(cells.iter().rev().copied());
        let fault = |cells: &[Position]| {
            self.miscount(cells).or_else(|| is_whole.then(|| self.refusal(cells))?)
        };
        match (fault(&cells), fault(&backwards)) {
            // Of the two directions, the player is taken to mean the one that holds for longer.
            (Some(one), Some(other)) => {
                let Misfit { rule, what, .. } = if one.held >= other.held { one } else { other };
                self.object(rule, what, &cells);
            }
            (None, Some(_)) => self.count_along(cells),
            (Some(_), None) => self.count_along(backwards),
            (None, None) => {}
        }
        is_whole
    }

    /// Why a line of full length is no solution in this direction.
    fn refusal(&self, cells: &[Position]) -> Option<Misfit> {
        let what = match Path::along(self.task, cells).err()? {
            PathError::Disobeys(_) => "the path misses a clue, or takes them in the wrong order",
            _ => "the path does not lead from a start to an end",
        };
        Some(Misfit { held: cells.len(), rule: "ends", what: what.into() })
    }

    /// Two waypoints that follow each other on a line and not in the level, with their places on it.
    fn disorder(&self, cells: &[Position]) -> Option<(String, usize, usize)> {
        let order = self.task.puzzle.order();
        let rank = |(index, at)| Some((index, 1 + order.iter().position(|it| it == at)?));
        let stops = Vec::from_iter(cells.iter().enumerate().filter_map(rank));
        let pair = stops.windows(2).find(|pair| pair[0].1.abs_diff(pair[1].1) != 1)?;
        let (low, high) = (pair[0].1.min(pair[1].1), pair[0].1.max(pair[1].1));
        let what = format!("the path leads from {low} to {high}, but {} comes next", low + 1);
        Some((what, pair[0].0, pair[1].0))
    }

    /// Why the numbers cannot rise along a line.
    fn miscount(&self, cells: &[Position]) -> Option<Misfit> {
        let number = |(index, at)| Some((index, i128::from(*self.numbers.get(at)?)));
        let written: Vec<(i128, i128)> = (0..).zip(cells).filter_map(number).collect();
        let puzzle = self.task.puzzle;
        let too_long = ("length", "the path is too long".into());
        for (held, pair) in (1..).zip(written.windows(2)) {
            let [(from, one), (to, other)] = [pair[0], pair[1]];
            let (low, high) = (one.min(other), one.max(other));
            let (rule, what) = match to - from {
                steps if steps == other - one => continue,
                _ if puzzle.is_numbered() => {
                    ("count", format!("the cells between {low} and {high} do not count up"))
                }
                steps if steps > high - low => too_long,
                _ if self.last == puzzle.most_cells() as u64 => {
                    ("length", "the path ends with cells left over".into())
                }
                _ => ("length", "the path is too short".into()),
            };
            return Some(Misfit { held, rule, what });
        }
        let first = written.first().map_or(1, |&(index, number)| number - index);
        let fits = first >= 1 && first + cells.len() as i128 - 1 <= self.last.into();
        (!fits).then_some(Misfit { held: written.len(), rule: too_long.0, what: too_long.1 })
    }

    /// Numbers a line that can only rise in this direction.
    fn count_along(&mut self, cells: Vec<Position>) {
        let written = (0..).zip(&cells).find_map(|(index, at)| Some(self.numbers.get(at)? - index));
        let line: Rc<[Position]> = cells.into();
        for (&at, number) in line.iter().zip(written.unwrap_or(1)..=self.last) {
            if self.numbers.insert(at, number).is_none() {
                self.counted.insert(at, Rc::clone(&line));
            }
        }
    }

    /// Objects to a mark that rules out what the level or other marks say.
    fn heed_denials(&mut self) {
        for &denial in self.marks.iter().filter(|fact| fact.is_negative()) {
            let is_so = match denial.opposite() {
                Fact::Link(one, other) => self.links.has(one, other),
                fact => {
                    self.numbering(fact).is_some_and(|(n, at)| self.numbers.get(&at) == Some(&n))
                }
            };
            if is_so {
                self.object("denied", "this is both marked and ruled out", &denial.cells());
                self.breaches.last_mut().expect("it was just noted").marks.push(denial);
            }
        }
    }
}
