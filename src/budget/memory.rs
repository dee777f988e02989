//! The memory that all running questions share.
//!
//! Large structures are booked here by estimate before they are built. What cannot be foreseen,
//! such as the clauses that varisat learns, is caught by reading the process's resident size.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

pub(super) struct Pool {
    limit: usize,
    booked: AtomicUsize,
    /// Each running question reads; one that needs all the memory writes.
    room: RwLock<()>,
}

impl Pool {
    pub fn new(limit: usize) -> Pool {
        Pool { limit, booked: AtomicUsize::new(0), room: RwLock::new(()) }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn booked(&self) -> usize {
        self.booked.load(Relaxed)
    }

    /// Books `bytes` if they fit.
    pub fn book(&self, bytes: usize) -> bool {
        let more = |booked: usize| booked.checked_add(bytes).filter(|&sum| sum <= self.limit);
        self.booked.fetch_update(Relaxed, Relaxed, more).is_ok()
    }

    pub fn release(&self, bytes: usize) {
        self.booked.fetch_sub(bytes, Relaxed);
    }

    pub fn share(&self) -> RwLockReadGuard<'_, ()> {
        self.room.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn monopolise(&self) -> RwLockWriteGuard<'_, ()> {
        self.room.write().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The process's resident bytes, where the system tells.
pub(super) fn resident() -> Option<usize> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem)
}
