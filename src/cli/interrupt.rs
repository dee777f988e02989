//! Ending early, on Ctrl-C or after an error, with child processes and temporary files cleared away.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use signal_hook::consts::signal;
use signal_hook::flag;

static STOPPING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Turns the signals that end a process into a request to stop. A command calls this before it
/// makes anything that must be cleared away, and must not block on input afterwards.
pub fn catch_signals() -> Result<()> {
    let mut signals = vec![signal::SIGINT, signal::SIGTERM];
    #[cfg(unix)]
    {
        signals.extend([signal::SIGHUP, signal::SIGQUIT]);
        // Caught, a limit on file size is an error from `write`, like a full disk.
        flag::register(signal::SIGXFSZ, Arc::default()).context("cannot catch signals")?;
    }
    for signal in signals {
        flag::register_usize(signal, SIGNAL.clone(), signal as usize)
            .and_then(|_| flag::register(signal, flag()))
            .context("cannot catch signals")?;
    }
    Ok(())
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
