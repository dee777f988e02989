//! A designer's own level, with clues added until it has one solution.

use super::clues::Draft;
use super::options::MOST_CELLS;
use super::{DesignError, Level, Style, plant, shows_ends, task_of, walls};
use crate::budget::{Context, Limits, Stop};
use crate::grade::Grade;
use crate::maze::{Game, Path, Puzzle};
use crate::query;

/// The repairs from which the smallest is taken, and the most tries to get them.
const REPAIRS: usize = 12;
const MOST_TRIES: usize = 60;

/// After this much work, a second or two, a repair that will do is not made smaller. It is no time,
/// so that a seed gives the same level on every machine.
const MOST_WORK: u64 = 15_000_000;

/// Adds few clues to a level until one solution is left, and it needs no guessing. All that it has
/// stays, though Zip's numbers move up to make room. A Hidato gets its first and last numbers.
///
/// # Errors
/// If it is no level of a [`Game`], is too large, has no solution, cannot get the grade or score asked for,
/// or a limit is reached.
pub fn repair(given: &Puzzle, style: Style, limits: &Limits) -> Result<Level, DesignError> {
    given.unplayable_extension().map_or(Ok(()), |it| Err(DesignError::Extension(it)))?;
    let game = given.game().ok_or(DesignError::NoGame)?;
    if !(2..=MOST_CELLS).contains(&given.cells()) {
        return Err(DesignError::Size);
    }
    let result = limits.run(|context| smallest_repair(given, game, style, context));
    let mut level = result.map_err(|stop| DesignError::Stopped(stop.cause()))??;
    let renamed = |name: &str| {
        super::level::name_before_grade(name)
            .map_or(name.into(), |head| format!("{head}: {}", level.grade))
    };
    level.puzzle.set_name(given.name().map(renamed));
    level.puzzle.set_notes(given.notes()).expect("they were JSON");
    Ok(level)
}

fn smallest_repair(
    given: &Puzzle,
    game: Game,
    style: Style,
    context: Context,
) -> Result<Result<Level, DesignError>, Stop> {
    let mut solutions = query::some_paths(task_of(given), REPAIRS, context)?;
    if solutions.is_empty() {
        return Ok(Err(DesignError::NoSolution));
    }
    let has_grade = |level: &Level| {
        style.difficulty.is_none_or(|grade| grade == level.grade)
            && style.score.unwrap_or_default().has(level.score)
    };
    let is_shown = |at| !shows_ends(game) || given.required().any(|it| it == at);
    if let [only] = &solutions[..]
        && only.positions().last().into_iter().chain([only.start()]).all(is_shown)
        && let Some(level) = Level::if_fair(given.clone(), context)?.filter(has_grade)
    {
        return Ok(Ok(level));
    }
    // As in a pack, a dull path is passed over, unless the level's own clues seem to ask for one.
    let is_dull = |path: &Path| plant::is_serpentine(given, path);
    if !solutions.iter().all(is_dull) {
        solutions.retain(|path| !is_dull(path));
    }
    let size = |level: &Puzzle| level.clues().count() + level.cells() - level.free_cells();
    let (ceiling, dice) = (style.difficulty.unwrap_or(Grade::Hard), &mut style.dice(0));
    let (mut best, mut found) = (None::<Level>, 0);
    let most_work = context.budget.work() + MOST_WORK;
    for solution in solutions.iter().cycle().take(MOST_TRIES) {
        let draft = match game {
            Game::Stroke => walls::repair(given, ceiling, style, dice, context)?,
            Game::Zip | Game::Numbrix | Game::Hidato => {
                // A grade that is asked for may take all the thinning that there is.
                let most_work =
                    if style.difficulty.is_some() && best.is_none() { u64::MAX } else { most_work };
                let draft = Draft::new(given, solution, style, dice);
                Some(draft.repair(ceiling, most_work, context.budget)?)
            }
        };
        let Some(draft) = draft else { continue };
        if best.as_ref().is_none_or(|best| size(&draft) < size(&best.puzzle)) {
            best = Level::if_fair(draft, context)?.filter(has_grade).or(best);
        }
        found += usize::from(best.is_some());
        let will_do =
            |it: &Level| size(&it.puzzle) <= size(given) + 1 || context.budget.work() >= most_work;
        if found == REPAIRS || best.as_ref().is_some_and(will_do) {
            break;
        }
    }
    let off_score = style.score.map(|wanted| DesignError::Score { wanted, found: None });
    Ok(best.ok_or(off_score.unwrap_or(DesignError::NoRepair(style.difficulty))))
}
