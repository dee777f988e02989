//! `tempter design`.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempter::design::{self, DesignError, Shape, Solved, Style};
use tempter::draw::{Booklet, Scene};
use tempter::grade::Grade;
use tempter::{Cause, Crop, Game, Legend, Limits, Puzzle};

use crate::files::{Group, Kind, Target};
use crate::folder::{Folder, FolderArgs, Series};
use crate::progress::Watch;
use crate::resources::Allowance;
use crate::source::{GameName, Source, SourceArgs};
use crate::{Status, files, interrupt, seed, terminal, values};

/// A level, and its solution.
const PICTURES: [Series; 2] =
    [Series("level-#.svg", Kind::Picture), Series("solution-#.svg", Kind::Picture)];

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tempter design --rules zip --size 6x6 --count 30 --seed 1 --svg-dir pack",
    mut_arg("timeout", |arg| arg.help("Stop after this long, and keep the levels made so far"))
)]
pub struct Args {
    /// The game
    #[arg(long, value_enum, value_name = "GAME", required_unless_present = "from")]
    rules: Option<GameName>,

    /// Rows and columns of every level
    #[arg(long, value_name = "RxC", value_parser = values::size)]
    #[arg(required_unless_present_any = ["from", "shape"])]
    size: Option<(usize, usize)>,

    /// A grid in place of --size: `.` is inside, `X` outside, and `?` the place of a clue
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    shape: Option<PathBuf>,

    /// How many levels
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,

    /// The grade of every level [default: each in equal parts; a single level is medium]
    #[arg(long, value_enum, value_name = "GRADE")]
    difficulty: Option<GradeName>,

    /// Add few clues to each level in this file, until it has one solution
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "shape", "count"])]
    from: Option<PathBuf>,

    /// Leave out a spreadsheet's labels or empty fields on these sides, in --from or --shape
    #[arg(long, value_name = "SIDES")]
    crop: Option<Crop>,

    /// More signs for a blank or a wall in --from, such as 'wall=-1'
    #[arg(long, requires = "from")]
    legend: Option<Legend>,

    /// Place the clues with half-turn symmetry
    #[arg(long)]
    symmetric: bool,

    /// Give Zip levels numbers alone
    #[arg(long)]
    no_fences: bool,

    /// The same seed gives the same bytes [default: a new one, shown on standard error]
    #[arg(long)]
    seed: Option<u64>,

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
    rule: FolderArgs,

    #[command(flatten)]
    allowance: Allowance,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum GradeName {
    /// Local steps are enough
    Easy,
    /// It takes a look at the whole
    Medium,
    /// It takes a supposition
    Hard,
}

impl From<GradeName> for Grade {
    fn from(name: GradeName) -> Grade {
        match name {
            GradeName::Easy => Grade::Easy,
            GradeName::Medium => Grade::Medium,
            GradeName::Hard => Grade::Hard,
        }
    }
}

pub fn run(args: Args) -> Result<Status> {
    let style = Style::default().symmetric(args.symmetric).fences(!args.no_fences);
    let style = args.difficulty.map_or(style, |name| style.grade(name.into()));
    let style = style.seed(seed::given_or_fresh(args.seed));
    let open = |file| {
        SourceArgs::of_levels(file, args.rules, args.legend.clone(), args.crop)
            .open(&args.allowance)
    };
    let source = args.from.clone().map(open).transpose()?;
    let shape = args.shape.as_deref().map(|path| read_shape(path, args.crop)).transpose()?;
    let booklet = args
        .booklet
        .as_ref()
        .map(|path| args.rule.overwrite.open(path, Kind::Booklet))
        .transpose()?;
    let folder = args.svg_dir.as_ref().map(|path| Folder::create(path, args.rule)).transpose()?;
    let folder = folder.as_ref();
    let (limits, watch) = (args.allowance.limits(), Watch::new(args.allowance.verbose));
    let status = match source {
        Some(source) => {
            let (mut levels, keeps) = (Vec::new(), booklet.is_some());
            let keep = |level| levels.extend(keeps.then_some(level));
            let status = repair_each(source, keep, folder, &args, style, &limits, &watch);
            bind(levels.into_iter(), booklet).and(status)
        }
        None => make_pack(shape, booklet, folder, &args, style, &limits, &watch),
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

/// Without a level there is nothing to print, and an older booklet stays.
fn bind(levels: impl ExactSizeIterator<Item = Solved>, file: Option<Target>) -> Result<()> {
    let Some(file) = file.filter(|_| levels.len() > 0) else { return Ok(()) };
    let mut booklet = Booklet::default();
    levels.for_each(|level| booklet.add(&level.puzzle, level.grade, Some(&level.solution)));
    file.print(&mut io::stdout(), booklet)
}

fn make_pack(
    shape: Option<Shape>,
    booklet: Option<Target>,
    folder: Option<&Folder>,
    args: &Args,
    style: Style,
    limits: &Limits,
    watch: &Watch,
) -> Result<Status> {
    let (game, count) = (args.rules.expect("clap asks for it").into(), args.count.get());
    // Ctrl-C ends the search, and the levels so far are printed.
    interrupt::catch_signals()?;
    for (folder, series) in folder.iter().flat_map(|folder| PICTURES.map(|series| (folder, series)))
    {
        for (_, file) in folder.existing(series)?.iter().filter(|(it, _)| (1..=count).contains(it))
        {
            args.rule.overwrite.check(file, Kind::Picture)?;
        }
    }
    let make = |limits: &_| match (&shape, args.size) {
        (Some(shape), _) => design::shaped_pack(game, shape, count, style, limits),
        (_, size) => {
            Ok(design::compact_pack(game, size.expect("clap asks for one"), count, style, limits))
        }
    };
    let pack = watch.over_all("designing", limits, make)?;
    // The pictures come first, as the reader of the text may keep us waiting. If they fail, the text
    // is not lost.
    let drawn =
        (1..).zip(pack.levels()).try_for_each(|(number, level)| draw(folder, number, &level));
    let bound = bind(pack.levels(), booklet);
    pack.levels().try_for_each(|level| args.print(&level))?;
    drawn.and(bound)?;

    let made = format!("{} of {} levels were made", pack.levels().len(), args.count);
    match pack.shortfall {
        None => Ok(Status::Done),
        Some(DesignError::Stopped(cause)) => Ok(incomplete(&made, cause)),
        Some(error @ (DesignError::NotFound(..) | DesignError::Pattern { .. })) => {
            let form = if shape.is_some() { "--shape" } else { "--size" };
            bail!("{made}: {error}. Try another {form} or --difficulty")
        }
        Some(error) => Err(error.into()),
    }
}

/// A level that cannot be repaired does not stop the others.
fn repair_each(
    mut source: Source,
    mut keep: impl FnMut(Solved),
    folder: Option<&Folder>,
    args: &Args,
    style: Style,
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
        if let Some(objection) = args.rules.and_then(|name| objection(&job.puzzle, name.into())) {
            terminal::say(format_args!("{place}: {objection}"));
            failed += 1;
            continue;
        }
        let repair = |limits: &_| design::repair(&job.puzzle, style, limits).map(Solved::from);
        match watch.showing(|| watch.status(number), || watch.over(number, limits, repair)) {
            Ok(level) => {
                args.print(&level).and_then(|()| draw(folder, number, &level))?;
                keep(level);
            }
            Err(DesignError::Stopped(cause)) => status = incomplete(&place, cause),
            Err(error) => {
                let advice = match error {
                    DesignError::NoGame => ": name its game with --rules".into(),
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

/// Why a puzzle cannot be repaired as a level of this game. JSON, or a `rules:` line, says what a
/// puzzle is whatever `--rules` says.
fn objection(puzzle: &Puzzle, asked: Game) -> Option<String> {
    let is = match puzzle.game() {
        Some(game) if game == asked => return None,
        Some(game) => format!("a level of {game}, not of {asked}"),
        None => format!("no level of {asked}"),
    };
    let needs = match asked {
        Game::Zip => "and an `order` from S to D, its first and last numbers",
        Game::Numbrix => "no S or D, and its numbers under `at`",
        _ => "an S, and no numbers",
    };
    Some(format!("this is {is}, which needs `fill`, {needs}"))
}

fn incomplete(what: &str, cause: Cause) -> Status {
    terminal::say(format_args!("{what}: {cause}"));
    Status::Incomplete
}

impl Args {
    fn has_pictures(&self) -> bool {
        self.svg_dir.is_some() || self.booklet.is_some()
    }

    fn print(&self, level: &Solved) -> Result<()> {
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
    Solved { puzzle, solution, .. }: &Solved,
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
