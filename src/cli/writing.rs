//! Whether results are still being written. The writers say so here, and after a signal
//! `interrupt.rs` reads it to tell a slow process from a stuck one.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// Set while a write to standard output is under way, or waits for the reader.
pub static IS_PRINTING: AtomicBool = AtomicBool::new(false);
/// Set by each write, and cleared by whoever looks.
pub static HAS_WRITTEN: AtomicBool = AtomicBool::new(false);
/// Set just before the process is ended. Writes then fail, so that unfinished files are removed.
pub static HAS_GIVEN_UP: AtomicBool = AtomicBool::new(false);

/// To be called at each write of results, so that a process that makes progress is not ended.
pub fn note_progress() -> io::Result<()> {
    HAS_WRITTEN.store(true, SeqCst);
    if HAS_GIVEN_UP.load(SeqCst) { Err(io::Error::other("interrupted")) } else { Ok(()) }
}
