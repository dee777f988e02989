//! Kings, knights, graphs, loops and links: against exhaustive search, the test sets and published counts.

use std::io;

use tempter::dimacs::{Encoding, Formulation};
use tempter::{Adjacency, Length, Limits, NodeName, Position, Puzzle, Tile};

use crate::common::exhaustive::{ENGINES, assert_every_question_is_right};
use crate::common::mazes::Dice;
use crate::common::puzzles::{neighbours, random_boards, solutions_within};
use crate::common::{data, feasible, json_lines, solve, task, tempter};
use crate::dimacs::assert_strict;

fn small_boards(seed: u64, count: usize) -> impl Iterator<Item = Puzzle> {
    random_boards(seed, count, 12).filter(|puzzle| solutions_within(puzzle, 3000).is_some())
}

fn answers_of(set: &str) -> String {
    let answer = |count| if count == "0" { "NO\n" } else { "YES\n" };
    data(&format!("{set}.count")).lines().map(answer).collect()
}

#[test]
fn every_question_matches_exhaustive_search() {
    let solved = small_boards(1, 900).filter(|it| assert_every_question_is_right(it, &ENGINES) > 0);
    assert!(solved.filter(Puzzle::is_loop).count() > 50);
}

#[test]
fn the_sets_are_right_under_each_engine_and_under_count() {
    for set in ["boards", "graphs"] {
        let ask =
            |arguments: &str| tempter(&format!("{arguments} tests/data/{set}.jsonl"), "").expect(0);
        assert_eq!(ask("count"), data(&format!("{set}.count")));
        for engine in ["auto", "time", "edge", "dfs"] {
            for flag in ["", "--no-filter"] {
                assert_eq!(
                    ask(&format!("--engine {engine} {flag}")),
                    answers_of(set),
                    "{engine} {flag}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs cadical"]
fn each_exported_formula_is_decoded_to_the_right_answer() {
    for set in ["boards", "graphs"] {
        for formula in ["--engine time", "--engine edge", "--plain --amo grouped"] {
            let arguments = format!("{formula} --solver cadical tests/data/{set}.jsonl");
            assert_eq!(tempter(&arguments, "").expect(0), answers_of(set), "{set} {formula}");
        }
    }
}

#[test]
fn every_formula_is_strict_and_has_a_model_exactly_if_there_is_a_path() {
    let (limits, mut loops) = (Limits::default(), 0);
    for (index, puzzle) in small_boards(2, 900).enumerate() {
        let paths = solutions_within(&puzzle, 3000).unwrap();
        let steps = paths.get(index % 7).map_or(index % 6, |path| path.len() - 1 + index % 3 / 2);
        let (task, exists) =
            (puzzle.with_steps(steps as u64), paths.iter().any(|it| it.len() == steps + 1));
        for encoding in
            [Encoding::Edge, Encoding::EdgeUnfiltered, Encoding::Filtered, Encoding::Plain]
        {
            let (formulation, mut cnf) = (Formulation::from(encoding), Vec::new());
            formulation.write(task, &limits, &mut cnf).unwrap();
            assert_strict(str::from_utf8(&cnf).unwrap());
            let proof = formulation.prove(task, &limits, || Ok(io::sink())).unwrap();
            assert_eq!(proof.outcome.answer.path().is_some(), exists, "{encoding:?}\n{task}");
        }
        loops += usize::from(exists && puzzle.is_loop());
    }
    assert!(loops > 40, "{loops}");
}

fn open_board(side: usize, adjacency: Adjacency, is_loop: bool) -> Puzzle {
    let mut board = Puzzle::new(side, side).unwrap();
    board.set_adjacency(adjacency).and(board.set_loop(is_loop)).unwrap();
    board.set_length(Some(Length::Fill));
    board
}

#[test]
fn counts_equal_those_of_the_oeis() {
    let none = &Limits::default();
    let filling = |board: Puzzle| task(&board).count(none).unwrap().to_u128().unwrap();
    let all = |board: Puzzle| board.count_total(none).unwrap().to_u128().unwrap();
    assert_eq!(filling(open_board(5, Adjacency::Knight, false)), 1728, "A165134");
    assert_eq!(filling(open_board(6, Adjacency::Knight, true)), 9862, "A001230");
    assert_eq!(filling(open_board(10, Adjacency::Sides, true)), 467_260_456_608, "A003763");
    assert_eq!(all(open_board(7, Adjacency::Sides, true)), 487_150_371, "A140517");
    let mut across = open_board(6, Adjacency::King, false);
    across.set_tile(Position::new(1, 1), Tile::Start).unwrap();
    across.set_tile(Position::new(6, 6), Tile::Door).unwrap();
    assert_eq!(all(across), 22_132_498_074_021, "A140518");
}

#[test]
fn large_boards_have_their_tours_and_every_length_of_loop() {
    for adjacency in [Adjacency::Sides, Adjacency::King, Adjacency::Knight] {
        let board = open_board(16, adjacency, true);
        assert_eq!(solve(task(&board)).answer.path().unwrap().steps(), 256);
        let (shortest, step) = if adjacency == Adjacency::King { (3, 1) } else { (4, 2) };
        assert_eq!(feasible(&board), Vec::from_iter((shortest..=256).step_by(step)));
    }
}

#[test]
fn a_grid_given_as_a_shuffled_graph_has_the_same_lengths_and_counts() {
    let (mut dice, none) = (Dice::new(3), &Limits::default());
    for round in 0..24 {
        let mut grid = dice.maze(5 + round % 3, 7, |_| 12);
        let [start, door] = grid.judge_ends().unwrap();
        let cells = Vec::from_iter(grid.positions().filter(|&at| grid.is_free(at)));
        let mut names = Vec::from_iter((0..cells.len() as u64).map(NodeName::Number));
        (1..names.len()).for_each(|index| names.swap(index, dice.below(index + 1)));
        let index = |at| cells.binary_search(&at).unwrap();
        let edges = |&at| {
            neighbours(&grid, at).into_iter().map(move |next| [at, next].map(|it| index(it) as u32))
        };
        let mut graph =
            Puzzle::graph(names.clone(), cells.iter().flat_map(edges).collect()).unwrap();
        for (at, tile) in [(start, Tile::Start), (door, Tile::Door)] {
            // Every third is a loop, with no ends.
            let tile = if round % 3 == 0 { Tile::Free } else { tile };
            grid.set_tile(at, tile).unwrap();
            graph.set_tile(graph.node(&names[index(at)]).unwrap(), tile).unwrap();
        }
        grid.set_loop(round % 3 == 0).and(graph.set_loop(round % 3 == 0)).unwrap();
        assert_eq!(feasible(&graph), feasible(&grid), "\n{grid}");
        assert_eq!(graph.count_all(none), grid.count_all(none), "\n{grid}");
        let short = |puzzle: &Puzzle| puzzle.with_steps(12).count_at_most(none);
        assert_eq!(short(&graph), short(&grid), "\n{grid}");
    }
}

/// These files stand for what users have stored, and must never be regenerated.
#[test]
fn stored_formulas_of_version_4_still_decode() {
    for (formula, output) in [("4.cnf", "4"), ("4-edge.cnf", "4-edge"), ("4.opb", "4-opb")] {
        let command = format!("decode tests/data/format-{formula} tests/data/format-{output}.out");
        assert_eq!(tempter(&command, "").expect(0), "YES 7 b a d 7\n");
    }
}

#[test]
fn a_reason_in_a_graph_claims_no_distance_and_names_a_clue_by_its_second() {
    let reason = |puzzle| json_lines(&tempter("--json", puzzle).expect(0))[0]["reason"].clone();
    assert_eq!(
        reason(r#"{"edges": [[1, 2], [3, 4]], "start": 1, "doors": [3], "steps": 1}"#),
        "only an even number of steps could lead to the door, but T = 1 is odd"
    );
    assert_eq!(
        reason(r#"{"edges": [[1, 2], [2, 3]], "steps": 1, "at": [[2, 1]]}"#),
        "node 1 at second 2 comes after T = 1"
    );
}
