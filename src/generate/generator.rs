//! Files of tests: which recipe, size and family each case gets.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::dice::Dice;
use super::plan::{Kind, Plan};
use super::recipes::{self, Recipe};
use super::search_cost::{self, Order};
use super::{JUDGE_SIDES, Test};
use crate::values::Size;
use crate::{Cause, Limits, MAX_CELLS};

/// The calls of an ordinary search that each case adds to a file's allowance. For a default file
/// that makes about a quarter of a second in Python.
const SEARCH_PER_CASE: usize = 2500;

/// The solver's work on one maze, for each cell and in all. With more, fewer hard mazes are given up
/// on, and each of them costs more. It is no time, so that the cases do not depend on the machine.
const WORK_PER_CELL: u64 = 10_000;
const LEAST_WORK: u64 = 10_000_000;
const MOST_WORK: u64 = 100_000_000;

/// The cells of all the mazes that are drawn for one case, before its recipe is given up. A mixed
/// file can do without a recipe, so it gives up sooner.
const CELLS_TO_DRAW: usize = 100_000;
const CELLS_TO_DRAW_IF_MIXED: usize = 10_000;
/// Gaps are rare, and on a large maze cheap to look for. So they get this many times as many.
const MORE_FOR_A_GAP: usize = 100;
/// Whatever the size, a few tries are owed, and very many would not help.
const FEWEST_ATTEMPTS: usize = 4;
const MOST_ATTEMPTS: usize = 5000;

/// An extreme size gets this many first tries. If the recipe cannot use it, a later one will.
const TRIES_OF_AN_EXTREME: usize = 10;

/// An open maze has its ends in corners for this many tries. There are only twelve such mazes.
const TRIES_OF_CORNERS: usize = 40;

/// After this many repeats of earlier cases in a row, the plan is taken to have no new one.
const MOST_REPEATS: usize = 100;

/// A mixed file deals these out in random order, again and again.
const MIX: [Recipe; 20] = {
    use Recipe::*;
    let (any, spare) = (Feasible, OverWithCellsToSpare);
    [
        any, any, any, any, Shortest, Longest, Longest, Longest, Winding, Filled, // YES
        spare, spare, spare, Gap, Gap, TooFar, LongParity, LongParity, TooLong, TooLong, // NO
    ]
};

/// Why no case was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No maze has the plan's size.
    #[error("a maze has from 2 to {MAX_CELLS} cells")]
    Size,
    /// The plan asks for [`Kind::Heavy`] at a size that it does not have.
    #[error("heavy cases are 6x6, the judge's largest size")]
    HeavySize,
    /// The plan's mazes seldom or never have a T of its kind.
    #[error("found no such case in a bounded search")]
    NotFound,
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Cause),
}

/// An endless supply of tests, with no case twice while new ones can be found.
///
/// Within one release, a plan and a seed fix them on every platform.
#[derive(Debug)]
pub struct Generator {
    plan: Plan,
    dice: Dice,
    /// Recipes still to be dealt, and those that this plan cannot give.
    hand: Vec<Recipe>,
    impossible: Vec<Recipe>,
    /// The extreme sizes that have not come up yet.
    extremes: Vec<Size>,
    search_allowance: usize,
    /// The orders of moves that no heavy case has slowed down yet. Each such case halves them.
    quick_orders: Vec<Order>,
    /// A hash of each case so far.
    given: HashSet<u64>,
}

/// A test, the calls that it takes from the allowance, and the orders of moves that it slows down.
struct Candidate {
    test: Test,
    calls: usize,
    heavy_orders: Vec<Order>,
}

impl Generator {
    /// A generator for the plan. Each `stream` of a seed is independent of the others.
    pub fn new(plan: Plan, seed: u64, stream: u64) -> Generator {
        let (least, Size(rows, columns)) = (*JUDGE_SIDES.start(), plan.largest);
        let extremes = [(least, least), (least, columns), (rows, least), (rows, columns)];
        Generator {
            plan,
            dice: Dice::new(seed, stream),
            hand: Vec::new(),
            impossible: Vec::new(),
            extremes: extremes.map(|(rows, columns)| Size(rows, columns)).into(),
            search_allowance: 0,
            quick_orders: Vec::new(),
            given: HashSet::new(),
        }
    }

    /// The next test. The time-out of `limits` is for all of it; their limit on work is replaced.
    ///
    /// # Errors
    /// If the plan cannot be met, or the time runs out or the work is cancelled.
    pub fn next_test(&mut self, limits: &Limits) -> Result<Test, GenerateError> {
        self.plan.check_size()?;
        let cells = self.plan.own_size().map(Size::cells);
        let work = (cells.unwrap_or(0) as u64 * WORK_PER_CELL).clamp(LEAST_WORK, MOST_WORK);
        let limits = limits.with_shared_clock().work(work);
        self.search_allowance += SEARCH_PER_CASE;
        if self.quick_orders.is_empty() {
            self.quick_orders.extend(search_cost::orders());
        }
        while let Some(recipe) = self.deal() {
            if let Some(Candidate { test, calls, heavy_orders }) = self.follow(recipe, &limits)? {
                self.search_allowance -= calls;
                self.quick_orders.retain(|order| !heavy_orders.contains(order));
                let size = Size(test.maze.rows(), test.maze.columns());
                self.extremes.retain(|&extreme| extreme != size);
                return Ok(test);
            }
            self.impossible.push(recipe);
        }
        Err(GenerateError::NotFound)
    }

    /// A test by this recipe, new if possible.
    fn follow(&mut self, recipe: Recipe, limits: &Limits) -> Result<Option<Candidate>, Cause> {
        let (mut last, mut repeats) = (None, 0);
        for attempt in 0..self.attempts(recipe) {
            let found = self.attempt(recipe, attempt, limits);
            // A search that the clock cut short may have gone another way, so it gives no test.
            limits.run(|context| context.budget.check_clock())?;
            let Some(found) = found else { continue };
            let hash =
                BuildHasherDefault::<DefaultHasher>::new().hash_one(found.test.task().to_string());
            (last, repeats) = (Some(found), repeats + 1);
            if self.given.insert(hash) || repeats == MOST_REPEATS {
                break;
            }
        }
        Ok(last)
    }

    /// How many mazes to draw before giving up on a recipe.
    fn attempts(&self, recipe: Recipe) -> usize {
        let cells = self.plan.own_size().map_or(1, Size::cells);
        let is_mixed = self.plan.kind == Kind::Mixed;
        let mut to_draw = if is_mixed { CELLS_TO_DRAW_IF_MIXED } else { CELLS_TO_DRAW };
        if recipe == Recipe::Gap && cells > recipes::MOST_CELLS_FOR_ALL_GAPS {
            to_draw *= MORE_FOR_A_GAP;
        }
        (to_draw / cells).clamp(FEWEST_ATTEMPTS, MOST_ATTEMPTS)
    }

    fn deal(&mut self) -> Option<Recipe> {
        let all: &[Recipe] = match self.plan.kind {
            Kind::Feasible => &[Recipe::Feasible],
            Kind::Longest => &[Recipe::Longest],
            Kind::Over => &[Recipe::Over],
            Kind::Gap => &[Recipe::Gap],
            Kind::Parity => &[Recipe::Parity],
            Kind::Hard => &[Recipe::Hard],
            Kind::SlowWithoutParity => &[Recipe::LongParity],
            Kind::SlowWithoutCounting => &[Recipe::TooLong],
            Kind::Heavy => &[Recipe::Heavy],
            Kind::Mixed => &MIX,
        };
        self.hand.retain(|recipe| !self.impossible.contains(recipe));
        if self.hand.is_empty() {
            self.hand.extend(all.iter().filter(|recipe| !self.impossible.contains(recipe)));
            self.dice.shuffle(&mut self.hand);
        }
        self.hand.pop()
    }

    fn attempt(&mut self, recipe: Recipe, attempt: usize, limits: &Limits) -> Option<Candidate> {
        let Generator { plan, dice, .. } = self;
        let extreme = self.extremes.last().copied().filter(|_| attempt < TRIES_OF_AN_EXTREME);
        let own_density = recipe.density_at_full_size();
        let largest = plan.largest;
        let size = plan.size.or(own_density.and(Some(largest))).or(extreme).unwrap_or_else(|| {
            // The larger of two rolls, as few slips show on the smallest mazes.
            let mut roll = |most| dice.within(*JUDGE_SIDES.start()..=most);
            let mut side = |most| roll(most).max(roll(most));
            Size(side(largest.0), side(largest.1))
        });
        let density = plan.density.or(own_density);
        let density = density.unwrap_or_else(|| dice.below(8) as f64 * 0.05);
        let maze = plan.family.draw(size, density, dice)?;
        let in_corners = recipe.wants_open_maze() && attempt < TRIES_OF_CORNERS;
        let maze = if in_corners { recipes::with_ends_in_corners(maze, dice) } else { maze };
        let test = recipe.apply(maze, plan.most_steps, limits, dice)?;
        // A user who chooses the size or the walls has chosen the difficulty too.
        let is_light =
            plan.own_size().is_none() && plan.density.is_none() && recipe != Recipe::Heavy;
        let calls = if is_light { search_cost::at_worst(&test, self.search_allowance)? } else { 0 };
        let heavy_orders = match recipe {
            Recipe::Heavy => search_cost::heavy_orders(test.task(), &self.quick_orders)?,
            _ => Vec::new(),
        };
        Some(Candidate { test, calls, heavy_orders })
    }
}
