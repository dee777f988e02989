//! Graphs, in each of their formats.

mod builder;

pub(super) use builder::Builder;
