//! What a method runs with: its budget, the tuning, the threads that may help, and the observer.

use std::cell::Cell;

use super::limits::Observer;
use super::threads::ThreadPool;
use super::{Budget, Event, Tally};
use crate::tuning::Tuning;

#[derive(Clone, Copy)]
pub(crate) struct Context<'q> {
    pub budget: &'q Budget<'q>,
    pub tuning: &'q Tuning,
    /// Whether formulas keep the notes that a proof needs.
    pub keeps_notes: bool,
    pub(super) threads: Option<&'q ThreadPool>,
    pub(super) observer: Option<&'q Observer>,
    /// What has been counted and not yet reported.
    pub(super) tally: &'q Cell<Tally>,
}

impl<'q> Context<'q> {
    /// A context with no threads and no observer.
    pub(super) fn new(budget: &'q Budget<'q>, tally: &'q Cell<Tally>) -> Self {
        let tuning = budget.limits.tuning();
        Context { budget, tuning, keeps_notes: false, threads: None, observer: None, tally }
    }

    pub fn with_notes(self) -> Self {
        Context { keeps_notes: true, ..self }
    }

    /// Tells the model-based tester that a technique has done its work. Elsewhere it does nothing.
    #[inline]
    pub fn mark_if(self, _has_worked: bool, _technique: &'static str) {
        #[cfg(test)]
        if _has_worked {
            self.budget.limits.marks.lock().unwrap().insert(_technique);
        }
    }

    pub fn count(self, more: Tally) {
        let mut tally = self.tally.get();
        tally += more;
        self.tally.set(tally);
    }

    /// Runs `work`, and tells the observer what that method took.
    pub fn timed<T>(self, method: &'static str, work: impl FnOnce() -> T) -> T {
        let started = self.observer.map(|_| self.budget.limits.now());
        let result = work();
        if let Some(started) = started {
            let elapsed = self.budget.limits.now().saturating_sub(started);
            self.report(Event::Tried { method, elapsed, tally: self.tally.take() });
        }
        result
    }

    pub fn report(self, event: Event) {
        if let Some(observer) = self.observer {
            observer(event);
        }
    }
}
