//! Zip and Numbrix: give away the whole solution, and take clues back while it stays the only one.
//!
//! A ladder that reaches the solution proves that it is the only one, and is far faster than the
//! solver. So the solver has a say only in what makes a level hard. Fewer clues never allow more
//! deductions or fewer solutions, so a clue that had to stay is not tried again.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Style;
use super::symmetry::opposite;
use crate::budget::{Budget, Slice, Stop};
use crate::engine::sat::Selective;
use crate::generate::Dice;
use crate::grade::{Grade, Progress, deduce};
use crate::graph::Chains;
use crate::maze::{Clue, Game, Move, Path, Position, Puzzle};

/// The share of the possible fences that is on offer in Zip. With more they crowd out the numbers.
const FENCE_SHARE: f64 = 0.3;

/// The solver's work to decide on one clue, for each cell. Past that, a fresh start is quicker.
const WORK_PER_CELL: u64 = 50_000;

/// Clues that come and go together: one, or two that half a turn takes into each other.
type Group = Vec<Clue>;

pub(super) struct Draft<'d> {
    /// The level with the clues that must stay.
    given: &'d Puzzle,
    solution: &'d Path,
    seconds: FxHashMap<Position, u64>,
    groups: Vec<Group>,
}

impl<'d> Draft<'d> {
    /// With a number on every cell, in a random order.
    pub fn new(given: &'d Puzzle, solution: &'d Path, style: Style, dice: &mut Dice) -> Self {
        let seconds: FxHashMap<Position, u64> = solution.positions().zip(0..).collect();
        let is_zip = given.game() == Some(Game::Zip);
        let number = |at| if is_zip { Clue::Waypoint(at) } else { Clue::At(seconds[&at], at) };
        let twin = |at| if style.is_symmetric { opposite(given, at) } else { at };
        let cells = || given.positions().filter(|&at| given.is_free(at));
        let numbers = |at| [at, twin(at)].into_iter().filter(|&it| given.is_free(it)).map(number);
        let mut groups: BTreeSet<BTreeSet<Clue>> =
            cells().map(|at| numbers(at).collect()).collect();

        let fence = |one: Position, other: Position| {
            let is_unused = seconds.get(&one)?.abs_diff(*seconds.get(&other)?) > 1;
            is_unused.then(|| Clue::Fence(one.min(other), one.max(other)))
        };
        let pairs = cells().flat_map(|at| [Move::Right, Move::Down].map(|way| (at, at.after(way))));
        for (one, other) in pairs.filter(|_| is_zip && !style.has_no_fences) {
            let both = fence(one, other).and_then(|it| Some([it, fence(twin(one), twin(other))?]));
            groups.extend(both.filter(|_| dice.chance(FENCE_SHARE)).map(BTreeSet::from));
        }

        let has: BTreeSet<Clue> = given.clues().collect();
        let mut groups: Vec<Group> =
            groups.iter().map(|it| it.difference(&has).copied().collect()).collect();
        groups.retain(|group| !group.is_empty());
        dice.shuffle(&mut groups);
        Draft { given, solution, seconds, groups }
    }

    /// Takes away all that the grade allows, down to `fewest` clues. `None` if the solver gave up on a clue.
    pub fn thin(
        mut self,
        ceiling: Grade,
        fewest: usize,
        budget: &Budget,
    ) -> Result<Option<Puzzle>, Stop> {
        self.thin_by_ladder(ceiling.min(Grade::Medium), fewest, budget)?;
        if ceiling == Grade::Hard && !self.thin_by_solver(budget)? {
            return Ok(None);
        }
        Ok(Some(self.given.with_clues(self.clues())))
    }

    /// Takes away all that the deductions up to the grade can do without, so it never needs guessing.
    /// [`Draft::thin`] is faster at a hard level, but a loose one then nearly always does.
    pub fn thin_fairly(mut self, ceiling: Grade, budget: &Budget) -> Result<Puzzle, Stop> {
        self.thin_by_ladder(ceiling.min(Grade::Medium), 0, budget)?;
        if ceiling == Grade::Hard {
            self.thin_by_ladder(Grade::Hard, 0, budget)?;
        }
        Ok(self.given.with_clues(self.clues()))
    }

    fn thin_by_ladder(
        &mut self,
        ceiling: Grade,
        fewest: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (given, steps) = (self.given, self.solution.steps());
        let is_enough = |clues: &[Clue]| {
            if clues.len() < fewest {
                return Ok(Slice::Finished(false));
            }
            let puzzle = given.with_clues(clues.iter().copied());
            let progress = deduce(puzzle.with_steps(steps), ceiling, budget)?;
            Ok(Slice::Finished(matches!(progress, Progress::Solved(_))))
        };
        self.drop_while(is_enough).map(drop)
    }

    fn thin_by_solver(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let (bare, steps) = (self.given.with_clues([]), self.solution.steps());
        let chains = Chains::of(&bare, Some(steps), budget)?;
        let (chain, route) = (chains.iter())
            .find_map(|chain| Some((chain, chain.graph.route(self.solution)?)))
            .expect("each path lies in one chain");
        let mut solver = Selective::new(bare.with_steps(steps), chain, &self.clues(), budget)?;
        solver.block(&route)?;
        let work = WORK_PER_CELL * bare.cells() as u64;
        // Any number keeps a Numbrix path in this chain. Without one, its reverse is a rival.
        self.drop_while(|clues| match clues.iter().all(|clue| matches!(clue, Clue::Fence(..))) {
            true => Ok(Slice::Finished(false)),
            false => budget.slice(work, || solver.has_path(clues).map(|has_rival| !has_rival)),
        })
    }

    /// Tries to do without each group in turn. False if `is_enough` could not tell.
    fn drop_while(
        &mut self,
        mut is_enough: impl FnMut(&[Clue]) -> Result<Slice<bool>, Stop>,
    ) -> Result<bool, Stop> {
        for index in (0..self.groups.len()).rev() {
            let group = self.groups.remove(index);
            match is_enough(&self.clues())? {
                Slice::Finished(true) => {}
                Slice::Finished(false) => self.groups.insert(index, group),
                Slice::Preempted => return Ok(false),
            }
        }
        Ok(true)
    }

    /// With the waypoints in their order.
    fn clues(&self) -> Vec<Clue> {
        let mut clues: Vec<Clue> = self.given.clues().chain(self.groups.concat()).collect();
        clues.sort_by_key(|clue| self.seconds[&clue.cells()[0]]);
        clues
    }
}
