//! The `tempter` command. This folder is the binary, and uses only the public library.

mod album;
mod allocator;
mod batch;
mod commands;
mod contest;
mod cpu_time;
mod destination;
mod export;
mod external;
mod files;
mod folder;
mod format;
mod interrupt;
mod pictures;
mod process;
mod progress;
mod report;
mod resources;
mod source;
mod stats;
mod strict;
mod terminal;
mod writing;

use std::process::ExitCode;

use crate::commands::Cli;

/// How a command ended, short of an error.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Done = 0,
    /// `stress` or `check` found a fault.
    Finding = 1,
    /// Some case is UNKNOWN.
    Incomplete = 3,
}

fn main() -> ExitCode {
    let code = match Cli::read().and_then(Cli::run) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::say(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    };
    interrupt::exit_if_signalled();
    code
}
