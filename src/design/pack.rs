//! A pack: levels are made until it has enough of each grade, and none is like another.

use std::collections::{BTreeSet, VecDeque};
use std::ops::ControlFlow;

use super::options::MOST_LEVELS;
use super::order::{Aim, GRADES, Order};
use super::packed::Packed;
use super::symmetry::Fingerprint;
use super::{Band, DesignError, Level, Shape, ShapeError, Style, plant};
use crate::budget::{Context, Event, Limits, Stop, Tell};
use crate::grade::Grade;
use crate::maze::{Game, Puzzle};

/// The levels in a row that may be ones that the pack has.
const MOST_REPEATS: usize = 100;

/// The levels that are shared out among the threads at once. Each takes some kilobytes meanwhile,
/// and with fewer the threads would more often wait for the last one.
const LEVELS_AT_ONCE: usize = 128;

/// Levels in the order of their scores, of which no two are the same when turned or mirrored.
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

/// Designs `count` levels. A one-stroke level adds its walls within the shape, and the other games keep
/// it exactly. The limits are for the whole pack.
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
    pack_except(game, shape, count, style, &[], limits)
}

/// As [`pack`], with no level that `except` has, turned or mirrored.
///
/// # Errors
/// As [`pack`].
pub fn pack_except(
    game: Game,
    shape: &Shape,
    count: usize,
    style: Style,
    except: &[Puzzle],
    limits: &Limits,
) -> Result<Pack, ShapeError> {
    let shape = &shape.for_game(game, style.symmetric)?;
    let size = (shape.grid.rows(), shape.grid.columns());
    let refused = |error| Ok(Pack { game, size, levels: Vec::new(), shortfall: Some(error) });
    if count > MOST_LEVELS {
        return refused(DesignError::Count);
    }
    // An only path ends in a dead end, or a backbite would give another. The dead end's twin must be
    // the start, and on such a grid has its colour, though an even number of cells asks for the other.
    let is_even = size.0.is_multiple_of(2) && size.1.is_multiple_of(2);
    if game == Game::Stroke && style.symmetric && is_even {
        return refused(DesignError::Symmetry);
    }
    let in_turn = [Grade::Medium, Grade::Easy, Grade::Hard].into_iter().cycle();
    let only_grade = style.difficulty.or(style.score.map(|_| Grade::Medium));
    let owed = in_turn.map(|grade| only_grade.unwrap_or(grade)).take(count).collect();
    let is_alike = |it: &&Puzzle| {
        it.game() == Some(game) && [size, (size.1, size.0)].contains(&(it.rows(), it.columns()))
    };
    let excepted = except.iter().filter(is_alike).map(Fingerprint::of).collect();
    let bands = [style.score.unwrap_or_default(); 3];
    // It outlives a run, so that a second one, for want of memory, goes on where the first ended.
    let mut filling = Filling { count, owed, excepted, bands, ..Filling::default() };
    let filled: Result<_, Stop> = limits.run(|context| {
        let first = match plant::first_path(game, shape, context)? {
            Ok(first) => first,
            Err(error) => return Ok(Err(error)),
        };
        let order = Order { game, shape, style, first: &first };
        filling.fill(order, context)?;
        for pair in GRADES.windows(2).skip(filling.parted).filter(|_| only_grade.is_none()) {
            filling.part(pair[0], pair[1]);
            filling.fill(order, context)?;
        }
        Ok(Ok(()))
    });
    let stop = match filled {
        Ok(filled) => filled.map(|()| None)?,
        Err(stop) => Some(DesignError::Stopped(stop.cause())),
    };
    let Filling { mut levels, spares, shortfall, .. } = filling;
    levels.extend(spares);
    levels.sort_by_key(|level| (level.score, level.grade));
    let shortfall = stop.or(shortfall).filter(|_| levels.len() < count);
    Ok(Pack { game, size, levels, shortfall })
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
    /// The levels not to make that have not come up yet.
    excepted: BTreeSet<Fingerprint>,
    /// The scores that each grade may have, and how many grades have been parted from the next.
    bands: [Band; 3],
    parted: usize,
    /// Levels outside their grade's band. Each stays only if no other is found in its place.
    spares: Vec<Packed>,
    /// The jobs that are left of this round, which began with one for each level owed.
    round: VecDeque<Job>,
    /// The streams given out.
    streams: u64,
    repeats: [usize; 3],
    shortfall: Option<DesignError>,
}

impl Filling {
    fn fill(&mut self, order: Order, context: Context) -> Result<(), Stop> {
        let Style { difficulty, score, .. } = order.style;
        let (bands, is_any_grade) = (self.bands, score.is_some() && difficulty.is_none());
        let make = |job @ (grade, stream): Job, context: Context, tell: Tell<_>| {
            let aim = Aim { grade, is_any_grade, band: bands[grade as usize] };
            let dice = &mut order.style.dice(3 * stream + grade as u64);
            let parts = |it: Level| Box::new((Fingerprint::of(&it.puzzle), Packed::of(it)));
            tell((job, order.level(aim, dice, context)?.map(parts)))
        };
        while !self.owed.is_empty() {
            if self.round.is_empty() {
                self.round = self.owed.iter().copied().zip(self.streams..).collect();
                self.streams += self.round.len() as u64;
            }
            let jobs = self.round.iter().copied().take(LEVELS_AT_ONCE).collect();
            let hear = |(job, made): (Job, Result<Box<_>, _>)| {
                self.hear(order, job, made.map(|made| *made), context)
            };
            let results = context.share_out(jobs, make, hear)?;
            if results.is_some_and(|results| results.contains(&None)) {
                return Err(Stop::MEMORY);
            }
        }
        Ok(())
    }

    /// The scores of two grades overlap. So that grades and scores rise together, this parts them at the score
    /// that leaves the fewest levels on the wrong side, and owes others in their place.
    fn part(&mut self, lower: Grade, upper: Grade) {
        self.levels.append(&mut self.spares);
        let [below, above] = [lower, upper].map(|grade| {
            let of_grade = self.levels.iter().filter(|it| it.grade == grade);
            let mut scores = Vec::from_iter(of_grade.map(|it| it.score));
            scores.sort_unstable();
            scores
        });
        let misfits = |&cut: &u32| {
            below.len() - below.partition_point(|&it| it <= cut)
                + above.partition_point(|&it| it < cut)
        };
        // Of equal cuts the highest is taken, as a high score is easier to find than a low one.
        if let Some(cut) = below.iter().rev().copied().min_by_key(misfits) {
            (self.bands[lower as usize].1, self.bands[upper as usize].0) = (cut, cut);
            let is_misfit = |it: &mut Packed| {
                it.grade == lower && it.score > cut || it.grade == upper && it.score < cut
            };
            self.spares = self.levels.extract_if(.., is_misfit).collect();
            self.owed = self.spares.iter().map(|level| level.grade).collect();
        }
        self.parted += 1;
    }

    fn hear(
        &mut self,
        order: Order,
        job @ (grade, _): Job,
        made: Result<(Fingerprint, Packed), DesignError>,
        context: Context,
    ) -> ControlFlow<()> {
        let Filling { owed, levels, spares, round, .. } = self;
        round.remove(round.iter().position(|&it| it == job).expect("it was given out"));
        let repeats = &mut self.repeats[grade as usize];
        let mut meet = |print| (self.excepted.remove(&print), self.fingerprints.insert(print));
        match made.map(|(print, level)| (meet(print), level)) {
            // An earlier pack of the same seed comes up whole, which is no sign that levels are running out.
            Ok(((true, _), _)) => *repeats = 0,
            Ok(((_, true), level)) => {
                levels.push(level);
                owed.remove(owed.iter().position(|&it| it == grade).expect("it was owed"));
                spares.iter().position(|it| it.grade == grade).map(|it| spares.swap_remove(it));
                *repeats = 0;
                let levels = levels.len() + spares.len();
                context.report(Event::Designed { levels, of: self.count });
            }
            Ok(_) if *repeats < MOST_REPEATS => *repeats += 1,
            failed => {
                // The other grades go on, in the next round.
                owed.retain(|&it| it != grade);
                round.clear();
                let used_up = match order.style.score {
                    Some(wanted) => DesignError::Score { wanted, found: None },
                    None => DesignError::NotFound(order.game, grade),
                };
                if self.parted == 0 {
                    self.shortfall = failed.err().or(Some(used_up));
                }
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}
