//! Ending early, on Ctrl-C or after an error, without losing what has been found, and without leaving
//! processes or temporary files.
//!
//! A signal stops the search, and the results so far are then written. The process ends before that
//! is done only on a second signal or if the writing stalls, and then it says so.

use std::ffi::c_int;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use signal_hook::consts::signal;
use signal_hook::flag;

use crate::terminal;
use crate::writing::{HAS_GIVEN_UP, HAS_WRITTEN, IS_PRINTING};

/// How long the process may go without writing anything after a signal.
const GRACE: Duration = Duration::from_secs(3);
/// The same if it waits for the reader of the output. With no limit, a parent that sends a signal and
/// reads no more would wait for ever.
const GRACE_FOR_READER: Duration = Duration::from_secs(10);
/// The pause between two checks of the flags. Signals within it count as one, as `timeout` sends two at once.
const TICK: Duration = Duration::from_millis(250);

static STOPPING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Set by each signal, and cleared after the first.
static IS_SIGNAL_NEW: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_CATCHING: AtomicBool = AtomicBool::new(false);

/// Turns the signals that end a process into a request to stop. A command calls this before it
/// makes anything that must be cleared away.
pub fn catch_signals() -> Result<()> {
    let signals = [signal::SIGINT, signal::SIGTERM].into_iter();
    #[cfg(unix)]
    let signals =
        signals.chain([signal::SIGQUIT]).chain((!is_under_nohup()).then_some(signal::SIGHUP));
    // Caught, a limit on file size is an error from `write`, like a full disk.
    #[cfg(unix)]
    flag::register(signal::SIGXFSZ, Arc::default()).context("cannot catch signals")?;
    catch(signals)
}

/// For a command that has only answers to save: Ctrl-C and SIGTERM, unless they are known to be
/// ignored, as Ctrl-C is in a script's background job.
pub fn catch_requests_to_stop() -> Result<()> {
    catch([signal::SIGINT, signal::SIGTERM].into_iter().filter(|&it| is_ignored(it) != Some(true)))
}

/// Registers the handlers. Later calls do nothing.
fn catch(signals: impl Iterator<Item = c_int>) -> Result<()> {
    if IS_CATCHING.swap(true, SeqCst) {
        return Ok(());
    }
    for signal in signals {
        flag::register_usize(signal, SIGNAL.clone(), signal as usize)
            .and_then(|_| flag::register(signal, flag()))
            .and_then(|_| flag::register(signal, IS_SIGNAL_NEW.clone()))
            .context("cannot catch signals")?;
    }
    std::thread::Builder::new().spawn(last_resort).map(drop).context("cannot start a thread")
}

/// Ends the process after a signal if the main thread does not, as when it is stuck in a write.
fn last_resort() {
    // Standard error may be stuck too.
    let say = |text| _ = std::thread::Builder::new().spawn(move || terminal::say(text));
    while SIGNAL.load(SeqCst) == 0 {
        sleep(TICK);
    }
    sleep(TICK);
    IS_SIGNAL_NEW.store(false, SeqCst);
    say("interrupted: writing the results so far. Press Ctrl-C again to end at once");
    let mut last_write = Instant::now();
    let last_words = loop {
        sleep(TICK);
        if HAS_WRITTEN.swap(false, Relaxed) {
            last_write = Instant::now();
        }
        let (is_printing, stalled) = (IS_PRINTING.load(Relaxed), last_write.elapsed());
        if IS_SIGNAL_NEW.load(SeqCst) {
            break "the output is cut short by a second signal";
        } else if is_printing && stalled >= GRACE_FOR_READER {
            break "the output is cut short, as it is not being read";
        } else if !is_printing && stalled >= GRACE {
            break "the output is cut short, as the work did not stop in time";
        }
    };
    say(last_words);
    HAS_GIVEN_UP.store(true, SeqCst);
    sleep(TICK);
    die_of_signal();
}

/// Whether a signal was set to be ignored. Only Linux tells that without `unsafe`.
fn is_ignored(signal: c_int) -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u128::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
}

#[cfg(unix)]
fn is_under_nohup() -> bool {
    is_ignored(signal::SIGHUP).unwrap_or_else(|| survives_hang_up(""))
}

/// Whether a child shell survives SIGHUP, as it does if it inherits "ignore" from this process.
/// `first` is shell code to run before.
#[cfg(unix)]
fn survives_hang_up(first: &str) -> bool {
    let mut shell = std::process::Command::new("/bin/sh");
    shell.args(["-c", &format!("{first}kill -HUP $$")]).output().is_ok_and(|it| it.status.success())
}

/// True once all work should stop.
pub fn flag() -> Arc<AtomicBool> {
    STOPPING.clone()
}

pub fn request_stop() {
    STOPPING.store(true, SeqCst);
}

pub fn is_stopping() -> bool {
    STOPPING.load(SeqCst)
}

/// Whether the request to stop came from outside.
pub fn is_signalled() -> bool {
    SIGNAL.load(SeqCst) != 0
}

/// Dies of the signal that was caught, if one was, so that a calling shell sees it.
pub fn exit_if_signalled() {
    if HAS_GIVEN_UP.load(SeqCst) {
        // Gives `last_resort` the time to print why the output is cut short.
        sleep(TICK);
    }
    die_of_signal();
}

fn die_of_signal() {
    if let signal @ 1.. = SIGNAL.load(SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_child_shows_whether_hang_ups_are_ignored() {
        assert_eq!(survives_hang_up(""), is_under_nohup());
        assert!(survives_hang_up("trap '' HUP; "));
    }
}
