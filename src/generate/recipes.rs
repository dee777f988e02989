//! Choosing T by the truth about a maze.

use super::dice::Dice;
use super::{JUDGE_STEPS, Test};
use crate::{Answer, Limits, Options, Position, Puzzle};

/// All the lengths of a larger maze are costly, so only its shortest plus 2 is tried as a gap.
pub(super) const MOST_CELLS_FOR_ALL_GAPS: usize = 200;

/// What a case is to show. Each names the slip that it catches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Recipe {
    /// Any feasible T: a search that only finds shortest paths.
    Feasible,
    /// A distance cut that is off by one.
    Shortest,
    /// A search that gives up early.
    Longest,
    /// A path through over three quarters of the largest maze: a search with a limit on its depth.
    Winding,
    /// The longest T, where many orders of moves search long: a limit on the number of calls.
    Heavy,
    /// Every free cell is used: a free-cell cut that is off by one.
    Filled,
    /// Two more than the longest.
    Over,
    /// The same, with enough free cells for it: cells entered twice, steps off the grid.
    OverWithCellsToSpare,
    /// Between two feasible lengths: "any T from the shortest to the longest".
    Gap,
    /// A NO that the pre-filter lets through.
    Hard,
    /// The wrong parity.
    Parity,
    /// The same, so long that without the parity cut a search tries every path.
    LongParity,
    /// Too short for the shortest path, or walled off altogether.
    TooFar,
    /// The greatest allowed T of the right parity: without counting the free cells, a search tries
    /// every path.
    TooLong,
}

impl Recipe {
    /// Whether it is there to make a search slow, and so wants the maze with the most paths.
    pub fn wants_open_maze(self) -> bool {
        matches!(self, Recipe::LongParity | Recipe::TooLong)
    }

    /// The share of walls, if it wants a maze of the largest size.
    pub fn density_at_full_size(self) -> Option<f64> {
        match self {
            Recipe::LongParity | Recipe::TooLong => Some(0.0),
            Recipe::Heavy => Some(0.02),
            Recipe::Winding => Some(0.15),
            _ => None,
        }
    }

    /// The test, unless this maze has no such T up to `most_steps`, or the limits hide it.
    pub fn apply(
        self,
        maze: Puzzle,
        most_steps: Option<u64>,
        limits: &Limits,
        dice: &mut Dice,
    ) -> Option<Test> {
        let is_large = maze.cells() > MOST_CELLS_FOR_ALL_GAPS;
        let maze =
            if self == Recipe::Gap && is_large { with_door_near(&maze, dice)? } else { maze };
        let [start, door] = maze.judge_ends()?;
        let (direct, free) = (start.distance(door), maze.free_cells());
        let most = most_steps.unwrap_or((*JUDGE_STEPS.end()).max(free as u64 + 3));
        let room = most.min(free as u64) as usize;
        let random =
            |dice: &mut Dice| (direct + 2 * dice.below(room.saturating_sub(direct) / 2 + 1)) as u64;
        let longest = || {
            let found = maze.longest(limits);
            found.path.filter(|_| found.stopped.is_none()).map(|path| path.steps())
        };
        let answer = |steps| maze.with_steps(steps).solve(Options::default(), limits).answer;
        let when = |steps: u64, is_yes: bool| match answer(steps) {
            Answer::Unknown(_) => None,
            answer => (answer.path().is_some() == is_yes).then_some((steps, is_yes)),
        };
        let (steps, is_yes) = match self {
            Recipe::Feasible => (0..4).find_map(|_| when(random(dice), true))?,
            Recipe::Shortest => (shortest(&maze)?, true),
            Recipe::Longest | Recipe::Heavy => (longest()?, true),
            Recipe::Winding if 4 * free <= 3 * maze.cells() => return None,
            Recipe::Winding => (longest().filter(|&t| 4 * t > 3 * maze.cells() as u64)?, true),
            Recipe::Filled => when(free as u64 - 1, true)?,
            Recipe::Over => (longest()? + 2, false),
            Recipe::OverWithCellsToSpare => {
                (longest().filter(|&t| t + 2 < free as u64)? + 2, false)
            }
            Recipe::Gap if is_large => {
                let gap = when(shortest(&maze)? + 2, false)?;
                (1..=8).find_map(|more| when(gap.0 + 2 * more, true)).and(Some(gap))?
            }
            Recipe::Gap => (dice.pick(&gaps(&maze, limits))?, false),
            Recipe::Hard => {
                let mut nos = if is_large { Vec::new() } else { gaps(&maze, limits) };
                nos.push(longest()? + 2);
                nos.retain(|&steps| maze.with_steps(steps).prefilter().is_none());
                (dice.pick(&nos)?, false)
            }
            // Just below the free cells, so that counting them does not help.
            Recipe::LongParity => {
                let latest = room.min(free - 1);
                when(latest.checked_sub((latest + direct + 1) % 2)? as u64, false)?
            }
            Recipe::TooLong => {
                let latest = most.checked_sub((most ^ direct as u64) % 2);
                (latest.filter(|&steps| steps >= free as u64)?, false)
            }
            Recipe::Parity => (random(dice) + 1, false),
            Recipe::TooFar => when(direct as u64, false)?,
        };
        (*JUDGE_STEPS.start()..=most).contains(&steps).then_some(Test { maze, steps, is_yes })
    }
}

/// Moves the door close to the start: a long shortest path can nearly always be bent by 2.
fn with_door_near(maze: &Puzzle, dice: &mut Dice) -> Option<Puzzle> {
    let start = maze.start()?;
    let is_near = |&at: &Position| (1..=3).contains(&at.distance(start)) && maze.is_free(at);
    let door = dice.pick(&maze.positions().filter(is_near).collect::<Vec<_>>())?;
    Puzzle::maze(maze.rows(), maze.columns(), [start, door], |at| maze.is_free(at))
}

/// Moves the ends to two corners, where they block the fewest paths, if they can stand there.
pub(super) fn with_ends_in_corners(maze: Puzzle, dice: &mut Dice) -> Puzzle {
    let (rows, columns) = (maze.rows(), maze.columns());
    let mut corners = [(1, 1), (1, columns), (rows, 1), (rows, columns)];
    dice.shuffle(&mut corners);
    let [start, door, ..] = corners.map(|(row, column)| Position::new(row, column));
    Puzzle::maze(rows, columns, [start, door], |at| maze.is_free(at)).unwrap_or(maze)
}

/// The length of a shortest path, which the pre-filter finds when T is as small as can be.
fn shortest(maze: &Puzzle) -> Option<u64> {
    let [start, door] = maze.judge_ends()?;
    let steps = start.distance(door) as u64;
    match maze.with_steps(steps).prefilter().as_ref().map(crate::Reason::argument) {
        None => Some(steps),
        Some(&crate::Argument::Distance { shortest, .. }) => Some(shortest as u64),
        Some(_) => None,
    }
}

/// The lengths of the right parity that are known to have no path, between two that have one.
fn gaps(maze: &Puzzle, limits: &Limits) -> Vec<u64> {
    let lengths = maze.lengths(limits);
    let feasible = Vec::from_iter(lengths.feasible.iter());
    let between = feasible.windows(2).flat_map(|pair| (pair[0] + 2..pair[1]).step_by(2));
    between.filter(|&steps| !lengths.undecided.contains(steps)).map(|steps| steps as u64).collect()
}
