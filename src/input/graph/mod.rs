//! Graphs, each as its own community writes it. Their JSON form is with that of the other puzzles.

mod builder;
pub(super) mod dimacs;
pub(super) mod edge_list;
mod numbered;
pub(super) mod tsplib;

pub(super) use builder::Builder;

/// Why a third value on an edge is refused.
const NO_WEIGHTS: &str = "every edge is one step here, so weights are not read";
const NO_DIRECTIONS: &str = "every edge can be taken both ways here, so directions are not read";
