//! `--memory` binds the whole process, and `--jobs` changes no answer.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use tempter::{Case, Maze, Position};

use crate::common::{ROOT, command_in, data, open_grid};

/// Gives the first `lines` of the output, each cut short, and asserts that the peak resident size
/// by then is within `megabytes`. The input stays open meanwhile, so the process can be looked at.
fn run_within(megabytes: usize, arguments: &str, input: &str, lines: usize) -> Vec<String> {
    let mut command = command_in(ROOT, &format!("{arguments} --memory {megabytes}MB"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let output: Vec<String> = std::thread::scope(|scope| {
        scope.spawn(|| stdin.write_all(input.as_bytes()).unwrap());
        let lines = BufReader::new(stdout).lines().take(lines);
        lines.map(|line| line.unwrap().chars().take(40).collect()).collect()
    });
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    drop(stdin);
    child.wait().unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let peak = peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() * 1024;
    assert!(peak <= megabytes * 1_000_000, "`{arguments}` took {peak} bytes");
    assert_eq!(output.len(), lines);
    output
}

#[test]
fn many_threads_get_the_answers_that_one_gets() {
    let input = open_grid(500, 120_000).to_string().repeat(32);
    assert_eq!(run_within(50, "--jobs 32", &input, 32), ["YES"; 32]);
}

#[test]
fn threads_count_against_the_cap() {
    let input = data("judge-random.in").replace("0 0 0\n", "");
    let output = run_within(20, "--jobs 64", &input, 10_000);
    assert_eq!(output, data("judge-random.ans").lines().collect::<Vec<_>>());
    let wide = open_grid(20, 200).to_string().repeat(8);
    assert_eq!(run_within(50, "count --jobs 16", &wide, 8), ["UNKNOWN"; 8]);
}

#[test]
fn long_output_is_not_held() {
    let maze = Maze::new(500, 500, Position::new(1, 1), Position::new(9, 11), |_| true).unwrap();
    let input = Case { maze, steps: 20 }.to_string();
    let output = run_within(50, "count --limit 80 --show", &input, 1 + 80 * 504);
    assert_eq!(output[0], "at least 80");

    let largest = open_grid(2000, 1).to_string();
    assert_eq!(run_within(16, "lengths", &largest, 1), ["UNKNOWN: 3998..3999998 step 2"]);
    assert!(run_within(16, "lengths --json", &largest, 1)[0].contains("undecided"));
    assert_eq!(run_within(16, "--show", &largest, 2007)[0], "NO");
}
