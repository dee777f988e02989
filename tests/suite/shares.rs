//! `sample` and `count --by-cell` in the command. The model-based tester holds both against exhaustive search.

use std::collections::BTreeSet;

use serde_json::json;

use crate::common::{Scratch, json_lines, tempter};

/// It has 4 paths of 6 steps, of which 2 take the top right cell.
const OPEN: &str = "3 3 6\nS..\n...\n..D\n";
const KITE: &str =
    r#"{"edges": [["a", "b"], ["b", "<c>"], ["<c>", "a"], ["<c>", 7]], "start": "a", "steps": 2}"#;

#[test]
fn samples_are_paths_that_check_accepts_and_a_seed_repeats_them() {
    let drawn = tempter("sample --count 40 --seed 1", OPEN).expect(0);
    assert_eq!(BTreeSet::from_iter(drawn.lines()).len(), 4);
    assert_eq!(drawn, tempter("sample --count 40 --seed 1", OPEN).expect(0));
    assert_ne!(drawn, tempter("sample --count 40 --seed 2", OPEN).expect(0));
    let scratch = Scratch::new();
    scratch.write("input", &OPEN.repeat(40));
    scratch.tempter("check input -", drawn).expect(0);
    assert!(tempter("sample", OPEN).stderr.contains("seed"));
}

#[test]
fn a_sample_of_no_path_is_empty_and_one_past_a_limit_is_unknown() {
    assert_eq!(tempter("sample --steps 5 --seed 1", OPEN).expect(0), "NO\n");
    let paths = |flags, input: &str, code| {
        let output = tempter(&format!("sample --seed 1 --json {flags}"), input).expect(code);
        json_lines(&output)[0]["paths"].clone()
    };
    assert_eq!(paths("--steps 5", OPEN, 0), json!([]));
    assert_eq!(paths("--door 7", KITE, 0), json!([["a", "<c>", 7]]));
    assert_eq!(paths("--count 999999999999", OPEN, 3), json!(null));
}

#[test]
fn counts_by_cell_are_rows_or_pairs_of_a_node_and_its_count() {
    let by_cell = |flags, input| {
        let output = tempter(&format!("count --by-cell --json {flags}"), input).expect(0);
        json_lines(&output)[0]["by_cell"].clone()
    };
    assert_eq!(by_cell("", OPEN), json!([["4", "3", "2"], ["3", "4", "3"], ["2", "3", "4"]]));
    assert_eq!(by_cell("--at-most", OPEN)[1], json!(["6", "8", "6"]));
    assert_eq!(by_cell("--all", OPEN)[0][0], "12");
    assert_eq!(by_cell("", KITE), json!([[7, "1"], ["<c>", "3"], ["a", "3"], ["b", "2"]]));
    assert_eq!(tempter("count --by-cell", OPEN).expect(0), "4\n4 3 2\n3 4 3\n2 3 4\n");
    tempter("count --by-cell --limit 2", OPEN).expect_error("cannot go with --limit");
}

#[test]
fn a_heat_map_has_each_share_as_a_number_and_keeps_names_as_text() {
    let shown = tempter("count --by-cell --show", OPEN).expect(0);
    assert!(shown.contains("║S100▓▓75▒▒50║"), "{shown}");
    let svg = tempter("count --by-cell --svg -", OPEN).expect(0);
    let shares = [">100<", ">75<", ">50<"].map(|share| svg.matches(share).count());
    assert_eq!(shares, [3, 4, 2]);
    let svg = tempter("count --by-cell --svg -", KITE).expect(0);
    assert!(svg.contains("&lt;c&gt;") && svg.contains(">33<"), "{svg}");
    assert!(tempter("count --by-cell --dot", KITE).expect(0).contains("67%"));
    let none = tempter("count --by-cell --show --steps 5", OPEN).expect(0);
    assert!(none.contains("Paths: 0") && none.contains("║   S   ·   ·║"), "{none}");
}
