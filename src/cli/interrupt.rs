//! Ending early, on Ctrl-C or after an error, without leaving processes or temporary files.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Context, Result};
use signal_hook::consts::signal;
use signal_hook::flag;

/// How long the process may take to clear up after a signal.
const GRACE: Duration = Duration::from_secs(3);

static STOPPING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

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
    for signal in signals {
        flag::register_usize(signal, SIGNAL.clone(), signal as usize)
            .and_then(|_| flag::register(signal, flag()))
            .context("cannot catch signals")?;
    }
    // The main thread may be stuck in a write. The rest have cleared up before this acts.
    let last_resort = || {
        while SIGNAL.load(SeqCst) == 0 {
            std::thread::sleep(GRACE / 10);
        }
        std::thread::sleep(GRACE);
        exit_if_signalled();
    };
    std::thread::Builder::new().spawn(last_resort).map(drop).context("cannot start a thread")
}

/// Whether hang-ups were set to be ignored. Only Linux tells that without `unsafe`.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.map_or_else(|| survives_hang_up(""), |mask| mask >> (signal::SIGHUP - 1) & 1 == 1)
}

/// Elsewhere a child shows it, as it inherits the setting. `first` is shell code to run before.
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

/// Dies of the signal that was caught, if one was, so that a calling shell sees it.
pub fn exit_if_signalled() {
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
