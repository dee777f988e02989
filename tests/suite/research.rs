//! A researcher's job: a choice of encodings, and folders of formulas with a manifest.

use tempter::AtMostOne;
use tempter::generate::Test;

use crate::common::mazes::maze;
use crate::common::{Scratch, assert_answers, input_of, read, set, tempter};

#[test]
fn every_encoding_is_right_on_judge_tight() {
    let tests = set("judge-tight");
    for amo in AtMostOne::ALL {
        for flag in ["", "--no-filter"] {
            let output = tempter(&format!("--path --amo {} {flag}", amo.name()), input_of(&tests));
            assert_answers(&tests, &output.expect(0));
        }
    }
}

#[test]
fn the_encodings_differ_and_the_default_has_a_name() {
    let clauses = |flags: &str| {
        let formula = tempter(&format!("cnf models/filled.txt {flags}"), "").expect(0);
        formula[formula.find("p cnf").unwrap()..].to_owned()
    };
    for (plain, default) in [("", "grouped"), ("--plain", "pairwise")] {
        for amo in AtMostOne::ALL.iter().map(|amo| amo.name()) {
            let is_same = clauses(&format!("{plain} --amo {amo}")) == clauses(plain);
            assert_eq!(is_same, amo == default, "{amo}");
        }
    }
    tempter("cnf models/gap.txt --engine edge --amo binary", "").expect_error("time-indexed");
}

#[test]
fn a_proof_and_decode_keep_the_encoding() {
    let scratch = Scratch::new();
    let said = scratch.tempter("prove --plain --amo product --out-dir .", read("models/gap.txt"));
    assert_eq!(said.expect(0), "NO\n");
    assert!(scratch.read("case-1.cnf").contains("c amo: product\n"));
    let decoded = scratch.tempter("decode --json case-1.cnf", "s UNSATISFIABLE\n").expect(0);
    assert!(decoded.contains(r#""amo":"product""#), "{decoded}");
}

#[test]
fn a_manifest_has_each_files_size_and_answer() {
    for (command, extension) in [("cnf --amo binary", "cnf"), ("opb --numbered", "opb")] {
        let scratch = Scratch::new();
        let input = scratch
            .tempter("gen --seed 1 --size 5x5..6x6 --cases 1 --kind feasible --answers a", "");
        let arguments = format!("{command} --out-dir d --manifest --answers a");
        scratch.tempter(&arguments, input.expect(0)).expect(0);
        let manifest = scratch.read("d/manifest.csv");
        let rows: Vec<Vec<&str>> = manifest.lines().map(|row| row.split(',').collect()).collect();
        assert_eq!(rows[0].join(","), "file,rows,columns,T,encoding,variables,clauses,answer");
        assert_eq!(rows.len(), 3);
        for (row, (number, side)) in rows[1..].iter().zip([(1, "5"), (2, "6")]) {
            let file = format!("case-{number}.{extension}");
            assert_eq!([row[0], row[1], row[2], row[7]], [&file, side, side, "YES"]);
            let header = match extension {
                "cnf" => format!("p cnf {} {}\n", row[5], row[6]),
                _ => format!("#variable= {} #constraint= {}", row[5], row[6]),
            };
            assert!(scratch.read(&format!("d/{file}")).contains(&header), "{header}");
        }
    }
}

#[test]
fn bare_contradictions_and_replaced_files_are_said() {
    let scratch = Scratch::new();
    let generate =
        |kind| tempter(&format!("gen --seed 1 --size 6x6 --cases 3 --kind {kind}"), "").expect(0);
    let said = |arguments, input: &str| scratch.tempter(arguments, input).stderr;
    let (parity, feasible) = (generate("parity"), generate("feasible"));
    assert!(said("cnf --case 1", &parity).contains("bare contradiction: use --plain"));
    let summary = said("cnf --out-dir d", &parity);
    assert!(summary.contains("3 of 3 cases") && summary.lines().count() == 1, "{summary}");
    assert_eq!(said("cnf --plain --out-dir d", &parity), "");
    assert!(said("cnf --out-dir d", &feasible).contains("replaced 3 files of another input"));
    assert_eq!(said("cnf --out-dir d", &feasible), "");
}

#[test]
#[ignore = "needs clasp"]
fn clasp_answers_numbered_opb_and_decode_walks_its_model() {
    let mut tests: Vec<_> =
        set("judge-random").into_iter().filter(|it| it.maze.cells() <= 20).take(80).collect();
    tests.push(Test { maze: maze("SX. X.. ..D"), steps: 4, is_yes: false });
    assert!(tests.iter().filter(|test| test.is_yes).count() >= 10);
    let scratch = Scratch::new();
    scratch.tempter("opb --numbered --out-dir .", input_of(&tests)).expect(0);
    let decode =
        |number| scratch.shell(&format!("f=case-{number}.opb; clasp $f | tempter decode $f"));
    assert_answers(&tests, &(1..=tests.len()).map(|it| decode(it).expect(0)).collect::<String>());
}
