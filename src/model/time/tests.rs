//! The formula's models, projected on `x`, are exactly the paths that exhaustive search lists.

use std::collections::BTreeSet;

use super::*;
use crate::engine::sat::time::{Encoding, Formulation, Posed, pose};
use crate::solver::Incremental;
use crate::testing::{random_boards, random_mazes, random_puzzles, solutions, solutions_within};
use crate::{AtMostOne, Cause, Clue, Limits, Path, Puzzle, Task};

const LONG_PATH: usize = Tuning::DEFAULT.counted_steps;
const ALL: [Encoding; 3] = [Encoding::Plain, Encoding::Unfiltered, Encoding::Filtered];

/// For each model: its true `x[t, c]`, in order of time.
fn projections(task: Task, encoding: Formulation) -> BTreeSet<Vec<(usize, Position)>> {
    let list = |posed: Posed, context: Context| {
        let mut found = BTreeSet::new();
        let Posed::Time(model) = posed else { return Ok(found) };
        let mut copy = Formula::new(context);
        copy.fresh_many(model.formula.variables())?;
        model.formula.clauses_from(0).for_each(|clause| copy.add(clause.iter().copied()));
        let mut solver = Incremental::new(copy);
        while let Some(values) = solver.model(&[])? {
            let taken = model.slots().filter(|&(lit, ..)| values.holds(lit));
            let mut cells: Vec<_> = taken.map(|(_, t, at)| (t, at)).collect();
            cells.sort();
            if task.puzzle.is_loop() {
                let round = Path::round(task, cells.iter().map(|&(_, at)| at).collect()).unwrap();
                cells = round.positions().enumerate().collect();
            }
            assert!(found.insert(cells), "a path has two models");
            let differs = |(lit, ..): (Lit, _, _)| if values.holds(lit) { !lit } else { lit };
            solver.formula.add(model.slots().map(differs));
        }
        Ok(found)
    };
    Limits::default()
        .run(|context| pose(task, encoding, context, |posed| list(posed, context)))
        .unwrap()
}

fn assert_models_are_paths(
    puzzle: &Puzzle,
    lengths: std::ops::Range<usize>,
    encodings: &[impl Into<Formulation> + Copy],
) {
    let paths = solutions(puzzle);
    for steps in lengths {
        let of_length = paths.iter().filter(|path| path.len() == steps + 1);
        let expected = of_length.map(|path| path.iter().copied().enumerate().collect()).collect();
        let task = puzzle.with_steps(steps as u64);
        for encoding in encodings.iter().map(|&it| it.into()) {
            let found = projections(task, encoding);
            assert_eq!(found, expected, "{encoding:?}, T = {steps}\n{puzzle}");
        }
    }
}

#[test]
fn models_are_paths_on_tiny_mazes() {
    for maze in random_mazes(5, 150, 4) {
        assert_models_are_paths(&maze, 0..maze.free_cells() + 2, &ALL);
    }
}

#[test]
fn every_at_most_one_encoding_gives_the_same_paths() {
    for &amo in AtMostOne::ALL {
        let encodings = ALL.map(|it| Formulation::from(it).at_most_one(amo));
        for maze in random_mazes(7, 30, 4) {
            assert_models_are_paths(&maze, 0..maze.free_cells() + 1, &encodings);
        }
        for puzzle in random_puzzles(8, 30, 9) {
            assert_models_are_paths(&puzzle, 0..puzzle.cells(), &encodings);
        }
    }
}

#[test]
fn models_are_paths_where_links_and_counts_come_in() {
    let roomy = random_mazes(6, 10_000, 5).filter(|maze| maze.free_cells() > LONG_PATH + 1);
    for maze in roomy.take(40) {
        let long = LONG_PATH..maze.free_cells();
        assert_models_are_paths(&maze, long, &[Encoding::Unfiltered, Encoding::Filtered]);
    }
}

#[test]
fn models_are_solutions_under_every_rule() {
    for puzzle in random_puzzles(2, 250, 9) {
        assert_models_are_paths(&puzzle, 0..puzzle.cells() + 1, &ALL);
    }
    let roomy = random_puzzles(3, 10_000, 20)
        .filter(|puzzle| puzzle.most_cells() > LONG_PATH && solutions(puzzle).len() < 2000);
    for puzzle in roomy.take(15) {
        assert_models_are_paths(&puzzle, LONG_PATH..puzzle.most_cells(), &ALL[1..]);
    }
}

#[test]
fn models_are_solutions_on_every_board() {
    let few = |puzzle: &Puzzle| solutions_within(puzzle, 1500).is_some();
    for puzzle in random_boards(9, 500, 9).filter(few) {
        assert_models_are_paths(&puzzle, 0..puzzle.cells() + 2, &ALL);
    }
}

#[test]
fn the_pruning_of_slots_by_timed_cells_looks_at_the_clock() {
    let mut puzzle: Puzzle = "S..\n...\n..D".parse().unwrap();
    puzzle.add(Clue::At(2, Position::new(2, 2))).unwrap();
    let stop = Limits::default().run(|unlimited| {
        let chains = crate::graph::Chains::of(&puzzle, Some(4), unlimited.budget).unwrap();
        let graph = &chains.iter().next().unwrap().graph;
        Limits::default().timeout(std::time::Duration::ZERO).run(|context| {
            let seconds = seconds::possible(graph, &[], 4);
            Slots::pruned(graph, seconds, 4, &mut Formula::new(context)).err()
        })
    });
    assert_eq!(stop, Some(Stop::Limit(Cause::Timeout)));
}
