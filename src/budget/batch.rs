//! Questions that run side by side within one limit on memory.
//!
//! Invariant: an answer does not depend on what else is running. A question that is *crowded*, which
//! means short of memory only because others hold it, runs again alone.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, TryLockError};
use std::time::Duration;

use super::threads::ThreadPool;
use super::{Budget, Context, Limits};

/// The standard lock has no wait with a deadline.
const POLL: Duration = Duration::from_millis(2);

#[derive(Default)]
pub(super) struct Batch {
    /// Each running question holds it for reading, and one that runs alone for writing.
    lock: RwLock<()>,
    /// The questions that wait to run alone. No new one starts meanwhile.
    waiting: AtomicUsize,
}

impl Batch {
    /// Runs `work` beside the other questions.
    fn together<T>(&self, work: impl FnOnce() -> T) -> T {
        while self.waiting.load(Relaxed) > 0 {
            std::thread::sleep(POLL);
        }
        let _guard = self.lock.read().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    /// Runs `work` once the other questions have ended, or as soon as `may_wait` is false.
    fn alone<T>(&self, may_wait: impl Fn() -> bool, work: impl FnOnce() -> T) -> T {
        self.waiting.fetch_add(1, Relaxed);
        let _guard = loop {
            match self.lock.try_write() {
                Err(TryLockError::WouldBlock) if may_wait() => std::thread::sleep(POLL),
                guard => break guard,
            }
        };
        self.waiting.fetch_sub(1, Relaxed);
        work()
    }
}

impl Limits {
    /// Runs a question on a fresh budget, and if it was crowded once more: alone, and on one thread.
    pub(crate) fn run<T>(&self, mut question: impl FnMut(Context) -> T) -> T {
        let threads = self.threads.as_deref();
        let Some(batch) = &self.batch else {
            let _busy = threads.map(ThreadPool::join);
            return self.ask(&Budget::start(self, self.start_clock()), threads, question);
        };
        let (result, first) = batch.together(|| {
            let (_busy, budget) =
                (threads.map(ThreadPool::join), Budget::start(self, self.start_clock()));
            (self.ask(&budget, threads, &mut question), budget)
        });
        if !first.crowded.get() {
            return result;
        }
        drop(result);
        // The clock runs on. If it runs out during the wait, the second run stops at once.
        let again = || self.ask(&Budget::start(self, first.started), None, question);
        batch.alone(|| first.check_clock().is_ok(), again)
    }

    fn ask<T>(
        &self,
        budget: &Budget,
        threads: Option<&ThreadPool>,
        question: impl FnOnce(Context) -> T,
    ) -> T {
        let observer = self.observer.as_ref();
        question(Context { threads, observer, ..Context::new(budget, &Cell::default()) })
    }

    /// Like [`Limits::has_room_for`], for work outside any question. If the running questions hold
    /// the memory, it waits for them to end.
    pub(crate) fn wait_for_room(&self, bytes: usize) -> bool {
        let has_room = || self.has_room_for(bytes);
        has_room() || self.batch.as_ref().is_some_and(|batch| batch.alone(|| true, has_room))
    }
}
