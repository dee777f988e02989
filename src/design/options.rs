//! What a designer asks for, and why it may not be had.

use super::Band;
use crate::answer::Cause;
use crate::generate::Dice;
use crate::grade::Grade;
use crate::maze::{Extension, Game};
use crate::values::{Whole, fresh_seed};

/// The most cells of a level to design or to repair.
pub(super) const MOST_CELLS: usize = 400;

/// The most levels in a pack.
pub(super) const MOST_LEVELS: usize = 10_000;

/// How levels are to look. The default has any grade and score, fences in Zip, no symmetry and seed 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    /// The grade of every level. By default a pack has each in equal parts, and a single level is medium
    #[cfg_attr(feature = "cli", arg(long, value_enum, value_name = "GRADE"))]
    pub difficulty: Option<Grade>,

    /// The lowest and the highest score of a level, such as 100..200. Without --difficulty it may have any grade
    #[cfg_attr(feature = "cli", arg(long, value_name = "LOW..HIGH"))]
    pub score: Option<Band>,

    /// Place the clues with half-turn symmetry
    #[cfg_attr(feature = "cli", arg(long))]
    pub symmetric: bool,

    /// Give Zip levels numbers alone
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_fences: bool,

    /// The same seed gives the same levels, on any number of threads. A request without one gets a new one
    #[cfg_attr(feature = "cli", arg(long))]
    pub seed: Option<Whole>,
}

impl Style {
    /// With this `difficulty`.
    #[must_use]
    pub fn grade(self, grade: Grade) -> Self {
        Style { difficulty: Some(grade), ..self }
    }

    /// With this `seed`.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Style { seed: Some(Whole(seed)), ..self }
    }

    pub(crate) fn seeded(self) -> Self {
        self.seed(self.seed.map_or_else(fresh_seed, |Whole(seed)| seed))
    }

    /// One of the seed's independent streams.
    pub(super) fn dice(self, stream: u64) -> Dice {
        Dice::new(self.seed.map_or(0, |Whole(seed)| seed), stream)
    }
}

/// Why a level was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DesignError {
    /// Too few cells, or too many.
    #[error("a level has from 2 to {MOST_CELLS} cells")]
    Size,
    /// Too many levels.
    #[error("a pack has at most {MOST_LEVELS} levels")]
    Count,
    /// No such level exists.
    #[error("a symmetric one-stroke level needs an odd number of rows or of columns")]
    Symmetry,
    /// A bounded search found no level of this grade, or none that the pack lacks.
    #[error("no new {1} level of {0} was found at this size")]
    NotFound(Game, Grade),
    /// A bounded search found no path that gives this grade with the clues on a [`Shape`](super::Shape)'s places.
    #[error("no {wanted} level was found with clues on these places: {}", .found.map_or("no path was found that they single out without guessing".into(), |it| format!("the search found {it} ones")))]
    Pattern {
        /// The grade that was asked for.
        wanted: Grade,
        /// The nearest to it that the search met, if any level had one solution.
        found: Option<Grade>,
    },
    /// A bounded search found no level with such a score, or none that the pack lacks.
    #[error("no new level was found with a score in {wanted}{}", .found.map(|it| format!(": the search met scores in {it}")).unwrap_or_default())]
    Score {
        /// The band that was asked for.
        wanted: Band,
        /// The lowest and the highest score that the search met, if it ended for want of such a score.
        found: Option<Band>,
    },
    /// The puzzle to repair is no level of a [`Game`].
    #[error("this is no level of zip, numbrix, hidato or stroke")]
    NoGame,
    /// The puzzle to repair is of a kind that cannot be designed.
    #[error(
        "{0} cannot be designed or repaired: only levels of zip, numbrix, hidato and stroke can"
    )]
    Extension(Extension),
    /// The puzzle to repair has no solution.
    #[error("this level has no solution, so there is none to single out")]
    NoSolution,
    /// A bounded search found no clues that leave one solution without guessing, at the grade if one was asked for.
    #[error("no clues were found that leave one solution without guessing{}", .0.map(|it| format!(" and make it {it}")).unwrap_or_default())]
    NoRepair(Option<Grade>),
    /// A limit was reached.
    #[error(transparent)]
    Stopped(Cause),
}
