//! Standard output and standard error, without the panics of `println!`.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use tempter::request::{Whole, fresh_seed};

use crate::writing::{self, IS_PRINTING};

/// The output is written in pieces of this size, so that a slow reader is seen to make progress.
const PIECE: usize = 1 << 14;

/// Writes to standard output, and flushes.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    IS_PRINTING.store(true, Relaxed);
    let write = |piece| out.write_all(piece).and_then(|()| writing::note_progress());
    let written = text.as_ref().chunks(PIECE).try_for_each(write).and_then(|()| out.flush());
    IS_PRINTING.store(false, Relaxed);
    written.context("cannot write the output")
}

/// Like [`print()`], where the exit code has a meaning that must outlast a closed pipe.
pub fn print_verdict(text: String) -> Result<()> {
    print(text).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn say(message: impl Display) {
    let _ = io::stderr().write_all(format!("tempter: {message}\n").as_bytes());
}

/// Whether the error is only that the reader of the output has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let is_closed = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    error.chain().any(|cause| cause.downcast_ref().is_some_and(is_closed))
}

pub fn wants_colour() -> bool {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    io::stdout().is_terminal() && !is_refused && takes_codes()
}

pub fn wants_progress() -> bool {
    io::stderr().is_terminal() && takes_codes()
}

/// Whether the terminal understands ANSI codes. A Windows console does once it is told to.
fn takes_codes() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    !is_dumb && anstyle_query::windows::enable_ansi_colors() != Some(false)
}

/// Another program's text, made safe to show: it cannot move the cursor or run off the screen.
pub fn tame(line: &str) -> String {
    const WIDEST: usize = 200;
    let mut tamed = String::new();
    for character in line.chars().take(WIDEST) {
        if character.is_control() && character != '\t' {
            tamed.extend(character.escape_default());
        } else {
            tamed.push(character);
        }
    }
    if line.chars().nth(WIDEST).is_some() {
        tamed.push('…');
    }
    tamed
}

/// The user's seed, or a new one that is shown.
pub fn shown_seed(seed: Option<Whole>) -> u64 {
    seed.map(|Whole(seed)| seed).unwrap_or_else(|| {
        let seed = fresh_seed();
        say(format_args!("seed {seed}"));
        seed
    })
}
