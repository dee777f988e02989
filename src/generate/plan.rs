//! What a generator is asked for.

use super::families::{Family, Size};
use super::{GenerateError, JUDGE_SIDES};
use crate::MAX_CELLS;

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
    pub(super) kind: Kind,
    /// `None`: any size within the judge's limits, up to `longest_side`.
    pub(super) size: Option<Size>,
    pub(super) longest_side: usize,
    pub(super) family: Family,
    pub(super) density: Option<f64>,
}

impl Default for Plan {
    fn default() -> Plan {
        let (kind, family) = Default::default();
        Plan { kind, size: None, longest_side: *JUDGE_SIDES.end(), family, density: None }
    }
}

impl Plan {
    /// Chooses how T is chosen.
    #[must_use]
    pub fn kind(self, kind: Kind) -> Plan {
        Plan { kind, ..self }
    }

    /// Gives every maze this size.
    #[must_use]
    pub fn size(self, rows: usize, columns: usize) -> Plan {
        Plan { size: Some(Size { rows, columns }), ..self }
    }

    /// Without a size: lets no side be longer than this, or than the judge allows.
    #[must_use]
    pub fn longest_side(self, side: usize) -> Plan {
        Plan { longest_side: side.clamp(*JUDGE_SIDES.start(), *JUDGE_SIDES.end()), ..self }
    }

    /// Chooses what the mazes look like.
    #[must_use]
    pub fn family(self, family: Family) -> Plan {
        Plan { family, ..self }
    }

    /// Fixes the share of walls in [`Family::Scattered`], which is otherwise from 0 to 0.35.
    #[must_use]
    pub fn density(self, share: f64) -> Plan {
        Plan { density: Some(share), ..self }
    }

    /// Finds out without any search whether there are cases of this size.
    ///
    /// # Errors
    /// If no maze has the size, or none of the plan's kind.
    pub fn check_size(self) -> Result<(), GenerateError> {
        let Some(size) = self.size else { return Ok(()) };
        if !(2..=MAX_CELLS).contains(&size.cells()) {
            Err(GenerateError::Size)
        } else if self.kind == Kind::Heavy && [size.rows, size.columns] != [*JUDGE_SIDES.end(); 2] {
            Err(GenerateError::HeavySize)
        } else {
            Ok(())
        }
    }
}
