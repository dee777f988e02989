//! Where the mazes come from: the flags that every command that reads mazes shares.

use std::io::{self, BufReader, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use tempter::{Crop, Game, Legend, Length, Notation, Note, Position, Puzzle, Reader, Task};

use crate::resources::Allowance;
use crate::strict::Strict;
use crate::{files, terminal, values};

#[derive(clap::Args, Clone, Default)]
pub struct SourceArgs {
    /// Judge input, a bare grid, puzzles or a MovingAI map [default: standard input]
    pub file: Option<PathBuf>,

    /// Take only case K, counting from 1
    #[arg(long, value_name = "K", help_heading = "Input")]
    case: Option<NonZeroUsize>,

    /// Give T, or override the header's
    #[arg(long, value_name = "T", help_heading = "Input")]
    steps: Option<u64>,

    /// Set T so that the path visits every free cell
    #[arg(long, conflicts_with = "steps", help_heading = "Input")]
    fill: bool,

    /// Put the start here, counting from 1
    #[arg(long, value_name = "ROW,COL", value_parser = values::position, help_heading = "Input")]
    start: Option<Position>,

    /// Put the door here, counting from 1
    #[arg(long, value_name = "ROW,COL", value_parser = values::position, help_heading = "Input")]
    door: Option<Position>,

    /// Read bare grids as levels of this game
    #[arg(long, value_enum, value_name = "GAME", help_heading = "Input")]
    rules: Option<GameName>,

    /// Read bare grids in your own alphabet, such as 'free=0 wall=1,-1 start=2 door=3'
    #[arg(long, help_heading = "Input")]
    legend: Option<Legend>,

    /// Leave out a spreadsheet's labels or empty fields on these sides, such as top,left; or none
    #[arg(long, value_name = "SIDES", help_heading = "Input")]
    crop: Option<Crop>,

    /// Accept only the judge's own form and limits, as a validator would
    #[arg(long, help_heading = "Input")]
    #[arg(conflicts_with_all = ["case", "steps", "fill", "start", "door", "rules", "legend", "crop"])]
    strict: bool,
}

#[derive(clap::ValueEnum, Clone, Copy)]
pub enum GameName {
    /// Fill the grid from 1 to the last number, through the others in order
    Zip,
    /// Fill the grid, with the number n as the nth cell
    Numbrix,
    /// Fill the grid from S
    Stroke,
}

impl From<GameName> for Game {
    fn from(name: GameName) -> Game {
        match name {
            GameName::Zip => Game::Zip,
            GameName::Numbrix => Game::Numbrix,
            GameName::Stroke => Game::Stroke,
        }
    }
}

/// A puzzle with its number in the input.
pub struct Job {
    pub number: usize,
    pub puzzle: Puzzle,
}

impl Job {
    pub fn task(&self) -> Result<Task<'_>> {
        self.puzzle.task().context("this maze has no T: give one with --steps T, or --fill")
    }
}

enum Input {
    Tolerant(Box<Reader<Box<dyn Read + Send>>>),
    Strict(Strict),
}

/// The jobs in one input. It ends after the first error.
pub struct Source {
    reader: Input,
    args: SourceArgs,
    read: usize,
    /// A job that has been read ahead.
    held: Option<Job>,
    is_over: bool,
}

impl SourceArgs {
    pub fn of_file(file: PathBuf) -> SourceArgs {
        SourceArgs { file: Some(file), ..SourceArgs::default() }
    }

    pub fn of_levels(
        file: PathBuf,
        rules: Option<GameName>,
        legend: Option<Legend>,
        crop: Option<Crop>,
    ) -> SourceArgs {
        SourceArgs { rules, legend, crop, ..SourceArgs::of_file(file) }
    }

    pub fn open(&self, allowance: &Allowance) -> Result<Source> {
        let path = self.file.as_deref().filter(|path| path.as_os_str() != "-");
        files::protect(path);
        let source =
            |reader| Source { reader, args: self.clone(), read: 0, held: None, is_over: false };
        if self.strict {
            return Ok(source(Input::Strict(Strict::new(match path {
                Some(path) => Box::new(files::open(path)?),
                None => Box::new(BufReader::new(io::stdin())),
            }))));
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
        let SourceArgs { start, door, crop, .. } = *self;
        let (rules, legend) = (self.rules.map(Game::from), self.legend.clone());
        let notation = Notation { rules, legend, crop, start, door };
        let reader = reader.within(&allowance.limits()).notation(notation);
        Ok(source(Input::Tolerant(Box::new(reader))))
    }
}

impl Source {
    pub fn take_notes(&mut self) -> Vec<Note> {
        if let Input::Tolerant(reader) = &mut self.reader {
            reader.take_notes()
        } else {
            Vec::new()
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
            Input::Tolerant(reader) => Ok(reader.next().transpose()?),
            Input::Strict(reader) => reader.next_case(),
        }
    }

    fn read_job(&mut self) -> Result<Option<Job>> {
        let wanted = self.args.case.map(NonZeroUsize::get);
        while let Some(mut puzzle) = self.read_puzzle()? {
            self.read += 1;
            if wanted.is_none_or(|wanted| wanted == self.read) {
                let given = self.args.steps.map(Length::Steps);
                puzzle.set_length(
                    given.or(self.args.fill.then_some(Length::Fill)).or(puzzle.length()),
                );
                return Ok(Some(Job { number: self.read, puzzle }));
            }
        }
        match wanted {
            Some(wanted) => bail!("there is no case {wanted}: the input has {}", self.read),
            None => Ok(None),
        }
    }
}

impl Iterator for Source {
    type Item = Result<Job>;

    fn next(&mut self) -> Option<Result<Job>> {
        if self.is_over {
            return self.held.take().map(Ok);
        }
        let job = self.read_job().transpose();
        self.is_over = self.args.case.is_some() || !matches!(job, Some(Ok(_)));
        match &self.args.file {
            Some(path) => job.map(|job| job.with_context(|| path.display().to_string())),
            None => job,
        }
    }
}
