//! One new level: drafts are made until one has the grade.

use super::clues::Draft;
use super::pattern::Climb;
use super::plant::{self, Planted};
use super::symmetry::opposite;
use super::{Band, DesignError, Level, Shape, Style, walls};
use crate::budget::{Context, Slice, Stop};
use crate::generate::Dice;
use crate::grade::Grade;
use crate::graph::{Colouring, Graph};
use crate::maze::{Game, Path, Puzzle};

/// The drafts for one level. A narrow shape has few paths and seldom gives a hard level, but its drafts
/// are quick. So more are made while they have taken less than a few seconds' work.
const DRAFTS: usize = 200;
const MOST_QUICK_DRAFTS: usize = 4000;
const QUICK_WORK: u64 = 30_000_000;

/// The work for one level on a pattern of clues, at most some tens of seconds. A draft there takes far
/// longer. With less, grades that a pattern seldom gives are missed.
const MOST_PATTERN_WORK: u64 = 100_000_000;

/// An easy level keeps a number for this many cells. With fewer, easy steps are hard to spot.
const CELLS_PER_EASY_CLUE: usize = 4;

pub(super) const GRADES: [Grade; 3] = [Grade::Easy, Grade::Medium, Grade::Hard];

/// What all levels of a pack have in common.
#[derive(Clone, Copy)]
pub(super) struct Order<'o> {
    pub game: Game,
    pub shape: &'o Shape,
    pub style: Style,
    /// A path that such a level can have.
    pub first: &'o Path,
}

/// What is asked of one level.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// That of the first draft.
    pub grade: Grade,
    /// Whether any grade will do that gives the score.
    pub is_any_grade: bool,
    pub band: Band,
}

impl Order<'_> {
    pub fn level(
        self,
        Aim { mut grade, is_any_grade, band }: Aim,
        dice: &mut Dice,
        context: Context,
    ) -> Result<Result<Level, DesignError>, Stop> {
        let (has_pattern, mut found, mut scores) = (!self.shape.pattern.is_empty(), None, None);
        let quick_until = if has_pattern { 0 } else { context.budget.work() + QUICK_WORK };
        let search = || {
            for _ in (0..MOST_QUICK_DRAFTS)
                .take_while(|&made| made < DRAFTS || context.budget.work() < quick_until)
            {
                let Some(level) = self.fair_draft(grade, dice, context)? else {
                    // The shape may not give this grade at all.
                    grade = dice.pick(&GRADES).filter(|_| is_any_grade).unwrap_or(grade);
                    continue;
                };
                if level.grade != grade && !is_any_grade {
                    let miss = |it: &Grade| (*it as u8).abs_diff(grade as u8);
                    found = found.into_iter().chain([level.grade]).min_by_key(miss);
                    continue;
                } else if band.has(level.score) {
                    return Ok(Some(level));
                }
                scores = Some(Band::around(scores, level.score));
                let way = if level.score < band.0 { 1 } else { -1 };
                let next = GRADES.get((grade as usize).wrapping_add_signed(way));
                grade = *next.filter(|_| is_any_grade).unwrap_or(&grade);
            }
            Ok(None)
        };
        let most_work = if has_pattern { MOST_PATTERN_WORK } else { u64::MAX };
        Ok(match context.budget.slice(most_work, search)? {
            Slice::Finished(Some(level)) => Ok(level),
            _ if scores.is_some() => Err(DesignError::Score { wanted: band, found: scores }),
            _ if has_pattern => Err(DesignError::Pattern { wanted: grade, found }),
            _ => Err(DesignError::NotFound(self.game, grade)),
        })
    }

    /// A draft, unless it needs guessing or is dull.
    fn fair_draft(
        self,
        grade: Grade,
        dice: &mut Dice,
        context: Context,
    ) -> Result<Option<Level>, Stop> {
        let Some(draft) = self.draft(grade, dice, context)? else { return Ok(None) };
        let level = Level::if_fair(draft, context)?;
        Ok(level.filter(|level| !plant::is_serpentine(&self.shape.grid, &level.solution)))
    }

    /// A level with one solution, which may have another grade.
    fn draft(
        self,
        grade: Grade,
        dice: &mut Dice,
        context: Context,
    ) -> Result<Option<Puzzle>, Stop> {
        let Order { game, shape: Shape { grid, pattern }, style, first } = self;
        if game == Game::Stroke {
            return walls::design(grid, first, grade, style, dice, context);
        }
        let graph = Graph::of(grid, Colouring::NONE);
        let first = Planted::new(grid, &graph, first);
        if !pattern.is_empty() {
            return Climb { game, pattern, grade }.draft(&first, dice, context);
        }
        let planted = first.mixed(dice, context.budget)?;
        // The numbers on a Zip's ends always stay, and so must their twins.
        let is_twin = |at| game == Game::Zip && planted.ends().contains(&opposite(grid, at));
        let given = planted.numbered(game, |at| style.symmetric && is_twin(at));
        let fewest = if grade == Grade::Easy { grid.free_cells() / CELLS_PER_EASY_CLUE } else { 0 };
        // An author who has drawn fences gets no others.
        let style = Style { no_fences: style.no_fences || grid.fences().next().is_some(), ..style };
        Draft::new(&given, &planted.path(), style, dice).thin(grade, fewest, context)
    }
}
