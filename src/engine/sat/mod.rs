//! varisat at work: on the time-indexed formula, and on the edge model.

mod bounding;
mod cores;
mod deciding;
mod exact;
mod first_route;
mod refuting;
mod relaxation;
mod selective;
mod tiles;
pub(crate) mod time;
mod walled;
mod windows;

pub(super) use bounding::Bounding;
pub(super) use deciding::{EachLength, OneLength};
pub(crate) use exact::Exact;
pub(super) use first_route::FirstRoute;
pub(crate) use refuting::{Bounded, Refutation, refute};
pub(crate) use selective::Selective;
pub(crate) use walled::Walled;

/// varisat loses what it has learnt when a turn ends, so its turns are this many times as long.
const SHARE: u64 = 8;

/// A part with this many edges is also worked on in windows, in tiles and on several threads. A
/// smaller one is settled whole about as soon.
const LARGE_PART: usize = 3000;

fn is_large(part: &crate::graph::Graph) -> bool {
    part.edges().len() >= LARGE_PART
}
