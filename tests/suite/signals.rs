//! Ctrl-C and SIGTERM lose nothing that has been found.

#![cfg(unix)]

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Scratch, command_in, set, wait_until};

/// Starts a pack that takes long, and waits until it has this many levels.
fn start_a_pack(scratch: &Scratch, flags: &str, levels: usize) -> Child {
    let pack = "design --rules numbrix --size 6x6 --difficulty easy --count 10000 --seed 1";
    let mut command = command_in(scratch.path(""), &format!("{pack} --verbose {flags}"));
    let log = File::create(scratch.path("log")).unwrap();
    let child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    wait_until(|| scratch.read("log").contains(&format!("{levels} of 10000 levels")));
    child
}

/// The number in the command's last words, "N of 10000 levels were made".
fn levels_made(scratch: &Scratch) -> usize {
    let log = scratch.read("log");
    let (before, _) = log.split_once(" of 10000 levels were made").expect(&log);
    before.rsplit(' ').next().unwrap().parse().unwrap()
}

#[test]
fn each_level_of_an_interrupted_pack_is_printed_and_drawn() {
    for signal in [Signal::INT, Signal::TERM] {
        let scratch = Scratch::new();
        let child = start_a_pack(&scratch, "--json --svg-dir pack", 20);
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), None);
        let made = levels_made(&scratch);
        assert_eq!((output.stdout.lines().count(), scratch.list("pack").len()), (made, 2 * made));
    }
}

#[test]
fn a_slow_reader_gets_every_level_of_an_interrupted_pack() {
    let scratch = Scratch::new();
    // These levels are more than a pipe holds.
    let child = start_a_pack(&scratch, "--json", 400);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    // Longer than the process waits for work that does not stop.
    std::thread::sleep(std::time::Duration::from_secs(4));
    let output = child.wait_with_output().unwrap();
    assert!(output.stdout.len() > 1 << 16);
    assert_eq!(output.stdout.lines().count(), levels_made(&scratch));
}

#[test]
fn a_second_signal_ends_the_wait_for_a_reader_and_says_so() {
    let scratch = Scratch::new();
    let mut child = start_a_pack(&scratch, "--json", 400);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    wait_until(|| scratch.read("log").contains("Ctrl-C again"));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert!(scratch.read("log").contains("cut short by a second signal"));
}

#[test]
fn answers_that_wait_behind_an_interrupted_case_are_printed() {
    let scratch = Scratch::new();
    let mut command = command_in(scratch.path(""), "--engine dfs --jobs 2 --svg-dir out");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = piped.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    write!(input, "{}1 2 1\nSD\n", set("large")[21].task()).unwrap();
    wait_until(|| scratch.path("out/case-2.svg").exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.collect::<Vec<_>>(), ["UNKNOWN", "YES"]);
    assert_eq!(child.wait().unwrap().code(), None);
}
