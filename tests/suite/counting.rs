//! Counts of short paths, of paths of at most T steps, and of whole grids.

use tempter::Limits;

use crate::common::{data, json_lines, open_case, tempter};

#[test]
fn short_paths_in_wide_grids_are_counted() {
    assert_eq!(tempter("count tests/data/short.jsonl", "").expect(0), data("short.count"));
}

#[test]
fn filling_paths_through_timed_cells_are_counted() {
    assert_eq!(tempter("count tests/data/timed.jsonl", "").expect(0), data("timed.count"));
    assert_eq!(tempter("count tests/data/slow-count.json", "").expect(0), "3159\n");
}

#[test]
fn at_most_gives_each_length_up_to_t_of_either_parity() {
    for (steps, total) in [(3, "0"), (4, "6"), (7, "10"), (8, "12"), (u64::MAX, "12")] {
        assert_eq!(tempter("count --at-most", open_case(3, steps)).expect(0).trim(), total);
    }
    let said = json_lines(&tempter("count --at-most --json", open_case(3, 7)).expect(0));
    assert_eq!(said[0]["by_length"], serde_json::json!({"4": "6", "6": "4"}));
}

#[test]
fn a_grid_too_wide_to_sweep_is_counted_where_t_keeps_the_path_narrow() {
    let mut rows = vec![".".repeat(100); 100];
    rows[50].replace_range(10..=80, &format!("S{}D", ".".repeat(69)));
    let counted = |flags| tempter(&format!("count --steps 72 {flags}"), rows.join("\n")).expect(0);
    // One step to a side at any of 71 columns, and one back at a later column.
    assert_eq!((counted(""), counted("--at-most")), ("4970\n".into(), "4971\n".into()));
    assert_eq!(tempter("count --steps 2000", rows.join("\n")).expect(3), "UNKNOWN\n");
}

#[test]
fn totals_are_the_terms_of_oeis_a007764() {
    let total = |side| tempter("count --all", open_case(side, 0)).expect(0);
    assert_eq!(total(9), "3266598486981642\n");
    assert_eq!(total(12), "182413291514248049241470885236\n");
    let line = &json_lines(&tempter("count --all --json", open_case(3, 0)).expect(0))[0];
    assert_eq!(line["by_length"], serde_json::json!({"4": "6", "6": "4", "8": "2"}));
}

/// These are too large for exhaustive search, and their counts take more than one digit.
#[test]
fn the_two_stores_agree_among_walls_and_with_ends_anywhere() {
    let mut dice = crate::common::mazes::Dice::new(3);
    for (rows, columns) in [(9, 14), (13, 9), (10, 10)] {
        let maze = dice.maze(rows, columns, |_| 4);
        let total = |tuning| maze.count_total(&Limits::default().tune(tuning).unwrap());
        assert_eq!(total("ranked_waste=100000"), total("ranked=0"));
    }
}

#[test]
fn a_count_that_cannot_fit_says_how_much_it_needs() {
    let output = tempter("count --all --memory 100MB", open_case(17, 0));
    assert!(output.stderr.contains("the count would need about 7"), "{}", output.stderr);
    assert_eq!(output.expect(3), "UNKNOWN\n");
}
