//! New levels: drafts are made until one has the grade, and is none that the pack has.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::brief::{MOST_CELLS, MOST_LEVELS};
use super::clues::Draft;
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

/// Designs `count` levels with so many rows and columns. The limits are for the whole pack.
pub fn pack(game: Game, size: (usize, usize), count: usize, style: Style, limits: &Limits) -> Pack {
    let refused = |error| Pack { levels: Vec::new(), shortfall: Some(error) };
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
    limits.run(|budget| {
        let mut levels = Vec::new();
        let result = fill(&mut levels, count, Order { game, grid: &grid, style }, budget);
        let shortfall = result.unwrap_or_else(|stop| Some(DesignError::Stopped(stop.cause())));
        levels.sort_by_key(|level| (level.graded.grade, level.graded.score));
        for (number, Level { puzzle, graded }) in (1..).zip(&mut levels) {
            puzzle.set_name(Some(format!("Level {number}: {}", graded.grade)));
        }
        Pack { levels, shortfall }
    })
}

#[derive(Clone, Copy)]
struct Order<'g> {
    game: Game,
    grid: &'g Puzzle,
    style: Style,
}

/// Each level has its own stream of the seed, so that any thread can make it, and packs of two
/// grades share no solution.
fn fill(
    levels: &mut Vec<Level>,
    count: usize,
    order: Order,
    budget: &Budget,
) -> Result<Option<DesignError>, Stop> {
    let in_turn = [Grade::Medium, Grade::Easy, Grade::Hard].into_iter().cycle();
    let mut owed: Vec<Grade> =
        in_turn.map(|grade| order.style.grade.unwrap_or(grade)).take(count).collect();
    let (mut shapes, mut streams, mut repeats, mut shortfall) =
        (BTreeSet::new(), 0.., [0; 3], None);
    while !owed.is_empty() {
        let jobs = owed.iter().copied().zip(&mut streams).collect();
        let make =
            |(grade, stream): (Grade, u64), budget: &Budget, tell: Tell<(Grade, Option<Level>)>| {
                let dice = &mut Dice::new(order.style.seed, 3 * stream + grade as u64);
                tell((grade, order.level(grade, dice, budget)?))
            };
        let results = budget.share_out(jobs, Jobs::Long, make, |(grade, level)| {
            let repeats = &mut repeats[grade as usize];
            match level {
                Some(level) if shapes.insert(Shape::of(&level.puzzle)) => {
                    levels.push(level);
                    owed.remove(owed.iter().position(|&it| it == grade).expect("it was owed"));
                    *repeats = 0;
                    budget.report(Event::Designed { levels: levels.len(), of: count });
                }
                Some(_) if *repeats < MOST_REPEATS => *repeats += 1,
                _ => {
                    // The other grades go on, in the next round.
                    owed.retain(|&it| it != grade);
                    shortfall = Some(DesignError::NotFound(order.game, grade));
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        })?;
        if results.is_some_and(|results| results.contains(&None)) {
            return Err(Stop::MEMORY);
        }
    }
    Ok(shortfall)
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
            let is_fair = level.graded.deductions.iter().all(|step| step.rule != "search");
            let is_dull = plant::is_serpentine(rows, columns, level.graded.solution.moves());
            if level.graded.grade == grade && is_fair && !is_dull {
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
