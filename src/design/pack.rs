//! A pack: levels are made until it has enough of each grade, and none is like another.

use std::collections::{BTreeSet, VecDeque};
use std::ops::ControlFlow;

use super::options::MOST_LEVELS;
use super::order::Order;
use super::symmetry::Fingerprint;
use super::{DesignError, Level, Pack, Shape, ShapeError, Style, plant};
use crate::budget::{Budget, Event, Jobs, Limits, Stop, Tell};
use crate::grade::Grade;
use crate::maze::Game;

/// The levels in a row that may be ones that the pack has.
const MOST_REPEATS: usize = 100;

/// The levels that are shared out among the threads at once. Each takes some kilobytes meanwhile,
/// and with fewer the threads would more often wait for the last one.
const LEVELS_AT_ONCE: usize = 128;

/// Designs `count` levels with so many rows and columns. The limits are for the whole pack.
pub fn pack(game: Game, size: (usize, usize), count: usize, style: Style, limits: &Limits) -> Pack {
    let (mut levels, shortfall) = of_size(game, size, count, style, limits, |level| level);
    for (number, Level { puzzle, graded }) in (1..).zip(&mut levels) {
        puzzle.set_name(Some(name(number, graded.grade)));
    }
    Pack { levels, shortfall }
}

pub(super) fn name(number: usize, grade: Grade) -> String {
    format!("Level {number}: {grade}")
}

/// What `keep` leaves of each level, in rising order, and why any are missing.
type Made<T> = (Vec<T>, Option<DesignError>);

pub(super) fn of_size<T: Send>(
    game: Game,
    (rows, columns): (usize, usize),
    count: usize,
    style: Style,
    limits: &Limits,
    keep: fn(Level) -> T,
) -> Made<T> {
    match Shape::rectangle(rows, columns) {
        Some(shape) => of_shape(game, &shape, count, style, limits, keep)
            .expect("a rectangle suits every game"),
        None => (Vec::new(), Some(DesignError::Size)),
    }
}

pub(super) fn of_shape<T: Send>(
    game: Game,
    shape: &Shape,
    count: usize,
    style: Style,
    limits: &Limits,
    keep: fn(Level) -> T,
) -> Result<Made<T>, ShapeError> {
    shape.suit(game, style.symmetric)?;
    let refused = |error| Ok((Vec::new(), Some(error)));
    if count > MOST_LEVELS {
        return refused(DesignError::Count);
    }
    // An only path ends in a dead end, or a backbite would give another. The dead end's twin must be
    // the start, and on such a grid has its colour, though an even number of cells asks for the other.
    let is_even =
        [shape.grid.rows(), shape.grid.columns()].iter().all(|side| side.is_multiple_of(2));
    if game == Game::Stroke && style.symmetric && is_even {
        return refused(DesignError::Symmetry);
    }
    let in_turn = [Grade::Medium, Grade::Easy, Grade::Hard].into_iter().cycle();
    let owed = in_turn.map(|grade| style.difficulty.unwrap_or(grade)).take(count).collect();
    let (levels, fingerprints, round, streams, repeats, shortfall) = Default::default();
    // It outlives a run, so that a second one, for want of memory, goes on where the first ended.
    let mut filling =
        Filling { count, owed, levels, fingerprints, round, streams, repeats, shortfall };
    let filled = limits.run(|budget| match plant::first_path(game, shape, budget)? {
        Ok(first) => {
            filling.fill(Order { game, shape, style, first: &first }, keep, budget).map(Ok)
        }
        Err(error) => Ok(Err(error)),
    });
    let stop = match filled {
        Ok(filled) => filled.map(|()| None)?,
        Err(stop) => Some(DesignError::Stopped(stop.cause())),
    };
    let Filling { mut levels, shortfall, .. } = filling;
    levels.sort_by_key(|&(rank, _)| rank);
    Ok((levels.into_iter().map(|(_, level)| level).collect(), stop.or(shortfall)))
}

/// The grade of a level to make, and its stream of the seed. With its own stream any thread can make
/// it, and packs of two grades share no solution.
type Job = (Grade, u64);

/// A level's grade and score.
type Rank = (Grade, u32);

/// A pack in the making.
struct Filling<T> {
    count: usize,
    owed: Vec<Grade>,
    levels: Vec<(Rank, T)>,
    fingerprints: BTreeSet<Fingerprint>,
    /// The jobs that are left of this round, which began with one for each level owed.
    round: VecDeque<Job>,
    /// The streams given out.
    streams: u64,
    repeats: [usize; 3],
    shortfall: Option<DesignError>,
}

impl<T: Send> Filling<T> {
    fn fill(&mut self, order: Order, keep: fn(Level) -> T, budget: &Budget) -> Result<(), Stop> {
        let make = |job @ (grade, stream): Job, budget: &Budget, tell: Tell<_>| {
            let dice = &mut order.style.dice(3 * stream + grade as u64);
            let parts =
                |it: Level| Box::new((Fingerprint::of(&it.puzzle), it.graded.score, keep(it)));
            tell((job, order.level(grade, dice, budget)?.map(parts)))
        };
        while !self.owed.is_empty() {
            if self.round.is_empty() {
                self.round = self.owed.iter().copied().zip(self.streams..).collect();
                self.streams += self.round.len() as u64;
            }
            let jobs = self.round.iter().copied().take(LEVELS_AT_ONCE).collect();
            let hear = |(job, made): (Job, Result<Box<_>, _>)| {
                self.hear(order.game, job, made.map(|made| *made), budget)
            };
            let results = budget.share_out(jobs, Jobs::Long, make, hear)?;
            if results.is_some_and(|results| results.contains(&None)) {
                return Err(Stop::MEMORY);
            }
        }
        Ok(())
    }

    fn hear(
        &mut self,
        game: Game,
        job @ (grade, _): Job,
        made: Result<(Fingerprint, u32, T), DesignError>,
        budget: &Budget,
    ) -> ControlFlow<()> {
        let Filling { owed, levels, round, .. } = self;
        round.remove(round.iter().position(|&it| it == job).expect("it was given out"));
        let repeats = &mut self.repeats[grade as usize];
        match made.map(|(print, score, level)| (self.fingerprints.insert(print), score, level)) {
            Ok((true, score, level)) => {
                levels.push(((grade, score), level));
                owed.remove(owed.iter().position(|&it| it == grade).expect("it was owed"));
                *repeats = 0;
                budget.report(Event::Designed { levels: levels.len(), of: self.count });
            }
            Ok(_) if *repeats < MOST_REPEATS => *repeats += 1,
            failed => {
                // The other grades go on, in the next round.
                owed.retain(|&it| it != grade);
                round.clear();
                self.shortfall = failed.err().or(Some(DesignError::NotFound(game, grade)));
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}
