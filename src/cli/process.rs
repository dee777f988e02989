//! Running another program, a solver or a contestant's, so that nothing of it is left afterwards.
//!
//! Its input is an unnamed temporary file, and its output is copied to two more. That goes through
//! pipes: a program that opens `/dev/stdout` would write over what it has put in a file.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};

use crate::cpu_time::CpuTime;
use crate::{allocator, interrupt, terminal};

/// How long to wait for the rest of the output, if a process that left the group holds a pipe.
const LAST_WORDS_WITHIN: Duration = Duration::from_secs(1);

/// How long a program may take: by the clock on the wall, and of the processors' time.
#[derive(Clone, Copy)]
pub struct TimeLimits {
    pub wall_clock: Option<Duration>,
    pub cpu: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfWallClockTime,
    OutOfCpuTime,
    /// It wrote more than was allowed.
    Flooded,
}

pub struct Run {
    pub ending: Ending,
    /// Its standard output, ready to be read from the start.
    pub stdout: File,
    stderr: File,
}

/// Runs `words` without a shell, until it exits, its time is up or a stream exceeds `most_bytes`.
pub fn run(words: &[OsString], input: &[u8], time: TimeLimits, most_bytes: u64) -> Result<Run> {
    let (program, arguments) = words.split_first().context("the command is empty")?;
    let mut command = Command::new(program);
    let stdin = file_of(input).context("cannot make a temporary file")?;
    command.args(arguments).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);

    let spawned = allocator::with_huge_pages(|| command.spawn());
    let (mut group, started) =
        (Group(spawned.map_err(|e| cannot_run(program, e))?), Instant::now());
    let stdout = Capture::start(group.0.stdout.take().expect("it is piped"), most_bytes)?;
    let stderr = Capture::start(group.0.stderr.take().expect("it is piped"), most_bytes)?;
    let is_flooded = || io::Result::Ok(stdout.len()?.max(stderr.len()?) > most_bytes);
    let mut cpu_time = CpuTime::of(group.0.id());
    let ending = loop {
        if interrupt::is_stopping() {
            bail!("interrupted");
        } else if is_flooded()? {
            break Ending::Flooded;
        } else if let Some(status) = group.0.try_wait()? {
            break Ending::Exited(status);
        } else if time.cpu.is_some_and(|limit| cpu_time.used() > limit) {
            break Ending::OutOfCpuTime;
        } else if time.wall_clock.is_some_and(|limit| started.elapsed() >= limit) {
            break Ending::OutOfWallClockTime;
        }
        let pause = started.elapsed() / 8;
        std::thread::sleep(pause.clamp(Duration::from_micros(200), Duration::from_millis(10)));
    };
    drop(group);
    [&stdout, &stderr].into_iter().try_for_each(Capture::finish)?;
    let ending = if is_flooded()? { Ending::Flooded } else { ending };
    (&stdout.file).rewind()?;
    Ok(Run { ending, stdout: stdout.file, stderr: stderr.file })
}

fn cannot_run(program: &std::ffi::OsStr, error: io::Error) -> anyhow::Error {
    let (name, here) = (program.display(), Path::new(".").join(program));
    let is_bare = Path::new(program).parent() == Some(Path::new(""));
    if error.kind() == io::ErrorKind::NotFound && is_bare && here.is_file() {
        anyhow!("cannot run `{name}`: it is not on the PATH. Did you mean `{}`?", here.display())
    } else {
        anyhow!("cannot run `{name}`: {error}")
    }
}

fn file_of(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind().map(|()| file)
}

/// A pipe that a thread empties into a temporary file.
struct Capture {
    file: File,
    ended: Receiver<io::Result<u64>>,
}

impl Capture {
    /// The copy ends one byte past `most_bytes`.
    fn start(pipe: impl Read + Send + 'static, most_bytes: u64) -> Result<Capture> {
        let file = file_of(b"").context("cannot make a temporary file")?;
        let (mut copy, (end, ended)) = (file.try_clone()?, mpsc::channel());
        let work = move || end.send(io::copy(&mut pipe.take(most_bytes + 1), &mut copy));
        std::thread::Builder::new().spawn(work).context("cannot start a thread")?;
        Ok(Capture { file, ended })
    }

    fn len(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    fn finish(&self) -> Result<()> {
        let copied = self.ended.recv_timeout(LAST_WORDS_WITHIN).unwrap_or(Ok(0));
        copied.map(drop).context("cannot keep the program's output")
    }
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
