//! `tempter solve`, and the habits that all commands share.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::common::{
    ROOT, Scratch, assert_answers, command_in, data, json_lines, open_case, set, tempter,
};

/// A YES that a depth-first search cannot finish.
fn too_hard_for_dfs() -> String {
    set("large")[21].task().to_string()
}

#[test]
fn the_sample_is_solved_from_a_file_or_standard_input() {
    let sample = crate::common::read("models/sample.txt");
    for arguments in ["models/sample.txt", "solve models/sample.txt", "", "solve -"] {
        let output = tempter(arguments, &sample);
        assert_eq!(output.stderr, "");
        assert_eq!(output.expect(0), "NO\nYES\n");
    }
}

#[test]
fn the_test_sets_are_right_with_paths_on_any_number_of_threads() {
    for name in ["judge-random", "judge-tight", "open-grids", "mid", "narrow"] {
        let solve =
            |jobs| tempter(&format!("--path --jobs {jobs} tests/data/{name}.in"), "").expect(0);
        let output = solve(1);
        assert_answers(&set(name), &output);
        assert_eq!(solve(5), output);
    }
}

#[test]
fn the_large_set_is_right_with_paths() {
    assert_answers(&set("large"), &tempter("--path tests/data/large.in", "").expect(0));
}

#[test]
fn json_has_every_key_and_counts_from_one() {
    let mut lines = json_lines(&tempter("--json", "1 2 2\nSD\n2 2 1\nS.\nD.\n").expect(0));
    for line in &mut lines {
        assert!(line.as_object_mut().unwrap().remove("seconds").unwrap().is_f64());
    }
    let reason = "the door is an odd number of steps away, but T = 2 is even";
    let expected = [
        json!({"case": 1, "answer": "NO", "decided_by": "filter", "reason": reason, "moves": null, "path": null, "rule": "parity"}),
        json!({"case": 2, "answer": "YES", "decided_by": "time", "reason": null, "moves": "D", "path": [[1, 1], [2, 1]]}),
    ];
    assert_eq!(lines, expected);
}

#[test]
fn without_the_filter_the_engine_refutes() {
    for engine in ["time", "dfs", "edge"] {
        let flags = format!("--json --no-filter --engine {engine} --case 1 models/sample.txt");
        let line = &json_lines(&tempter(&flags, "").expect(0))[0];
        assert_eq!([&line["answer"], &line["decided_by"]], ["NO", engine]);
    }
}

#[test]
fn case_picks_one_and_reads_no_further() {
    assert_eq!(tempter("--case 2", "1 2 2\nSD\n1 2 1\nSD\nnonsense").expect(0), "YES\n");
    tempter("--case 3 models/sample.txt", "").expect_error("there is no case 3: the input has 2");
}

#[test]
fn a_case_past_a_limit_is_unknown_and_the_rest_go_on() {
    let input = format!("{}1 2 1\nSD\n", too_hard_for_dfs());
    for (limit, cause) in
        [("--engine dfs --timeout 0.2", "time"), ("--engine time --memory 10MB", "memory")]
    {
        let output = tempter(limit, &input);
        assert!(output.stderr.contains(&format!("case 1: the {cause} limit was reached")));
        assert_eq!(output.expect(3), "UNKNOWN\nYES\n");
    }
}

#[test]
fn cases_that_fit_in_memory_only_one_at_a_time_are_all_answered() {
    let input = open_case(600, 5000).repeat(4);
    assert_eq!(tempter("--memory 100MB --jobs 4", input).expect(0), "YES\n".repeat(4));
}

#[test]
fn an_answer_appears_once_its_case_is_typed() {
    let mut command = command_in(ROOT, "");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    let mut screen = BufReader::new(child.stdout.take().unwrap()).lines();
    for (typed, answer) in [("1 2 1\nSD\n", "YES"), ("1 2 2\rSD\r", "NO")] {
        keyboard.write_all(typed.as_bytes()).unwrap();
        assert_eq!(screen.next().unwrap().unwrap(), answer);
    }
    keyboard.write_all(b"0 0 0\n").unwrap();
    assert!(child.wait().unwrap().success(), "it must end while its input is still open");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for arguments in [
        "--json tests/data/judge-random.in",
        "cnf --plain --case 1 tests/data/mid.in",
        "gen --seed 1 --cases 99999",
    ] {
        let mut command = command_in(ROOT, arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn bad_arguments_are_errors() {
    tempter("no-such-file", "").expect_error("cannot open no-such-file");
    for arguments in ["verify", "verify models/sample.txt", "verify --unheard-of m.txt"] {
        tempter(arguments, "").expect_error("verify: there is no such command");
    }
    tempter("--json lengths", "").expect_error("`lengths` must come first");
    tempter("--fill count models/level.txt", "").expect_error("`count` must come first");
    tempter("models", "").expect_error("models");
    for arguments in
        ["--jobs 0", "--case 0", "--timeout 0", "--memory lots", "--start 0,1", "--fill --steps 3"]
    {
        tempter(arguments, "1 2 1\nSD\n").expect_error("error");
    }
}

#[test]
fn verbose_names_what_was_tried() {
    let output = tempter("--verbose --case 22 tests/data/large.in", "");
    for method in ["pre-filter", "growth", "core-guided bound"] {
        assert!(output.stderr.contains(&format!("case 22: {method}: ")), "{}", output.stderr);
    }
    assert_eq!(output.expect(0), "YES\n");
}

#[test]
fn every_subcommand_has_help_that_ends_with_an_example() {
    let help = tempter("--help", "").expect(0);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<&str> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert_eq!(names.len(), 18);
    for name in names.into_iter().filter(|&name| name != "help") {
        let help = tempter(&format!("{name} --help"), "").expect(0);
        assert!(help.lines().last().unwrap().contains(&format!("tempter {name} ")), "{help}");
    }
    assert!(tempter("completions zsh", "").expect(0).contains("--no-filter"));
}

#[test]
fn show_draws_without_colour_into_a_pipe() {
    let drawn = tempter("--show --case 1", data("open-grids.in")).expect(0);
    assert!(drawn.starts_with("YES\n") && drawn.contains('║') && !drawn.contains('\x1b'));
}

#[test]
fn pictures_go_to_one_file_or_to_a_folder() {
    let (scratch, sample) = (Scratch::new(), crate::common::read("models/sample.txt"));
    scratch.tempter("--svg one.svg", &sample).expect_error("--svg-dir");
    assert_eq!(scratch.tempter("--svg-dir all", &sample).expect(0), "NO\nYES\n");
    assert_eq!(scratch.list("all"), ["case-1.svg", "case-2.svg"]);
    scratch.tempter("--case 2 --svg one.svg", &sample).expect(0);
    assert_eq!(scratch.read("one.svg"), scratch.read("all/case-2.svg"));
    assert!(scratch.read("one.svg").contains("<polyline"));
}
