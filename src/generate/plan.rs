//! What a generator is asked for.

use super::families::Family;
use super::{GenerateError, JUDGE_SIDES, JUDGE_SIZE};
use crate::maze::MAX_CELLS;
use crate::values::Size;

/// How T is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Kind {
    /// Any T that has a path.
    Feasible,
    /// The greatest T that has a path.
    Longest,
    /// Two more than the longest.
    Over,
    /// A T without a path, between two that have one.
    Gap,
    /// A T of the wrong parity.
    Parity,
    /// A T without a path that the pre-filter lets through, so that an engine must refute it.
    Hard,
    /// For a search without the parity cut: a long T of the wrong parity, and no walls.
    #[cfg_attr(feature = "cli", value(skip))]
    #[serde(skip)]
    SlowWithoutParity,
    /// For a search that does not count the free cells: more steps than cells, and no walls.
    #[cfg_attr(feature = "cli", value(skip))]
    #[serde(skip)]
    SlowWithoutCounting,
    /// The usual kinds and the edge cases, half YES and half NO.
    #[default]
    Mixed,
    /// For a search that gives up: 6x6 mazes with a path. Whatever its order of moves, a depth-first
    /// search with the usual cuts needs over a million calls for one of the first five.
    Heavy,
}

/// The cases to make. The default is mixed ones within the judge's limits.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// How T is chosen.
    pub kind: Kind,
    /// That of every maze. `None`: any size from 2x2 up to `largest`.
    pub size: Option<Size>,
    /// The most rows and the most columns, if there is no `size`.
    pub largest: Size,
    /// The greatest T. `None`: 49, or three more than the free cells if that is more.
    pub most_steps: Option<u64>,
    /// What the mazes look like.
    pub family: Family,
    /// The share of walls in [`Family::Scattered`]. `None`: any from 0 to 0.35.
    pub density: Option<f64>,
}

impl Default for Plan {
    fn default() -> Plan {
        let (kind, family) = Default::default();
        Plan { kind, size: None, largest: JUDGE_SIZE, most_steps: None, family, density: None }
    }
}

impl Plan {
    /// The size that the user has chosen, or allowed beyond the judge's. The effort goes by it.
    pub(super) fn own_size(self) -> Option<Size> {
        self.size.or(Some(self.largest).filter(|size| !size.fits_in(JUDGE_SIZE)))
    }

    /// Finds out without any search whether there are cases of this size and kind.
    pub(crate) fn check_size(self) -> Result<(), GenerateError> {
        let (size, least) = (self.size.unwrap_or(self.largest), *JUDGE_SIDES.start());
        if !(2..=MAX_CELLS).contains(&size.cells()) || !Size(least, least).fits_in(self.largest) {
            Err(GenerateError::Size)
        } else if self.kind == Kind::Heavy && size != JUDGE_SIZE {
            Err(GenerateError::HeavySize)
        } else {
            Ok(())
        }
    }
}
