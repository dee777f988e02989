//! Zip, Numbrix and Hidato: give away the whole solution, and take clues back while it stays the only one.
//!
//! A ladder that reaches the solution proves that it is the only one, and is far faster than the
//! solver. So the solver has a say only in what makes a level hard. Fewer clues never allow more
//! deductions or fewer solutions, so a clue that had to stay is not tried again.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::symmetry::opposite;
use super::{Style, fences, shows_ends};
use crate::budget::{Budget, Context, Slice, Stop};
use crate::engine::sat::Selective;
use crate::generate::Dice;
use crate::grade::{Grade, Progress, deduce, open_cells};
use crate::graph::Chains;
use crate::maze::{Clue, Game, Path, Position, Puzzle};

/// The solver's work to decide on one clue, for each cell. Past that, a fresh start is quicker.
const WORK_PER_CELL: u64 = 50_000;

/// A repair adds a clue for this many undecided cells at once. With a lower number it makes fewer rounds,
/// and has more to take back.
const OPEN_CELLS_PER_CLUE: usize = 40;

/// Clues that come and go together: a number or a run of fences, and in a symmetric level its twin.
type Group = Vec<Clue>;

pub(super) struct Draft<'d> {
    /// The level with the clues that must stay.
    given: &'d Puzzle,
    solution: &'d Path,
    seconds: FxHashMap<Position, u64>,
    /// Those of a Hidato's first and last numbers that it was not given, and their twins. They stay too.
    ends: Group,
    groups: Vec<Group>,
}

impl<'d> Draft<'d> {
    /// With a number on every cell, in a random order.
    pub fn new(given: &'d Puzzle, solution: &'d Path, style: Style, dice: &mut Dice) -> Self {
        let seconds: FxHashMap<Position, u64> = solution.positions().zip(0..).collect();
        let game = given.game().expect("a draft is of some game");
        let number = |at| game.number(seconds[&at], at);
        let twin = |at| if style.symmetric { opposite(given, at) } else { at };
        let cells = || given.positions().filter(|&at| given.is_free(at));
        let numbers = |at| [at, twin(at)].into_iter().filter(|&it| given.is_free(it)).map(number);
        let mut groups: BTreeSet<BTreeSet<Clue>> =
            cells().map(|at| numbers(at).collect()).collect();

        if game == Game::Zip && !style.no_fences {
            let may_part = |[one, other]: [Position; 2]| {
                seconds.get(&one).zip(seconds.get(&other)).is_some_and(|(j, k)| j.abs_diff(*k) > 1)
            };
            groups.extend(fences::runs(given, style.symmetric, may_part, dice));
        }

        let has: BTreeSet<Clue> = given.clues().collect();
        let mut groups: Vec<Group> =
            groups.iter().map(|it| it.difference(&has).copied().collect()).collect();
        groups.retain(|group| !group.is_empty());
        // A Zip has been given its ends.
        let is_end =
            |clue: &Clue| matches!(*clue, Clue::At(it, _) if it == 0 || it == solution.steps());
        let must_stay = |group: &mut Group| shows_ends(game) && group.iter().any(is_end);
        let ends = groups.extract_if(.., must_stay).flatten().collect();
        dice.shuffle(&mut groups);
        Draft { given, solution, seconds, ends, groups }
    }

    /// Takes away all that the grade allows, down to `fewest` numbers. `None` if the solver gave up on a clue.
    pub fn thin(
        mut self,
        ceiling: Grade,
        fewest: usize,
        context: Context,
    ) -> Result<Option<Puzzle>, Stop> {
        // Fences are tried last. While most numbers stand, none of them would be missed.
        self.groups.sort_by_key(|group| is_number(&group[0]));
        self.thin_by_ladder(ceiling.min(Grade::Medium), fewest, u64::MAX, context.budget)?;
        if ceiling == Grade::Hard && !self.thin_by_solver(context)? {
            return Ok(None);
        }
        Ok(Some(self.given.with_clues(self.clues())))
    }

    /// Adds clues where easy steps get stuck. It then takes away all that the deductions up to the grade
    /// can do without, so the level never needs guessing, or as many as it can until the budget has
    /// spent `most_work`.
    pub fn repair(
        mut self,
        ceiling: Grade,
        most_work: u64,
        budget: &Budget,
    ) -> Result<Puzzle, Stop> {
        let mut on_offer = std::mem::take(&mut self.groups);
        loop {
            let level = self.given.with_clues(self.clues());
            let open = open_cells(level.with_steps(self.solution.steps()), budget)?;
            let helps = |group: &mut Group| {
                group.iter().any(|clue| clue.cells().iter().all(|at| open.contains(at)))
            };
            let before = self.groups.len();
            self.groups
                .extend(on_offer.extract_if(.., helps).take(1 + open.len() / OPEN_CELLS_PER_CLUE));
            if self.groups.len() == before {
                break;
            }
        }
        // The first clues were chosen with the least knowledge, so they are tried first.
        self.groups.reverse();
        self.thin_by_ladder(ceiling.min(Grade::Medium), 0, most_work, budget)?;
        if ceiling == Grade::Hard {
            self.thin_by_ladder(Grade::Hard, 0, most_work, budget)?;
        }
        Ok(self.given.with_clues(self.clues()))
    }

    fn thin_by_ladder(
        &mut self,
        ceiling: Grade,
        fewest: usize,
        most_work: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (given, steps) = (self.given, self.solution.steps());
        let is_enough = |clues: &[Clue]| {
            if clues.iter().filter(|it| is_number(it)).count() < fewest {
                return Ok(Slice::Finished(false));
            }
            let puzzle = given.with_clues(clues.iter().copied());
            let progress = || deduce(puzzle.with_steps(steps), ceiling, budget);
            let is_solved = || Ok(matches!(progress()?, Progress::Solved(_)));
            budget.slice(most_work.saturating_sub(budget.work()), is_solved)
        };
        self.drop_while(is_enough).map(drop)
    }

    fn thin_by_solver(&mut self, context: Context) -> Result<bool, Stop> {
        let (bare, steps) = (self.given.with_clues([]), self.solution.steps());
        let chains = Chains::of(&bare, Some(steps), context.budget)?;
        let (chain, route) = (chains.iter())
            .find_map(|chain| Some((chain, chain.graph.route(self.solution)?)))
            .expect("each path lies in one chain");
        let mut solver = Selective::new(bare.with_steps(steps), chain, &self.clues(), context)?;
        solver.block(&route)?;
        let work = WORK_PER_CELL * bare.cells() as u64;
        // Any number keeps a Numbrix path in this chain. Without one, its reverse is a rival.
        self.drop_while(|clues| match clues.iter().any(is_number) {
            false => Ok(Slice::Finished(false)),
            true => {
                context.budget.slice(work, || solver.has_path(clues).map(|has_rival| !has_rival))
            }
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
                Slice::Preempted => {
                    self.groups.insert(index, group);
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// With the waypoints in their order.
    fn clues(&self) -> Vec<Clue> {
        let added = self.groups.iter().flatten().chain(&self.ends).copied();
        let mut clues: Vec<Clue> = self.given.clues().chain(added).collect();
        clues.sort_by_key(|clue| self.seconds[&clue.cells()[0]]);
        clues
    }
}

fn is_number(clue: &Clue) -> bool {
    !matches!(clue, Clue::Fence(..))
}
