//! A pack: levels are made until it has enough of each grade, and none is like another.

use std::collections::{BTreeSet, VecDeque};
use std::ops::ControlFlow;

use super::options::MOST_LEVELS;
use super::order::Order;
use super::packed::Packed;
use super::symmetry::Fingerprint;
use super::{DesignError, Level, Shape, ShapeError, Style, plant};
use crate::budget::{Context, Event, Limits, Stop, Tell};
use crate::grade::Grade;
use crate::maze::Game;

/// The levels in a row that may be ones that the pack has.
const MOST_REPEATS: usize = 100;

/// The levels that are shared out among the threads at once. Each takes some kilobytes meanwhile,
/// and with fewer the threads would more often wait for the last one.
const LEVELS_AT_ONCE: usize = 128;

/// Levels in rising order, of which no two are the same when turned or mirrored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    game: Game,
    size: (usize, usize),
    levels: Vec<Packed>,
    /// Why the levels are fewer than were asked for, if they are.
    pub shortfall: Option<DesignError>,
}

impl Pack {
    /// The levels that were made. Each is unpacked when it is needed.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = Level> + '_ {
        self.levels.iter().enumerate().map(|(index, packed)| {
            let mut level = packed.unpack(self.game, self.size);
            level.puzzle.set_name(Some(format!("Level {}: {}", index + 1, level.grade)));
            level
        })
    }
}

/// Designs `count` levels. Zip and Numbrix keep exactly the shape, and a one-stroke level adds its walls
/// within it. The limits are for the whole pack.
///
/// # Errors
/// If no level of the game can have the shape.
pub fn pack(
    game: Game,
    shape: &Shape,
    count: usize,
    style: Style,
    limits: &Limits,
) -> Result<Pack, ShapeError> {
    shape.suit(game, style.symmetric)?;
    let size = (shape.grid.rows(), shape.grid.columns());
    let refused = |error| Ok(Pack { game, size, levels: Vec::new(), shortfall: Some(error) });
    if let Err(error) = game.check_design() {
        return refused(error);
    } else if count > MOST_LEVELS {
        return refused(DesignError::Count);
    }
    // An only path ends in a dead end, or a backbite would give another. The dead end's twin must be
    // the start, and on such a grid has its colour, though an even number of cells asks for the other.
    let is_even = size.0.is_multiple_of(2) && size.1.is_multiple_of(2);
    if game == Game::Stroke && style.symmetric && is_even {
        return refused(DesignError::Symmetry);
    }
    let in_turn = [Grade::Medium, Grade::Easy, Grade::Hard].into_iter().cycle();
    let owed = in_turn.map(|grade| style.difficulty.unwrap_or(grade)).take(count).collect();
    // It outlives a run, so that a second one, for want of memory, goes on where the first ended.
    let mut filling = Filling { count, owed, ..Filling::default() };
    let filled = limits.run(|context| match plant::first_path(game, shape, context)? {
        Ok(first) => filling.fill(Order { game, shape, style, first: &first }, context).map(Ok),
        Err(error) => Ok(Err(error)),
    });
    let stop = match filled {
        Ok(filled) => filled.map(|()| None)?,
        Err(stop) => Some(DesignError::Stopped(stop.cause())),
    };
    let Filling { mut levels, shortfall, .. } = filling;
    levels.sort_by_key(|level| (level.grade, level.score));
    Ok(Pack { game, size, levels, shortfall: stop.or(shortfall) })
}

/// The grade of a level to make, and its stream of the seed. With its own stream any thread can make
/// it, and packs of two grades share no solution.
type Job = (Grade, u64);

/// A pack in the making.
#[derive(Default)]
struct Filling {
    count: usize,
    owed: Vec<Grade>,
    levels: Vec<Packed>,
    fingerprints: BTreeSet<Fingerprint>,
    /// The jobs that are left of this round, which began with one for each level owed.
    round: VecDeque<Job>,
    /// The streams given out.
    streams: u64,
    repeats: [usize; 3],
    shortfall: Option<DesignError>,
}

impl Filling {
    fn fill(&mut self, order: Order, context: Context) -> Result<(), Stop> {
        let make = |job @ (grade, stream): Job, context: Context, tell: Tell<_>| {
            let dice = &mut order.style.dice(3 * stream + grade as u64);
            let parts = |it: Level| Box::new((Fingerprint::of(&it.puzzle), Packed::of(it)));
            tell((job, order.level(grade, dice, context)?.map(parts)))
        };
        while !self.owed.is_empty() {
            if self.round.is_empty() {
                self.round = self.owed.iter().copied().zip(self.streams..).collect();
                self.streams += self.round.len() as u64;
            }
            let jobs = self.round.iter().copied().take(LEVELS_AT_ONCE).collect();
            let hear = |(job, made): (Job, Result<Box<_>, _>)| {
                self.hear(order.game, job, made.map(|made| *made), context)
            };
            let results = context.share_out(jobs, make, hear)?;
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
        made: Result<(Fingerprint, Packed), DesignError>,
        context: Context,
    ) -> ControlFlow<()> {
        let Filling { owed, levels, round, .. } = self;
        round.remove(round.iter().position(|&it| it == job).expect("it was given out"));
        let repeats = &mut self.repeats[grade as usize];
        match made.map(|(print, level)| (self.fingerprints.insert(print), level)) {
            Ok((true, level)) => {
                levels.push(level);
                owed.remove(owed.iter().position(|&it| it == grade).expect("it was owed"));
                *repeats = 0;
                context.report(Event::Designed { levels: levels.len(), of: self.count });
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
