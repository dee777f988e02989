//! `--engine edge` for export, and `--stats`.

use std::io;

use serde_json::Value;
use tempter::dimacs::{self, Encoding, Formulation};
use tempter::{Limits, Puzzle};

use crate::common::puzzles::{random_puzzles, solutions};
use crate::common::{Scratch, assert_answers, data, input_of, json_lines, set, tempter};
use crate::dimacs::assert_strict;

#[test]
fn the_whole_formula_is_strict_and_decides_as_exhaustive_search_does() {
    let (mut yeses, limits) = (0, Limits::default());
    for (index, puzzle) in random_puzzles(61, 1200, 20).enumerate() {
        let paths = solutions(&puzzle);
        let some_length = paths.get(index % 7).map_or(index % 9, |path| path.len() - 1);
        let lengths = [some_length, some_length + 2 * (index % 2)];
        for (steps, encoding) in lengths.into_iter().zip([Encoding::Edge, Encoding::EdgeUnfiltered])
        {
            let (task, mut cnf) = (puzzle.with_steps(steps as u64), Vec::new());
            Formulation::from(encoding).write(task, &limits, &mut cnf).unwrap();
            assert_strict(str::from_utf8(&cnf).unwrap());
            let proof =
                Formulation::from(encoding).prove(task, &limits, || Ok(io::sink())).unwrap();
            let exists = paths.iter().any(|path| path.len() == steps + 1);
            assert_eq!(proof.outcome.answer.path().is_some(), exists, "T = {steps}\n{puzzle}");
            yeses += usize::from(exists);
        }
    }
    assert!(yeses > 300, "{yeses}");
}

#[test]
fn a_loose_cycle_cannot_make_up_the_length() {
    let puzzle: Puzzle = "SD.X...\nXX.X.X.\nXX.....".parse().unwrap();
    let (formulation, task) = (Formulation::from(Encoding::EdgeUnfiltered), puzzle.with_steps(9));
    let proof = formulation.prove(task, &Limits::default(), || Ok(io::sink()));
    assert_eq!(proof.unwrap().refutation.unwrap().1, dimacs::Content::Encoded);
}

#[test]
#[ignore = "needs cadical"]
fn cadical_is_right_on_mid_and_on_puzzles() {
    let mid = set("mid");
    let paths = tempter("--path --engine edge --solver cadical", input_of(&mid)).expect(0);
    assert_answers(&mid, &paths);
    let answers = tempter("--engine edge --solver cadical tests/data/rules.jsonl", "").expect(0);
    let counts = data("rules.count");
    assert!(answers.lines().map(|it| it == "NO").eq(counts.lines().map(|it| it == "0")));
}

/// The row of a method in the first case's JSON.
#[track_caller]
fn stats_of(method: &str, output: &str) -> Value {
    let stats = &json_lines(output)[0]["stats"];
    stats.as_array().unwrap().iter().find(|row| row["method"] == method).expect(output).clone()
}

#[test]
fn stats_count_the_formula_and_the_cores() {
    let ask = |arguments| tempter(arguments, "").expect(0);
    let loaded = |flag| {
        stats_of(
            "varisat on it",
            &tempter(&format!("--stats --json --case 2 {flag} models/sample.txt"), "").expect(0),
        )
    };
    let row = loaded("--amo grouped");
    assert!(loaded("")["clauses"].as_u64() < row["clauses"].as_u64(), "the default is lean");
    let header = format!("p cnf {} {}\n", row["variables"], row["clauses"]);
    assert!(ask("cnf --case 2 models/sample.txt").contains(&header) && row["solves"] == 1);

    let longest = ask("longest --stats --json --case 14 tests/data/unfiltered.in");
    let row = stats_of("core-guided bound", &longest);
    assert!(["cuts", "cores", "solves"].iter().all(|key| row[key].as_u64() > Some(10)), "{row}");
    let said = tempter("--stats --case 2 models/sample.txt", "").stderr;
    assert!(said.contains("case 2: varisat on it: "), "{said}");
    assert!(said.contains("solves 1, cuts 0, cores 0"), "{said}");
}

#[test]
fn stats_give_the_size_of_an_export() {
    for (command, header) in [("cnf --engine edge", "p cnf "), ("opb", "* #variable= ")] {
        let output = tempter(&format!("{command} --stats --case 2 models/sample.txt"), "");
        let line = output.stdout.lines().find(|line| line.starts_with(header)).unwrap();
        let sizes: Vec<u64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
        let row = output.stderr.lines().find(|line| line.contains(": export: ")).unwrap();
        assert!(row.ends_with(&format!("variables {}, clauses {}", sizes[0], sizes[1])), "{row}");
    }
}

#[test]
fn stats_cover_each_step_of_a_proof() {
    for (flags, step) in [("--plain", "varisat on it"), ("--format veripb", "proof")] {
        let arguments = format!("prove {flags} --stats --json --out-dir out");
        let output = Scratch::new().tempter(&arguments, "3 3 4\nS.D\n.X.\n...\n").expect(0);
        assert!([step, "export"].iter().all(|method| stats_of(method, &output).is_object()));
    }
}

#[test]
#[cfg(unix)]
fn stats_give_the_time_of_an_outside_solver() {
    let arguments =
        r#"--stats --json --no-filter --solver 'sh -c "echo s UNSATISFIABLE"' models/gap.txt"#;
    let stats = json_lines(&tempter(arguments, "").expect(0))[0]["stats"].clone();
    let last = stats.as_array().unwrap().last().unwrap();
    assert!(last["method"] == "outside solver" && last["seconds"].as_f64() > Some(0.0), "{stats}");
}
