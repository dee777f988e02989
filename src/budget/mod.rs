//! What a question may cost, and what it runs with.
//!
//! The caller gives [`Limits`]. From them each question gets a [`Budget`], which meters its time, work
//! and memory, and a [`Context`], which adds the tuning, the threads and the observer. A function that
//! only has to stop in time takes the budget alone.

mod batch;
mod context;
mod events;
mod limits;
mod memory;
mod meter;
mod threads;

pub(crate) use context::Context;
pub use events::{Event, Tally};
pub use limits::Limits;
pub(crate) use meter::{Budget, Lease, Slice, Stop, estimate};
pub(crate) use threads::Tell;

#[cfg(test)]
mod tests;
