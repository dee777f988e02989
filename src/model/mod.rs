//! Mazes as formulas. A model is a pure function and names no solver.

mod closing;
pub(crate) mod edge;
pub(crate) mod time;
pub(crate) mod whole;
