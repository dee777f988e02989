//! Files of tests: which recipe, size and family each case gets.

use anyhow::{Result, bail};
use tempter::Limits;

use super::dice::Dice;
use super::families::{Family, Size};
use super::recipes::{self, Recipe};
use super::{SIDES, Test};
use crate::{interrupt, resources};

pub const DEFAULT_CASES: usize = 120;

/// The calls of an ordinary search that each case adds to a file's allowance. For a default file
/// that makes about a quarter of a second in Python.
const SEARCH_PER_CASE: usize = 2500;

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
pub enum Kind {
    /// Any T that has a path
    Feasible,
    /// The greatest T that has a path
    Longest,
    /// Two more than the longest
    #[value(alias = "over-longest", alias = "just-over")]
    Over,
    /// A T without a path, between two that have one
    Gap,
    /// A T of the wrong parity
    Parity,
    /// All of these and the edge cases, half YES and half NO
    Mixed,
}

/// A mixed file deals these out in random order, again and again.
const MIX: [Recipe; 16] = {
    use Recipe::*;
    let spare = OverWithCellsToSpare;
    [
        Feasible, Feasible, Feasible, Shortest, Longest, Longest, Longest, Filled, // YES
        spare, spare, spare, Gap, Gap, Parity, TooFar, Latest, // NO
    ]
};

#[derive(Clone, Copy)]
pub struct Plan {
    pub kind: Kind,
    /// `None`: any size within the judge's limits, up to `longest_side`.
    pub size: Option<Size>,
    pub longest_side: usize,
    pub family: Family,
    pub density: Option<f64>,
}

impl Default for Plan {
    fn default() -> Plan {
        let longest_side = *SIDES.end();
        Plan {
            kind: Kind::Mixed,
            size: None,
            longest_side,
            family: Family::Scattered,
            density: None,
        }
    }
}

pub struct Generator {
    plan: Plan,
    dice: Dice,
    limits: Limits,
    /// Recipes still to be dealt, and those that this plan cannot give.
    hand: Vec<Recipe>,
    impossible: Vec<Recipe>,
    /// The extreme sizes that have not come up yet.
    extremes: Vec<Size>,
    search_allowance: usize,
}

impl Generator {
    pub fn new(plan: Plan, dice: Dice) -> Generator {
        let (least, most) = (*SIDES.start(), plan.longest_side);
        let extremes = [(least, least), (least, most), (most, least), (most, most)];
        // Counted in work, so that which mazes are given up on does not depend on the machine.
        let work = plan.size.map_or(0, Size::cells).clamp(1000, 10_000) as u64 * 10_000;
        Generator {
            plan,
            dice,
            limits: resources::limits_within(resources::DEFAULT_MEMORY).work(work),
            hand: Vec::new(),
            impossible: Vec::new(),
            extremes: extremes.map(|(rows, columns)| Size { rows, columns }).into(),
            search_allowance: 0,
        }
    }

    pub fn next_test(&mut self) -> Result<Test> {
        self.search_allowance += SEARCH_PER_CASE;
        while let Some(recipe) = self.deal() {
            for attempt in 0..self.attempts(recipe) {
                if interrupt::is_stopping() {
                    bail!("interrupted");
                }
                if let Some(test) = self.attempt(recipe, attempt) {
                    return Ok(test);
                }
            }
            self.impossible.push(recipe);
        }
        bail!(
            "found no such case in a bounded search: \
             try another --kind, --size, --family or --density"
        )
    }

    /// How many mazes to draw before giving up on a recipe.
    fn attempts(&self, recipe: Recipe) -> usize {
        let cells = self.plan.size.map_or(1, Size::cells);
        // A mixed file can do without a recipe, so it gives up on one sooner.
        let effort = if self.plan.kind == Kind::Mixed { 10_000 } else { 100_000 };
        // Gaps are rare, and on a large maze cheap to look for.
        let is_cheap = recipe == Recipe::Gap && cells > recipes::MOST_CELLS_FOR_ALL_GAPS;
        (effort * if is_cheap { 100 } else { 1 } / cells).clamp(4, 5000)
    }

    fn deal(&mut self) -> Option<Recipe> {
        let all: &[Recipe] = match self.plan.kind {
            Kind::Feasible => &[Recipe::Feasible],
            Kind::Longest => &[Recipe::Longest],
            Kind::Over => &[Recipe::Over],
            Kind::Gap => &[Recipe::Gap],
            Kind::Parity => &[Recipe::Parity],
            Kind::Mixed => &MIX,
        };
        self.hand.retain(|recipe| !self.impossible.contains(recipe));
        if self.hand.is_empty() {
            self.hand.extend(all.iter().filter(|recipe| !self.impossible.contains(recipe)));
            self.dice.shuffle(&mut self.hand);
        }
        self.hand.pop()
    }

    fn attempt(&mut self, recipe: Recipe, attempt: usize) -> Option<Test> {
        let Generator { plan, dice, .. } = self;
        // An extreme size gets the first tries. If the recipe cannot use it, a later one will.
        let extreme = self.extremes.last().copied().filter(|_| attempt < 10);
        let size = plan.size.or(extreme).unwrap_or_else(|| {
            // The larger of two rolls, as few slips show on the smallest mazes.
            let mut roll = || dice.within(*SIDES.start()..=plan.longest_side);
            Size { rows: roll().max(roll()), columns: roll().max(roll()) }
        });
        let density = plan.density.unwrap_or_else(|| dice.below(8) as f64 * 0.05);
        let maze = plan.family.draw(size, density, dice)?;
        let test = recipe.apply(maze, &self.limits, dice)?;
        // A user who chooses the size or the walls has chosen the difficulty too.
        if plan.size.is_none() && plan.density.is_none() {
            self.search_allowance -= recipes::search_cost(&test.case, self.search_allowance)?;
        }
        self.extremes.retain(|&extreme| extreme != size);
        Some(test)
    }
}
