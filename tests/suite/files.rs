//! Output files: what they may replace, and when their faults come to light.

#![cfg(unix)]

mod overwriting;

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Scratch, command_in, set, wait_until};

const MAZE: &str = "1 3 2\nS.D\n";

fn with_maze() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("maze", MAZE);
    scratch
}

#[test]
fn no_output_replaces_an_input_under_any_name() {
    let scratch = with_maze();
    scratch
        .shell("ln -s maze soft; ln maze hard; ln maze case-1.cnf; ln maze case-1.svg")
        .expect(0);
    for command in [
        "--svg maze maze",
        "--svg ./soft maze",
        "longest --svg hard soft",
        "--svg maze < maze",
        "--svg /dev/stdin < maze",
        "--svg-dir . maze",
        "cnf -o maze maze",
        "cnf --out-dir . maze",
        "prove --plain --out-dir . maze",
        "stress --input maze -o maze -- true",
        "stress -o maze -- sh maze",
    ] {
        scratch.shell(&format!("tempter {command}")).expect_error("it is an input");
        assert_eq!(scratch.read("maze"), MAZE);
    }
}

#[test]
fn no_output_replaces_a_read_only_file() {
    let scratch = with_maze();
    scratch.shell("echo kept > old; chmod a-w old").expect(0);
    for command in
        ["--svg old maze", "cnf -o old maze", "gen --answers old", "stress -o old -- true"]
    {
        assert_eq!(scratch.tempter(command, "").expect_error("old: it is read-only"), "");
        assert_eq!(scratch.read("old"), "kept\n");
    }
}

#[test]
fn a_link_is_followed_even_if_it_dangles() {
    let scratch = with_maze();
    scratch.shell("mkdir in; ln -s next in/link; ln -s ../new in/next; ln -s loop loop").expect(0);
    scratch.tempter("--svg in/link maze", "").expect(0);
    assert!(scratch.path("in/link").is_symlink() && scratch.read("new").starts_with("<svg"));
    scratch.tempter("--svg loop maze", "").expect_error("circle");
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_the_work() {
    let scratch = with_maze();
    scratch.shell("mkdir case-1.svg case-1.pbp").expect(0);
    for command in ["--svg missing/a.svg", "--svg new/", "longest --svg-dir .", "prove --out-dir ."]
    {
        let output = scratch.tempter(&format!("{command} --verbose maze"), "");
        assert_eq!(output.stderr.lines().count(), 1, "{}", output.stderr);
        output.expect_error("cannot write");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_picture_that_fails_later_does_not_lose_the_answer() {
    assert_eq!(with_maze().tempter("--svg /dev/full maze", "").expect_error("No space"), "YES\n");
}

#[test]
fn ctrl_c_leaves_an_old_picture_as_it_was() {
    let scratch = Scratch::new();
    scratch.write("maze", &set("large")[21].task().to_string());
    scratch.write("old.svg", "kept");
    let mut command = command_in(scratch.path(""), "--engine dfs --force --svg old.svg maze");
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| scratch.list("").len() == 3);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert_eq!(scratch.list(""), ["maze", "old.svg"]);
    assert_eq!(scratch.read("old.svg"), "kept");
}

#[test]
fn standard_output_has_many_names_and_stays_in_order() {
    let scratch = with_maze();
    scratch.tempter("--svg picture maze", "").expect(0);
    let cases = scratch.tempter("gen --seed 1 --cases 3 --answers answers", "").expect(0);
    for name in ["-", "/dev/stdout", "/dev/fd/1", "log"] {
        let logged = |command: &str| {
            scratch.shell(&format!("tempter {command} {name} > log")).expect(0);
            scratch.read("log")
        };
        assert_eq!(logged("cnf maze -o"), scratch.tempter("cnf maze", "").expect(0));
        assert_eq!(logged("maze --svg"), scratch.read("picture") + "YES\n");
        assert_eq!(
            logged("gen --seed 1 --cases 3 --answers"),
            cases.clone() + &scratch.read("answers")
        );
    }
    assert!(!scratch.path("-").exists());
}

#[test]
fn the_answers_are_whole_though_the_reader_of_the_cases_leaves() {
    let scratch = Scratch::new();
    let arguments = "gen --seed 1 --kind parity --cases 5000 --answers answers";
    scratch.shell(&format!("tempter {arguments} | head -n 1")).expect(0);
    assert_eq!(scratch.read("answers"), "NO\n".repeat(5000));
}
