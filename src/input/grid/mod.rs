//! The one parser of rows and cells. An [`Alphabet`] says what the signs mean.
//!
//! [`block`] finds the lines of a grid, [`cells`] finds the cells in them, and [`build`] makes a maze
//! or a puzzle of those.
//!
//! Rows are read in one of two ways. In a *table*, commas, semicolons or tabs part the cells, no
//! blank has a sign, and so each empty field is a blank. In *signed* rows every cell has a sign,
//! and an empty field between them is an error.

mod alphabet;
pub(super) mod array;
mod block;
mod build;
mod cells;
mod legend;

pub(super) use self::alphabet::Alphabet;
pub(super) use self::block::Block;
pub(super) use self::build::Grid;
pub(super) use self::cells::Spacing;
pub use self::legend::{Legend, LegendError};
use super::room::Room;
use crate::maze::Position;

/// The start and the door, where the caller chose them.
#[derive(Clone, Copy, Default)]
pub(super) struct Ends {
    pub start: Option<Position>,
    pub door: Option<Position>,
}

/// All that reading a grid depends on.
#[derive(Clone, Copy)]
pub(super) struct Parser<'p> {
    pub alphabet: &'p Alphabet,
    pub ends: Ends,
    pub room: &'p Room,
}
