//! `gen` and `stress`, against a contestant's program with each of the usual slips.

use std::collections::HashSet;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use tempter::{Engine, Limits, Options, Puzzle};

use crate::common::{
    ROOT, Scratch, command_in, feasible, input_of, open_case, parse, run, solve, task, tempter,
    tests_of,
};

const WRONG_ANSWERS: [&str; 10] = [
    "start-unmarked",
    "at-most",
    "breadth-first",
    "swapped",
    "counter-kept",
    "rows-kept",
    "no-bounds",
    "distance-off-by-one",
    "free-cells-off-by-one",
    "any-between",
];

static CONTESTANT: LazyLock<String> = LazyLock::new(|| {
    // Tests may run as separate processes, so each builds its own and then moves it into place.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let name = format!("contestant{}", std::env::consts::EXE_SUFFIX);
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["-O", "--edition=2024", "tests/fixtures/contestant.rs", "--out-dir"]);
    run(rustc.arg(folder.path()).current_dir(ROOT), "").expect(0);
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::rename(folder.path().join(name), &path).unwrap();
    path
});

/// What the contestant's program prints with this slip.
fn answers_with(slip: &str, input: &str) -> String {
    run(Command::new(&*CONTESTANT).arg(slip), input).expect(0)
}

/// The arguments that put it under stress.
fn stress(flags: &str, slip: &str) -> String {
    format!("stress {flags} -- '{}' {slip}", *CONTESTANT)
}

fn generate(arguments: &str) -> (String, String) {
    let scratch = Scratch::new();
    let input = scratch.tempter(&format!("gen {arguments} --answers answers"), "").expect(0);
    (input, scratch.read("answers"))
}

/// What `stress` prints on a finding, and the cases that it saves.
fn finding(flags: &str, slip: &str) -> (String, Vec<Puzzle>) {
    let scratch = Scratch::new();
    let report = scratch.tempter(&stress(&format!("{flags} -o failing"), slip), "").expect(1);
    let saved = scratch.read("failing");
    assert!(report.contains(&saved), "{report}");
    (report, parse(&saved))
}

/// The same, where these cases of the user's are tried first.
fn finding_in(cases: &str, flags: &str, slip: &str) -> (String, Vec<Puzzle>) {
    let scratch = Scratch::new();
    scratch.write("mine", cases);
    finding(&format!("{flags} --input '{}'", scratch.path("mine").display()), slip)
}

fn is_within_the_judges_limits(maze: &Puzzle) -> bool {
    let steps = task(maze).steps;
    (2..7).contains(&maze.rows()) && (2..7).contains(&maze.columns()) && (1..50).contains(&steps)
}

#[test]
fn the_default_file_is_strong_for_every_seed() {
    let dfs = Options::default().engine(Engine::Dfs).filter(false);
    for seed in 0..20 {
        let (input, answers) = generate(&format!("--seed {seed}"));
        let (cases, tests) = (parse(&input), tests_of(&input, &answers));
        assert_eq!(input, input_of(&tests));
        assert!(cases.iter().all(is_within_the_judges_limits));
        let answer = |case| format!("{}\n", task(case).solve(dfs, &Limits::default()).answer);
        assert_eq!(cases.iter().map(answer).collect::<String>(), answers);
        assert_eq!(HashSet::<_>::from_iter(&cases).len(), cases.len());
        let long = tests.iter().filter(|test| test.steps > 27 && test.is_yes);
        assert!(long.count() >= 5, "seed {seed}");
        assert_eq!(tempter("--strict", &input).expect(0), answers);
        assert!((50..=70).contains(&answers.matches("YES").count()));
        for size in [(2, 2), (2, 6), (6, 2), (6, 6)] {
            assert!(cases.iter().any(|case| (case.rows(), case.columns()) == size));
        }
        assert_eq!(answers_with("none", &input), answers);
        for slip in WRONG_ANSWERS.into_iter().chain(["wording"]) {
            assert_ne!(answers_with(slip, &input), answers, "seed {seed} misses {slip}");
        }
    }
}

#[test]
fn each_kind_is_true_to_its_name_in_each_family() {
    for family in ["scattered", "rooms", "corridors", "cave"] {
        for kind in ["feasible", "longest", "over", "gap", "parity"] {
            // A small cave has no pillar to walk around, and so no gap.
            if (family, kind) == ("cave", "gap") {
                continue;
            }
            let (input, answers) =
                generate(&format!("--seed 1 --cases 3 --size 7x9 --family {family} --kind {kind}"));
            for (case, answer) in parse(&input).iter().zip(answers.lines()) {
                let feasible = feasible(case);
                let steps = task(case).steps;
                assert_eq!(answer == "YES", feasible.contains(&steps));
                let is_parity = task(case).prefilter().is_some_and(|it| it.rule() == "parity");
                let is_true = match kind {
                    "feasible" => answer == "YES",
                    "longest" => feasible.last() == Some(&steps),
                    "over" => feasible.last() == Some(&(steps - 2)),
                    "gap" => {
                        answer == "NO"
                            && !is_parity
                            && (feasible[0]..feasible[feasible.len() - 1]).contains(&steps)
                    }
                    _ => is_parity,
                };
                assert!(is_true && (case.rows(), case.columns()) == (7, 9), "{kind}\n{case}");
            }
        }
    }
}

#[test]
fn gaps_are_found_in_large_mazes_too() {
    for case in parse(&generate("--seed 1 --cases 5 --size 16x16 --kind gap").0) {
        let feasible = feasible(&case);
        let steps = task(&case).steps;
        assert!(feasible[0] < steps && steps < feasible[1], "\n{case}");
    }
}

#[test]
fn a_seed_fixes_the_bytes_and_a_missing_one_is_shown() {
    assert_eq!(
        tempter("gen --seed 0 --cases 2", "").expect(0),
        "6 6 3\nX.....\n...XDX\n...X.X\nX..XXS\n...X..\n......\n6 6 4\n.X....\n..X.X.\n......\n......\n.XXX..\nD.S..X\n0 0 0\n"
    );
    let output = tempter("gen --cases 5", "");
    let seed = output.stderr.split_whitespace().last().unwrap();
    assert_eq!(tempter(&format!("gen --cases 5 --seed {seed}"), "").expect(0), output.stdout);
}

#[test]
fn an_impossible_kind_is_an_error_and_mixed_does_without_it() {
    let output = tempter("gen --seed 1 --kind gap --size 1x9", "");
    assert_eq!(output.expect_error("bounded search"), "");
    assert_eq!(parse(&generate("--seed 1 --size 2x2 --cases 40").0).len(), 40);
}

#[test]
fn stress_finds_and_shrinks_each_wrong_answer() {
    for slip in WRONG_ANSWERS {
        let (report, cases) = finding("--seed 1", slip);
        assert!(report.starts_with("Found: wrong answer"), "{report}");
        assert!(cases.iter().all(is_within_the_judges_limits), "{report}");
        assert!(cases.iter().map(|case| case.cells()).sum::<usize>() <= 24, "{report}");
    }
}

#[test]
fn stress_tells_the_other_faults_apart() {
    for (slip, fault) in [
        ("wording", "wrong wording"),
        ("silent-no", "too few lines"),
        ("debug-line", "too many lines"),
        ("crash", "crash"),
        ("never-ends", "time-out"),
        ("endless-output", "endless output"),
    ] {
        let (report, cases) = finding("--seed 2", slip);
        assert!(report.starts_with(&format!("Found: {fault}: ")), "{report}");
        assert!(cases.len() == 1 && cases[0].cells() <= 6, "{report}");
    }
}

#[test]
fn stress_names_the_cut_that_a_slow_search_lacks() {
    for (slip, hint) in [("no-parity-cut", "a parity check"), ("no-count-cut", "counting the free")]
    {
        let (report, cases) = finding("--seed 1 --timeout 2", slip);
        assert!(report.starts_with("Found: time-out") && report.contains(hint), "{report}");
        assert!(cases.len() == 1 && is_within_the_judges_limits(&cases[0]), "{report}");
    }
}

#[test]
fn the_default_file_has_open_mazes_that_only_one_cut_answers() {
    for seed in 0..5 {
        let mut cases = parse(&generate(&format!("--seed {seed}")).0);
        cases.retain(|case| case.free_cells() == 36 && task(case).steps >= 34);
        let count = |rule, most| {
            let is_so = |case: &&Puzzle| task(case).prefilter().is_some_and(|no| no.rule() == rule);
            cases.iter().filter(is_so).filter(|case| task(case).steps <= most).count()
        };
        assert!(count("parity", 35) >= 12 && count("free-cells", 49) >= 12);
    }
}

/// The one hint that is true of a slip, if any, by a part of its words.
fn true_hint(slip: &str) -> Option<&'static str> {
    match slip {
        "swapped" | "m-first" => Some("N differs from M"),
        "counter-kept" | "rows-kept" => Some("state is kept"),
        "one-line" => Some("a line of its own"),
        _ => None,
    }
}

#[test]
fn no_hint_is_false_for_any_faulty_program() {
    let others = "m-first one-line wording silent-no debug-line crash trace endless-output";
    for slip in WRONG_ANSWERS.into_iter().chain(others.split(' ')) {
        for seed in 1..=6 {
            let ((report, _), hint) = (finding(&format!("--seed {seed}"), slip), true_hint(slip));
            let hints = report.lines().filter(|line| line.starts_with("Hint:")).count();
            assert_eq!(hints, usize::from(hint.is_some()), "{slip}, seed {seed}\n{report}");
            assert!(hint.is_none_or(|it| report.contains(it)), "{slip}, seed {seed}\n{report}");
        }
    }
}

#[test]
fn stress_finds_a_search_that_gives_up() {
    for (seed, calls) in (1..=6).zip([200_000, 1_000_000].into_iter().cycle()) {
        // The shrinking of such a case takes long, so the program ends it by being right from then on.
        let scratch = Scratch::new();
        let script = format!(
            "cat > in; slip=gives-up-{calls}; test -e found && slip=none; '{0}' $slip < in > out; \
             '{0}' < in | cmp -s - out || touch found; cat out",
            *CONTESTANT
        );
        scratch.write("once.sh", &script);
        let arguments = format!("stress --seed {seed} --rounds 6 --timeout 60 -- sh once.sh");
        let report = scratch.tempter(&arguments, "").expect(1);
        assert!(report.starts_with("Found: wrong answer") && !report.contains("Hint"), "{report}");
    }
}

#[test]
fn heavy_cases_catch_every_order_of_moves() {
    let (input, answers) = generate("--seed 7 --kind heavy");
    for order in 0..24 {
        let mut program = Command::new(&*CONTESTANT);
        program.arg("gives-up-1000000").env("ORDER", order.to_string());
        assert_ne!(run(&mut program, &input).expect(0), answers, "order {order}");
    }
}

#[test]
fn a_program_that_is_only_slow_on_heavy_cases_gets_a_warning() {
    let report = tempter(&stress("--seed 1 --rounds 6 --timeout 0.3", "slow"), "").expect(0);
    assert!(report.starts_with("No fault found"), "{report}");
    assert!(report.contains("Warning: a heavy"), "{report}");
}

#[test]
#[ignore = "needs python3 and a C++ compiler"]
fn right_programs_in_python_and_cpp_pass() {
    let scratch = Scratch::new();
    scratch.shell(&format!("c++ -O2 -o right '{ROOT}/tests/bench/peers/dfs.cpp'")).expect(0);
    for program in ["./right".into(), format!("python3 '{ROOT}/tests/fixtures/right.py'")] {
        let arguments = format!("stress --seed 1 --rounds 6 --timeout 3 -- {program}");
        assert!(scratch.tempter(&arguments, "").expect(0).starts_with("No fault found"));
    }
}

#[test]
fn a_folder_of_tests_grows_from_small_to_heavy() {
    let scratch = Scratch::new();
    let output = scratch.tempter("gen --seed 2 --out-dir data --files 4", "");
    assert!(output.stderr.contains("04.in is the heavy file"), "{}", output.stderr);
    assert_eq!(scratch.list("data").len(), 8);
    let mut largest = Vec::new();
    for number in 1..=4 {
        let [input, answers] =
            ["in", "ans"].map(|it| scratch.read(&format!("data/0{number}.{it}")));
        assert_eq!(tempter("--strict", &input).expect(0), answers);
        largest.extend(parse(&input).iter().map(|case| case.cells()).max());
        assert_eq!(answers_with("gives-up-1000000", &input) == answers, number < 4);
    }
    assert_eq!(largest, [16, 25, 36, 36]);
}

#[test]
fn several_sizes_come_in_order() {
    let sizes = |input: &str| -> Vec<_> {
        parse(input).iter().map(|it| (it.rows(), it.columns())).collect()
    };
    let (input, answers) = generate("--seed 1 --cases 1 --size 3x3..4x5,2x9");
    assert_eq!((sizes(&input), answers.lines().count()), (vec![(3, 3), (4, 4), (4, 5), (2, 9)], 4));
    let scratch = Scratch::new();
    scratch.tempter("gen --seed 1 --cases 2 --size 5x5,3x3 --out-dir .", "").expect(0);
    assert_eq!(sizes(&scratch.read("01.in")), [(3, 3); 2]);
    assert_eq!(sizes(&scratch.read("02.in")), [(5, 5); 2]);
}

#[test]
fn strict_names_the_place_and_cause_of_each_departure() {
    let right = "2 2 1\nSD\n.X\n0 0 0\n";
    assert_eq!(tempter("--strict", right).expect(0), "YES\n");
    for (old, new, message) in [
        ("2 2", "7 2", "line 1, column 1: N is 7, but must be from 2 to 6"),
        ("2 2", "2 1", "line 1, column 3: M is 1"),
        (" 1\n", " 99\n", "line 1, column 5: T is 99"),
        (" 1\n", " 0\n", "T is 0"),
        (" 1\n", " 01\n", "T has a leading zero"),
        ("2 2", "2  2", "column 3: expected the number M, but found a space"),
        ("2 2", "\u{feff}2 2", "a byte-order mark"),
        (
            "1\n",
            "1\r\n",
            "line 1, column 6: expected the end of the line, but found a carriage return",
        ),
        ("SD", "sD", "line 2, column 1: expected a cell"),
        ("SD", "SD ", "line 2, column 3"),
        ("SD", "S.", "has no `D`"),
        (".X", ".S", "line 3, column 2: a second `S`"),
        ("X\n", "X\n\n", "line 4, column 1"),
        ("0 0 0\n", "", "without the final `0 0 0`"),
        ("0 0 0\n", "0 0 0", "line 4, column 6"),
        ("0 0 0\n", "0 0 0\n\n", "line 5, column 1: expected the end of the input"),
    ] {
        assert_eq!(tempter("--strict", right.replacen(old, new, 1)).expect_error(message), "");
    }
}

#[test]
fn strict_checks_the_whole_input_before_any_answer() {
    let scratch = Scratch::new();
    // This is more than is kept in memory.
    let cases = "2 2 2\nSD\n..\n".repeat(100_000);
    scratch.write("bad.in", &cases);
    for command in ["solve", "lengths", "longest", "count", "show", "cnf", "opb", "dzn"] {
        let output = scratch.tempter(&format!("{command} --strict bad.in"), "");
        assert_eq!(output.expect_error("line 300001, column 1"), "");
    }
    let mut unread = command_in(scratch.path(""), "--strict bad.in");
    let mut child = unread.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert!(tempter("--strict", cases + "0 0 0\n").expect(0) == "NO\n".repeat(100_000));
}

#[test]
fn heavy_cases_of_another_size_are_refused_before_any_is_made() {
    for size in ["8x8", "5x6", "6x6..7x7"] {
        let output = tempter(&format!("gen --kind heavy --size {size}"), "");
        assert_eq!(output.expect_error("heavy cases are 6x6"), "");
    }
    assert_eq!(generate("--seed 7 --kind heavy --size 6x6 --cases 1").1, "YES\n");
}

#[test]
#[cfg(unix)]
fn time_that_a_program_spends_waiting_is_not_held_against_it() {
    let script = format!("sleep 1.2; exec '{}'", *CONTESTANT);
    let report = tempter(&format!("stress --rounds 1 -- sh -c \"{script}\""), "").expect(0);
    assert!(report.starts_with("No fault found") && !report.contains("Warning"), "{report}");
}

#[test]
#[cfg(unix)]
fn the_cpu_time_of_children_counts_and_the_wall_clock_ends_a_wait() {
    let script = format!("'{}' never-ends; exit", *CONTESTANT);
    let report = tempter(&format!("stress --timeout 0.1 -- sh -c \"{script}\""), "").expect(1);
    assert!(report.starts_with("Found: time-out: it used over 0.1 s of CPU time"), "{report}");
    let report = tempter("stress --timeout 0.1 -- sleep 600", "").expect(1);
    assert!(report.starts_with("Found: time-out: it was still running after 0.5 s"), "{report}");
}

#[test]
fn an_endless_loop_is_not_taken_for_a_missing_cut() {
    // Parity answers this case.
    let mine = open_case(6, 35) + "0 0 0\n";
    for (slip, fault) in [
        ("repeats-on-long-t", "endless output"),
        ("hangs-on-long-t", "time-out"),
        ("hangs-when-open", "time-out"),
    ] {
        let (report, _) = finding_in(&mine, "--seed 1 --timeout 0.1", slip);
        assert!(report.starts_with(&format!("Found: {fault}")), "{report}");
        assert!(!report.contains("Hint"), "{report}");
    }
}

#[test]
fn a_crash_is_shown_and_a_missing_dot_is_named() {
    let scratch = Scratch::new();
    let mut command = command_in(ROOT, &stress("", "trace"));
    assert!(run(command.env("RUST_BACKTRACE", "0"), "").expect(1).contains("\tat Main.main"));
    scratch.write("mine", "");
    scratch.tempter("stress -- mine", "").expect_error("Did you mean `.");
}

#[test]
fn hard_cases_are_nos_that_pass_the_pre_filter() {
    for size in ["6x6", "16x16"] {
        let cases = parse(&generate(&format!("--seed 1 --cases 8 --size {size} --kind hard")).0);
        assert_eq!(cases.len(), 8);
        for case in cases {
            assert_eq!(task(&case).prefilter(), None);
            assert_eq!(solve(task(&case)).answer.to_string(), "NO");
        }
    }
}

#[test]
fn a_time_out_ends_the_file_properly() {
    let scratch = Scratch::new();
    let arguments = "gen --seed 1 --size 900x900 --kind over --timeout 0.001 --answers answers";
    assert_eq!(scratch.tempter(arguments, "").expect(3), "0 0 0\n");
    assert_eq!(scratch.read("answers"), "");
}

#[test]
fn the_printed_command_repeats_the_run() {
    let (report, _) = finding("", "start-unmarked");
    let command = report.lines().last().unwrap().strip_prefix("Repeat: tempter ").unwrap();
    assert_eq!(tempter(command, "").expect(1), report);
}

#[test]
fn stress_shrinks_the_users_own_file() {
    let (mine, _) = generate("--seed 3 --size 6x6 --density 0.25 --cases 40");
    for slip in ["at-most", "breadth-first", "counter-kept", "start-unmarked"] {
        let (report, cases) = finding_in(&mine, "--seed 1", slip);
        assert!(cases.iter().map(|case| case.cells()).sum::<usize>() <= 24, "{report}");
    }
}

#[test]
fn the_users_file_is_also_fed_as_it_was_saved() {
    let scratch = Scratch::new();
    scratch.write("mine", "2 2 1\nSD\n..\n");
    let report = scratch.tempter(&stress("--input mine", ""), "").expect(1);
    assert!(report.starts_with("Found: crash") && report.contains("written cleanly"), "{report}");
}

#[test]
fn a_right_program_passes_and_untidy_input_only_warns() {
    for (slip, warns) in [("none", false), ("by-character", true)] {
        let report = tempter(&stress("--rounds 5 --timeout 60", slip), "").expect(0);
        assert!(report.starts_with("No fault found in 5 rounds"), "{report}");
        assert_eq!(report.contains("Warning: with CRLF"), warns);
    }
    tempter("stress -- no-such-program", "").expect_error("cannot run `no-such-program`");
}

#[test]
#[cfg(unix)]
fn stress_leaves_no_process_behind() {
    let scratch = Scratch::new();
    scratch.tempter("stress -- sh -c 'sleep 600 & echo $! >> pids'", "").expect(1);
    scratch.read("pids").lines().for_each(crate::common::assert_gone);
}

#[test]
fn json_has_the_finding_the_smallest_input_and_the_hint() {
    let object = |slip, code| -> serde_json::Value {
        let output = tempter(&stress("--json --seed 1 --rounds 2", slip), "");
        serde_json::from_str(&output.expect(code)).unwrap()
    };
    let (found, (report, cases)) = (object("swapped", 1), finding("--seed 1", "swapped"));
    assert_eq!(parse(found["input"].as_str().unwrap()), cases);
    for (label, key) in [("Found", "finding"), ("Hint", "hint"), ("Repeat", "repeat")] {
        assert!(report.contains(&format!("{label}: {}", found[key].as_str().unwrap())), "{key}");
    }
    assert_ne!(found["expected"], found["printed"]);
    let passed = object("none", 0);
    assert!(["finding", "input", "hint"].iter().all(|key| passed[key].is_null()));
}

#[cfg(unix)]
#[test]
fn size_bounds_the_mazes_and_finds_a_fault_past_the_judges() {
    // It is right, unless a maze has more rows than its argument.
    let scratch = Scratch::new();
    let script = "cat > $$; awk -v most=$1 'NF == 3 && $1 > most { exit 1 }' $$ && tempter $$";
    scratch.write("program", script);
    let run = |size, most| {
        scratch.shell(&format!(
            "tempter stress --seed 1 --rounds 6 --timeout 60 --size {size} -- sh program {most}"
        ))
    };
    run("3x5", 3).expect(0);
    let report = run("7x3", 6).expect(1);
    assert!(report.contains("Input:\n7 2 ") && report.contains(" --size 7x3 "), "{report}");
}

#[cfg(unix)]
#[test]
#[ignore = "needs jq"]
fn the_guide_turns_ten_programs_into_its_table() {
    let slips =
        "none at-most swapped wording none counter-kept crash one-line no-bounds debug-line";
    let (guide, scratch) = (crate::common::read("docs/guide.md"), Scratch::new());
    std::fs::create_dir(scratch.path("class")).unwrap();
    for (number, slip) in (1..).zip(slips.split(' ')) {
        let script = format!("#!/bin/sh\nexec '{}' {slip}\n", *CONTESTANT);
        scratch.write(&format!("class/{number:02}"), &script);
    }
    let lines = &guide[guide.find("for program in class").unwrap()..];
    let lines = lines.split_once("```").unwrap().0;
    let table = scratch.shell(&format!("chmod +x class/*\n{lines}")).expect(0);
    assert!(table.lines().count() == 10 && guide.contains(&table), "{table}");
}
