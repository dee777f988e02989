//! A random path through every cell of a shape.

use super::{Shape, ShapeError, shows_ends, task_of, walls};
use crate::answer::Answer;
use crate::budget::{Budget, Context, Stop};
use crate::engine::local::stir;
use crate::generate::Dice;
use crate::graph::{Graph, Route};
use crate::maze::{Game, Path, Position, Puzzle, Tile};
use crate::{engine, query};

/// The changes for each cell and each cell of the longer side. Far fewer leave the first path visible.
const MIXING: usize = 2;

/// About the work of finding a change and making it.
const WORK_PER_CHANGE: usize = 4;

/// A path that turns in fewer of its cells than one in this many is mostly straight runs.
const MOST_CELLS_PER_TURN: usize = 3;

/// A path that a level of this shape can have. Each draft stirs it into another.
pub(super) fn first_path(
    game: Game,
    shape: &Shape,
    context: Context,
) -> Result<Result<Path, ShapeError>, Stop> {
    let grid = &shape.grid;
    let path = match engine::decide(task_of(grid), Default::default(), context)?.about(grid).answer
    {
        Answer::Yes(path) => path,
        _ if game == Game::Stroke => return walls::first_path(grid, context),
        Answer::No(_) => return Ok(Err(ShapeError::Unfillable(obstacle(grid)))),
        Answer::Unknown(_) => unreachable!("a limit is a stop"),
    };
    if !shows_ends(game) || shape.pattern.is_empty() {
        return Ok(Ok(path));
    }
    for (index, &start) in shape.pattern.iter().enumerate() {
        for &door in &shape.pattern[index + 1..] {
            let between = with_ends(grid, [start, door]);
            if let Some(path) = query::some_paths(task_of(&between), 1, context)?.pop() {
                return Ok(Ok(path));
            }
        }
    }
    let why = "in this game the path starts and ends on a `?`, and no such path fills this shape";
    Ok(Err(ShapeError::Pattern(why)))
}

/// Why no path fills a grid, in an author's words.
fn obstacle(grid: &Puzzle) -> String {
    let inside = Vec::from_iter(grid.positions().filter(|&at| grid.is_free(at)));
    let by_colour = grid.board().two_colours().map(|colours| {
        let light = inside.iter().filter(|&&at| colours.of(at) == colours.of(inside[0])).count();
        (light, inside.len() - light)
    });
    let (light, dark) = by_colour.unwrap_or_default();
    let reached = grid.reachable_from(inside[0]);
    let is_dead_end = |at: &&Position| grid.joined_to(**at).count() == 1;
    let dead_ends = Vec::from_iter(inside.iter().filter(is_dead_end).map(Position::to_string));
    let usable = task_of(grid).usable_cells();
    let lost = inside.iter().find(|at| !usable.is_empty() && !usable.contains(at));
    match (inside.iter().find(|at| !reached.contains(at)), &dead_ends[..], lost) {
        (Some(at), ..) => format!("it falls apart, with no way from {} to {at}", inside[0]),
        _ if light.abs_diff(dark) > 1 => format!(
            "on a chessboard it has {light} cells of one colour and {dark} of the other, and a path alternates between them"
        ),
        (_, [_, _, _, ..], _) => {
            format!("a path has two ends, and these are all dead ends: {}", dead_ends.join("; "))
        }
        (_, [_, ..], _) => format!(
            "a path must end in each dead end ({}), and then leaves a cell out",
            dead_ends.join("; ")
        ),
        (.., Some(at)) => format!("a path through the other cells cannot also take {at}"),
        _ => "every path leaves a cell out. Widen a narrow passage, or move a cell".into(),
    }
}

fn with_ends(grid: &Puzzle, [start, door]: [Position; 2]) -> Puzzle {
    let mut puzzle = grid.clone();
    puzzle.put(start, Tile::Start);
    puzzle.put(door, Tile::Door);
    puzzle
}

/// A path that fills a shape, and can be changed at random.
#[derive(Clone)]
pub(super) struct Planted<'p> {
    grid: &'p Puzzle,
    graph: &'p Graph,
    route: Route,
}

impl<'p> Planted<'p> {
    pub fn new(grid: &'p Puzzle, graph: &'p Graph, path: &Path) -> Self {
        Planted { grid, graph, route: graph.route(path).expect("the graph has every path") }
    }

    /// With nothing left to see of the path that it was.
    pub fn mixed(&self, dice: &mut Dice, budget: &Budget) -> Result<Self, Stop> {
        let changes = MIXING * self.route.len() * self.grid.rows().max(self.grid.columns());
        budget.spend(WORK_PER_CHANGE * changes).map(|()| self.stirred(changes, dice))
    }

    pub fn stirred(&self, changes: usize, dice: &mut Dice) -> Self {
        let seed = dice.below(u32::MAX as usize) as u64;
        Planted { route: stir(self.graph, self.route.clone(), changes, seed), ..*self }
    }

    pub fn path(&self) -> Path {
        self.graph.path(task_of(self.grid), &self.route)
    }

    pub fn ends(&self) -> [Position; 2] {
        [1, self.route.len() - 2].map(|index| self.graph.position(self.route[index]))
    }

    /// The level that has this path's numbers on some cells. A Zip has them on its ends too.
    pub fn numbered(&self, game: Game, has_number: impl Fn(Position) -> bool) -> Puzzle {
        let (path, ends) = (self.path(), self.ends());
        let is_zip = game == Game::Zip;
        let is_numbered =
            |&(_, at): &(u64, Position)| is_zip && ends.contains(&at) || has_number(at);
        let numbered = (0..).zip(path.positions()).filter(is_numbered);
        let grid = if is_zip { &with_ends(self.grid, ends) } else { self.grid };
        grid.with_clues(grid.clues().chain(numbered.map(|(second, at)| game.number(second, at))))
    }
}

/// Whether it is dull to trace. Only cells in a free block of 3x3 have room to turn, and count.
pub(super) fn is_serpentine(shape: &Puzzle, path: &Path) -> bool {
    let offset = |(from, to): (Position, Position)| {
        (to.row.wrapping_sub(from.row), to.column.wrapping_sub(from.column))
    };
    let moves = Vec::from_iter(path.positions().zip(path.positions().skip(1)).map(offset));
    let block =
        |at: Position| (0..9).map(move |it| Position::new(at.row + it / 3, at.column + it % 3));
    let blocks = shape.positions().filter(|&at| block(at).all(|it| shape.is_free(it)));
    let roomy = rustc_hash::FxHashSet::from_iter(blocks.flat_map(block)).len();
    let turns = moves.windows(2).filter(|pair| pair[0] != pair[1]).count();
    turns * MOST_CELLS_PER_TURN + 1 < roomy.min(moves.len() + 1)
}
