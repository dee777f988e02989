//! A problem setter's own variant: its limits, and `check` on the paths that a contestant prints.

use std::collections::BTreeSet;

use tempter::Length;

use crate::common::puzzles::random_boards;
use crate::common::{Scratch, open_case, parse, task, tempter};

fn check(input: &str, flags: &str, answers: impl AsRef<[u8]>) -> (Option<i32>, String) {
    let scratch = Scratch::new();
    scratch.write("input", input);
    let output = scratch.tempter(&format!("check input - {flags}"), answers);
    (output.code, output.stdout)
}

#[test]
fn what_path_prints_is_right_on_every_board_and_a_false_no_is_not() {
    let mut puzzles = Vec::from_iter(random_boards(35, 200, 9));
    (0..).zip(&mut puzzles).for_each(|(n, it)| it.set_length(Some(Length::Steps(n % 6))));
    let input: String = puzzles.iter().map(|puzzle| puzzle.to_json() + "\n").collect();
    let printed = tempter("--path", &input).expect(0);
    assert_eq!(check(&input, "", &printed), (Some(0), "right\n".into()));
    let lines = Vec::from_iter(printed.lines());
    let yes = Vec::from_iter((0..lines.len()).filter(|&index| lines[index] != "NO"));
    assert!(yes.len() > 20);
    for index in yes.into_iter().step_by(8) {
        let denied = [&lines[..index], &["NO"], &lines[index + 1..]].concat().join("\n");
        let verdict = format!("wrong: case {}: the answer is NO, but there is a path\n", index + 1);
        assert_eq!(check(&input, "", denied), (Some(1), verdict));
    }
}

#[test]
fn any_solution_is_right_however_it_is_saved() {
    let wide = Vec::from_iter("\u{FEFF}YES DR\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    for answers in [&b"YES RD"[..], b"YES DR\n\n", b"\xEF\xBB\xBF YES  DR \r\n", &wide] {
        assert_eq!(check("2 2 2\nS.\n.D\n", "", answers).0, Some(0));
    }
    let graph = r#"{"edges": [["New York", 7], [7, "7"]], "steps": 2}"#;
    assert_eq!(check(graph, "", r#"YES "New York" 7 "7""#).0, Some(0));
    assert_eq!(check("1 2 1\nSD\n1 2 2\nSD\n", "--case 2", "NO").0, Some(0));
}

#[test]
fn a_wrong_line_gets_its_cause_and_is_never_an_error() {
    let (maze, open) = ("2 2 2\nS.\n.D\n", r#"{"rows": ["..", ".."], "steps": 1}"#);
    let (graph, king) = (r#"{"edges": [[1, 2], [2, 3]], "steps": 1}"#, "--adjacency king");
    for (input, flags, answers, cause) in [
        (maze, "", &b""[..], "1 in all, but got 0"),
        (maze, "", b"YES RD\nNO", "1 in all, but got 2"),
        (maze, "", b"YES", "case 1: YES has no path"),
        (maze, "", b"yes RD", "expected `NO`"),
        (maze, "", b"NO RD", "expected `NO`"),
        (maze, "", b"\xFF\x00\x1B", "expected `NO`"),
        (maze, "", b"YES R\x1B", "but found '\\u{1b}'"),
        (maze, "", b"YES UD", "move 1 hits a wall"),
        (maze, "", b"YES RL", "second time"),
        (maze, "--steps 4", b"YES RD", "2 moves, which is not T"),
        (open, "", b"YES R", "for its first cell"),
        (open, "", b"YES 3,18446744073709551615 R", "no start"),
        (open, king, b"YES 1,1 18446744073709551615,9", "move 1"),
        (graph, "", b"YES 1 3", "no neighbours"),
        (graph, "", b"YES 1 4", "no node 4"),
        (graph, "", b"YES 1 \"2", "quotes"),
    ] {
        let (code, verdict) = check(input, flags, answers);
        assert!(code == Some(1) && verdict.contains(cause), "{cause}: {verdict}");
    }
    tempter("check - -", "").expect_error("cannot both be standard input");
    assert_eq!(check("2 2 2\nS.\n", "", "NO"), (Some(2), String::new()));
}

#[test]
fn a_limit_leaves_a_no_undecided_unless_another_case_is_wrong() {
    let input = open_case(300, 80_000).replace("0 0 0\n", "") + "1 2 1\nSD\n";
    let (code, verdict) = check(&input, "--timeout 0.000001", "NO\nYES R");
    assert!(code == Some(3) && verdict.starts_with("undecided: case 1: "), "{verdict}");
    assert_eq!(check(&input, "--timeout 0.000001", "NO\nYES L").0, Some(1));
}

#[test]
fn gen_and_the_validator_share_a_setters_limits() {
    for (rows, columns, steps) in [(8, 8, 64), (2, 40, 30), (4, 3, 5)] {
        let limits = format!("--max-size {rows}x{columns} --max-steps {steps}");
        let scratch = Scratch::new();
        let input = scratch.tempter(&format!("gen --seed 1 --cases 40 {limits} --answers a"), "");
        let input = input.expect(0);
        assert_eq!(tempter(&format!("--strict {limits}"), &input).expect(0), scratch.read("a"));
        let cases = parse(&input);
        let sizes = BTreeSet::from_iter(cases.iter().map(|it| (it.rows(), it.columns())));
        assert!(sizes.len() > 4 && sizes.last() == Some(&(rows, columns)), "{sizes:?}");
        assert!(cases.iter().any(|case| task(case).steps + 1 >= steps));
    }
    let wide = "2 7 50\nS.....D\n.......\n0 0 0\n";
    tempter("--strict", wide).expect_error("M is 7, but must be from 2 to 6");
    tempter("--strict --max-size 7x2", wide).expect_error("M is 7, but must be from 2 to 2");
    tempter("--strict --max-size 2x7", wide).expect_error("T is 50, but must be from 1 to 49");
    tempter("--max-steps 50", wide).expect_error("--strict");
    tempter("gen --size 3x3 --max-size 4x4", "").expect_error("cannot go with");
}

#[cfg(unix)]
#[test]
fn the_lines_for_kattis_and_polygon_exit_as_those_want() {
    let (page, scratch) = (crate::common::read("docs/contest.md"), Scratch::new());
    let scripts = page.split("```sh\n").skip(1).map(|it| it.split_once("```").unwrap().0);
    let names = ["kattis-input", "kattis-output", "polygon-input", "polygon-output"];
    names.iter().zip(scripts).for_each(|(name, script)| scratch.write(name, script));
    scratch.write("valid", "2 8 7\nS......D\n........\n0 0 0\n");
    scratch.write("invalid", "2 9 1\n");
    scratch.write("right", "YES RRRRRRR\n");
    scratch.write("wrong", "NO\n");
    for (call, code) in [
        ("kattis-input < valid", 42),
        ("kattis-input < invalid", 43),
        ("kattis-output invalid right ./ < right", 1),
        ("kattis-output valid right ./ < right", 42),
        ("kattis-output valid right ./ < wrong", 43),
        ("polygon-input --testset tests --group 1 < valid", 0),
        ("polygon-input --testset tests < invalid", 2),
        ("polygon-output valid right right", 0),
        ("polygon-output valid wrong right", 1),
        ("polygon-output invalid right right", 3),
    ] {
        assert_eq!(scratch.shell(&format!("sh {call}")).code, Some(code), "{call}");
    }
    assert!(scratch.read("judgemessage.txt").starts_with("wrong: case 1"));
}
