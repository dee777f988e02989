//! Every question under every rule, against exhaustive search and against the test sets.

use std::collections::HashSet;

use serde_json::json;
use tempter::{Clue, Engine, Limits, Path, PathError, Position, Puzzle, Tile};

use crate::common::exhaustive::{ENGINES, assert_every_question_is_right};
use crate::common::mazes::Dice;
use crate::common::puzzles::{random_puzzle, random_puzzles, solutions_of};
use crate::common::{Scratch, data, json_lines, moves, read, tempter};

#[test]
fn every_question_matches_exhaustive_search_under_each_rule_alone_and_mixed() {
    let mut mixes = HashSet::new();
    for puzzle in random_puzzles(4, 2500, 16) {
        if assert_every_question_is_right(&puzzle, &ENGINES) > 0 {
            let kinds = puzzle.clues().map(|clue| match clue {
                Clue::Visit(_) => 1,
                Clue::Waypoint(_) => 2,
                Clue::At(..) => 4,
                _ => 8,
            });
            mixes.insert(kinds.fold(0, |all, kind| all | kind));
        }
    }
    assert_eq!(mixes.len(), 16, "every mix of the four clues must have had a solution");
}

#[test]
fn the_portfolio_obeys_the_rules_just_above_49_cells() {
    let mut dice = Dice::new(5);
    let puzzles = (0..120).map(|_| random_puzzle(&mut dice, 7, 8, 42));
    let solved =
        puzzles.filter(|puzzle| assert_every_question_is_right(puzzle, &[Engine::Auto]) > 0);
    assert!(solved.count() >= 30);
}

#[test]
fn a_door_at_the_entry_of_a_block_is_not_crossed() {
    let puzzle = r#"{"rows": ["S.D.D", "XXX.X"]}"#.parse().unwrap();
    assert_eq!(assert_every_question_is_right(&puzzle, &ENGINES), 1);
}

#[test]
fn many_waypoints_keep_their_order_though_their_labels_repeat() {
    let (mut dice, grid) = (Dice::new(6), Puzzle::new(4, 4).unwrap());
    let filled = solutions_of(grid.with_steps(15));
    for round in 0..40 {
        // Out of order by a whole turn of the labels, a path passes for right until it is mended.
        let mut order = filled[dice.below(filled.len())].clone();
        order.swap(round % 4, round % 4 + 10 * (round % 2));
        order.drain(13..13 + round % 3);
        let mut puzzle = grid.clone();
        order.into_iter().for_each(|at| puzzle.add(Clue::Waypoint(at)).unwrap());
        assert_every_question_is_right(&puzzle, &[Engine::Edge]);
    }
}

#[test]
fn growth_keeps_the_clues_of_a_large_puzzle() {
    let rows = vec![".".repeat(60); 60];
    let clues = json!({"rows": rows, "steps": 2001, "visit": [[9, 9]], "order": [[20, 3], [3, 20]],
                       "at": [[4, 30, 30]], "fences": [[[9, 9], [9, 10]]]});
    let line = &json_lines(&tempter("--json --timeout 60", clues.to_string()).expect(0))[0];
    assert_eq!((&line["answer"], &line["decided_by"]), (&json!("YES"), &json!("growth")));
}

#[test]
fn the_rules_set_is_right_under_each_engine_and_under_count() {
    let counts = data("rules.count");
    assert_eq!(tempter("count tests/data/rules.jsonl", "").expect(0), counts);
    let answers: String = counts.lines().map(|n| if n == "0" { "NO\n" } else { "YES\n" }).collect();
    for engine in ["auto", "time", "edge", "dfs"] {
        for flag in ["", "--no-filter"] {
            let output = tempter(&format!("--engine {engine} {flag} tests/data/rules.jsonl"), "");
            assert_eq!(output.expect(0), answers, "{engine} {flag}");
        }
    }
}

#[test]
fn the_levels_of_each_game_are_counted_up_to_two() {
    for game in ["zip", "numbrix", "stroke"] {
        let words =
            |count| if count == "2" { "at least 2\n".into() } else { format!("exactly {count}\n") };
        let expected: String = data(&format!("{game}.count")).lines().map(words).collect();
        let as_text = tempter(&format!("show tests/data/{game}.jsonl"), "").expect(0);
        assert!(as_text.starts_with(&format!("rules: {game}\n")));
        assert_eq!(tempter("count --limit 2", as_text).expect(0), expected);
        let model = tempter(&format!("count --rules {game} models/{game}.txt"), "");
        assert_eq!(model.expect(0), "1\n");
    }
}

#[test]
fn a_conflict_cannot_hold_and_has_no_clue_to_spare() {
    let mut sizes = HashSet::new();
    for (index, puzzle) in random_puzzles(6, 4000, 12).enumerate() {
        let steps = (index % puzzle.cells()) as u64;
        let is_solved_with = |clues: &[Clue]| {
            let mut fewer = puzzle.clone();
            let others = puzzle.clues().filter(|it| !clues.contains(it));
            others.for_each(|it| assert!(fewer.remove(it)));
            !solutions_of(fewer.with_steps(steps)).is_empty()
        };
        let Some(conflict) = puzzle.with_steps(steps).conflict(&Limits::default()).unwrap() else {
            assert!(is_solved_with(&puzzle.clues().collect::<Vec<_>>()));
            continue;
        };
        let clues = &conflict.clues;
        assert!(conflict.is_minimal && !is_solved_with(clues), "T = {steps}\n{puzzle}");
        for index in 0..clues.len() {
            let rest = [&clues[..index], &clues[index + 1..]].concat();
            assert!(is_solved_with(&rest), "T = {steps}: {clues:?}\n{puzzle}");
        }
        sizes.insert(clues.len());
    }
    assert!((0..=3).all(|size| sizes.contains(&size)));
}

#[test]
fn a_no_speaks_in_the_puzzles_terms() {
    let said = |flags: &str, grid: &str| {
        json_lines(&tempter(&format!("--json {flags}"), grid).expect(0)).remove(0)
    };
    let far = said("--rules numbrix", "2 . . .\n. 7 . .\n. . . 5\n");
    let reason = "the 2 at row 1, column 1 is 5 steps from the 5 at row 3, column 4";
    assert!(far["reason"].as_str().unwrap().starts_with(reason), "{far}");
    assert_eq!(far["conflict"], json!([{"at": [1, 1, 1]}, {"at": [4, 3, 4]}]));
    assert_eq!(far["minimal"], true);
    let forked = said("--rules numbrix", ". . .\nX . X\n");
    assert_eq!(forked["reason"], "the path must take 3 dead ends, and has two ends");
    let shown = tempter("--show --rules zip", "1 . 3\n. . .\n2 . 4\n").expect(0);
    assert!(shown.starts_with("YES"), "{shown}");
    let shown = tempter("--show --rules zip", "1 . .\n. . .\n3 2 4\n").expect(0);
    assert!(shown.contains("cannot all hold") && shown.contains("(3)"), "{shown}");
}

#[test]
fn a_path_is_checked_against_each_rule() {
    let puzzle: Puzzle = r#"{"rows": ["..D", "..D"], "visit": [[2, 2]], "order": [[1, 1], [1, 2]],
        "at": [[2, 1, 2]], "fences": [[[2, 1], [2, 2]]]}"#
        .parse()
        .unwrap();
    let at = Position::new;
    let walk = |start, letters: &str| {
        Path::through(puzzle.with_steps(letters.len() as u64), start, moves(letters)).err()
    };
    assert_eq!(walk(at(2, 1), "URDR"), None);
    assert_eq!(walk(at(1, 3), "D"), Some(PathError::WrongStart(puzzle.named(at(1, 3)))));
    assert_eq!(walk(at(2, 1), "RR"), Some(PathError::Blocked(1)));
    assert_eq!(walk(at(2, 1), "URDRU"), Some(PathError::CrossesDoor(puzzle.named(at(2, 3)))));
    assert_eq!(
        walk(at(2, 1), "URR"),
        Some(PathError::Disobeys(puzzle.named(Clue::Visit(at(2, 2)))))
    );
    assert_eq!(
        walk(at(2, 2), "UR"),
        Some(PathError::Disobeys(puzzle.named(Clue::Waypoint(at(1, 1)))))
    );
    assert_eq!(
        walk(at(1, 1), "RDR"),
        Some(PathError::Disobeys(puzzle.named(Clue::At(2, at(1, 2)))))
    );
}

#[test]
fn a_wall_takes_its_cells_clues_with_it() {
    let mut puzzle: Puzzle = "rules: zip\n1 2| .\n. 3 4\n".parse().unwrap();
    puzzle.set_tile(Position::new(1, 2), Tile::Wall).unwrap();
    let expected = r#"{"rows":["SX.","..D"],"fill":true,"order":[[1,1],[2,2],[2,3]]}"#;
    assert_eq!(expected.parse::<Puzzle>().unwrap(), puzzle);
}

#[test]
fn a_free_start_is_printed_and_pictures_show_the_rules() {
    assert_eq!(tempter("--path --rules numbrix", "3 . 1\n").expect(0), "YES 1,3 LL\n");
    let scratch = Scratch::new();
    let level = "rules: numbrix\nname: <b> & \u{1b}\n1 .\n. .\n";
    let listed = scratch.tempter("count --limit 5 --show --svg-dir out", level).expect(0);
    assert!(listed.starts_with("exactly 2\n"));
    assert!(listed.contains("parts from path 1 at row 1, column 1"));
    assert_eq!(scratch.list("out"), ["case-1-path-1.svg", "case-1-path-2.svg"]);
    assert!(scratch.tempter("show --svg -", level).expect(0).contains(">&lt;b&gt; &amp;  <"));
    let zip = scratch.tempter("show --svg -", read("models/zip.txt")).expect(0);
    assert!(zip.contains(">4</text>") && zip.contains("stroke-linecap"));
    assert!(!zip.contains("polyline"));
}

/// These files stand for what users have stored, and must never be regenerated.
#[test]
fn format_versions_2_and_3_still_decode_and_a_plain_puzzle_keeps_version_1() {
    for (format, path) in [("format-2", "YES 2,1 URDR\n"), ("format-3", "YES 2,1 URD\n")] {
        let command = format!("decode tests/data/{format}.cnf tests/data/{format}.out");
        assert_eq!(tempter(&command, "").expect(0), path);
    }
    let plain = tempter("cnf", r#"{"rows": ["S.D"], "steps": 2, "name": "x"}"#).expect(0);
    assert_eq!(plain, tempter("cnf", "1 3 2\nS.D\n").expect(0));
}
