//! The engines against each other, against exhaustive search, and against a separate sweep.

use std::collections::BTreeSet;
use std::io;

use tempter::dimacs::{Content, Encoding, Formulation, Proof};
use tempter::{Answer, Cause, Engine, Limits, Method, Options, Position, Puzzle, Task};

use crate::common::exhaustive::{ENGINES, assert_all_say, assert_every_question_is_right};
use crate::common::mazes::{Dice, corridor_mazes, maze, random_mazes};
use crate::common::puzzles::solutions;
use crate::common::{feasible, open_grid, oracle, set, solve};

fn says_yes(case: Task, engine: Engine, filter: bool) -> bool {
    let options = Options::default().engine(engine).filter(filter);
    match case.solve(options, &Limits::default()).answer {
        Answer::Unknown(cause) => panic!("{cause}\n{case}"),
        answer => answer.path().is_some(),
    }
}

fn every_maze(rows: usize, columns: usize) -> impl Iterator<Item = Puzzle> {
    let cells = rows * columns;
    let at = move |cell| Position::new(cell / columns + 1, cell % columns + 1);
    let choices =
        (0..cells * cells).flat_map(move |ends| (0..1 << cells).map(move |walls| (ends, walls)));
    choices.filter_map(move |(ends, walls)| {
        let is_free = |at: Position| walls >> ((at.row - 1) * columns + at.column - 1) & 1 == 0;
        Puzzle::maze(rows, columns, [at(ends / cells), at(ends % cells)], is_free)
    })
}

/// Transposed, mirrored, and with the ends swapped.
pub fn variants(maze: &Puzzle) -> [Puzzle; 3] {
    let (rows, columns, ends) = (maze.rows(), maze.columns(), maze.judge_ends().unwrap());
    let turn = |at: Position| Position::new(at.column, at.row);
    let mirror = |at: Position| Position::new(at.row, columns + 1 - at.column);
    [
        Puzzle::maze(columns, rows, ends.map(turn), |at| maze.is_free(turn(at))),
        Puzzle::maze(rows, columns, ends.map(mirror), |at| maze.is_free(mirror(at))),
        Puzzle::maze(rows, columns, [ends[1], ends[0]], |at| maze.is_free(at)),
    ]
    .map(Option::unwrap)
}

/// The shortest and the longest length and one between, each with its near neighbours.
fn telling_lengths(feasible: &[u64], dice: &mut Dice) -> Vec<u64> {
    let Some(&longest) = feasible.last() else { return vec![5, 6] };
    let inside = feasible[dice.below(feasible.len())];
    let (below, above) = (feasible[0].saturating_sub(2), feasible[0] + 2);
    vec![below, above, inside, inside + 1, inside + 2, longest, longest + 2]
}

#[test]
fn all_engines_match_exhaustive_search_on_every_maze_up_to_3x3() {
    let mut mazes = 0;
    for maze in (1..=3).flat_map(|rows| (1..=3).flat_map(move |columns| every_maze(rows, columns)))
    {
        assert_every_question_is_right(&maze, &ENGINES);
        mazes += 1;
    }
    assert_eq!(mazes, 10_252);
}

#[test]
fn all_engines_agree_with_dfs_on_random_mazes_in_every_orientation() {
    let mut dice = Dice::new(1);
    for maze in random_mazes(11, 700, 6) {
        for steps in telling_lengths(&feasible(&maze), &mut dice) {
            let case = maze.with_steps(steps);
            let expected = says_yes(case, Engine::Dfs, false);
            assert_all_say(expected, case, &ENGINES);
            for maze in variants(&maze) {
                assert_all_say(expected, maze.with_steps(steps), &[Engine::Time, Engine::Edge]);
            }
        }
    }
}

#[test]
fn the_portfolio_matches_exhaustive_search_just_above_49_cells() {
    let mut dice = Dice::new(2);
    let dense: Vec<Puzzle> = (0..150).map(|_| dice.maze(7, 8, |_| 30)).collect();
    for maze in corridor_mazes(12, 150).chain(dense) {
        assert_every_question_is_right(&maze, &[Engine::Auto, Engine::Edge]);
    }
}

#[test]
fn the_oracle_matches_exhaustive_search() {
    for maze in random_mazes(18, 400, 5) {
        let lengths: BTreeSet<u64> = solutions(&maze).iter().map(|p| p.len() as u64 - 1).collect();
        assert_eq!(oracle::lengths(&maze), Vec::from_iter(lengths), "\n{maze}");
    }
}

#[test]
fn every_question_agrees_with_the_oracle_where_dfs_cannot_finish() {
    let (mut dice, none) = (Dice::new(3), Limits::default());
    for round in 0..40 {
        let maze = dice.maze(8 + round % 5, 9, |_| 5 + round / 2);
        let lengths = oracle::lengths(&maze);
        assert_eq!(feasible(&maze), lengths, "\n{maze}");
        let longest = maze.longest(&none).path.map(|path| path.steps());
        assert_eq!(longest, lengths.last().copied(), "\n{maze}");
        for steps in telling_lengths(&lengths, &mut dice) {
            let (case, exists) = (maze.with_steps(steps), lengths.contains(&steps));
            assert_all_say(exists, case, &[Engine::Auto, Engine::Edge]);
            assert_eq!(case.count(&none).unwrap().to_u128() != Some(0), exists);
            if round % 5 == 0 {
                assert_eq!(says_yes(case, Engine::Time, true), exists, "\n{case}");
            }
        }
    }
}

/// Without the pre-filter, the encoder's pruning still refutes most NOs. These are the rest.
#[test]
fn varisat_itself_refutes_as_exhaustive_search_does() {
    let mut refuted = [0, 0];
    for maze in random_mazes(19, 1300, 6).filter(|maze| maze.free_cells() <= 24) {
        let lengths = oracle::lengths(&maze);
        for steps in 0..maze.free_cells() as u64 {
            let (case, exists) = (maze.with_steps(steps), lengths.contains(&steps));
            let is_refuted_by = |encoding: Encoding| {
                let proof =
                    Formulation::from(encoding).prove(case, &Limits::default(), || Ok(io::sink()));
                let Proof { outcome, refutation, .. } = proof.unwrap();
                assert_eq!(outcome.answer.path().is_some(), exists, "\n{case}");
                matches!(refutation, Some((_, Content::Encoded)))
            };
            refuted[0] += usize::from(is_refuted_by(Encoding::Unfiltered));
            refuted[1] += usize::from(maze.free_cells() <= 10 && is_refuted_by(Encoding::Plain));
        }
    }
    assert!(refuted[0] >= 300 && refuted[1] >= 1000, "{refuted:?}");
}

#[test]
fn large_mazes_keep_their_answers_in_every_orientation() {
    for test in set("large").iter().filter(|test| test.maze.rows() <= 24) {
        for maze in variants(&test.maze) {
            let case = maze.with_steps(test.steps);
            assert_eq!(says_yes(case, Engine::Auto, true), test.is_yes, "\n{case}");
        }
    }
}

#[test]
fn the_time_indexed_formula_decides_up_to_49_cells() {
    let decided_by = |case: Task| solve(case).decided_by;
    assert_eq!(decided_by(open_grid(7).with_steps(20)), Some(Method::Time));
    assert_eq!(decided_by(open_grid(8).with_steps(20)), Some(Method::Growth));
    assert_eq!(decided_by(open_grid(7).with_steps(21)), Some(Method::Filter));
}

#[test]
fn the_edge_engine_takes_no_path_from_another_method() {
    use std::sync::{Arc, Mutex};
    // The shortest length, one that shortening would find, and the longest.
    for steps in [14, 30, 62] {
        let tried = Arc::new(Mutex::new(BTreeSet::new()));
        let (log, maze) = (tried.clone(), open_grid(8));
        let limits = Limits::default().observe(move |event| {
            if let tempter::Event::Tried { method, tally, .. } = event {
                log.lock().unwrap().insert((method, tally.solves > 0));
            }
        });
        let outcome =
            maze.with_steps(steps).solve(Options::default().engine(Engine::Edge), &limits);
        assert_eq!(outcome.decided_by, Some(Method::Edge));
        let tried = tried.lock().unwrap();
        let allowed = ["pre-filter", "first route", "core-guided bound", "exact edge formula"];
        assert!(tried.iter().all(|(method, _)| allowed.contains(method)), "{tried:?}");
        assert!(tried.iter().any(|&(_, has_solved)| has_solved), "{tried:?}");
    }
}

#[test]
fn nothing_recurses_on_a_corridor_of_a_million_cells() {
    let corridor = maze(&format!("S{}D", ".".repeat(999_998)));
    assert_all_say(true, corridor.with_steps(999_999), &[Engine::Auto, Engine::Dfs]);
}

#[test]
fn an_enormous_t_is_no_for_every_engine() {
    for steps in [u64::MAX, u64::MAX - 1] {
        assert_all_say(false, open_grid(3).with_steps(steps), &ENGINES);
        assert_all_say(false, open_grid(9).with_steps(steps), &ENGINES);
    }
}

#[test]
fn a_limit_gives_unknown_and_never_no() {
    let hard = &set("large")[93];
    let cancelled = std::sync::Arc::new(true.into());
    for engine in ENGINES {
        let answer = |limits| hard.task().solve(Options::default().engine(engine), &limits).answer;
        let none = Limits::default;
        assert_eq!(answer(none().memory(100_000)), Answer::Unknown(Cause::Memory));
        assert_eq!(answer(none().timeout(Default::default())), Answer::Unknown(Cause::Timeout));
        let cancel = none().cancel_on(std::sync::Arc::clone(&cancelled));
        assert_eq!(answer(cancel), Answer::Unknown(Cause::Cancelled));
    }
    let little_work = Limits::default().work(10_000);
    let outcome = hard.task().solve(Options::default(), &little_work);
    assert_eq!((outcome.answer, outcome.decided_by), (Answer::Unknown(Cause::Work), None));
}
