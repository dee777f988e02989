//! `--memory` binds the whole process, and `--jobs` changes no answer.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::time::Duration;

use tempter::{Position, Puzzle};

use crate::common::{ROOT, Scratch, command_in, data, open_case};

/// The most bytes that the process has had resident so far. `None` once it has ended.
fn peak_of(child: &Child) -> Option<usize> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() * 1024)
}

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
    let peak = peak_of(&child).unwrap();
    drop(stdin);
    child.wait().unwrap();
    assert!(peak <= megabytes * 1_000_000, "`{arguments}` took {peak} bytes");
    assert_eq!(output.len(), lines);
    output
}

#[test]
fn many_threads_get_the_answers_that_one_gets() {
    let input = open_case(480, 120_000).repeat(32);
    assert_eq!(run_within(50, "--jobs 32", &input, 32), ["YES"; 32]);
}

#[test]
fn threads_count_against_the_cap() {
    let input = data("judge-random.in").replace("0 0 0\n", "");
    let output = run_within(20, "--jobs 64", &input, 10_000);
    assert_eq!(output, data("judge-random.ans").lines().collect::<Vec<_>>());
    let wide = open_case(20, 200).repeat(8);
    assert_eq!(run_within(50, "count --jobs 16", &wide, 8), ["UNKNOWN"; 8]);
}

#[test]
fn long_output_is_not_held() {
    let maze =
        Puzzle::maze(500, 500, [Position::new(1, 1), Position::new(9, 11)], |_| true).unwrap();
    let input = maze.with_steps(20).to_string();
    let output = run_within(50, "count --limit 80 --show", &input, 1 + 80 * 504);
    assert_eq!(output[0], "at least 80");

    let largest = open_case(2000, 1);
    assert_eq!(run_within(16, "lengths", &largest, 1), ["UNKNOWN: 3998..3999998 step 2"]);
    assert!(run_within(16, "lengths --json", &largest, 1)[0].contains("undecided"));
    assert_eq!(run_within(16, "--show", &largest, 2007)[0], "NO");
}

/// Inputs that would take far more memory than the limits below allow.
fn write_straining_inputs(scratch: &Scratch) {
    let open = |side: usize, steps: usize| open_case(side, steps as u64);
    for side in [20, 100, 200, 2000] {
        scratch.write(&format!("tight-{side}"), &open(side, side * side - 2));
    }
    let blank_row = ". ".repeat(20) + "\n";
    scratch.write("open", &format!("{}400{}", blank_row.repeat(19), &blank_row[1..]));
    scratch.write("roomy", &open(60, 2000));
    scratch.write("sparse", &data("sparse-numbrix.json"));

    let rows = format!("{:?}", vec![".".repeat(1000); 1000]);
    let cells = || (1..=1000).flat_map(|row| (1..1000).map(move |column| (row, column)));
    let fences: Vec<_> = cells().map(|(row, column)| [[row, column], [row, column + 1]]).collect();
    scratch.write("fences", &format!(r#"{{"rows": {rows}, "steps": 1, "fences": {fences:?}}}"#));
    let number = |n: usize| format!("{n}{}", if n.is_multiple_of(1000) { '\n' } else { ' ' });
    scratch.write("numbered", &(1..=1_000_000).map(number).collect::<String>());
    let tiny = vec![r#"{"rows":["SD"],"steps":2}"#; 1_000_000];
    scratch.write("array", &format!("[{}]", tiny.join(",")));
    let notes = "n".repeat(10_000_000);
    scratch.write("notes", &format!(r#"{{"rows": ["SD"], "steps": 1, "notes": "{notes}"}}"#));
}

#[test]
fn every_subcommand_keeps_within_a_tenth_of_its_memory() {
    const ANSWERED: i32 = 0;
    const REFUSED: i32 = 2;
    const UNKNOWN: i32 = 3;
    let table = [
        // Local search would solve it before any formula is built.
        ("solve --tune fitting=0 sparse", 44, UNKNOWN),
        ("solve --engine time tight-100", 30, UNKNOWN),
        ("solve --engine edge tight-200", 30, UNKNOWN),
        ("solve --show tight-2000", 30, UNKNOWN),
        ("solve fences", 50, REFUSED),
        ("solve --rules numbrix numbered", 30, REFUSED),
        ("solve --rules numbrix numbered", 36, REFUSED),
        ("solve array", 20, ANSWERED),
        ("solve notes", 20, REFUSED),
        ("lengths tight-2000", 30, UNKNOWN),
        ("longest sparse", 30, UNKNOWN),
        ("count --steps 200 tight-20", 30, UNKNOWN),
        ("count --all tight-20", 30, UNKNOWN),
        ("count --limit 1000000 roomy", 20, UNKNOWN),
        ("count --limit 100000000 --steps 38 tight-20", 20, UNKNOWN),
        ("grade --tune fitting=0 sparse", 30, UNKNOWN),
        ("cnf tight-100", 30, UNKNOWN),
        ("cnf --plain tight-20", 30, UNKNOWN),
        ("cnf --engine edge tight-200", 40, UNKNOWN),
        ("opb tight-2000", 30, UNKNOWN),
        ("prove --format drat --out-dir drat tight-100", 30, UNKNOWN),
        ("prove --format veripb --out-dir veripb --steps 1 tight-2000", 30, UNKNOWN),
        ("design --rules numbrix --size 5x5 --difficulty easy --count 2000", 20, ANSWERED),
        ("design --rules numbrix --from open --seed 1", 13, UNKNOWN),
    ];
    let scratch = Scratch::new();
    write_straining_inputs(&scratch);
    let mut faults = Vec::new();
    for (arguments, megabytes, code) in table {
        let mut command =
            command_in(scratch.path(""), &format!("{arguments} --memory {megabytes}MB"));
        let errors = std::fs::File::create(scratch.path("errors")).unwrap();
        let mut child = command.stdout(Stdio::null()).stderr(errors).spawn().unwrap();
        let pause = |_: &usize| std::thread::sleep(Duration::from_micros(500));
        let peak = std::iter::from_fn(|| peak_of(&child)).inspect(pause).last().unwrap_or(0);
        let (ended, said) = (child.wait().unwrap().code(), scratch.read("errors"));
        let was_strained = code == ANSWERED || said.contains("memory");
        if peak > megabytes * 1_100_000 || ended != Some(code) || !was_strained {
            faults.push(format!("`{arguments}` took {peak} bytes, and ended {ended:?}: {said}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
