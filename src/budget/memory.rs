//! The memory that all running questions share.
//!
//! Large structures are booked here by estimate before they are built. What cannot be foreseen,
//! such as the clauses that varisat learns, is caught by reading the process's resident size.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};
use std::time::Duration;

/// The standard lock has no wait with a deadline.
const POLL: Duration = Duration::from_millis(2);

/// What a process holds before any question, with room to spare.
const PROGRAM_BYTES: usize = 16_000_000;

pub(super) struct Pool {
    limit: usize,
    booked: AtomicUsize,
    /// Each running question reads; one that needs all the memory writes.
    room: RwLock<()>,
    /// The questions that wait to write. No new one starts meanwhile.
    queueing: AtomicUsize,
}

impl Pool {
    pub fn new(limit: usize) -> Pool {
        Pool {
            limit,
            booked: AtomicUsize::new(0),
            room: RwLock::new(()),
            queueing: AtomicUsize::new(0),
        }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// An eighth is kept back for the input, the output and the threads, and of a small limit up to
    /// a quarter. It is the same for any number of threads, and so is what fits.
    pub fn most_booked(&self) -> usize {
        self.limit - (self.limit / 8).max(PROGRAM_BYTES.min(self.limit / 4))
    }

    /// A sixteenth is kept back for what may be allocated before the next reading.
    pub fn most_resident(&self) -> usize {
        self.limit - self.limit / 16
    }

    pub fn booked(&self) -> usize {
        self.booked.load(Relaxed)
    }

    /// Books `bytes` if they fit.
    pub fn book(&self, bytes: usize) -> bool {
        let more =
            |booked: usize| booked.checked_add(bytes).filter(|&sum| sum <= self.most_booked());
        self.booked.fetch_update(Relaxed, Relaxed, more).is_ok()
    }

    pub fn release(&self, bytes: usize) {
        self.booked.fetch_sub(bytes, Relaxed);
    }

    pub fn share(&self) -> RwLockReadGuard<'_, ()> {
        while self.queueing.load(Relaxed) > 0 {
            std::thread::sleep(POLL);
        }
        self.room.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the other questions to end, for as long as `may_wait` allows.
    pub fn monopolise(&self, may_wait: impl Fn() -> bool) -> Option<RwLockWriteGuard<'_, ()>> {
        self.queueing.fetch_add(1, Relaxed);
        let room = loop {
            match self.room.try_write() {
                Ok(room) => break Some(room),
                Err(TryLockError::Poisoned(error)) => break Some(error.into_inner()),
                Err(TryLockError::WouldBlock) if may_wait() => std::thread::sleep(POLL),
                Err(TryLockError::WouldBlock) => break None,
            }
        };
        self.queueing.fetch_sub(1, Relaxed);
        room
    }
}

/// Whether the system may tell the resident size. If not, only the estimates count.
pub(super) const IS_MEASURABLE: bool = cfg!(not(target_family = "wasm"));

/// The process's resident bytes, where the system tells.
pub(super) fn resident() -> Option<usize> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem)
}
