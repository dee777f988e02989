//! The memory that all running questions share.
//!
//! The five large structures are booked in the [`Pool`] by estimate before they are built: graphs,
//! formulas, varisat's copy of a formula, the layers of a sweep, and listed paths. Everything else,
//! such as learnt clauses, is caught by the caller's [`Gauge`], if there is one.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// What a process holds before any question, with room to spare.
const PROGRAM_BYTES: usize = 16_000_000;

pub(super) struct Pool {
    pub limit: usize,
    booked: AtomicUsize,
}

impl Pool {
    pub fn new(limit: usize) -> Pool {
        Pool { limit, booked: AtomicUsize::new(0) }
    }

    /// The most that may be booked. An eighth of the limit, or up to a quarter of a small one, is kept
    /// for input, output and threads. That part is fixed, so what fits does not depend on the threads.
    pub fn most_booked(&self) -> usize {
        self.limit - (self.limit / 8).max(PROGRAM_BYTES.min(self.limit / 4))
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
}

/// The most bytes that a process is taken to gain in a microsecond. The next reading is due before
/// the room that is left could be used up at this rate.
const BYTES_PER_MICROSECOND: usize = 4000;
/// A reading costs some microseconds, so the pause after one is never below the first of these.
const PAUSES_IN_MICROSECONDS: (usize, usize) = (100, 25_000);

/// Below this size it is the program that fills the memory, and stopping a question would not help.
const LEAST_MEASURED: usize = 12_000_000;

/// The caller's way to read how much memory is held.
pub(super) struct Gauge {
    held: fn() -> usize,
    trim: fn(),
    /// When the next reading is due, in microseconds of the limits' clock.
    due: AtomicU64,
}

impl Gauge {
    pub fn new(held: fn() -> usize, trim: fn()) -> Gauge {
        Gauge { held, trim, due: AtomicU64::new(0) }
    }

    pub fn is_due(&self, now: Duration) -> bool {
        now.as_micros() as u64 >= self.due.load(Relaxed)
    }

    /// Whether `bytes` more fit within the pool's limit. The next reading is brought forward by
    /// `bytes / BYTES_PER_MICROSECOND`, and is taken now if that makes it due.
    pub fn has_room_for(&self, bytes: usize, pool: &Pool, now: Duration) -> bool {
        let nearer = |due: u64| due.checked_sub(bytes.div_ceil(BYTES_PER_MICROSECOND) as u64);
        let later = |due| nearer(due).filter(|&due| due > now.as_micros() as u64);
        if self.due.fetch_update(Relaxed, Relaxed, later).is_ok() {
            return true;
        }
        // A sixteenth is kept back for what is allocated before the next reading.
        let most = (pool.limit - pool.limit / 16).max(LEAST_MEASURED);
        let room = || most.checked_sub((self.held)().saturating_add(bytes));
        let room = room().or_else(|| {
            (self.trim)();
            room()
        });
        let (shortest, longest) = PAUSES_IN_MICROSECONDS;
        let pause = room.map_or(0, |room| (room / BYTES_PER_MICROSECOND).clamp(shortest, longest));
        self.due.store(now.as_micros() as u64 + pause as u64, Relaxed);
        room.is_some()
    }
}
