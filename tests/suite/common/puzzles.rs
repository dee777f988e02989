//! Seeded puzzles and exhaustive search, for the unit tests and the integration tests alike.

use super::mazes::Dice;
use super::{Clue, Position, Puzzle, Task, Tile};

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

/// Every solution of any length, by search without any cuts.
pub fn solutions(puzzle: &Puzzle) -> Vec<Vec<Position>> {
    solutions_within(puzzle, usize::MAX).unwrap()
}

/// Those of the task's length.
pub fn solutions_of(task: Task) -> Vec<Vec<Position>> {
    solutions(task.puzzle).into_iter().filter(|path| path.len() as u64 - 1 == task.steps).collect()
}

/// Every solution, unless the search has to look at more than `most` paths.
pub fn solutions_within(puzzle: &Puzzle, mut most: usize) -> Option<Vec<Vec<Position>>> {
    let clues: Vec<Clue> = puzzle.clues().collect();
    let is_door = |at| puzzle.tile(at) == Tile::Door;
    let obeys = |path: &[Position]| {
        let (second, mut last) = (|at| path.iter().position(|&cell| cell == at), None);
        clues.iter().all(|&clue| match clue {
            Clue::Visit(at) => path.contains(&at),
            Clue::Waypoint(at) => std::mem::replace(&mut last, second(at)) < second(at),
            Clue::At(wanted, at) => second(at) == Some(wanted as usize),
            _ => true,
        })
    };
    let first = if puzzle.start().is_some() { Tile::Start } else { Tile::Free };
    let starts = puzzle.positions().filter(|&at| puzzle.tile(at) == first);
    let (mut found, mut stack) = (Vec::new(), starts.map(|at| vec![at]).collect::<Vec<_>>());
    while let Some(path) = stack.pop() {
        most = most.checked_sub(1)?;
        let at = path[path.len() - 1];
        for next in at.neighbours().into_iter().filter(|_| !is_door(at)) {
            let is_fenced = clues.contains(&Clue::Fence(at.min(next), at.max(next)));
            if puzzle.tile(next) != Tile::Wall && !is_fenced && !path.contains(&next) {
                stack.push([&path[..], &[next]].concat());
            }
        }
        if (is_door(at) || puzzle.doors().len() == 0) && obeys(&path) {
            found.push(path);
        }
    }
    Some(found)
}
