//! One-stroke levels. Their clues are walls, and a wall changes the path too.
//!
//! So the solver plants the path: walls are added and moved at random, and a change stands only if
//! some path still fills the grid. That first tightens the level until easy steps solve it. Then
//! walls are moved and taken away for as long as one solution is left, and it gets no easier.

use super::symmetry::opposite;
use super::{ShapeError, Style, task_of};
use crate::budget::{Budget, Context, Stop};
use crate::engine::sat::Walled;
use crate::generate::Dice;
use crate::grade::{Grade, Progress, deduce};
use crate::graph::{Colouring, Graph};
use crate::maze::{Clue, Path, Position, Puzzle, Tile};
use crate::query;

/// The least share of free cells, in percent.
const FREE_PERCENT: usize = 70;

/// The changes for each cell that are tried at most to tighten a level, and then to loosen it.
/// Loosening for longer leaves fewer walls.
const TIGHTENING: usize = 200;
const LOOSENING: usize = 40;

/// A change may leave up to this many more links undecided, so that the search does not get stuck.
const SLACK: usize = 2;

/// How often a change moves the start, and how often it takes a second cell.
const START_SHARE: f64 = 0.1;
const PAIR_SHARE: f64 = 0.8;

/// A longest path in a shape that none fills, unless that takes too many walls.
pub(super) fn first_path(
    grid: &Puzzle,
    context: Context,
) -> Result<Result<Path, ShapeError>, Stop> {
    let inside = grid.free_cells();
    let fenced = grid.positions().filter(|&at| is_fenced(grid, at));
    let grid = &grid.with_clues(grid.clues().chain(fenced.map(Clue::Visit)));
    for cells in ((FREE_PERCENT * inside).div_ceil(100).max(2)..inside).rev() {
        if let Some(path) = query::some_paths(grid.with_steps(cells as u64 - 1), 1, context)?.pop()
        {
            return Ok(Ok(path));
        }
    }
    let why = format!("even with walls added, none takes {FREE_PERCENT}% of its cells");
    Ok(Err(ShapeError::Unfillable(why)))
}

/// A level within `grid` with one solution and at most this grade, if the search finds one. It begins
/// with walls where the `first` path does not go.
pub(super) fn design(
    grid: &Puzzle,
    first: &Path,
    ceiling: Grade,
    style: Style,
    dice: &mut Dice,
    context: Context,
) -> Result<Option<Puzzle>, Stop> {
    let graph = Graph::of(grid, Colouring::NONE);
    let mut solver = Walled::new(&graph, context)?;
    let mut level = grid.clone();
    let unused = grid.positions().filter(|&at| first.positions().all(|it| it != at)).collect();
    with_twins(grid, unused, style).into_iter().for_each(|at| level.put(at, Tile::Wall));
    let start = first.positions().find(|&at| level.is_free(at));
    start.into_iter().for_each(|at| level.put(at, Tile::Start));

    let mut undecided = usize::MAX;
    for _ in 0..TIGHTENING * grid.cells() {
        let Some(next) = changed(&level, grid, style, dice) else { continue };
        match deduce(task_of(&next), Grade::Easy, context.budget)? {
            Progress::Solved(_) => {
                return loosen(next, grid, ceiling, style, dice, &mut solver, context.budget)
                    .map(Some);
            }
            Progress::Stuck(open)
                if open.saturating_sub(dice.below(SLACK + 1)) <= undecided
                    && solver.count(&next, 1)? > 0 =>
            {
                (level, undecided) = (next, open);
            }
            _ => {}
        }
    }
    Ok(None)
}

fn loosen(
    mut level: Puzzle,
    grid: &Puzzle,
    ceiling: Grade,
    style: Style,
    dice: &mut Dice,
    solver: &mut Walled,
    budget: &Budget,
) -> Result<Puzzle, Stop> {
    let mut resistance = (Grade::Easy, 0);
    for _ in 0..LOOSENING * level.cells() {
        let next =
            changed(&level, grid, style, dice).filter(|it| it.free_cells() >= level.free_cells());
        let Some(next) = next else { continue };
        if let Some(new) =
            grade_up_to(ceiling, &next, solver, budget)?.filter(|&new| new >= resistance)
        {
            (level, resistance) = (next, new);
        }
    }
    Ok(level)
}

/// The level with a few more walls and one solution, of at most this grade, if the search finds it.
pub(super) fn repair(
    given: &Puzzle,
    ceiling: Grade,
    style: Style,
    dice: &mut Dice,
    context: Context,
) -> Result<Option<Puzzle>, Stop> {
    let graph = Graph::of(given, Colouring::NONE);
    let mut solver = Walled::new(&graph, context)?;
    let mut level = given.clone();
    while !is_repaired(ceiling, &level, &mut solver, context.budget)? {
        // One wall changes the colour of the end. Two of opposite colours keep it.
        let free: Vec<Position> =
            level.positions().filter(|&at| level.tile(at) == Tile::Free).collect();
        let near = |&one: &Position| {
            let is_partner =
                move |&&other: &&Position| one <= other && [0, 1, 3].contains(&one.distance(other));
            free.iter().filter(is_partner).map(move |&other| [one, other])
        };
        let mut choices: Vec<[Position; 2]> = free.iter().flat_map(near).collect();
        dice.shuffle(&mut choices);
        choices.sort_by_key(|[one, other]| one != other);

        let (mut best, mut least) = (None, usize::MAX);
        for cells in choices {
            let mut next = level.clone();
            let walls = with_twins(&level, cells.to_vec(), style);
            walls
                .into_iter()
                .filter(|at| free.contains(at))
                .for_each(|at| next.put(at, Tile::Wall));
            if is_repaired(ceiling, &next, &mut solver, context.budget)? {
                return Ok(Some(next));
            }
            if let Progress::Stuck(open) = deduce(task_of(&next), Grade::Easy, context.budget)?
                && open < least
                && solver.count(&next, 1)? > 0
            {
                (best, least) = (Some(next), open);
            }
        }
        let Some(best) = best else { return Ok(None) };
        level = best;
    }
    Ok(Some(level))
}

/// Whether deductions up to the ceiling solve it, with no guessing.
fn is_repaired(
    ceiling: Grade,
    level: &Puzzle,
    solver: &mut Walled,
    budget: &Budget,
) -> Result<bool, Stop> {
    Ok(match grade_up_to(ceiling, level, solver, budget)? {
        Some((Grade::Hard, _)) => {
            matches!(deduce(task_of(level), Grade::Hard, budget)?, Progress::Solved(_))
        }
        grade => grade.is_some(),
    })
}

/// The grade of a level that has one solution, unless it is above the ceiling, and the links that
/// easy steps leave undecided.
fn grade_up_to(
    ceiling: Grade,
    level: &Puzzle,
    solver: &mut Walled,
    budget: &Budget,
) -> Result<Option<(Grade, usize)>, Stop> {
    Ok(match deduce(task_of(level), Grade::Easy, budget)? {
        Progress::Solved(grade) => Some((grade, 0)),
        Progress::Stuck(open) if ceiling > Grade::Easy && solver.count(level, 2)? == 1 => {
            match deduce(task_of(level), Grade::Medium, budget)? {
                Progress::Solved(grade) => Some((grade, open)),
                _ => (ceiling == Grade::Hard).then_some((Grade::Hard, open)),
            }
        }
        _ => None,
    })
}

/// After one random change, unless that leaves too many walls or the colours out of balance.
fn changed(level: &Puzzle, grid: &Puzzle, style: Style, dice: &mut Dice) -> Option<Puzzle> {
    let cell = |dice: &mut Dice| {
        Position::new(dice.within(1..=level.rows()), dice.within(1..=level.columns()))
    };
    let (mut next, first) = (level.clone(), cell(dice));
    if dice.chance(START_SHARE) {
        next.put(Some(first).filter(|&at| level.is_free(at))?, Tile::Start);
    } else {
        let cells = if dice.chance(PAIR_SHARE) { vec![first, cell(dice)] } else { vec![first] };
        for at in with_twins(level, cells, style) {
            if !grid.is_free(at) || is_fenced(grid, at) {
                return None;
            }
            next.put(at, if level.is_free(at) { Tile::Wall } else { Tile::Free });
        }
    }
    let (start, free) = (next.start()?, next.free_cells());
    let alike = next.positions().filter(|&at| next.is_free(at) && start.distance(at) % 2 == 0);
    let is_roomy = free >= 2 && 100 * free >= FREE_PERCENT * grid.free_cells();
    (is_roomy && alike.count() == free.div_ceil(2)).then_some(next)
}

/// A wall on such a cell would take the author's fence away.
fn is_fenced(grid: &Puzzle, at: Position) -> bool {
    at.neighbours().into_iter().any(|next| grid.is_fenced(at, next))
}

fn with_twins(level: &Puzzle, cells: Vec<Position>, style: Style) -> Vec<Position> {
    let twins = cells.iter().filter(|_| style.symmetric).map(|&at| opposite(level, at));
    twins.chain(cells.iter().copied()).collect()
}
