//! `tempter design`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempter::design::{self, DesignError, Level, Shape};
use tempter::draw::{Booklet, Scene};
use tempter::request::{self, Design};
use tempter::{Crop, Legend, Limits, Notation, Puzzle};

use crate::files::{Group, Kind, Overwrite, Target};
use crate::folder::{Folder, Series};
use crate::progress::Watch;
use crate::resources::Allowance;
use crate::source::{Source, SourceArgs};
use crate::{Status, files, interrupt, terminal};

/// A level, and its solution.
const PICTURES: [Series; 2] =
    [Series("level-#.svg", Kind::Picture), Series("solution-#.svg", Kind::Picture)];

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tempter design --rules zip --size 6x6 --count 30 --seed 1 --svg-dir pack",
    mut_arg("timeout", |arg| arg.help("Stop after this long, and keep the levels made so far"))
)]
pub struct Args {
    #[command(flatten)]
    design: Design,

    /// A grid in place of --size: `.` is inside, `X` outside, and `?` the place of a clue
    #[arg(long, value_name = "FILE")]
    shape: Option<PathBuf>,

    /// Make no level that this file has, turned or mirrored. It may be given several times
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    except: Vec<PathBuf>,

    /// Add few clues to each level in this file, until it has one solution
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "shape", "count"])]
    from: Option<PathBuf>,

    /// More signs for a blank or a wall in --from, such as 'wall=-1'
    #[arg(long, requires = "from")]
    legend: Option<Legend>,

    /// Print a puzzle a line as JSON, with its solution and grade under `notes`
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Draw level-K.svg and solution-K.svg in this folder
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    svg_dir: Option<PathBuf>,

    /// Write the levels and their solutions as one page to print
    #[arg(long, value_name = "FILE.html", help_heading = "Output")]
    booklet: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,

    #[command(flatten)]
    allowance: Allowance,
}

pub fn run(mut args: Args) -> Result<Status> {
    if args.from.is_none() {
        args.design.check(args.shape.is_some())?;
    }
    args.design.style = args.design.style.seed(terminal::shown_seed(args.design.style.seed));
    let notation = Notation { legend: args.legend.clone(), ..args.design.notation() };
    let open = |file| SourceArgs::of_file(file, notation).open(&args.allowance);
    let source = args.from.clone().map(open).transpose()?;
    let shape = args.shape.as_deref().map(|path| read_shape(path, args.design.crop)).transpose()?;
    let except = read_except(&args)?;
    let booklet =
        args.booklet.as_ref().map(|path| args.overwrite.open(path, Kind::Booklet)).transpose()?;
    let folder = args
        .svg_dir
        .as_ref()
        .map(|path| Folder::create(path, args.overwrite, false))
        .transpose()?;
    let folder = folder.as_ref();
    let (limits, watch) = (args.allowance.limits(), Watch::new(args.allowance.verbose));
    let status = match source {
        Some(source) => {
            let (mut levels, keeps) = (Vec::new(), booklet.is_some());
            let keep = |level| levels.extend(keeps.then_some(level));
            let status = repair_each(source, keep, folder, &args, &limits, &watch);
            bind(levels.into_iter(), booklet).and(status)
        }
        None => make_pack(shape, &except, booklet, folder, &args, &limits, &watch),
    };
    // A run that is cut short leaves the later levels of an older pack.
    match (folder, status) {
        (Some(folder), Ok(Status::Done)) => folder.close_pictures(&PICTURES, Ok(Status::Done)),
        (_, status) => status,
    }
}

fn read_shape(path: &Path, crop: Option<Crop>) -> Result<Shape> {
    if path.as_os_str() == "-" {
        files::protect(None);
        return Ok(Shape::read(io::stdin(), crop)?);
    }
    files::protect(Some(path));
    Shape::read(files::open(path)?, crop).with_context(|| path.display().to_string())
}

fn read_except(args: &Args) -> Result<Vec<Puzzle>> {
    let mut levels = Vec::new();
    // Before the first pack, the file of published levels is empty.
    let is_empty = |path: &Path| path.metadata().is_ok_and(|it| it.is_file() && it.len() == 0);
    for path in args.except.iter().filter(|path| !is_empty(path)) {
        let file = SourceArgs::of_file(path.clone(), args.design.notation());
        for job in file.open(&args.allowance)? {
            levels.push(job?.puzzle);
        }
    }
    Ok(levels)
}

/// Without a level there is nothing to print, and an older booklet stays.
fn bind(levels: impl ExactSizeIterator<Item = Level>, file: Option<Target>) -> Result<()> {
    let Some(file) = file.filter(|_| levels.len() > 0) else { return Ok(()) };
    let mut booklet = Booklet::default();
    levels.for_each(|level| booklet.add(&level.puzzle, level.grade, Some(&level.solution)));
    file.print(&mut io::stdout(), booklet)
}

fn make_pack(
    shape: Option<Shape>,
    except: &[Puzzle],
    booklet: Option<Target>,
    folder: Option<&Folder>,
    args: &Args,
    limits: &Limits,
    watch: &Watch,
) -> Result<Status> {
    let count = args.design.levels();
    // Ctrl-C ends the search, and the levels so far are printed.
    interrupt::catch_signals()?;
    for (folder, series) in folder.iter().flat_map(|folder| PICTURES.map(|series| (folder, series)))
    {
        for (_, file) in folder.existing(series)?.iter().filter(|(it, _)| (1..=count).contains(it))
        {
            args.overwrite.check(file, Kind::Picture)?;
        }
    }
    let pack = watch
        .over_all("designing", limits, |limits| args.design.pack(shape.as_ref(), except, limits))?;
    // The pictures come first, as the reader of the text may keep us waiting. If they fail, the text
    // is not lost.
    let drawn =
        (1..).zip(pack.levels()).try_for_each(|(number, level)| draw(folder, number, &level));
    let bound = bind(pack.levels(), booklet);
    pack.levels().try_for_each(|level| args.print(&level))?;
    drawn.and(bound)?;

    match (args.design.shortfall(&pack), pack.shortfall) {
        (None, _) => Ok(Status::Done),
        (Some(why), Some(DesignError::Stopped(_))) => Ok(incomplete(why)),
        (Some(why), _) => bail!(why),
    }
}

/// A level that cannot be repaired does not stop the others.
fn repair_each(
    mut source: Source,
    mut keep: impl FnMut(Level),
    folder: Option<&Folder>,
    args: &Args,
    limits: &Limits,
    watch: &Watch,
) -> Result<Status> {
    if args.has_pictures() {
        // Ctrl-C must not come between a level and its pictures.
        interrupt::catch_signals()?;
    }
    let (mut status, mut failed) = (Status::Done, 0);
    while let Some(job) = source.next().transpose()? {
        source.say_notes();
        let (number, place) = (job.number, format!("case {}", job.number));
        if let Err(objection) = request::check_game(&job.puzzle, args.design.rules) {
            terminal::say(format_args!("{place}: {objection}"));
            failed += 1;
            continue;
        }
        let repair = |limits: &_| design::repair(&job.puzzle, args.design.style, limits);
        match watch.showing(|| watch.status(number), || watch.over(number, limits, repair)) {
            Ok(level) => {
                args.print(&level).and_then(|()| draw(folder, number, &level))?;
                keep(level);
            }
            Err(DesignError::Stopped(cause)) => status = incomplete(format!("{place}: {cause}")),
            Err(error) => {
                let advice = match error {
                    DesignError::NoSolution => {
                        format!(": `tempter --show --case {number}` says why")
                    }
                    _ => String::new(),
                };
                terminal::say(format_args!("{place}: {error}{advice}"));
                failed += 1;
            }
        }
        if interrupt::is_stopping() {
            terminal::say(format_args!("interrupted: no case after {place} was begun"));
            break;
        }
    }
    ensure!(failed == 0, "{failed} of the levels could not be repaired");
    Ok(status)
}

fn incomplete(why: String) -> Status {
    terminal::say(why);
    Status::Incomplete
}

impl Args {
    fn has_pictures(&self) -> bool {
        self.svg_dir.is_some() || self.booklet.is_some()
    }

    fn print(&self, level: &Level) -> Result<()> {
        let text = if self.json { level.to_json() } else { level.puzzle.to_string() };
        match terminal::print(text + "\n") {
            // The pictures are still owed.
            Err(error) if self.has_pictures() && terminal::is_closed_pipe(&error) => Ok(()),
            printed => printed,
        }
    }
}

fn draw(
    folder: Option<&Folder>,
    number: usize,
    Level { puzzle, solution, .. }: &Level,
) -> Result<()> {
    let Some(folder) = folder else { return Ok(()) };
    let title = puzzle.name().map_or("Solution".into(), |name| format!("{name}, solved"));
    let scenes = [Scene::of_puzzle(puzzle), Scene::of_path(puzzle, title, Some(solution.clone()))];
    let mut group = Group::default();
    for (series, scene) in PICTURES.into_iter().zip(scenes) {
        group.print(folder.open(series, &[number])?, &mut io::stdout(), scene.svg())?;
    }
    folder.commit(group)
}
