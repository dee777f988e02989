//! varisat at work. [`time`] solves the time-indexed formula. All else uses the edge model.
//!
//! The edge model says only that the chosen links form a route plus any number of separate cycles,
//! called subtours. [`relaxation`] holds it in an incremental solver, and cuts off each subtour that
//! a model has. Three kinds of method build on that:
//!
//! - **One length.** [`exact`] adds cardinality constraints. [`deciding`] asks it for a route, and
//!   [`enumerating`] for one after another. [`spanning`] takes its place for a route through every node of a graph.
//! - **The longest.** [`cores`] lowers an upper bound by core-guided MaxSAT, helped by [`tiles`].
//!   [`bounding`] runs that as a portfolio worker, and [`refuting`] for a proof. [`lns`] raises the
//!   lower bound by solving small windows.
//! - **Assumptions.** [`selective`] switches clues on and off, and [`walled`] walls, so that one
//!   solver serves many variants of a level.

mod bounding;
mod cores;
mod deciding;
mod enumerating;
mod exact;
mod first_route;
mod lns;
mod refuting;
mod relaxation;
mod selective;
mod spanning;
mod tiles;
pub(crate) mod time;
mod walled;

pub(super) use bounding::CoreGuided;
pub(crate) use cores::Bounded;
pub(super) use deciding::Deciding;
pub(super) use enumerating::Enumerating;
pub(super) use first_route::FirstRoute;
pub(super) use lns::Lns;
pub(crate) use refuting::{Refutation, refute};
pub(crate) use selective::Selective;
pub(super) use spanning::Spanning;
pub(crate) use walled::Walled;
