//! Frontier-based dynamic programming (Knuth's Simpath; Kawahara et al., 2017), called *the sweep*.
//!
//! It finds every length of a maze that few corridors cross, with counts or with routes. It is exact,
//! and owes nothing to SAT. Each part of the chain is swept alone, junction by junction, and the
//! results are then combined.

mod beam;
mod bound;
mod counting;
mod counts;
mod digits;
mod frontier;
mod layer;
mod listing;
mod method;
mod parts;
mod plan;
mod ranked;
mod ranking;
mod reach;
mod slots;
mod swept;
mod tracing;

pub(super) use self::beam::Beam;
pub(super) use self::counting::Counting;
pub(super) use self::listing::Listing;
pub(super) use self::method::Sweeping;

/// A range of lengths whose two ends fit the period of the paths.
type Lengths = std::ops::RangeInclusive<usize>;
