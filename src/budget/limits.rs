//! What the caller allows a question to cost, and how it hears of progress.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use super::memory::{Gauge, Pool};
use super::threads::ThreadPool;
use super::{Budget, Tally};
use crate::tuning::Tuning;

/// Something that happened during a long computation. Prints as a line for a log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A method had a time slice.
    #[non_exhaustive]
    Tried {
        /// The method's name, for people to read.
        method: &'static str,
        /// How long the time slice took.
        elapsed: Duration,
        /// What it asked of the solver.
        tally: Tally,
    },
    /// What is known so far about the longest path.
    #[non_exhaustive]
    Bounds {
        /// A path of this many steps has been found.
        at_least: usize,
        /// None has more steps than this.
        at_most: usize,
    },
    /// A pack has got one more level.
    #[non_exhaustive]
    Designed {
        /// The levels that it has now.
        levels: usize,
        /// The levels that it is to have.
        of: usize,
    },
    /// A count has passed one more cell of a block of the maze.
    #[non_exhaustive]
    Swept {
        /// The cells that it has passed.
        cells: usize,
        /// The cells that it must pass.
        of: usize,
        /// The states that it holds.
        states: usize,
    },
    /// A count is given up before it begins, as it would not fit the limit on memory.
    #[non_exhaustive]
    NeedsMemory {
        /// About how much it would take.
        bytes: usize,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Event::Tried { method, elapsed, .. } => {
                write!(f, "{method}: {:.6} s", elapsed.as_secs_f64())
            }
            Event::Designed { levels, of } => write!(f, "{levels} of {of} levels"),
            Event::Swept { cells, of, states } => {
                write!(f, "{cells} of {of} cells swept, {states} states")
            }
            Event::NeedsMemory { bytes } => match bytes.div_ceil(1_000_000) {
                megabytes @ ..10_000 => write!(f, "the count would need about {megabytes} MB"),
                _ if *bytes == usize::MAX => {
                    f.write_str("the count would need more memory than any machine has")
                }
                megabytes => {
                    write!(f, "the count would need about {} GB", megabytes.div_ceil(1000))
                }
            },
            Event::Bounds { at_least, at_most } => {
                write!(f, "the longest path has {at_least} to {at_most} steps")
            }
        }
    }
}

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
    threads: Option<Arc<ThreadPool>>,
    pub(super) cancelled: Option<Arc<AtomicBool>>,
    pub(super) observer: Option<Arc<dyn Fn(Event) + Send + Sync>>,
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

    /// Keeps the questions' graphs, formulas, solvers and sweeps within this many bytes, by estimate.
    /// What the calling program holds does not count. Learnt clauses and lists of paths count only
    /// with [`measure`](Limits::measure).
    ///
    /// Clones of these limits share the bytes. A question that runs short only because others
    /// are running starts again alone, so its answer does not depend on the number of threads.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Limits { pool: Some(Arc::new(Pool::new(bytes))), ..self }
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
    pub(crate) fn tuning(&self) -> &Tuning {
        self.tuning.as_deref().unwrap_or(&Tuning::DEFAULT)
    }

    /// Limits whose time-out begins now, for all the questions that they are used for.
    pub(crate) fn with_shared_clock(&self) -> Limits {
        Limits { since: self.start_clock(), ..self.clone() }
    }

    /// Whether `bytes` more fit beside the measured memory. True if nothing is measured.
    pub(crate) fn has_room_for(&self, bytes: usize) -> bool {
        let measured = self.gauge.as_ref().zip(self.pool.as_ref());
        measured.is_none_or(|(gauge, pool)| gauge.has_room_for(bytes, pool, self.now()))
    }

    /// Like [`Limits::has_room_for`], for work outside any question. If the running questions hold
    /// the memory, it waits for them to end.
    pub(crate) fn wait_for_room(&self, bytes: usize) -> bool {
        let once_alone =
            |pool: &Pool| pool.monopolise(|| true).is_some_and(|_| self.has_room_for(bytes));
        self.has_room_for(bytes) || self.pool.as_deref().is_some_and(once_alone)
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

    fn start_clock(&self) -> Option<Duration> {
        self.since.or_else(|| self.timeout.map(|_| self.now()))
    }

    /// Runs a question on a fresh budget: once more, alone and on one thread, if others crowded it
    /// out of memory.
    pub(crate) fn run<T>(&self, mut question: impl FnMut(&Budget) -> T) -> T {
        let seat = self.pool.as_deref().map(Pool::share);
        let threads = self.threads.as_deref();
        let _busy = threads.map(ThreadPool::join);
        let budget = Budget { threads, ..Budget::start(self, self.start_clock()) };
        let result = question(&budget);
        let Some(pool) = self.pool.as_ref().filter(|_| budget.was_crowded()) else { return result };
        drop((seat, result));
        // The clock runs on. If it runs out during the wait, the second run stops at once.
        let _room = pool.monopolise(|| budget.check_clock().is_ok());
        question(&Budget::start(self, budget.started))
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("timeout", &self.timeout)
            .field("work", &self.work)
            .field("memory", &self.pool.as_ref().map(|pool| pool.limit()))
            .field("threads", &self.threads.as_ref().map_or(1, |threads| threads.size))
            .finish_non_exhaustive()
    }
}
