//! Levels whose clues stand on the author's cells. So it is the path that varies.
//!
//! This is hill climbing. A random change of the path stands if the deductions then leave no more links
//! undecided. Once they solve the level, changes stand as long as it keeps one solution and gets no
//! easier, until it is as hard as was asked.

use super::plant::Planted;
use super::{shows_ends, task_of};
use crate::budget::{Context, Stop};
use crate::generate::Dice;
use crate::grade::{Grade, Progress, deduce};
use crate::maze::{Game, Position, Puzzle};
use crate::query;

/// The changes for each cell that one draft tries. With more, a climb that is stuck is kept for longer.
const CHANGES_PER_CELL: usize = 30;

/// A change may leave up to this many more links undecided, so that the climb gets off a ledge.
const SLACK: usize = 2;

/// The most changes to the path that are tried as one.
const LONGEST_LEAP: usize = 3;

/// The changes for each cell in which a mixed path must bring both its ends onto the pattern, if they are shown.
const SETTLING_PER_CELL: usize = 200;

pub(super) struct Climb<'c> {
    pub game: Game,
    pub pattern: &'c [Position],
    pub grade: Grade,
}

impl Climb<'_> {
    /// A level of the grade. Failing that, the last with one solution that the climb met, if any.
    pub fn draft(
        &self,
        first: &Planted,
        dice: &mut Dice,
        context: Context,
    ) -> Result<Option<Puzzle>, Stop> {
        let cells = first.path().steps() as usize + 1;
        let stirred = std::iter::successors(Some(first.mixed(dice, context.budget)?), |it| {
            Some(it.stirred(1, dice))
        });
        let settled = stirred.take(SETTLING_PER_CELL * cells).find(|it| self.has_ends_of(it));
        let (mut planted, mut undecided) = (settled.unwrap_or_else(|| first.clone()), usize::MAX);
        let mut reached = Grade::Easy;
        for _ in 0..CHANGES_PER_CELL * cells {
            let next = planted.stirred(dice.within(1..=LONGEST_LEAP), dice);
            context.budget.spend(cells)?;
            if !self.has_ends_of(&next) {
                continue;
            }
            let level = self.level(&next);
            let is_unique = || Ok(query::some_paths(task_of(&level), 2, context)?.len() == 1);
            match deduce(task_of(&level), self.grade.min(Grade::Medium), context.budget)? {
                Progress::Solved(grade) if grade == self.grade => return Ok(Some(level)),
                Progress::Solved(grade) if grade >= reached => {
                    (planted, undecided, reached) = (next, 0, grade)
                }
                Progress::Solved(_) => {}
                Progress::Stuck(open) => {
                    let is_nearer = open.saturating_sub(dice.below(SLACK + 1)) <= undecided;
                    if self.grade == Grade::Hard && (is_nearer || undecided == 0) && is_unique()? {
                        return Ok(Some(level));
                    } else if is_nearer && undecided > 0 {
                        (planted, undecided) = (next, open);
                    }
                }
                Progress::Refuted => unreachable!("the planted path is a solution"),
            }
        }
        let level = self.level(&planted);
        Ok((query::some_paths(task_of(&level), 2, context)?.len() == 1).then_some(level))
    }

    /// In Zip and Hidato the first and last numbers are clues too.
    fn has_ends_of(&self, planted: &Planted) -> bool {
        !shows_ends(self.game) || planted.ends().iter().all(|at| self.pattern.contains(at))
    }

    fn level(&self, planted: &Planted) -> Puzzle {
        planted.numbered(self.game, |at| self.pattern.binary_search(&at).is_ok())
    }
}
