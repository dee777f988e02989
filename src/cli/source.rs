//! Where the mazes come from: the flags that every command that reads mazes shares.

use std::io::{self, BufReader, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use tempter::request::{self, Input};
use tempter::{Notation, Note, Puzzle, Reader, Task};

use crate::resources::Allowance;
use crate::strict::{Bounds, Strict};
use crate::{files, terminal};

#[derive(clap::Args, Clone, Default)]
pub struct SourceArgs {
    /// Judge input, a bare grid, puzzles, a MovingAI map or a graph [default: standard input]
    pub file: Option<PathBuf>,

    #[command(flatten)]
    pub input: Input,

    /// Accept only the judge's own form and limits, as a validator would
    #[arg(long, help_heading = "Input")]
    #[arg(conflicts_with_all = ["case", "steps", "fill", "start", "door", "adjacency", "is_loop", "edges", "rules", "legend", "crop"])]
    strict: bool,

    #[command(flatten)]
    bounds: Bounds,
}

/// A puzzle with its number in the input.
pub struct Job {
    pub number: usize,
    pub puzzle: Puzzle,
}

impl Job {
    pub fn task(&self) -> Result<Task<'_>> {
        Ok(request::task(&self.puzzle)?)
    }
}

enum Cases {
    Tolerant(Box<Reader<Box<dyn Read + Send>>>),
    Strict(Strict),
}

/// The jobs in one input. It ends after the first error.
pub struct Source {
    reader: Cases,
    args: SourceArgs,
    read: usize,
    /// A job that has been read ahead.
    held: Option<Job>,
    is_over: bool,
}

impl SourceArgs {
    pub fn of_file(file: PathBuf, notation: Notation) -> SourceArgs {
        SourceArgs {
            file: Some(file),
            input: Input { notation, ..Input::default() },
            ..SourceArgs::default()
        }
    }

    pub fn open(&self, allowance: &Allowance) -> Result<Source> {
        self.input.check()?;
        let path = self.file.as_deref().filter(|path| path.as_os_str() != "-");
        files::protect(path);
        let source =
            |reader| Source { reader, args: self.clone(), read: 0, held: None, is_over: false };
        if self.strict {
            return Ok(source(Cases::Strict(match path {
                Some(path) => Strict::new(Box::new(files::open(path)?), self.bounds),
                None => Strict::new(Box::new(BufReader::new(io::stdin())), self.bounds),
            })));
        }
        let stdin = || Reader::new(Box::new(io::stdin()) as Box<dyn Read + Send>);
        let reader = match path {
            Some(path) if path.is_file() => Reader::new(Box::new(files::open(path)?) as Box<_>),
            Some(path) => Reader::new(Box::new(files::open(path)?) as Box<_>).live(),
            None if io::stdin().is_terminal() => {
                terminal::say("waiting for input: type `N M T` and N rows; `0 0 0` ends it");
                stdin().typed()
            }
            None => stdin().live(),
        };
        let reader = reader.within(&allowance.limits()).notation(self.input.notation.clone());
        Ok(source(Cases::Tolerant(Box::new(reader))))
    }
}

impl Source {
    /// Whether `--case` leaves out the other cases.
    pub fn is_one_case(&self) -> bool {
        self.args.input.case.is_some()
    }

    pub fn take_notes(&mut self) -> Vec<Note> {
        match &mut self.reader {
            Cases::Tolerant(reader) => reader.take_notes(),
            Cases::Strict(_) => Vec::new(),
        }
    }

    pub fn say_notes(&mut self) {
        self.take_notes().iter().for_each(|note| terminal::say(format_args!("note: {note}")));
    }

    /// The one job. If there are more, the error gives `advice`.
    pub fn single(&mut self, advice: &str) -> Result<Job> {
        let jobs = self.by_ref().take(2).collect::<Result<Vec<Job>>>();
        self.say_notes();
        match <[Job; 1]>::try_from(jobs?) {
            Ok([job]) => Ok(job),
            Err(jobs) if jobs.is_empty() => bail!("the input has no case"),
            Err(_) => bail!("the input has several cases: {advice}"),
        }
    }

    /// Makes sure that there is just one job, and leaves it to be read.
    pub fn expect_single(&mut self, advice: &str) -> Result<()> {
        self.held = Some(self.single(advice)?);
        Ok(())
    }

    fn read_puzzle(&mut self) -> Result<Option<Puzzle>> {
        match &mut self.reader {
            Cases::Tolerant(reader) => Ok(reader.next().transpose()?),
            Cases::Strict(reader) => reader.next_case(),
        }
    }

    fn read_job(&mut self) -> Result<Option<Job>> {
        while let Some(puzzle) = self.read_puzzle()? {
            self.read += 1;
            if let Some(puzzle) = self.args.input.select(self.read, puzzle) {
                return Ok(Some(Job { number: self.read, puzzle }));
            }
        }
        Ok(self.args.input.check_end(self.read).map(|()| None)?)
    }
}

impl Iterator for Source {
    type Item = Result<Job>;

    fn next(&mut self) -> Option<Result<Job>> {
        if self.is_over {
            return self.held.take().map(Ok);
        }
        let job = self.read_job().transpose();
        self.is_over = self.is_one_case() || !matches!(job, Some(Ok(_)));
        match &self.args.file {
            Some(path) => job.map(|job| job.with_context(|| path.display().to_string())),
            None => job,
        }
    }
}
