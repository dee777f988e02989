//! varisat at work: on the time-indexed formula, and on the edge model.

mod bounding;
mod cores;
mod deciding;
mod exact;
mod relaxation;
pub(crate) mod time;

pub(super) use bounding::Bounding;
pub(super) use deciding::{EachLength, OneLength};
pub(crate) use exact::Exact;
