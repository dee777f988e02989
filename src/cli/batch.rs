//! Cases on all cores, with the output in the input's order.
//!
//! Workers take turns to read a job, so an answer never waits for later input. Each job has a slot
//! in a bounded queue, and the calling thread prints the slots from the front as they fill. A job
//! with much to say waits until its slot is in front, and is printed piece by piece.
//!
//! After Ctrl-C no job is begun. The running ones end as on a time-out, and every slot is printed.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tempter::Limits;

use crate::progress::Watch;
use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::{Job, Source};
use crate::{Status, allocator, interrupt, terminal};

/// How far the workers may run ahead of the output, in cases.
const MOST_SLOTS: usize = 8192;
/// Answers that come within this time of each other share one write.
const GATHER_FOR: Duration = Duration::from_millis(4);
/// How often a waiting printer wakes, to show progress and to check for signals.
const WAKE_EVERY: Duration = Duration::from_millis(50);

/// Runs `work` on every job, and prints the reports. The first error ends it, after what its
/// case had to say.
pub fn run(
    source: Source,
    ResourceArgs { allowance, stats }: &ResourceArgs,
    work: impl Fn(Job, &Limits, &mut Report) -> Result<()> + Send + Sync + 'static,
) -> Result<Status> {
    interrupt::catch_requests_to_stop()?;
    let batch = Arc::new(Batch {
        source: Mutex::new(Some(source)),
        queue: Mutex::default(),
        printer: Condvar::new(),
        room: Condvar::new(),
        has_many_threads: allowance.threads() > 1,
        has_stats: *stats,
        timeout: allowance.timeout(),
        most_cells: allowance.most_cells_at_once(),
        most_bytes: allowance.most_output_held(),
        watch: Watch::new(allowance.verbose),
        limits: allowance.limits(),
        work: Box::new(work),
    });
    // The workers are never joined: one may be blocked on input that will not come.
    let spawn = |_| {
        let batch = batch.clone();
        std::thread::Builder::new().spawn(move || batch.work_through()).map(drop)
    };
    let spawned = (0..allowance.threads()).try_for_each(spawn).context("cannot start a thread");
    let status = spawned.and_then(|()| batch.print_all());
    batch.wind_down();
    status
}

type Work = dyn Fn(Job, &Limits, &mut Report) -> Result<()> + Send + Sync;

struct Batch {
    /// `None` once it has ended.
    source: Mutex<Option<Source>>,
    queue: Mutex<Queue>,
    printer: Condvar,
    room: Condvar,
    has_many_threads: bool,
    has_stats: bool,
    timeout: Option<Duration>,
    most_cells: usize,
    most_bytes: usize,
    watch: Watch,
    limits: Limits,
    work: Box<Work>,
}

/// What a case has said and the printer has not yet taken.
#[derive(Default)]
struct Slot {
    /// The case's number, while it is being worked on.
    working_on: Option<usize>,
    output: Vec<u8>,
    remarks: Vec<String>,
    is_incomplete: bool,
    error: Option<anyhow::Error>,
}

#[derive(Default)]
struct Queue {
    slots: VecDeque<Slot>,
    /// How many slots have been taken from the front.
    printed: usize,
    /// The size of the output in all slots.
    bytes: usize,
    /// The jobs being worked on, and their cells.
    working: usize,
    cells: usize,
    /// The number of the latest job.
    last_begun: Option<usize>,
    has_all_input: bool,
    has_printer_left: bool,
    is_printer_idle: bool,
    /// A worker waits for the printer.
    is_urgent: bool,
}

impl Queue {
    fn is_ready(&self) -> bool {
        self.slots.front().is_some_and(|slot| slot.working_on.is_none() || !slot.output.is_empty())
    }

    fn is_finished(&self) -> bool {
        self.working == 0 && (self.has_all_input || interrupt::is_stopping())
    }

    fn slot(&mut self, place: usize) -> &mut Slot {
        &mut self.slots[place - self.printed]
    }

    fn pop_ready(&mut self) -> Option<Slot> {
        let front = self.is_ready().then(|| &mut self.slots[0])?;
        self.bytes -= front.output.len();
        if front.working_on.is_some() {
            return Some(Slot { output: std::mem::take(&mut front.output), ..Slot::default() });
        }
        self.printed += 1;
        self.slots.pop_front()
    }
}

impl Batch {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap()
    }

    fn work_through(&self) {
        while let Some((place, job)) = self.take_job() {
            let (number, cells) = (job.number, job.puzzle.cells());
            let hand_over = |piece| self.hand_over(place, piece);
            let mut report = Report::new(number, &hand_over).within(self.timeout);
            report.stats = self.has_stats.then(Arc::default);
            let stats = report.stats.clone();
            let work = |limits: &Limits| (self.work)(job, limits, &mut report);
            let work = || self.watch.over_with(stats, number, &self.limits, work);
            let work = || if self.has_many_threads { allocator::tidy_after(work) } else { work() };
            let error = catch_unwind(AssertUnwindSafe(work))
                .unwrap_or_else(|_| Err(anyhow!("this is a bug in tempter")))
                .with_context(|| format!("case {number}"))
                .err();
            report.remark_on_stats();
            let Report { output, remarks, is_incomplete, .. } = report;
            let mut queue = self.queue();
            queue.bytes += output.len();
            *queue.slot(place) = Slot { working_on: None, output, remarks, is_incomplete, error };
            queue.working -= 1;
            queue.cells -= cells;
            self.wake_printer(queue);
        }
    }

    /// Gives the printer a piece of a long report, and waits until it has taken it.
    fn hand_over(&self, place: usize, piece: Vec<u8>) {
        let mut queue = self.queue();
        queue.bytes += piece.len();
        queue.slot(place).output = piece;
        drop(self.wait_while(queue, |queue| !queue.slot(place).output.is_empty()));
    }

    fn wait_while<'q>(
        &self,
        mut queue: MutexGuard<'q, Queue>,
        must_wait: impl Fn(&mut Queue) -> bool,
    ) -> MutexGuard<'q, Queue> {
        while must_wait(&mut queue) && !queue.has_printer_left {
            queue.is_urgent = true;
            self.printer.notify_one();
            queue = self.room.wait_timeout(queue, WAKE_EVERY).unwrap().0;
        }
        queue
    }

    /// Reads the next job, and once there is room for it gives it the next place in the output.
    fn take_job(&self) -> Option<(usize, Job)> {
        let mut source = self.source.lock().unwrap();
        let job = source.as_mut()?.next();
        let notes = source.as_mut()?.take_notes();
        let cells = job.iter().flatten().map(|job| job.puzzle.cells()).sum::<usize>();
        let mut queue = self.wait_while(self.queue(), |queue| {
            let has_many_cells = queue.working > 0 && queue.cells + cells > self.most_cells;
            let is_full = queue.slots.len() >= MOST_SLOTS || queue.bytes > self.most_bytes;
            (has_many_cells || is_full) && !interrupt::is_stopping()
        });
        if !notes.is_empty() {
            let remarks = notes.iter().map(|note| format!("note: {note}")).collect();
            queue.slots.push_back(Slot { remarks, ..Slot::default() });
        }
        match job {
            // Ctrl-C may also have ended the program that writes the input, in the middle of a case.
            Some(_) if interrupt::is_stopping() => {
                *source = None;
                return None;
            }
            Some(Ok(job)) => {
                queue.last_begun = Some(job.number);
                queue.slots.push_back(Slot { working_on: Some(job.number), ..Slot::default() });
                queue.working += 1;
                queue.cells += cells;
                return Some((queue.printed + queue.slots.len() - 1, job));
            }
            Some(Err(error)) => {
                queue.slots.push_back(Slot { error: Some(error), ..Slot::default() })
            }
            None => {}
        }
        *source = None;
        queue.has_all_input = true;
        self.wake_printer(queue);
        None
    }

    /// A wake-up costs a system call, so a printer that is only gathering is left to its timer.
    fn wake_printer(&self, mut queue: MutexGuard<Queue>) {
        if queue.is_urgent {
            self.room.notify_all();
        }
        let has_news = queue.is_ready() && (queue.is_printer_idle || queue.is_urgent);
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
            if !(queue.is_finished() || queue.is_ready() && (is_idle || queue.is_urgent)) {
                queue.is_printer_idle = is_idle;
                let pause = if is_idle { WAKE_EVERY } else { GATHER_FOR };
                queue = self.printer.wait_timeout(queue, pause).unwrap().0;
            }
            let ready: Vec<_> = std::iter::from_fn(|| queue.pop_ready()).collect();
            let is_finished = queue.is_finished();
            let waiting_for = queue.slots.front().and_then(|slot| slot.working_on);
            is_idle = ready.is_empty();
            if !is_idle && std::mem::take(&mut queue.is_urgent) {
                self.room.notify_all();
            }
            drop(queue);
            if !is_idle {
                status_line.clear();
                print(ready, &mut status)?;
            }
            match waiting_for {
                _ if is_finished => break,
                Some(number) if is_idle => status_line.show(|| self.watch.status(number)),
                None if is_idle => status_line.restart(),
                _ => {}
            }
        }
        status_line.clear();
        let Queue { has_all_input, last_begun, .. } = *self.queue();
        if !has_all_input {
            let after = last_begun.map(|number| format!(" after case {number}"));
            terminal::say(format_args!(
                "interrupted: no case{} was begun",
                after.unwrap_or_default()
            ));
        }
        Ok(status)
    }

    /// Stops the cases that are still running, and waits while they clear up after themselves.
    fn wind_down(&self) {
        interrupt::request_stop();
        let mut queue = self.queue();
        queue.has_printer_left = true;
        while queue.working > 0 {
            queue = self.printer.wait_timeout(queue, GATHER_FOR).unwrap().0;
        }
    }
}

/// Prints in as few writes as keep remarks and errors in their place among the answers.
fn print(slots: Vec<Slot>, status: &mut Status) -> Result<()> {
    let mut pending = Vec::new();
    for Slot { mut output, remarks, is_incomplete, error, .. } in slots {
        pending.append(&mut output);
        if !remarks.is_empty() || error.is_some() {
            terminal::print(std::mem::take(&mut pending))?;
            remarks.iter().for_each(terminal::say);
            error.map_or(Ok(()), Err)?;
        }
        if is_incomplete {
            *status = Status::Incomplete;
        }
    }
    terminal::print(pending)
}
