//! `tempter design`.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use tempter::design::{self, DesignError, Level, Pack, Style};
use tempter::draw::Scene;
use tempter::grade::Grade;
use tempter::{Cause, Limits};

use crate::files::Target;
use crate::progress::Watch;
use crate::resources::Allowance;
use crate::source::{GameName, Source, SourceArgs};
use crate::{Status, files, interrupt, seed, terminal, values};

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
    #[arg(long, value_name = "RxC", value_parser = values::size, required_unless_present = "from")]
    size: Option<(usize, usize)>,

    /// How many levels
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,

    /// The grade of every level [default: each in equal parts; a single level is medium]
    #[arg(long, value_enum, value_name = "GRADE")]
    difficulty: Option<GradeName>,

    /// Add few clues to each level in this file, until it has one solution
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "count"])]
    from: Option<PathBuf>,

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
    let open = |file| SourceArgs::of_levels(file, args.rules).open();
    let source = args.from.clone().map(open).transpose()?;
    if let Some(folder) = &args.svg_dir {
        files::create_folder(folder)?;
    }
    let (limits, watch) = (args.allowance.limits(), Watch::new(args.allowance.verbose));
    match source {
        Some(source) => repair_each(source, &args, style, &limits, &watch),
        None => make_pack(&args, style, &limits, &watch),
    }
}

fn make_pack(args: &Args, style: Style, limits: &Limits, watch: &Watch) -> Result<Status> {
    let (game, size) = args.rules.zip(args.size).expect("clap asks for both");
    // Ctrl-C ends the search, and the levels so far are printed.
    interrupt::catch_signals()?;
    let make = |limits: &_| design::pack(game.into(), size, args.count.get(), style, limits);
    let Pack { levels, shortfall, .. } = watch.over_all("designing", limits, make);
    levels.iter().try_for_each(|level| args.print(level))?;
    (1..).zip(&levels).try_for_each(|(number, level)| args.draw(number, level))?;

    let made = format!("{} of {} levels were made", levels.len(), args.count);
    match shortfall {
        None => Ok(Status::Done),
        Some(DesignError::Stopped(cause)) => Ok(incomplete(&made, cause)),
        Some(error @ DesignError::NotFound(..)) => {
            bail!("{made}: {error}. Try another --size or --difficulty")
        }
        Some(error) => Err(error.into()),
    }
}

/// A level that cannot be repaired does not stop the others.
fn repair_each(
    mut source: Source,
    args: &Args,
    style: Style,
    limits: &Limits,
    watch: &Watch,
) -> Result<Status> {
    let (mut status, mut failed) = (Status::Done, 0);
    while let Some(job) = source.next().transpose()? {
        source.say_notes();
        let (number, place) = (job.number, format!("case {}", job.number));
        let repair = |limits: &_| design::repair(&job.puzzle, style, limits);
        match watch.showing(|| watch.status(number), || watch.over(number, limits, repair)) {
            Ok(level) => args.print(&level).and_then(|()| args.draw(number, &level))?,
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
    }
    ensure!(failed == 0, "{failed} of the levels could not be repaired");
    Ok(status)
}

fn incomplete(what: &str, cause: Cause) -> Status {
    terminal::say(format_args!("{what}: {cause}"));
    Status::Incomplete
}

impl Args {
    fn print(&self, level: &Level) -> Result<()> {
        let text = if self.json { level.to_json() } else { level.puzzle.to_string() };
        match terminal::print(text + "\n") {
            // The pictures are still owed.
            Err(error) if self.svg_dir.is_some() && terminal::is_closed_pipe(&error) => Ok(()),
            printed => printed,
        }
    }

    fn draw(&self, number: usize, Level { puzzle, graded, .. }: &Level) -> Result<()> {
        let Some(folder) = &self.svg_dir else { return Ok(()) };
        let title = puzzle.name().map_or("Solution".into(), |name| format!("{name}, solved"));
        save(folder, format!("level-{number}"), &Scene::of_puzzle(puzzle))?;
        save(
            folder,
            format!("solution-{number}"),
            &Scene::of_path(puzzle, title, Some(graded.solution.clone())),
        )
    }
}

fn save(folder: &Path, name: String, scene: &Scene) -> Result<()> {
    Target::open(&folder.join(name + ".svg"))?.print(&mut io::stdout(), scene.svg())
}
