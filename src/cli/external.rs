//! The round trip through an outside SAT solver: export, run, decode.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use tempter::dimacs::{self, Content, ExportError, Formulation};
use tempter::{Answer, Cause, Limits, Outcome, Tally, Task};

use crate::files;
use crate::process::{self, Ending, Run, TimeLimits};
use crate::report::Report;

/// What a solver may print beyond a model's worth. A verbose one stays well below it.
const CHATTER_BYTES: u64 = 256 << 20;

/// A solver's command line, as words.
#[derive(Clone)]
pub struct Solver(Vec<String>);

impl Solver {
    pub fn parse(command: &str) -> Result<Solver, &'static str> {
        let mut words = split(command, cfg!(windows)).ok_or("a quote is not closed")?;
        if words.is_empty() {
            return Err("the command is empty");
        }
        if !words.iter().any(|word| word.contains("{cnf}")) {
            words.push("{cnf}".into());
        }
        Ok(Solver(words))
    }

    pub fn decide(
        &self,
        task: Task,
        formulation: Formulation,
        limits: &Limits,
        timeout: Option<Duration>,
        report: &Report,
    ) -> Result<Outcome> {
        let started = Instant::now();
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let (cnf, out) = (folder.path().join("case.cnf"), folder.path().join("case.out"));
        let file = File::create(&cnf).with_context(|| files::cannot_write(&cnf))?;
        match formulation.write(task, limits, file).map(|written| written.content) {
            Ok(Content::Filtered(reason)) => return Ok(reason.into()),
            Err(ExportError::Stopped(cause)) => return Ok(cause.into()),
            written => written.with_context(|| files::cannot_write(&cnf))?,
        };
        let words: Vec<OsString> = self.0.iter().map(|word| substitute(word, &cnf, &out)).collect();
        let left = timeout.map(|timeout| timeout.saturating_sub(started.elapsed()));
        let handed_over = Instant::now();
        let time = TimeLimits { wall_clock: left, cpu: None };
        let run = process::run(&words, b"", time, cnf.metadata()?.len() + CHATTER_BYTES)?;
        if let Some(stats) = &report.stats {
            stats.add("outside solver", Tally::default(), handed_over.elapsed());
        }
        let out = self.0.iter().any(|word| word.contains("{out}")).then_some(out.as_path());
        judge(&run, &cnf, out).map_err(|error| {
            let words = run.last_words();
            let said = if words.is_empty() { "It printed nothing." } else { "Its last words:" };
            anyhow!("the solver `{}` failed: {error:#}. {said}{words}", self.0[0])
        })
    }
}

/// Splits as a Unix shell would. On Windows a backslash belongs to a path, and escapes nothing.
fn split(command: &str, is_windows: bool) -> Option<Vec<String>> {
    // No argument can hold a NUL, so it can stand in for the backslash meanwhile.
    let hidden = if is_windows { command.replace('\\', "\0") } else { command.into() };
    Some(shlex::split(&hidden)?.iter().map(|word| word.replace('\0', "\\")).collect())
}

fn judge(run: &Run, cnf: &Path, out: Option<&Path>) -> Result<Outcome> {
    let status = match run.ending {
        Ending::OutOfWallClockTime | Ending::OutOfCpuTime => return Ok(Cause::Timeout.into()),
        Ending::Flooded => bail!("its output has no end"),
        Ending::Exited(status) if status.code().is_none() => bail!("it crashed ({status})"),
        Ending::Exited(status) => status,
    };
    // Solvers differ in what goes to the file and what to standard output, so both are read.
    let file: Box<dyn Read> = match out.filter(|out| out.exists()) {
        Some(out) => Box::new(files::open(out)?),
        None => Box::new(std::io::empty()),
    };
    let output = BufReader::new((&run.stdout).chain(&b"\n"[..]).chain(file));
    let outcome =
        dimacs::decode(files::open(cnf)?, output).with_context(|| status.to_string())?.outcome;
    // A YES has been checked. A NO is taken on trust, but not from a solver that then failed.
    if matches!(outcome.answer, Answer::No(_)) && !matches!(status.code(), Some(0 | 20)) {
        bail!("it said unsatisfiable, but ended with {status}");
    }
    Ok(outcome)
}

/// Puts the paths in place of `{cnf}` and `{out}`, without looking into the paths for more.
fn substitute(word: &str, cnf: &Path, out: &Path) -> OsString {
    let mut result = OsString::new();
    for (index, part) in word.split("{cnf}").enumerate() {
        result.extend((index > 0).then_some(cnf.as_os_str()));
        for (index, text) in part.split("{out}").enumerate() {
            result.extend((index > 0).then_some(out.as_os_str()));
            result.push(text);
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = split(r#"C:\tools\cadical.exe "D:\my logs\" -q"#, true).unwrap();
        assert_eq!(words, [r"C:\tools\cadical.exe", r"D:\my logs\", "-q"]);
        assert_eq!(split(r"my\ solver -q", false).unwrap(), ["my solver", "-q"]);
    }
}
