//! Puzzles with few clues.

use tempter::design::{self, Style};
use tempter::{Limits, Options, Puzzle};

use crate::common::{data, tempter};

fn loose() -> Vec<Puzzle> {
    data("loose.jsonl").lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn every_puzzle_of_loose_is_settled_with_bounded_work() {
    for (puzzle, answer) in loose().iter().zip(data("loose.ans").lines()) {
        let outcome =
            puzzle.task().unwrap().solve(Options::default(), &Limits::default().work(20_000_000));
        assert_eq!(outcome.answer.to_string(), answer, "{:?}", puzzle.name());
    }
}

#[test]
fn a_sparse_board_has_several_solutions_and_can_be_repaired() {
    let board = loose().into_iter().find(|it| it.name() == Some("3 numbers 13x13")).unwrap();
    let limits = Limits::default().work(200_000_000);
    assert_eq!(board.task().unwrap().paths(20, &limits).found.len(), 20);
    let level = design::repair(&board, Style::default(), &limits).unwrap().puzzle;
    assert!(board.clues().all(|clue| level.clues().any(|it| it == clue)));
}

#[test]
fn crossing_waypoints_are_named_and_ringed() {
    let puzzle = r#"{"rows": ["S...", "....", "D..."], "steps": 10, "order": [[3, 3], [1, 3]]}"#;
    assert!(tempter("--json", puzzle).expect(0).contains(r#""rule":"crossing""#));
    let shown = tempter("--show", puzzle).expect(0);
    assert!(shown.contains("would have to cross") && shown.contains("(1)"), "{shown}");
}

#[test]
fn every_middling_numbrix_up_to_20x20_is_solved_with_bounded_work() {
    for line in data("middling.jsonl").lines().take(16) {
        let (puzzle, limits): (Puzzle, _) =
            (line.parse().unwrap(), Limits::default().work(100_000_000));
        let outcome = puzzle.task().unwrap().solve(Options::default(), &limits);
        assert_eq!(outcome.answer.to_string(), "YES", "{:?}", puzzle.name());
    }
}
