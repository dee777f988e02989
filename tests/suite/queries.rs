//! `lengths`, `longest` and `count`.

use serde_json::json;
use tempter::generate::Test;
use tempter::{Cause, Limits, Method, Position, Puzzle};

use crate::common::exhaustive::assert_every_question_is_right;
use crate::common::mazes::{Dice, corridor_mazes, random_mazes};
use crate::common::{data, feasible, json_lines, open_case, open_grid, parse, set, solve, tempter};
use crate::engines::variants;

#[test]
fn all_queries_match_exhaustive_search() {
    let mut dice = Dice::new(5);
    let dense: Vec<Puzzle> = (0..40).map(|_| dice.maze(7, 8, |_| 33)).collect();
    for maze in random_mazes(13, 500, 5).chain(corridor_mazes(14, 80)).chain(dense) {
        assert_every_question_is_right(&maze, &[]);
    }
}

#[test]
fn lengths_and_longest_match_the_test_sets() {
    for name in ["judge-tight", "mid", "narrow"] {
        let ask = |query| {
            json_lines(&tempter(&format!("{query} --json tests/data/{name}.in"), "").expect(0))
        };
        let (lengths, longest, expected) =
            (ask("lengths"), ask("longest"), data(&format!("{name}.lengths")));
        assert_eq!(lengths.len(), expected.lines().count());
        for (index, line) in expected.lines().enumerate() {
            let expected: Vec<u64> =
                line.split_whitespace().map(|word| word.parse().unwrap()).collect();
            let case = format!("{name}, case {}", index + 1);
            assert_eq!(lengths[index]["lengths"], json!(expected), "{case}");
            assert_eq!(longest[index]["longest"], json!(expected.last()), "{case}");
        }
    }
}

#[test]
fn counts_match_the_test_sets_by_sweep_and_by_sat() {
    for name in ["judge-tight", "open-grids"] {
        let expected = data(&format!("{name}.count"));
        assert_eq!(tempter(&format!("count tests/data/{name}.in"), "").expect(0), expected);
        let capped = |count: &str| match count.parse::<u64>().unwrap() {
            ..40 => format!("exactly {count}\n"),
            _ => "at least 40\n".into(),
        };
        let listed = tempter(&format!("count --limit 40 tests/data/{name}.in"), "").expect(0);
        assert_eq!(listed, expected.lines().map(capped).collect::<String>());
    }
}

#[test]
fn counts_are_exact_past_128_bits() {
    // On two rows, a path from the top left to the bottom right never turns back. So it is fixed
    // by the columns in which it changes row: here 151 of the 300.
    let one = num_bigint::BigUint::from(1_u8);
    let binomial = (1..=151_u32).fold(one, |product, i| product * (149 + i) / i);
    let maze =
        Puzzle::maze(2, 300, [Position::new(1, 1), Position::new(2, 300)], |_| true).unwrap();
    let count = maze.with_steps(299 + 151).count(&Limits::default()).unwrap();
    assert_eq!((count.to_string(), count.to_u128()), (binomial.to_string(), None));
}

#[test]
fn a_frontier_too_wide_points_to_limit_which_works() {
    let wide = open_case(40, 700);
    let output = tempter("count --memory 20MB --json", &wide);
    assert!(output.stderr.contains("--limit N"));
    let line = &json_lines(&output.expect(3))[0];
    assert_eq!((&line["count"], &line["complete"]), (&json!(null), &json!(false)));
    for case in [open_case(40, 700), open_case(100, 198), open_case(100, 200)] {
        assert_eq!(tempter("count --limit 5", case).expect(0), "at least 5\n");
    }
    let too_wide = open_grid(70).with_steps(700).count(&Limits::default());
    assert_eq!(too_wide, Err(Cause::TooWide));
}

#[test]
fn a_result_cut_short_says_what_is_known() {
    let Test { maze, steps: truth, .. } = &set("large")[93];
    let limits = Limits::default().work(500_000);

    let longest = maze.longest(&limits);
    assert_eq!(longest.stopped, Some(Cause::Work));
    assert!((longest.path.unwrap().steps()..=longest.at_most).contains(truth));

    let lengths = maze.lengths(&limits);
    assert_eq!(lengths.stopped, Some(Cause::Work));
    assert!(lengths.undecided.contains(*truth as usize));

    let cut_short = |query| {
        tempter(&format!("{query} --memory 2MB --case 94 tests/data/large.in"), "").expect(3)
    };
    assert!(cut_short("longest").starts_with("UNKNOWN "));
    assert!(cut_short("lengths").contains("; UNKNOWN: "));
    let without_a_graph = tempter("lengths --memory 1MB", open_case(100, 0));
    assert_eq!(without_a_graph.expect(3), "UNKNOWN: 198..9998 step 2\n");
}

#[test]
fn growth_that_is_cut_short_is_kept() {
    let maze = Dice::new(7).maze(200, 200, |_| 20);
    let longest = maze.longest(&Limits::default().work(1_000_000));
    assert_eq!(longest.stopped, Some(Cause::Work));
    assert!(longest.path.unwrap().steps() > longest.at_most / 2);
}

#[test]
fn a_narrow_maze_is_settled_by_the_sweep_in_every_orientation() {
    let (none, mut by_sweep) = (Limits::default(), [0, 0]);
    for test in set("narrow").into_iter().step_by(3) {
        let (case, is_yes) = (test.task(), test.is_yes);
        let outcome = solve(case);
        by_sweep[usize::from(is_yes)] += usize::from(outcome.decided_by == Some(Method::Sweep));
        let listed = case.paths(3, &none);
        let count = case.count(&none).unwrap().to_u128().unwrap();
        assert_eq!((listed.found.len() as u128, listed.exhausted), (count.min(3), count < 3));
        assert_eq!((outcome.answer.path().is_some(), count > 0), (is_yes, is_yes));
        let longest = |maze: &Puzzle| maze.longest(&none).path.unwrap().steps();
        let expected = longest(&test.maze);
        variants(&test.maze).iter().for_each(|maze| assert_eq!(longest(maze), expected));
    }
    assert!(by_sweep[0] > 0 && by_sweep[1] > 0, "{by_sweep:?}");
}

/// The ring has crossings of 2 and 6 steps. The room is too wide to sweep, and has 78 to 1598.
#[test]
fn a_swept_block_adds_to_one_that_is_too_wide() {
    let is_free = |at: Position| match at.column {
        ..=3 => at.row <= 3 && at != Position::new(2, 2),
        4 => at.row == 1,
        _ => true,
    };
    let maze = Puzzle::maze(40, 44, [Position::new(1, 1), Position::new(40, 44)], is_free).unwrap();
    assert_eq!(feasible(&maze), Vec::from_iter((82..=1606).step_by(2)));
}

#[test]
fn a_large_maze_gives_the_same_path_on_any_number_of_threads() {
    let maze = &parse(&data("unfiltered.in"))[12];
    let on = |threads, work| maze.longest(&Limits::default().threads(threads).work(work));
    for (work, stopped) in [(20_000_000, Some(Cause::Work)), (u64::MAX, None)] {
        let alone = on(1, work);
        assert_eq!(alone.stopped, stopped);
        assert_eq!(on(4, work), alone);
    }
}
