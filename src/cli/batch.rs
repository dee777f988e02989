//! Cases on all cores, with the output in the input's order.
//!
//! Workers take turns to read a job, so an answer never waits for later input. Each job has a slot
//! in a bounded queue, and the calling thread prints the slots from the front as they fill.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use tempter::{Cause, Limits};

use crate::progress::Watch;
use crate::resources::ResourceArgs;
use crate::source::{Job, Source};
use crate::{Status, interrupt, terminal};

/// How far the workers may run ahead of the output, in cases and in bytes.
const MOST_SLOTS: usize = 8192;
const MOST_BYTES: usize = 8 << 20;
/// Answers that come within this time of each other share one write.
const GATHER_FOR: Duration = Duration::from_millis(4);
/// How often the printer looks up from its waiting, for progress and for signals.
const LOOK_UP_EVERY: Duration = Duration::from_millis(50);

/// What one case has to say.
#[derive(Default)]
pub struct Report {
    pub output: String,
    /// Lines for standard error.
    pub remarks: Vec<String>,
    pub is_incomplete: bool,
}

impl Report {
    /// A report that, if the case was `stopped`, also says why.
    pub fn new(number: usize, output: String, stopped: Option<Cause>) -> Report {
        let advice = if stopped == Some(Cause::Memory) { " (see --memory)" } else { "" };
        let remark = stopped.map(|cause| format!("case {number}: {cause}{advice}"));
        Report { output, remarks: remark.into_iter().collect(), is_incomplete: stopped.is_some() }
    }
}

/// Runs `work` on every job, and prints the reports. The first error ends it.
pub fn run(
    source: Source,
    resources: &ResourceArgs,
    work: impl Fn(Job, &Limits) -> Result<Report> + Send + Sync + 'static,
) -> Result<Status> {
    let batch = Arc::new(Batch {
        source: Mutex::new(Some(source)),
        queue: Mutex::default(),
        printer: Condvar::new(),
        room: Condvar::new(),
        watch: Watch::new(resources.verbose),
        limits: resources.limits(),
        work: Box::new(work),
    });
    // The workers are never joined: one may be blocked on input that will not come.
    let spawn = |_| {
        let batch = batch.clone();
        std::thread::Builder::new().spawn(move || batch.work_through()).map(drop)
    };
    let spawned = (0..resources.threads()).try_for_each(spawn).context("cannot start a thread");
    let status = spawned.and_then(|()| batch.print_all());
    batch.wind_down();
    status
}

type Work = dyn Fn(Job, &Limits) -> Result<Report> + Send + Sync;

struct Batch {
    /// `None` once it has ended.
    source: Mutex<Option<Source>>,
    queue: Mutex<Queue>,
    printer: Condvar,
    room: Condvar,
    watch: Watch,
    limits: Limits,
    work: Box<Work>,
}

enum Slot {
    /// The case's number.
    Working(usize),
    Filled(Result<Report>),
}

#[derive(Default)]
struct Queue {
    slots: VecDeque<Slot>,
    /// How many slots have left by the front.
    printed: usize,
    bytes: usize,
    working: usize,
    has_all_input: bool,
    is_printer_idle: bool,
}

impl Queue {
    fn is_ready(&self) -> bool {
        matches!(self.slots.front(), Some(Slot::Filled(_)))
    }

    fn is_full(&self) -> bool {
        self.slots.len() >= MOST_SLOTS || self.bytes >= MOST_BYTES
    }

    fn is_finished(&self) -> bool {
        self.has_all_input && self.working == 0
    }

    fn pop_ready(&mut self) -> Option<Result<Report>> {
        let Slot::Filled(report) = self.is_ready().then(|| self.slots.pop_front())?? else {
            return None;
        };
        self.printed += 1;
        self.bytes -= bytes_of(&report);
        Some(report)
    }
}

fn bytes_of(report: &Result<Report>) -> usize {
    report.as_ref().map_or(0, |report| report.output.len())
}

impl Batch {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap()
    }

    fn work_through(&self) {
        while let Some((place, job)) = self.take_job() {
            let number = job.number;
            let work = || self.watch.over(number, &self.limits, |limits| (self.work)(job, limits));
            let report = catch_unwind(AssertUnwindSafe(work))
                .unwrap_or_else(|_| Err(anyhow!("this is a bug in tempter")))
                .with_context(|| format!("case {number}"));
            let mut queue = self.queue();
            let index = place - queue.printed;
            queue.bytes += bytes_of(&report);
            queue.slots[index] = Slot::Filled(report);
            queue.working -= 1;
            self.wake_printer(queue);
        }
    }

    /// Reads the next job, and gives it the next place in the output.
    fn take_job(&self) -> Option<(usize, Job)> {
        let mut source = self.source.lock().unwrap();
        let job = source.as_mut()?.next();
        let notes = source.as_mut()?.take_notes();
        let mut queue = self.room.wait_while(self.queue(), |queue| queue.is_full()).unwrap();
        if !notes.is_empty() {
            let remarks = notes.iter().map(|note| format!("note: {note}")).collect();
            queue.slots.push_back(Slot::Filled(Ok(Report { remarks, ..Report::default() })));
        }
        match job {
            Some(Ok(job)) if !interrupt::is_stopping() => {
                queue.slots.push_back(Slot::Working(job.number));
                queue.working += 1;
                return Some((queue.printed + queue.slots.len() - 1, job));
            }
            Some(Err(error)) => queue.slots.push_back(Slot::Filled(Err(error))),
            _ => {}
        }
        *source = None;
        queue.has_all_input = true;
        self.wake_printer(queue);
        None
    }

    /// A wake-up costs a system call, so a printer that is only gathering is left to its timer.
    fn wake_printer(&self, mut queue: MutexGuard<Queue>) {
        let has_news = queue.is_ready() && (queue.is_printer_idle || queue.is_full());
        if has_news || queue.is_finished() {
            queue.is_printer_idle = false;
            drop(queue);
            self.printer.notify_one();
        }
    }

    fn print_all(&self) -> Result<Status> {
        let (mut status, mut status_line) = (Status::Done, self.watch.status_line());
        let mut is_idle = true;
        loop {
            let mut queue = self.queue();
            if !queue.is_finished() && !(queue.is_ready() && (is_idle || queue.is_full())) {
                queue.is_printer_idle = is_idle;
                let pause = if is_idle { LOOK_UP_EVERY } else { GATHER_FOR };
                queue = self.printer.wait_timeout(queue, pause).unwrap().0;
            }
            let ready: Vec<_> = std::iter::from_fn(|| queue.pop_ready()).collect();
            let is_finished = queue.is_finished();
            let waiting_for = match queue.slots.front() {
                Some(&Slot::Working(number)) => Some(number),
                _ => None,
            };
            drop(queue);
            if interrupt::is_stopping() {
                bail!("interrupted");
            }
            is_idle = ready.is_empty();
            if !is_idle {
                self.room.notify_one();
                status_line.clear();
                print(ready, &mut status)?;
            }
            match waiting_for {
                _ if is_finished => return Ok(status),
                Some(number) => status_line.show(|| self.watch.status(number)),
                None if is_idle => status_line.restart(),
                None => {}
            }
        }
    }

    /// Stops the cases that are still running, and waits while they clear up after themselves.
    fn wind_down(&self) {
        interrupt::request_stop();
        let mut queue = self.queue();
        while queue.working > 0 {
            queue = self.printer.wait_timeout(queue, GATHER_FOR).unwrap().0;
        }
    }
}

/// Prints in as few writes as keep remarks and errors in their place among the answers.
fn print(reports: Vec<Result<Report>>, status: &mut Status) -> Result<()> {
    let mut pending = String::new();
    for report in reports {
        let report = report.or_else(|error| terminal::print(&pending).and(Err(error)))?;
        pending += &report.output;
        if !report.remarks.is_empty() {
            terminal::print(&std::mem::take(&mut pending))?;
            report.remarks.iter().for_each(terminal::say);
        }
        if report.is_incomplete {
            *status = Status::Incomplete;
        }
    }
    terminal::print(&pending)
}
