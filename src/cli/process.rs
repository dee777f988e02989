//! Running another program, a solver or a contestant's, so that nothing of it is left afterwards.
//!
//! Its three streams are unnamed temporary files. Unlike pipes they cannot fill up and block, or
//! be held open by a process that it left behind.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use crate::{interrupt, terminal};

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// It wrote more than was allowed.
    Flooded,
}

pub struct Run {
    pub ending: Ending,
    /// Its standard output, ready to be read from the start.
    pub stdout: File,
    stderr: File,
}

/// Runs `words` without a shell, until it exits, `timeout` passes or a stream exceeds `most_bytes`.
pub fn run(
    words: &[OsString],
    input: &[u8],
    timeout: Option<Duration>,
    most_bytes: u64,
) -> Result<Run> {
    let (program, arguments) = words.split_first().context("the command is empty")?;
    let mut command = Command::new(program);
    let (mut stdout, stderr) =
        redirect(command.args(arguments), input).context("cannot make a temporary file")?;
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);

    let started = Instant::now();
    let spawned = command.spawn().with_context(|| format!("cannot run `{}`", program.display()));
    let mut group = Group(spawned?);
    let ending = loop {
        let exit = group.0.try_wait()?;
        if interrupt::is_stopping() {
            bail!("interrupted");
        } else if stdout.metadata()?.len().max(stderr.metadata()?.len()) > most_bytes {
            break Ending::Flooded;
        } else if let Some(status) = exit {
            break Ending::Exited(status);
        } else if timeout.is_some_and(|timeout| started.elapsed() >= timeout) {
            break Ending::TimedOut;
        }
        let pause = started.elapsed() / 8;
        std::thread::sleep(pause.clamp(Duration::from_micros(200), Duration::from_millis(10)));
    };
    drop(group);
    stdout.rewind()?;
    Ok(Run { ending, stdout, stderr })
}

fn redirect(command: &mut Command, input: &[u8]) -> io::Result<(File, File)> {
    let (mut stdin, stdout) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let stderr = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    Ok((stdout, stderr))
}

impl Run {
    /// The last lines of standard error, indented, each after a line break.
    pub fn last_errors(&self) -> String {
        tail(&self.stderr)
    }

    /// The last lines of both streams, likewise.
    pub fn last_words(&self) -> String {
        tail(&self.stdout) + &self.last_errors()
    }
}

fn tail(mut file: &File) -> String {
    const BYTES: u64 = 2000;
    const LINES: usize = 5;
    let mut bytes = Vec::new();
    // The tail only adds detail to another message, so a failure to read it changes nothing.
    let _ = file
        .seek(SeekFrom::End(0))
        .and_then(|length| file.seek(SeekFrom::Start(length.saturating_sub(BYTES))))
        .and_then(|_| file.take(BYTES).read_to_end(&mut bytes));
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let last = &lines[lines.len().saturating_sub(LINES)..];
    last.iter().flat_map(|line| ["\n    ".into(), terminal::tame(line)]).collect()
}

/// A child that leads its own process group. Dropping it kills them all.
struct Group(Child);

impl Drop for Group {
    fn drop(&mut self) {
        // Each of these fails only if the processes have gone already.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
