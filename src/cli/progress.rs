//! What long work shows on standard error: a status line on a terminal, or the `--verbose` log.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tempter::{Event, Limits};

use crate::stats::Stats;
use crate::terminal;

/// Shorter work shows nothing.
const QUIET_FOR: Duration = Duration::from_millis(500);
const REDRAW_EVERY: Duration = Duration::from_millis(100);

/// The latest bounds of each running case, shared between the workers and the status line.
#[derive(Clone)]
pub struct Watch {
    is_verbose: bool,
    has_status_line: bool,
    bounds: Arc<Mutex<HashMap<usize, Event>>>,
}

impl Watch {
    pub fn new(is_verbose: bool) -> Watch {
        let has_status_line = !is_verbose && terminal::wants_progress();
        Watch { is_verbose, has_status_line, bounds: Arc::default() }
    }

    /// Runs `work` on a case, with limits that report to this watch if anyone is looking.
    pub fn over<T>(&self, number: usize, limits: &Limits, work: impl FnOnce(&Limits) -> T) -> T {
        self.over_with(None, number, limits, work)
    }

    /// The same, and the `stats` hear of each turn too.
    pub fn over_with<T>(
        &self,
        stats: Option<Arc<Stats>>,
        number: usize,
        limits: &Limits,
        work: impl FnOnce(&Limits) -> T,
    ) -> T {
        if !self.is_verbose && !self.has_status_line && stats.is_none() {
            return work(limits);
        }
        let watch = self.clone();
        let result = work(&limits.clone().observe(move |event| {
            stats.iter().for_each(|stats| stats.hear(&event));
            watch.hear(number, event);
        }));
        self.bounds.lock().unwrap().remove(&number);
        result
    }

    fn hear(&self, number: usize, event: Event) {
        if self.is_verbose && matches!(event, Event::Designed { .. }) {
            terminal::say(event);
        } else if !matches!(event, Event::Tried { .. }) {
            self.bounds.lock().unwrap().insert(number, event);
        } else if self.is_verbose {
            let bounds = self.bounds.lock().unwrap().remove(&number);
            terminal::say(format_args!(
                "case {number}: {event}{}",
                after_semicolon(bounds.as_ref())
            ));
        }
    }

    /// What to show while this case holds up the output.
    pub fn status(&self, number: usize) -> String {
        format!("case {number}{}", self.news(number))
    }

    /// Runs `work` that is no case, with a status line that says what it is `doing`.
    pub fn over_all<T>(&self, doing: &str, limits: &Limits, work: impl FnOnce(&Limits) -> T) -> T {
        const NO_CASE: usize = 0;
        self.showing(
            || format!("{doing}{}", self.news(NO_CASE)),
            || self.over(NO_CASE, limits, work),
        )
    }

    fn news(&self, number: usize) -> String {
        after_semicolon(self.bounds.lock().unwrap().get(&number))
    }

    /// Runs `work` on this thread, while another keeps a status line up to date.
    pub fn showing<T>(&self, status: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
        if !self.has_status_line {
            return work();
        }
        let (mut line, (working, done)) = (self.status_line(), mpsc::channel::<()>());
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while done.recv_timeout(REDRAW_EVERY) == Err(RecvTimeoutError::Timeout) {
                    line.show(&status);
                }
            });
            let _until_done = working;
            work()
        })
    }

    pub fn status_line(&self) -> StatusLine {
        StatusLine { is_on: self.has_status_line, started: Instant::now(), drawn: None }
    }
}

fn after_semicolon(bounds: Option<&Event>) -> String {
    bounds.map(|bounds| format!("; {bounds}")).unwrap_or_default()
}

/// One line that is rewritten in place, and wiped when it is dropped.
pub struct StatusLine {
    is_on: bool,
    started: Instant,
    drawn: Option<Instant>,
}

impl StatusLine {
    pub fn show(&mut self, status: impl FnOnce() -> String) {
        let is_due = || self.drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW_EVERY);
        if self.is_on && self.started.elapsed() >= QUIET_FOR && is_due() {
            let seconds = self.started.elapsed().as_secs_f64();
            let _ = write!(io::stderr(), "\r[{seconds:.1} s] {}\x1b[K", status());
            self.drawn = Some(Instant::now());
        }
    }

    pub fn clear(&mut self) {
        if self.drawn.take().is_some() {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
    }

    /// Time spent waiting for input is no work.
    pub fn restart(&mut self) {
        self.clear();
        self.started = Instant::now();
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.clear();
    }
}
