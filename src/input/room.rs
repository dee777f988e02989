//! The readers' look at the memory limit.

use std::sync::Arc;

use super::error::{Fault, InputError, Place};
use crate::budget::Limits;

/// A loop looks once in this many turns, so that a small puzzle never pays for a reading.
const TURNS_PER_CHECK: usize = 256;
/// No reading is taken for the sake of a text of up to this many bytes.
pub(super) const SMALL: usize = 1024;

#[derive(Clone, Default)]
pub(super) struct Room(pub Option<Arc<Limits>>);

impl Room {
    /// Checks that `bytes` more fit beside the measured memory.
    pub fn check(&self, bytes: usize, place: Place) -> Result<(), InputError> {
        let fits = self.0.as_ref().is_none_or(|limits| limits.wait_for_room(bytes));
        if fits { Ok(()) } else { Err(place.error(Fault::Memory)) }
    }

    /// For a loop that copies so many bytes in this turn.
    pub fn check_copy(&self, bytes: usize, turn: usize, place: Place) -> Result<(), InputError> {
        if bytes > SMALL { self.check(bytes, place) } else { self.check_turn(turn, place) }
    }

    /// Before a push: a full list is copied when it grows.
    pub fn check_growth<T>(&self, list: &Vec<T>, place: Place) -> Result<(), InputError> {
        let moved = if list.len() == list.capacity() { size_of_val(&list[..]) } else { 0 };
        self.check_copy(moved, list.len(), place)
    }

    /// For a loop that allocates a little in each turn.
    pub fn check_turn(&self, turn: usize, place: Place) -> Result<(), InputError> {
        if (turn + 1).is_multiple_of(TURNS_PER_CHECK) { self.check(0, place) } else { Ok(()) }
    }
}
