//! New levels: drafts are made until one has the grade, and is none that the pack has.

use std::collections::{BTreeSet, VecDeque};
use std::ops::ControlFlow;

use super::clues::Draft;
use super::options::{MOST_CELLS, MOST_LEVELS};
use super::symmetry::{Shape, opposite};
use super::{DesignError, Level, Pack, Style, graded, plant, walls};
use crate::budget::{Budget, Event, Jobs, Limits, Stop, Tell};
use crate::generate::Dice;
use crate::grade::Grade;
use crate::maze::{Clue, Game, Length, Move, Path, Puzzle, Tile};

/// The drafts for one level, and the levels in a row that may be ones that the pack has.
const MOST_DRAFTS: usize = 200;
const MOST_REPEATS: usize = 100;

/// An easy level keeps a clue for this many cells. With fewer, easy steps are hard to spot.
const CELLS_PER_EASY_CLUE: usize = 4;

/// The levels that are shared out among the threads at once. Each takes some kilobytes meanwhile,
/// and with fewer the threads would more often wait for the last one.
const LEVELS_AT_ONCE: usize = 128;

/// Designs `count` levels with so many rows and columns. The limits are for the whole pack.
pub fn pack(game: Game, size: (usize, usize), count: usize, style: Style, limits: &Limits) -> Pack {
    let (mut levels, shortfall) = make(game, size, count, style, limits, |level| level);
    for (number, Level { puzzle, graded }) in (1..).zip(&mut levels) {
        puzzle.set_name(Some(name(number, graded.grade)));
    }
    Pack { levels, shortfall }
}

pub(super) fn name(number: usize, grade: Grade) -> String {
    format!("Level {number}: {grade}")
}

/// What `keep` leaves of each level, in rising order, and why any are missing.
pub(super) fn make<T: Send>(
    game: Game,
    size: (usize, usize),
    count: usize,
    style: Style,
    limits: &Limits,
    keep: fn(Level) -> T,
) -> (Vec<T>, Option<DesignError>) {
    let refused = |error| (Vec::new(), Some(error));
    let mut grid = match Puzzle::new(size.0, size.1) {
        _ if count > MOST_LEVELS => return refused(DesignError::Count),
        Ok(grid) if (2..=MOST_CELLS).contains(&grid.cells()) => grid,
        _ => return refused(DesignError::Size),
    };
    // An only path ends in a dead end, or a backbite would give another. The dead end's twin must be
    // the start, and on such a grid has its colour, though an even number of cells asks for the other.
    if game == Game::Stroke
        && style.is_symmetric
        && size.0.is_multiple_of(2)
        && size.1.is_multiple_of(2)
    {
        return refused(DesignError::Symmetry);
    }
    grid.set_length(Some(Length::Fill));
    let in_turn = [Grade::Medium, Grade::Easy, Grade::Hard].into_iter().cycle();
    let owed = in_turn.map(|grade| style.grade.unwrap_or(grade)).take(count).collect();
    let (levels, shapes, round, streams, repeats, shortfall) = Default::default();
    // It outlives a run, so that a second one, for want of memory, goes on where the first ended.
    let mut filling = Filling { count, owed, levels, shapes, round, streams, repeats, shortfall };
    let order = Order { game, grid: &grid, style };
    let stop = limits.run(|budget| filling.fill(order, keep, budget)).err();
    let Filling { mut levels, shortfall, .. } = filling;
    levels.sort_by_key(|&(rank, _)| rank);
    let levels = levels.into_iter().map(|(_, level)| level).collect();
    (levels, stop.map(|stop| DesignError::Stopped(stop.cause())).or(shortfall))
}

#[derive(Clone, Copy)]
struct Order<'g> {
    game: Game,
    grid: &'g Puzzle,
    style: Style,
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
    shapes: BTreeSet<Shape>,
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
            let dice = &mut Dice::new(order.style.seed, 3 * stream + grade as u64);
            let parts = |it: Level| Box::new((Shape::of(&it.puzzle), it.graded.score, keep(it)));
            tell((job, order.level(grade, dice, budget)?.map(parts)))
        };
        while !self.owed.is_empty() {
            if self.round.is_empty() {
                self.round = self.owed.iter().copied().zip(self.streams..).collect();
                self.streams += self.round.len() as u64;
            }
            let jobs = self.round.iter().copied().take(LEVELS_AT_ONCE).collect();
            let hear = |(job, made): (Job, Option<Box<_>>)| {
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
        made: Option<(Shape, u32, T)>,
        budget: &Budget,
    ) -> ControlFlow<()> {
        let Filling { owed, levels, round, .. } = self;
        round.remove(round.iter().position(|&it| it == job).expect("it was given out"));
        let repeats = &mut self.repeats[grade as usize];
        match made.map(|(shape, score, level)| (self.shapes.insert(shape), score, level)) {
            Some((true, score, level)) => {
                levels.push(((grade, score), level));
                owed.remove(owed.iter().position(|&it| it == grade).expect("it was owed"));
                *repeats = 0;
                budget.report(Event::Designed { levels: levels.len(), of: self.count });
            }
            Some(_) if *repeats < MOST_REPEATS => *repeats += 1,
            _ => {
                // The other grades go on, in the next round.
                owed.retain(|&it| it != grade);
                round.clear();
                self.shortfall = Some(DesignError::NotFound(game, grade));
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}

impl Order<'_> {
    fn level(self, grade: Grade, dice: &mut Dice, budget: &Budget) -> Result<Option<Level>, Stop> {
        let (rows, columns) = (self.grid.rows(), self.grid.columns());
        for _ in 0..MOST_DRAFTS {
            let draft = match self.game {
                Game::Stroke => walls::design(self.grid, grade, self.style, dice, budget)?,
                Game::Zip | Game::Numbrix => {
                    let (given, solution) = self.plant(dice);
                    let fewest =
                        if grade == Grade::Easy { given.cells() / CELLS_PER_EASY_CLUE } else { 0 };
                    Draft::new(&given, &solution, self.style, dice).thin(grade, fewest, budget)?
                }
            };
            let Some(level) = draft.map(|draft| graded(draft, budget)).transpose()? else {
                continue;
            };
            let is_dull = plant::is_serpentine(rows, columns, level.graded.solution.moves());
            if level.graded.grade == grade && level.is_fair() && !is_dull {
                return Ok(Some(level));
            }
        }
        Ok(None)
    }

    /// A random solution, and the grid with the clues that the game always has.
    fn plant(self, dice: &mut Dice) -> (Puzzle, Path) {
        let cells = plant::random_path(self.grid.rows(), self.grid.columns(), dice);
        let (mut given, ends) = (self.grid.clone(), [cells[0], cells[cells.len() - 1]]);
        if self.game == Game::Zip {
            for (at, tile) in ends.into_iter().zip([Tile::Start, Tile::Door]) {
                given.set_tile(at, tile).expect("the cell is on the grid");
            }
            let is_twin = |at| self.style.is_symmetric && ends.contains(&opposite(self.grid, at));
            let numbered = cells.iter().filter(|&at| ends.contains(at) || is_twin(*at));
            given = given.with_clues(numbered.map(|&at| Clue::Waypoint(at)));
        }
        let moves = cells.windows(2).filter_map(|pair| Move::between(pair[0], pair[1])).collect();
        let solution = Path::through(given.with_steps(cells.len() as u64 - 1), cells[0], moves);
        (given, solution.expect("a backbite keeps a path"))
    }
}
