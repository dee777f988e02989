//! The one rule for replacing files, and what a second run into a folder leaves.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::{Scratch, data, input_of, set, tempter};

/// Whose files a flag replaces without `--force`.
#[derive(Clone, Copy, PartialEq)]
enum Replaces {
    TemptersOwn,
    /// Its files do not show who wrote them.
    Nobodys,
    Anybodys,
}
use Replaces::{Anybodys, Nobodys, TemptersOwn};

/// A subcommand with its flag that writes, the rest of a run, and the files that it writes together.
const WRITERS: [(&str, &str, &[&str], Replaces); 26] = [
    ("solve --svg", "out yes", &["out"], TemptersOwn),
    ("solve --svg-dir", ". yes", &["case-1.svg"], TemptersOwn),
    ("longest --svg", "out yes", &["out"], TemptersOwn),
    ("longest --svg-dir", ". yes", &["case-1.svg"], TemptersOwn),
    ("count --svg-dir", ". --limit 2 yes", TWO_PATHS, TemptersOwn),
    ("count --svg", "out --by-cell yes", &["out"], TemptersOwn),
    ("count --svg-dir", ". --by-cell yes", &["case-1.svg"], TemptersOwn),
    ("sample --svg-dir", ". --count 2 --seed 1 yes", TWO_PATHS, TemptersOwn),
    ("show --svg", "out yes", &["out"], TemptersOwn),
    ("show --svg-dir", ". yes", &["case-1.svg"], TemptersOwn),
    ("show --booklet", "out yes", &["out"], TemptersOwn),
    ("design --svg-dir", ". --rules zip --size 4x4 --seed 1", LEVEL, TemptersOwn),
    ("design --svg-dir", ". --rules zip --from level --seed 1", LEVEL, TemptersOwn),
    ("design --booklet", "out --rules zip --size 4x4 --seed 1", &["out"], TemptersOwn),
    ("cnf --output", "out yes", &["out"], Anybodys),
    ("cnf --out-dir", ". yes", &["case-1.cnf"], TemptersOwn),
    ("cnf --manifest", "--out-dir . yes", &["manifest.csv"], TemptersOwn),
    ("opb --output", "out yes", &["out"], Anybodys),
    ("opb --out-dir", ". yes", &["case-1.opb"], TemptersOwn),
    ("opb --manifest", "--out-dir . yes", &["manifest.csv"], TemptersOwn),
    ("prove --out-dir", ". no", &["case-1.opb", "case-1.pbp"], TemptersOwn),
    ("prove --out-dir", ". --plain no", &["case-1.cnf", "case-1.drat"], TemptersOwn),
    ("prove --out-dir", ". --rules zip no-level", &["case-1.cnf", "case-1.drat"], TemptersOwn),
    ("gen --answers", "out --seed 1 --cases 2", &["out"], Nobodys),
    ("gen --out-dir", ". --seed 1 --cases 2 --files 1", &["01.in", "01.ans"], Nobodys),
    ("stress --output", "out --seed 1 -- true", &["out"], Anybodys),
];
const TWO_PATHS: &[&str] = &["case-1-path-1.svg", "case-1-path-2.svg"];
const LEVEL: &[&str] = &["level-1.svg", "solution-1.svg"];

/// The flags that name a file only to read it.
const READERS: [&str; 7] = [
    "cnf --answers",
    "opb --answers",
    "design --except",
    "design --from",
    "design --shape",
    "grade --marks",
    "stress --input",
];

const YES: &str = "2 2 2\nS.\n.D\n";
const NO: &str = "3 3 4\nS.D\n.X.\n...\n";

fn with_inputs() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("yes", YES);
    scratch.write("no", NO);
    scratch.write("level", "1 . .\n. . .\n. . 2\n");
    scratch.write("no-level", "1 . .\n. . .\n. 2 .\n");
    scratch
}

fn contents(scratch: &Scratch, folder: &str) -> BTreeMap<String, String> {
    let read = |name: String| (name.clone(), scratch.read(&format!("{folder}/{name}")));
    scratch.list(folder).into_iter().map(read).collect()
}

#[test]
fn every_flag_that_names_a_file_is_in_a_table() {
    let help = tempter("--help", "").expect(0);
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = commands.take_while(|line| !line.is_empty()).filter(|it| !it.starts_with("   "));
    let mut flags = BTreeSet::new();
    for command in commands.filter_map(|it| it.split_whitespace().next()).filter(|it| *it != "help")
    {
        let help = tempter(&format!("{command} --help"), "").expect(0);
        for line in help.lines().filter(|line| line.trim_start().starts_with('-')) {
            let mut words = line.split_whitespace().skip_while(|word| !word.starts_with("--"));
            let (flag, value) =
                (words.next().unwrap_or_default(), words.next().unwrap_or_default());
            if value.starts_with("<FILE") || value == "<DIR>" || flag == "--manifest" {
                flags.insert(format!("{command} {flag}"));
            }
        }
    }
    assert_eq!(flags, WRITERS.iter().map(|row| row.0).chain(READERS).map(String::from).collect());
}

#[test]
fn every_flag_that_writes_keeps_the_rule() {
    let foreign = [
        "my own work\n".to_owned(),
        "<svg xmlns=\"http://www.w3.org/2000/svg\"/>\n".into(),
        "<!doctype html>\n<html lang=\"en\">\n".into(),
        "p cnf 1 1\n1 0\n".into(),
        "1 2 0\nd 1 2 0\n0\n".into(),
        "pseudo-Boolean proof version 3.0\nf 1 ;\nrup >= 1 ;\n".into(),
    ];
    for (writer, rest, files, replaces) in WRITERS {
        let (scratch, success) = (with_inputs(), i32::from(writer.starts_with("stress")));
        let run = |force: &str| scratch.tempter(&format!("{writer} {rest} {force}"), "");
        run("").expect(success);
        let written = contents(&scratch, ".");
        if replaces == Nobodys {
            run("").expect_error("--force");
        } else {
            run("").expect(success);
        }
        let is_formula = writer.starts_with("opb") || writer.starts_with("cnf");
        let of_another_kind = if is_formula { "case-1.svg" } else { "manifest.csv" };
        let of_another_kind = data(&format!("released/{of_another_kind}"));
        for file in files {
            for text in foreign.iter().chain([&of_another_kind]) {
                files.iter().for_each(|file| scratch.write(file, ""));
                scratch.write(file, text);
                if replaces == Anybodys {
                    run("").expect(success);
                    break;
                }
                let before = contents(&scratch, ".");
                run("").expect_error(&format!("{file}: it exists"));
                assert_eq!(contents(&scratch, "."), before, "{writer}");
            }
            if replaces != Anybodys {
                run("--force").expect(success);
            }
            assert_eq!(contents(&scratch, "."), written, "{writer}");
        }
        files.iter().for_each(|file| scratch.write(file, ""));
        run("").expect(success);
        assert_eq!(contents(&scratch, "."), written, "{writer}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_full_disk_files_that_belong_together_all_stay() {
    for (writer, rest, files, _) in WRITERS.into_iter().filter(|row| row.2.len() > 1) {
        for (full, other) in [(files[0], files[1]), (files[1], files[0])] {
            let scratch = with_inputs();
            scratch.write(other, "old");
            std::os::unix::fs::symlink("/dev/full", scratch.path(full)).unwrap();
            let names = scratch.list("");
            scratch.tempter(&format!("{writer} {rest} --force"), "").expect_error("No space");
            assert_eq!((scratch.read(other), scratch.list("")), ("old".into(), names), "{writer}");
        }
    }
}

#[test]
fn the_files_of_the_first_release_are_recognised() {
    for (arguments, files) in [
        ("prove --plain --out-dir . no", &["case-1.cnf", "case-1.drat"][..]),
        ("prove --out-dir . no", &["case-1.opb", "case-1.pbp"]),
        ("cnf --out-dir . --manifest no", &["manifest.csv"]),
        ("show --svg-dir . --booklet booklet.html no", &["case-1.svg", "booklet.html"]),
    ] {
        let (scratch, old) = (with_inputs(), |file| data(&format!("released/{file}")));
        files.iter().for_each(|file| scratch.write(file, &old(file)));
        scratch.tempter(arguments, "").expect(0);
        files.iter().for_each(|file| assert_ne!(scratch.read(file), old(file)));
    }
}

#[test]
fn a_veripb_proof_is_recognised_whatever_its_argument() {
    let (scratch, input) = (Scratch::new(), input_of(&set("judge-random")[..300]));
    scratch.tempter("prove --out-dir .", &input).expect(0);
    let proofs = contents(&scratch, ".").into_iter().filter(|(name, _)| name.ends_with("pbp"));
    let openings = BTreeSet::from_iter(proofs.map(|(_, it)| it.lines().nth(2).unwrap().to_owned()));
    assert_eq!(openings.len(), 4, "{openings:?}");
    scratch.tempter("prove --out-dir .", &input).expect(0);
}

#[test]
fn a_booklet_does_not_replace_the_first_level_of_a_pattern() {
    let scratch = Scratch::new();
    ["z1.txt", "z2.txt"].iter().for_each(|name| scratch.write(name, YES));
    scratch.shell("tempter show --booklet z*.txt").expect_error("z1.txt: it exists");
    assert_eq!(scratch.read("z1.txt"), YES);
}

#[test]
fn one_file_in_the_way_stops_a_set_before_any_is_written() {
    for (arguments, file) in [
        ("gen --seed 1 --out-dir .", "03.ans"),
        ("design --rules zip --size 4x4 --count 3 --svg-dir .", "solution-3.svg"),
    ] {
        let scratch = Scratch::new();
        scratch.write(file, "mine");
        scratch.tempter(arguments, "").expect_error("--force");
        assert_eq!(scratch.list(""), [file]);
    }
}

#[test]
fn a_time_out_of_gen_replaces_no_pair_and_writes_no_empty_one() {
    let scratch = Scratch::new();
    let hopeless = "gen --seed 1 --size 900x900 --kind over --timeout 0.001 --out-dir . --force";
    scratch.tempter(hopeless, "").expect(3);
    assert!(scratch.list("").is_empty());
    scratch.tempter("gen --seed 1 --cases 2 --files 1 --out-dir .", "").expect(0);
    let before = contents(&scratch, ".");
    scratch.tempter(hopeless, "").expect(3);
    assert_eq!(contents(&scratch, "."), before);
}

#[test]
fn gen_refuses_too_many_files_and_removes_none() {
    let scratch = Scratch::new();
    scratch.tempter("gen --files 1000000000 --out-dir d", "").expect_error("10000");
    assert!(scratch.list("").is_empty());
    scratch.tempter("gen --kind parity --cases 1 --files 2 --out-dir .", "").expect(0);
    let second = scratch.tempter("gen --kind parity --cases 1 --files 1 --out-dir . --force", "");
    assert!(second.stderr.contains("02.in and any later files"), "{}", second.stderr);
    assert_eq!(scratch.list("").len(), 4);
}

#[test]
fn a_second_run_leaves_what_a_first_would_and_all_that_is_not_tempters() {
    let (first, second) = ([NO, NO, YES, NO].concat(), [YES, "1 2 2\nSD\n"].concat());
    let design = "design --rules zip --size 4x4 --seed 1 --svg-dir d --count";
    for (one, other) in [
        ("cnf --out-dir d --manifest", "cnf --out-dir d"),
        ("opb --out-dir d --manifest", "opb --out-dir d --manifest"),
        ("prove --out-dir d", "prove --out-dir d"),
        ("prove --out-dir d --plain", "prove --out-dir d --plain"),
        ("prove --out-dir d --format drat", "prove --out-dir d"),
        ("prove --out-dir d --plain", "cnf --out-dir d"),
        ("--svg-dir d", "--svg-dir d"),
        ("show --svg-dir d", "show --svg-dir d"),
        ("longest --svg-dir d", "longest --svg-dir d"),
        ("count --limit 9 --steps 2 --svg-dir d", "count --limit 9 --steps 1 --svg-dir d"),
        (&format!("{design} 3"), &format!("{design} 2")),
    ] {
        let [used, fresh] = [(); 2].map(|()| Scratch::new());
        used.tempter(one, &first).expect(0);
        for scratch in [&used, &fresh] {
            scratch.shell("mkdir -p d").expect(0);
            for name in ["case-9.cnf", "case-9.drat", "case-9.pbp", "case-9.svg", "level-9.svg"] {
                scratch.write(&format!("d/{name}"), "mine");
            }
            scratch.write("d/case-09.svg", &data("released/case-1.svg"));
            scratch.tempter(&format!("{other} --force"), &second).expect(0);
        }
        assert_eq!(contents(&used, "d"), contents(&fresh, "d"), "{one}; {other}");
        assert_eq!(used.list("d").iter().filter(|name| name.contains('9')).count(), 6);
    }
}

#[test]
fn a_second_run_keeps_what_is_still_true_or_beyond_its_sight() {
    let (scratch, input) = (Scratch::new(), [NO, YES, NO].concat());
    scratch.tempter("cnf --plain --out-dir . --manifest", &input).expect(0);
    scratch.tempter("prove --plain --out-dir .", &input).expect(0);
    scratch.tempter("prove --out-dir .", &input).expect(0);
    scratch.tempter("longest --svg-dir .", &input).expect(0);
    let before = contents(&scratch, ".");
    assert_eq!(before.len(), 13);
    scratch.tempter("longest --svg-dir . --case 1", &input).expect(0);
    for (arguments, input, code) in [
        ("cnf --plain", &*input, 0),
        ("cnf --plain --case 1", &input, 0),
        ("prove --case 1", &input, 0),
        ("prove --plain --timeout 0.000001", &input, 3),
        ("cnf --plain", &format!("{NO}2 2 2\nS"), 2),
        ("cnf --manifest", "2 2 2\nS", 2),
        ("cnf --manifest", "0 0 0\n", 0),
    ] {
        scratch.tempter(&format!("{arguments} --out-dir ."), input).expect(code);
        assert_eq!(contents(&scratch, "."), before, "{arguments}");
    }
}

#[test]
fn a_case_that_meets_a_limit_does_not_keep_the_files_of_another() {
    for command in ["cnf", "prove"] {
        let (scratch, arguments) = (Scratch::new(), format!("{command} --plain --out-dir ."));
        scratch.tempter(&arguments, NO).expect(0);
        scratch.tempter(&format!("{arguments} --steps 999999999"), NO).expect(3);
        assert!(scratch.list("").is_empty(), "{command}");
    }
}

#[test]
fn another_solvers_proof_outlives_its_formula() {
    let scratch = Scratch::new();
    scratch.tempter("cnf --out-dir .", NO).expect(0);
    scratch.write("case-1.drat", "1 0\n0\n");
    let said = scratch.tempter("cnf --out-dir . --force", YES).stderr;
    assert!(said.contains("case-1.drat is not of this run"), "{said}");
    assert_eq!(scratch.read("case-1.drat"), "1 0\n0\n");
}

#[test]
fn the_answers_must_be_as_many_as_the_cases() {
    let (scratch, input) = (Scratch::new(), [YES, NO].concat());
    let arguments = "cnf --out-dir d --manifest --answers answers";
    for (answers, error) in [("YES\nNO\nNO\n", "more answers"), ("YES\n", "no answer for case 2")] {
        scratch.write("answers", answers);
        scratch.tempter(arguments, &input).expect_error(error);
        assert!(!scratch.path("d/manifest.csv").exists());
    }
    scratch.write("answers", "YES\nNO\n");
    scratch.tempter(&format!("{arguments} --case 1"), &input).expect(0);
}
