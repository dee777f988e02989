//! Seeded puzzles and exhaustive search, for the unit tests and the integration tests alike.

use std::collections::BTreeMap;

use super::mazes::Dice;
use super::{Adjacency, Clue, NodeName, Position, Puzzle, Task, Tile};

/// Puzzles of up to `most_cells` without a T. Each rule comes by chance, so alone and in any mix.
pub fn random_puzzles(seed: u64, count: usize, most_cells: usize) -> impl Iterator<Item = Puzzle> {
    let mut dice = Dice::new(seed);
    (0..count).map(move |_| {
        let rows = 1 + dice.below(most_cells.isqrt() + 1);
        let widest = (most_cells / rows).min(most_cells.isqrt() + 3);
        let columns = 1 + dice.below(widest).max(dice.below(widest));
        let walls = dice.below(2) * most_cells;
        random_puzzle(&mut dice, rows, columns, walls)
    })
}

/// `walls` is each cell's chance to be one, in percent.
pub fn random_puzzle(dice: &mut Dice, rows: usize, columns: usize, walls: usize) -> Puzzle {
    let mut puzzle = Puzzle::new(rows, columns).unwrap();
    for at in puzzle.positions().filter(|_| dice.below(100) < walls) {
        puzzle.set_tile(at, Tile::Wall).unwrap();
    }
    let cell = |dice: &mut Dice| Position::new(1 + dice.below(rows), 1 + dice.below(columns));
    let doors = vec![Tile::Door; [0, 0, 1, 1, 1, 2, 3][dice.below(7)]];
    for tile in doors.into_iter().chain((dice.below(3) > 0).then_some(Tile::Start)) {
        puzzle.set_tile(cell(dice), tile).unwrap();
    }
    for kind in 0..4 {
        for _ in 0..[0, 0, 0, 0, 1, 2, 3][dice.below(7)] {
            let at = cell(dice);
            // A clue that has no place on this grid is left out.
            let _ = puzzle.add(match kind {
                0 => Clue::Visit(at),
                1 => Clue::Waypoint(at),
                2 if dice.below(2) == 0 => Clue::At(dice.below(rows * columns / 2 + 1) as u64, at),
                _ => Clue::Fence(at, at.neighbours()[dice.below(4)]),
            });
        }
    }
    puzzle
}

/// The same on every kind of board, also with loops and links.
pub fn random_boards(seed: u64, count: usize, most_cells: usize) -> impl Iterator<Item = Puzzle> {
    let mut dice = Dice::new(seed);
    random_puzzles(seed + 1, count, most_cells).map(move |puzzle| on_any_board(&mut dice, &puzzle))
}

/// The puzzle's cells and rules with other moves, or as a graph with random edges. It may become a loop, and
/// gain links.
pub fn on_any_board(dice: &mut Dice, grid: &Puzzle) -> Puzzle {
    let free = Vec::from_iter(grid.positions().filter(|&at| grid.is_free(at)));
    let mut puzzle = Puzzle::new(grid.rows(), grid.columns()).unwrap();
    match dice.below(if free.is_empty() { 3 } else { 5 }) {
        moves @ 0..3 => {
            let adjacency = [Adjacency::Sides, Adjacency::King, Adjacency::Knight][moves];
            puzzle.set_adjacency(adjacency).unwrap();
            let walls = grid.positions().filter(|&at| !grid.is_free(at));
            walls.for_each(|at| puzzle.set_tile(at, Tile::Wall).unwrap());
        }
        _ => puzzle = random_graph(dice, free.len()),
    }
    let is_graph = puzzle.is_graph();
    let moved =
        |at| if is_graph { Position::new(1, 1 + free.binary_search(&at).unwrap()) } else { at };
    puzzle.set_loop(dice.below(3) == 0).unwrap();
    // What the board or a loop cannot have is left out.
    for &at in &free {
        let _ = puzzle.set_tile(moved(at), grid.tile(at));
    }
    let pair = |dice: &mut Dice, puzzle: &Puzzle, at| {
        let around = neighbours(puzzle, at);
        around.get(dice.below(around.len().max(1))).copied().unwrap_or(at)
    };
    for clue in grid.clues() {
        let _ = puzzle.add(match clue {
            Clue::Visit(at) => Clue::Visit(moved(at)),
            Clue::Waypoint(at) => Clue::Waypoint(moved(at)),
            Clue::At(second, at) => Clue::At(second, moved(at)),
            Clue::Fence(at, _) => Clue::Fence(moved(at), pair(dice, &puzzle, moved(at))),
            _ => unreachable!("the grid has no links"),
        });
    }
    for _ in 0..[0, 0, 0, 0, 1, 1, 2, 3][dice.below(8)].min(free.len()) {
        let at = moved(free[dice.below(free.len())]);
        let _ = puzzle.add(Clue::Link(at, pair(dice, &puzzle, at)));
    }
    puzzle
}

/// From trees to complete graphs. A third have two colours.
fn random_graph(dice: &mut Dice, nodes: usize) -> Puzzle {
    let has_two_colours = dice.below(3) == 0;
    let mean_degree = 2 + dice.below(2) + dice.below(2) * dice.below(nodes);
    let pairs = (0..nodes as u32).flat_map(|one| (0..one).map(move |other| [one, other]));
    let pairs = pairs.filter(|[one, other]| !has_two_colours || (one + other) % 2 == 1);
    let chances = (nodes - 1) / (1 + usize::from(has_two_colours));
    let edges = pairs.filter(|_| dice.below(chances.max(1)) < mean_degree).collect();
    let name = |node: usize| match nodes % 2 {
        0 => NodeName::Number(node as u64),
        _ => NodeName::Text(format!("\"{node:03} ]")),
    };
    Puzzle::graph((0..nodes).map(name).collect(), edges).unwrap()
}

/// The cells that a move leads to if no fence bars it, by the definition of each board.
pub fn neighbours(puzzle: &Puzzle, at: Position) -> Vec<Position> {
    let Some(adjacency) = puzzle.adjacency() else {
        // A link is refused between nodes without an edge.
        let mut probe = puzzle.clone();
        return puzzle.positions().filter(|&to| probe.add(Clue::Link(at, to)).is_ok()).collect();
    };
    let is_move = |to: &Position| {
        let squared = at.row.abs_diff(to.row).pow(2) + at.column.abs_diff(to.column).pow(2);
        match adjacency {
            Adjacency::King => squared == 1 || squared == 2,
            Adjacency::Knight => squared == 5,
            _ => squared == 1,
        }
    };
    let near = |line: usize| line.saturating_sub(2)..=line + 2;
    let around = near(at.row).flat_map(|row| near(at.column).map(move |it| Position::new(row, it)));
    around.filter(is_move).filter(|&to| puzzle.is_free(to)).collect()
}

/// Every solution of any length, by search without any cuts.
pub fn solutions(puzzle: &Puzzle) -> Vec<Vec<Position>> {
    solutions_within(puzzle, usize::MAX).unwrap()
}

/// Those of the task's length.
pub fn solutions_of(task: Task) -> Vec<Vec<Position>> {
    solutions(task.puzzle).into_iter().filter(|path| path.len() as u64 - 1 == task.steps).collect()
}

/// Every solution, unless the search has to look at more than `most` paths. A loop begins on the start or else
/// on its least cell, and its second cell is less than its last but one.
pub fn solutions_within(puzzle: &Puzzle, mut most: usize) -> Option<Vec<Vec<Position>>> {
    let clues: Vec<Clue> = puzzle.clues().collect();
    let is_door = |at| puzzle.tile(at) == Tile::Door;
    let obeys = |path: &[Position]| {
        let (second, mut last) = (|at| path.iter().position(|&cell| cell == at), None);
        clues.iter().all(|&clue| match clue {
            Clue::Visit(at) => path.contains(&at),
            Clue::Waypoint(at) => std::mem::replace(&mut last, second(at)) < second(at),
            Clue::At(wanted, at) => second(at) == Some(wanted as usize),
            Clue::Link(a, b) => path.windows(2).any(|it| it == [a, b] || it == [b, a]),
            _ => true,
        })
    };
    let first = if puzzle.start().is_some() { Tile::Start } else { Tile::Free };
    let starts = puzzle.positions().filter(|&at| puzzle.tile(at) == first);
    let (mut found, mut stack) = (Vec::new(), starts.map(|at| vec![at]).collect::<Vec<_>>());
    let onward = |at: Position| {
        let is_open = |next: &Position| !clues.contains(&Clue::Fence(at.min(*next), at.max(*next)));
        (at, Vec::from_iter(neighbours(puzzle, at).into_iter().filter(is_open)))
    };
    let onward = BTreeMap::from_iter(puzzle.positions().filter(|&at| !is_door(at)).map(onward));
    while let Some(mut path) = stack.pop() {
        most = most.checked_sub(1)?;
        let (start, at) = (path[0], path[path.len() - 1]);
        let is_later = |next| !puzzle.is_loop() || first == Tile::Start || next > start;
        let around = onward.get(&at).map_or(&[][..], Vec::as_slice);
        for &next in around.iter().filter(|&&next| !path.contains(&next) && is_later(next)) {
            stack.push([&path[..], &[next]].concat());
        }
        let has_ended = match puzzle.is_loop() {
            true => path.len() >= 3 && path[1] < at && around.contains(&start),
            false => is_door(at) || puzzle.doors().len() == 0,
        };
        path.extend(puzzle.is_loop().then_some(start));
        if has_ended && obeys(&path) {
            found.push(path);
        }
    }
    Some(found)
}
