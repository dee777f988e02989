//! The meter of one question: time, work, memory and cancellation.
//!
//! Work is counted, not timed, so that methods take the same time slices on every run. A unit is one
//! byte of varisat's proof, or a step of a search that costs about as much.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Limits;
use crate::answer::Cause;

/// Memory is booked in units of this size, and a lease below it is free: small cases then never
/// touch the pool that the threads share.
pub(super) const PAGE: usize = 1 << 16;

/// The steps of [`Budget::for_each`] between two checks of the limits: about a millisecond.
pub(super) const STEPS_BETWEEN_CHECKS: usize = 1 << 16;

/// Why a method must return before it is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Stop {
    #[error(transparent)]
    Limit(Cause),
    /// Only inside [`Budget::slice`], which catches it.
    #[error("the time slice is over")]
    SliceOver,
}

impl Stop {
    pub const MEMORY: Stop = Stop::Limit(Cause::Memory);

    /// The limit behind a stop that came from outside any time slice.
    pub fn cause(self) -> Cause {
        match self {
            Stop::Limit(cause) => cause,
            Stop::SliceOver => unreachable!("`Budget::slice` catches the end of a time slice"),
        }
    }
}

/// How a time slice ended.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Slice<T> {
    Finished(T),
    /// The method used up its work, and was stopped.
    Preempted,
}

/// The bytes for so many things of each size. The sum saturates, as it may overflow on a 32-bit
/// target, and no lease of `usize::MAX` is granted.
pub(crate) fn estimate<const N: usize>(things: [(usize, usize); N]) -> usize {
    things
        .into_iter()
        .map(|(count, size)| count.saturating_mul(size))
        .fold(0, usize::saturating_add)
}

/// What one question has used of its limits.
pub(crate) struct Budget<'l> {
    pub(super) limits: &'l Limits,
    /// Only if a limit needs it: `wasm32-unknown-unknown` has no clock.
    pub(super) started: Option<Duration>,
    /// For a job: set once it is no longer needed.
    is_over: Option<&'l AtomicBool>,
    work: Cell<u64>,
    next_check: Cell<u64>,
    slice_ends: Cell<u64>,
    booked: Cell<usize>,
    /// Whether it ran short of memory that other questions or jobs held.
    pub(super) crowded: Cell<bool>,
}

impl<'l> Budget<'l> {
    pub(super) fn start(limits: &'l Limits, started: Option<Duration>) -> Self {
        Budget {
            limits,
            started,
            is_over: None,
            work: Cell::new(0),
            next_check: Cell::new(limits.tuning().work_between_checks),
            slice_ends: Cell::new(u64::MAX),
            booked: Cell::new(0),
            crowded: Cell::new(false),
        }
    }

    /// Makes budgets for jobs, on any thread. Each goes on from what this one has used so far.
    pub(super) fn fork(&self, is_over: &'l AtomicBool) -> impl Fn() -> Self + Sync + use<'l> {
        let Budget { limits, started, .. } = *self;
        let (work, booked, is_over) = (self.work.get(), self.booked.get(), Some(is_over));
        move || Budget {
            is_over,
            work: work.into(),
            booked: booked.into(),
            ..Budget::start(limits, started)
        }
    }

    /// The units spent so far.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Counts work, and says when to stop. Cheap enough for an inner loop.
    #[inline]
    pub fn spend(&self, units: usize) -> Result<(), Stop> {
        self.spend_many(units as u64)
    }

    #[inline]
    pub(super) fn spend_many(&self, units: u64) -> Result<(), Stop> {
        let work = self.work.get() + units;
        self.work.set(work);
        if work >= self.next_check.get() {
            self.check()?;
            if self.limits.work.is_some_and(|limit| work > limit) {
                return Err(Stop::Limit(Cause::Work));
            } else if work >= self.slice_ends.get() {
                return Err(Stop::SliceOver);
            }
            self.next_check.set(work + self.limits.tuning().work_between_checks);
        }
        Ok(())
    }

    /// Spends a debt, or as much of it as the time slice has left. So a long step that cannot be preempted, if it
    /// is paid for first, waits until the other methods have had as much.
    pub fn pay(&self, debt: &mut u64) -> Result<(), Stop> {
        let now = self.slice_ends.get().saturating_sub(self.work.get()).min(*debt);
        *debt -= now;
        self.spend_many(now)?;
        if *debt == 0 { Ok(()) } else { Err(Stop::SliceOver) }
    }

    /// Checks the limits now. It never ends a time slice, so it suits work that cannot be resumed.
    pub fn check(&self) -> Result<(), Stop> {
        self.check_clock().map_err(Stop::Limit)?;
        if self.crowded.get() || !self.limits.has_room() {
            return Err(self.out_of_measured_memory());
        }
        Ok(())
    }

    /// A loop of cheap steps, of which there may be millions, that checks the limits now and then.
    /// It counts no work, and never ends a time slice.
    pub fn for_each<T>(
        &self,
        items: impl Iterator<Item = T>,
        mut step: impl FnMut(T),
    ) -> Result<(), Stop> {
        items.enumerate().try_for_each(|(index, item)| {
            step(item);
            if (index + 1).is_multiple_of(STEPS_BETWEEN_CHECKS) { self.check() } else { Ok(()) }
        })
    }

    /// Collects items that hold memory of their own, and checks the limits after each.
    pub fn collect<T>(&self, items: impl Iterator<Item = T>) -> Result<Vec<T>, Stop> {
        let mut all = Vec::with_capacity(items.size_hint().0.min(PAGE));
        for item in items {
            self.push(&mut all, item)?;
        }
        Ok(all)
    }

    /// Adds to a list that may grow large, and checks the limits.
    pub fn push<T>(&self, list: &mut Vec<T>, item: T) -> Result<(), Stop> {
        if list.len() == list.capacity() {
            self.check_room(size_of_val(&list[..]))?;
        }
        list.push(item);
        self.check()
    }

    /// Checks that `bytes` more fit beside the measured memory, as when an array is held twice
    /// while it moves.
    pub fn check_room(&self, bytes: usize) -> Result<(), Stop> {
        let fits = bytes < PAGE || self.limits.has_room_for(bytes);
        if fits { Ok(()) } else { Err(self.out_of_measured_memory()) }
    }

    /// A reading is of all questions together. If others hold any of it, this one is crowded.
    fn out_of_measured_memory(&self) -> Stop {
        if self.limits.pool.as_ref().is_some_and(|pool| pool.booked() > self.booked.get()) {
            self.crowded.set(true);
        }
        Stop::MEMORY
    }

    /// Like [`Budget::check`], but not for memory. So it suits output, which a second run could not take back.
    pub fn check_clock(&self) -> Result<(), Cause> {
        let elapsed = |started| self.limits.now().saturating_sub(started);
        let is_late = |timeout| self.started.map_or(Duration::ZERO, elapsed) >= timeout;
        let mut flags = self.limits.cancelled.as_deref().into_iter().chain(self.is_over);
        if flags.any(|flag| flag.load(Relaxed)) {
            Err(Cause::Cancelled)
        } else if self.limits.timeout.is_some_and(is_late) {
            Err(Cause::Timeout)
        } else {
            Ok(())
        }
    }

    /// Gives `method` a time slice of about `work` units.
    pub fn slice<T>(
        &self,
        work: u64,
        method: impl FnOnce() -> Result<T, Stop>,
    ) -> Result<Slice<T>, Stop> {
        let outer = self.slice_ends.get();
        self.slice_ends.set(outer.min(self.work.get().saturating_add(work)));
        let result = method();
        self.slice_ends.set(outer);
        match result {
            Err(Stop::SliceOver) if self.work.get() < outer => Ok(Slice::Preempted),
            result => result.map(Slice::Finished),
        }
    }

    /// The most bytes that can be booked, whatever other questions hold.
    pub fn most_bytes(&self) -> usize {
        self.limits.pool.as_ref().map_or(usize::MAX, |pool| pool.most_booked())
    }

    /// Books memory until the lease is dropped.
    pub fn lease(&self, bytes: usize) -> Result<Lease<'_>, Stop> {
        let mut lease = self.empty_lease();
        lease.grow_to(bytes)?;
        Ok(lease)
    }

    pub fn empty_lease(&self) -> Lease<'_> {
        Lease { budget: self, bytes: 0 }
    }
}

/// Memory booked for one structure.
pub(crate) struct Lease<'b> {
    budget: &'b Budget<'b>,
    bytes: usize,
}

impl Lease<'_> {
    /// Raises the booking to `bytes`, if it is lower.
    pub fn grow_to(&mut self, bytes: usize) -> Result<(), Stop> {
        let more = (bytes - bytes % PAGE).saturating_sub(self.bytes);
        let Budget { limits, booked, crowded, .. } = self.budget;
        let own = booked.get().saturating_add(more);
        if own > isize::MAX as usize {
            // Even without a limit, no more can be addressed.
            return Err(Stop::MEMORY);
        }
        let Some(pool) = limits.pool.as_ref().filter(|_| more > 0) else { return Ok(()) };
        if !pool.book(more) {
            self.budget.check_clock().map_err(Stop::Limit)?;
            crowded.set(crowded.get() || own <= pool.most_booked());
            return Err(Stop::MEMORY);
        }
        booked.set(own);
        self.bytes += more;
        self.budget.check_room(more)
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        if let Some(pool) = self.budget.limits.pool.as_ref().filter(|_| self.bytes > 0) {
            pool.release(self.bytes);
            self.budget.booked.set(self.budget.booked.get() - self.bytes);
        }
    }
}
