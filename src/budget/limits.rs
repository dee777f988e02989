//! What the caller allows a question to cost, and how it hears of progress.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use super::batch::Batch;
use super::memory::{Gauge, Pool};
use super::threads::ThreadPool;
use super::{Budget, Event};
use crate::answer::Cause;
use crate::tuning::Tuning;

pub(super) type Observer = Arc<dyn Fn(Event) + Send + Sync>;

/// Limits on one question. The default has none. Reaching one gives UNKNOWN, never NO.
///
/// Only [`timeout`](Limits::timeout), [`measure`](Limits::measure) and [`observe`](Limits::observe)
/// cannot do without a clock.
/// On `wasm32-unknown-unknown`, where the standard library has none and panics, give them a
/// [`clock`](Limits::clock), or use [`work`](Limits::work).
#[derive(Clone, Default)]
pub struct Limits {
    pub(super) timeout: Option<Duration>,
    /// When the time-out began, if that was before the question.
    since: Option<Duration>,
    clock: Option<fn() -> Duration>,
    pub(super) work: Option<u64>,
    pub(super) pool: Option<Arc<Pool>>,
    gauge: Option<Arc<Gauge>>,
    pub(super) batch: Option<Arc<Batch>>,
    pub(super) threads: Option<Arc<ThreadPool>>,
    pub(super) cancelled: Option<Arc<AtomicBool>>,
    pub(super) observer: Option<Observer>,
    tuning: Option<Arc<Tuning>>,
    /// The techniques that have done their work under these limits.
    #[cfg(test)]
    pub(crate) marks: Arc<std::sync::Mutex<std::collections::BTreeSet<&'static str>>>,
}

impl Limits {
    /// Stops each question after this long, encoding included.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Limits { timeout: Some(timeout), ..self }
    }

    /// Reads the time from `now` in place of the system's clock. It may count from any moment.
    #[must_use]
    pub fn clock(self, now: fn() -> Duration) -> Self {
        Limits { clock: Some(now), ..self }
    }

    /// Stops each question after this many units of work, of which a second has some tens of
    /// millions. Unlike a time-out it stops at the same point on every run of one release.
    #[must_use]
    pub fn work(self, units: u64) -> Self {
        Limits { work: Some(units), ..self }
    }

    /// Keeps the questions' graphs, formulas, solvers, sweeps and listed paths within this many bytes, by
    /// estimate. What the calling program holds does not count. Learnt clauses count only
    /// with [`measure`](Limits::measure).
    ///
    /// Clones of these limits share the bytes. A question that runs short only because others
    /// are running starts again alone, so its answer does not depend on the number of threads.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Limits { pool: Some(Arc::new(Pool::new(bytes))), batch: Some(Arc::default()), ..self }
    }

    /// Also holds the bytes that `held` reports to the limit of [`memory`](Limits::memory). A program
    /// that wants to cap its whole process passes a function that reads its resident size.
    ///
    /// `held` is called every few milliseconds, and more often near the limit. Before a question is
    /// stopped, `trim` may give freed memory back to the system.
    #[must_use]
    pub fn measure(self, held: fn() -> usize, trim: fn()) -> Self {
        Limits { gauge: Some(Arc::new(Gauge::new(held, trim))), ..self }
    }

    /// Lets a hard question on a large maze, or a pack of levels, start threads while fewer than
    /// `threads` are at work. Without this the library starts none.
    ///
    /// Clones of these limits share the number, and each running question counts as one. Answers
    /// and paths do not depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Limits { threads: (threads > 1).then(|| Arc::new(ThreadPool::new(threads))), ..self }
    }

    /// Stops soon after `flag` becomes true.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Limits { cancelled: Some(flag), ..self }
    }

    /// Calls `observer`, on the working thread, as the work goes on.
    #[must_use]
    pub fn observe(self, observer: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Limits { observer: Some(Arc::new(observer)), ..self }
    }

    /// Like [`Limits::observe`], but an observer that was given before still hears of each event.
    #[must_use]
    pub fn also_observe(self, observer: impl Fn(Event) + Send + Sync + 'static) -> Self {
        let earlier = self.observer.clone();
        self.observe(move |event| {
            earlier.iter().for_each(|earlier| earlier(event.clone()));
            observer(event);
        })
    }

    /// Changes rows of the table in `src/tuning.rs`, as in `tiles=0,tile_side=8`. This is for tests
    /// and benchmarks, and is no stable interface: any release may change or drop it.
    #[doc(hidden)]
    pub fn tune(self, settings: &str) -> Result<Self, String> {
        Ok(Limits { tuning: Some(Arc::new(self.tuning().clone().with(settings)?)), ..self })
    }

    #[inline]
    pub(super) fn tuning(&self) -> &Tuning {
        self.tuning.as_deref().unwrap_or(&Tuning::DEFAULT)
    }

    /// Limits whose time-out begins now, for all the questions that they are used for.
    pub(crate) fn with_shared_clock(&self) -> Limits {
        Limits { since: self.start_clock(), ..self.clone() }
    }

    /// Checks the shared clock, and that a result of `bytes` fits beside what is booked.
    pub(crate) fn check_result(&self, bytes: usize) -> Result<(), Cause> {
        Budget::start(self, self.since).check_clock()?;
        let fits = |pool: &Pool| bytes.saturating_add(pool.booked()) <= pool.limit;
        if self.pool.as_deref().is_none_or(fits) { Ok(()) } else { Err(Cause::Memory) }
    }

    /// Whether `bytes` more fit beside the measured memory. True if nothing is measured.
    pub(super) fn has_room_for(&self, bytes: usize) -> bool {
        let measured = self.gauge.as_ref().zip(self.pool.as_ref());
        measured.is_none_or(|(gauge, pool)| gauge.has_room_for(bytes, pool, self.now()))
    }

    /// Whether the measured memory is within the limit. Loops ask this all the time, so until a
    /// reading is due it writes nothing that the threads share, as `has_room_for(0)` would.
    pub(super) fn has_room(&self) -> bool {
        self.gauge.as_ref().is_none_or(|gauge| !gauge.is_due(self.now()) || self.has_room_for(0))
    }

    pub(super) fn now(&self) -> Duration {
        static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
        self.clock.map_or_else(|| FIRST_READING.elapsed(), |now| now())
    }

    pub(super) fn start_clock(&self) -> Option<Duration> {
        self.since.or_else(|| self.timeout.map(|_| self.now()))
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("timeout", &self.timeout)
            .field("work", &self.work)
            .field("memory", &self.pool.as_ref().map(|pool| pool.limit))
            .field("threads", &self.threads.as_ref().map_or(1, |threads| threads.size))
            .finish_non_exhaustive()
    }
}
