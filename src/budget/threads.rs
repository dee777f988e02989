//! Several jobs of one question, on the threads that other questions leave idle.
//!
//! Invariant: the caller hears the same on any number of threads. A job sees nothing of the others
//! and has a budget of its own, and what it tells is passed on in the order of the jobs. Threads
//! only run later jobs early, in case they are needed.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::{Context, Stop, Tally};
use crate::answer::Cause;

/// How often a question that waits for its jobs looks for a thread that has become idle.
const LOOK_EVERY: Duration = Duration::from_millis(20);

/// How a job tells of a finding. An error means that the job is no longer needed.
pub(crate) type Tell<'t, T> = &'t mut dyn FnMut(T) -> Result<(), Stop>;

/// The threads that all running questions share.
pub(super) struct ThreadPool {
    pub size: usize,
    busy: AtomicUsize,
}

/// One of them, at work until this is dropped.
pub(super) struct Busy<'c>(&'c ThreadPool);

impl ThreadPool {
    pub fn new(size: usize) -> ThreadPool {
        ThreadPool { size, busy: AtomicUsize::new(0) }
    }

    /// Counts in the thread that a question came on.
    pub fn join(&self) -> Busy<'_> {
        self.busy.fetch_add(1, Relaxed);
        Busy(self)
    }

    fn take_idle(&self) -> Option<Busy<'_>> {
        let one_more = |busy| (busy < self.size).then_some(busy + 1);
        self.busy.fetch_update(Relaxed, Relaxed, one_more).ok().map(|_| Busy(self))
    }
}

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Relaxed);
    }
}

/// A finding or the end of a job, with its work since its last message.
struct Message<T, R> {
    work: u64,
    tally: Tally,
    content: Content<T, R>,
}

enum Content<T, R> {
    Finding(T),
    End { result: Result<R, Stop>, was_crowded: bool },
}

impl Context<'_> {
    /// Does the jobs until `hear` has heard enough, and then gives `None`. Otherwise it gives each
    /// job's result. A job that runs out of memory ends alone; any other limit ends them all.
    ///
    /// If there are several, each should be long enough to pay for starting a thread.
    pub fn share_out<J: Send, T: Send, R: Send>(
        self,
        jobs: Vec<J>,
        run: impl Fn(J, Context, Tell<T>) -> Result<R, Stop> + Sync,
        mut hear: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<Option<Vec<Option<R>>>, Stop> {
        let is_over = AtomicBool::new(false);
        let new_budget = self.budget.fork(&is_over);
        let work_on = |job, send: &mut dyn FnMut(Message<T, R>)| {
            let (budget, tally) = (new_budget(), Cell::default());
            let mut told = budget.work();
            let mut say = |content| {
                let before = std::mem::replace(&mut told, budget.work());
                send(Message { work: told - before, tally: tally.take(), content });
            };
            // A job has no observer, as it may run on another thread, and out of order.
            let result = run(job, Context::new(&budget, &tally), &mut |finding| {
                say(Content::Finding(finding));
                if is_over.load(Relaxed) { Err(Stop::Limit(Cause::Cancelled)) } else { Ok(()) }
            });
            say(Content::End { result, was_crowded: budget.crowded.get() });
        };
        let mut outcome = Ok(Some(Vec::new()));
        let mut receive = |message| {
            let Ok(Some(results)) = &mut outcome else { return };
            match self.receive(message, results, &mut hear) {
                Ok(ControlFlow::Continue(())) => return,
                end => outcome = end.map(|_| None),
            }
            is_over.store(true, Relaxed);
        };
        let threads = self.threads.filter(|_| jobs.len() > 1);
        let left = match threads {
            Some(threads) => on_threads(threads, jobs, &is_over, &work_on, &mut receive),
            None => jobs,
        };
        let needed = left.into_iter().take_while(|_| !is_over.load(Relaxed));
        needed.for_each(|job| work_on(job, &mut receive));
        outcome
    }

    fn receive<T, R>(
        self,
        Message { work, tally, content }: Message<T, R>,
        results: &mut Vec<Option<R>>,
        hear: impl FnOnce(T) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Stop> {
        self.count(tally);
        let spent = self.budget.spend_many(work);
        match content {
            // What was found before the time ran out is kept.
            Content::Finding(finding) if spent != Err(Stop::Limit(Cause::Work)) => {
                if hear(finding).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Content::Finding(_) => {}
            Content::End { was_crowded: true, .. } => {
                self.budget.crowded.set(true);
                return Err(Stop::MEMORY);
            }
            Content::End { result: Err(Stop::MEMORY), .. } => results.push(None),
            Content::End { result, .. } => results.push(Some(result?)),
        }
        spent.map(ControlFlow::Continue)
    }
}

/// Does the jobs on other threads, while this one only receives. If not even one can be started, it
/// gives the jobs back.
fn on_threads<J: Send, M: Send>(
    threads: &ThreadPool,
    jobs: Vec<J>,
    is_over: &AtomicBool,
    work_on: &(impl Fn(J, &mut dyn FnMut(M)) + Sync),
    receive: &mut impl FnMut(M),
) -> Vec<J> {
    let (senders, receivers): (Vec<_>, Vec<_>) = jobs.iter().map(|_| mpsc::channel()).unzip();
    let waiting = Mutex::new(jobs.into_iter().zip(senders));
    let waiting = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
    let work_through = |_busy: Option<Busy>| {
        let _alarm = RaisedByPanic(is_over);
        let next = || waiting().next().filter(|_| !is_over.load(Relaxed));
        while let Some((job, sender)) = next() {
            work_on(job, &mut |message| _ = sender.send(message));
        }
    };
    std::thread::scope(|scope| {
        let start =
            |worker| std::thread::Builder::new().spawn_scoped(scope, || work_through(worker));
        // The first worker needs no idle thread, as this one now only waits.
        if start(None).is_err() {
            return;
        }
        let (mut started, _alarm) = (1, RaisedByPanic(is_over));
        for receiver in &receivers {
            while !is_over.load(Relaxed) {
                while started < receivers.len() && waiting().len() > 0 {
                    let Some(worker) = threads.take_idle() else { break };
                    started += 1;
                    // The jobs get done without it too.
                    _ = start(Some(worker));
                }
                match receiver.recv_timeout(LOOK_EVERY) {
                    Ok(message) => receive(message),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        }
    });
    waiting().by_ref().map(|(job, _)| job).collect()
}

/// A panic on one thread must stop the others, or they would wait for it.
struct RaisedByPanic<'f>(&'f AtomicBool);

impl Drop for RaisedByPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(std::thread::panicking(), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;
    use crate::Limits;

    /// Job j tells 10j, 10j + 1 and so on to 10j + 9.
    fn heard_until(enough: usize, limits: Limits) -> (Vec<usize>, Result<bool, Stop>) {
        let count = |job: usize, context: Context, tell: Tell<usize>| {
            (0..10).try_for_each(|step| {
                context.budget.spend(5000).and_then(|()| tell(10 * job + step))
            })
        };
        limits.run(|context| {
            let mut heard = Vec::new();
            let outcome = context.share_out((0..5).collect(), count, |number| {
                heard.push(number);
                if number == enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            (heard, outcome.map(|results| results.is_some()))
        })
    }

    #[test]
    fn findings_come_in_order_on_any_number_of_threads() {
        for threads in [1, 2, 8] {
            let limits = Limits::default().threads(threads);
            assert_eq!(heard_until(99, limits.clone()), ((0..50).collect(), Ok(true)));
            assert_eq!(heard_until(23, limits.clone()), ((0..24).collect(), Ok(false)));
            let out_of_work = Err(Stop::Limit(Cause::Work));
            assert_eq!(heard_until(99, limits.work(75_000)), ((0..15).collect(), out_of_work));
        }
    }

    #[test]
    fn threads_start_only_when_asked_for() {
        let threads_of = |limits: Limits, together: usize| {
            let all_run = Barrier::new(together);
            let own_id = |(), _: Context, _: Tell<()>| {
                all_run.wait();
                Ok(std::thread::current().id())
            };
            let hear = |()| ControlFlow::Continue(());
            limits.run(|context| context.share_out(vec![(); 2], own_id, hear))
        };
        let here = Some(std::thread::current().id());
        assert_eq!(threads_of(Limits::default(), 1), Ok(Some(vec![here, here])));
        let two = threads_of(Limits::default().threads(2), 2).unwrap().unwrap();
        assert_ne!(two[0], two[1]);
    }

    #[test]
    #[should_panic]
    fn a_panic_in_a_job_reaches_the_caller() {
        let fail = |(), _: Context, _: Tell<()>| -> Result<(), Stop> { panic!("unsound") };
        let hear = |()| ControlFlow::Continue(());
        let ask = |context: Context| context.share_out(vec![(); 9], fail, hear).is_ok();
        Limits::default().threads(2).run(ask);
    }
}
