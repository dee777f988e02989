//! Round trips through real solvers and checkers. `.ci/run` installs them and runs these.

use tempter::generate::Test;

use crate::common::mazes::random_mazes;
use crate::common::{Scratch, assert_answers, data, feasible, input_of, read, set, solve, tempter};

const SOLVERS: [&str; 4] = ["cadical", "minisat {cnf} {out}", "picosat", "cryptominisat5"];

fn small_random_cases() -> impl Iterator<Item = Test> {
    set("judge-random").into_iter().filter(|test| test.maze.cells() <= 20)
}

#[test]
#[ignore = "needs cadical, minisat, picosat and cryptominisat5"]
fn every_solver_is_right_on_judge_tight() {
    for solver in SOLVERS {
        let output = tempter(&format!("--path --solver '{solver}' tests/data/judge-tight.in"), "");
        assert_answers(&set("judge-tight"), &output.expect(0));
    }
}

#[test]
#[ignore = "needs z3, minisat and cryptominisat5"]
fn solvers_with_odd_habits_are_right() {
    let tests: Vec<_> = set("judge-tight").into_iter().step_by(20).collect();
    for solver in ["z3", "cryptominisat5 {cnf} --dumpresult {out}", "minisat {cnf} /dev/stdout"] {
        let output = tempter(&format!("--path --no-filter --solver '{solver}'"), input_of(&tests));
        assert_answers(&tests, &output.expect(0));
    }
}

#[test]
#[ignore = "needs cadical, minisat, picosat and cryptominisat5"]
fn export_then_decode_is_right_with_every_solver() {
    let tight: Vec<_> = set("judge-tight").into_iter().step_by(25).collect();
    let small: Vec<_> = small_random_cases().filter(|test| test.steps < 16).take(40).collect();
    for (flag, tests) in [("", &tight), ("--no-filter", &tight), ("--plain", &small)] {
        let scratch = Scratch::new();
        scratch.tempter(&format!("cnf {flag} --out-dir ."), input_of(tests)).expect(0);
        for solve in
            ["cadical $f", "(minisat $f out > log; cat out)", "picosat $f", "cryptominisat5 $f"]
        {
            let decode = |number| {
                scratch.shell(&format!("f=case-{number}.cnf; {solve} | tempter decode $f"))
            };
            let output: String = (1..=tests.len()).map(|number| decode(number).expect(0)).collect();
            assert_answers(tests, &output);
        }
    }
}

fn rate_accepts(scratch: &Scratch, cnf: &str, drat: &str) -> bool {
    let output = scratch.shell(&format!("rate {cnf} {drat}"));
    assert!(output.stdout.contains("VERIFIED"), "{}{}", output.stdout, output.stderr);
    output.stdout.contains("s VERIFIED")
}

/// Verifies the proof of each NO whose formula says something about its maze, and of a few bare
/// contradictions. Returns the number of the former.
fn verify_proofs(flag: &str, tests: impl IntoIterator<Item = Test>) -> usize {
    let refuted: Vec<_> = tests.into_iter().filter(|test| !test.is_yes).collect();
    let scratch = Scratch::new();
    let output = scratch.tempter(&format!("prove {flag} --out-dir ."), input_of(&refuted));
    assert_answers(&refuted, &output.expect(0));
    let mut real = 0;
    for (number, test) in (1..).zip(&refuted) {
        let [cnf, drat] = ["cnf", "drat"].map(|kind| format!("case-{number}.{kind}"));
        let is_real = !scratch.read(&cnf).contains("c refuted:");
        real += usize::from(is_real);
        if is_real || number <= 10 {
            assert!(rate_accepts(&scratch, &cnf, &drat), "\n{}", test.task());
        }
    }
    real
}

#[test]
#[ignore = "needs rate"]
fn rate_verifies_the_nos_that_need_a_solver() {
    assert!(verify_proofs("--no-filter", set("judge-tight")) >= 100);
    let cases = random_mazes(20, 12_000, 7).flat_map(|maze| {
        let feasible = feasible(&maze);
        let gaps = feasible.iter().map(|steps| steps + 2).filter(|steps| !feasible.contains(steps));
        gaps.map(|steps| Test { maze: maze.clone(), steps, is_yes: false }).collect::<Vec<_>>()
    });
    let past_the_filter = cases.filter(|test| test.task().prefilter().is_none());
    let real = verify_proofs("--format drat", past_the_filter);
    assert!(real >= 100, "{real}");
}

/// `PROOF_STRIDE=1` checks them all.
#[test]
#[ignore = "needs rate"]
fn rate_verifies_plain_proofs_of_small_cases() {
    let stride = std::env::var("PROOF_STRIDE").map_or(20, |stride| stride.parse().unwrap());
    assert!(verify_proofs("--plain", small_random_cases().step_by(stride)) >= 100);
}

#[test]
#[ignore = "needs rate"]
fn rate_rejects_a_proof_set_against_a_satisfiable_formula() {
    let (scratch, gap) = (Scratch::new(), read("models/gap.txt"));
    assert_eq!(scratch.tempter("prove --plain --out-dir .", &gap).expect(0), "NO\n");
    scratch.tempter("cnf --plain --steps 6 -o satisfiable.cnf", &gap).expect(0);
    assert!(rate_accepts(&scratch, "case-1.cnf", "case-1.drat"));
    assert!(!rate_accepts(&scratch, "satisfiable.cnf", "case-1.drat"));
}

/// The first line of MiniZinc's answer, by the model that `dzn` writes for.
fn minizinc_says(case: &str) -> String {
    let (scratch, data) = (Scratch::new(), tempter("dzn", case).expect(0));
    let model = if data.contains("puzzle.mzn") { "puzzle" } else { "tempter" };
    scratch.write("data.dzn", &data);
    scratch.write("model.mzn", &read(&format!("models/{model}.mzn")));
    let output = scratch.shell("minizinc --solver gecode model.mzn data.dzn").expect(0);
    let is_no = output.contains("=====UNSATISFIABLE=====");
    if is_no { "NO" } else { output.lines().next().unwrap() }.into()
}

#[test]
#[ignore = "needs minizinc with Gecode"]
fn the_minizinc_model_agrees() {
    let mut yeses = 0;
    for (index, maze) in random_mazes(16, 90, 4).enumerate() {
        let [start, door] = maze.judge_ends().unwrap();
        let direct = start.distance(door) as u64;
        let steps = [0, direct, direct + 1, direct + 2, direct + 2, direct + 4][index % 6];
        let case = maze.with_steps(steps);
        let answer = minizinc_says(&case.to_string());
        let is_yes = solve(case).answer.path().is_some();
        yeses += usize::from(is_yes);
        assert_answers(&[Test { maze, steps, is_yes }], &answer);
    }
    assert!((15..75).contains(&yeses));
}

/// Every nth puzzle of `rules`, and the answers to them.
fn some_puzzles(stride: usize) -> (Vec<String>, Vec<&'static str>) {
    let answer = |count: &str| if count == "0" { "NO" } else { "YES" };
    let answers = data("rules.count").lines().step_by(stride).map(answer).collect();
    (data("rules.jsonl").lines().step_by(stride).map(String::from).collect(), answers)
}

#[test]
#[ignore = "needs cadical and rate"]
fn puzzles_make_the_round_trip_and_have_proofs() {
    let (puzzles, answers) = some_puzzles(4);
    let solved = tempter("--no-filter --solver cadical", puzzles.join("\n")).expect(0);
    assert_eq!(solved.lines().collect::<Vec<_>>(), answers);
    let (scratch, mut real) = (Scratch::new(), 0);
    scratch.tempter("prove --no-filter --out-dir .", puzzles.join("\n")).expect(0);
    for cnf in scratch.list("").iter().filter(|name| name.ends_with(".cnf")) {
        if !scratch.read(cnf).contains("c refuted:") {
            assert!(rate_accepts(&scratch, cnf, &cnf.replace("cnf", "drat")), "{cnf}");
            real += 1;
        }
    }
    assert!(real >= 20, "{real}");
}

#[test]
#[ignore = "needs rate and veripb"]
fn by_default_each_no_of_any_puzzle_has_a_proof_that_is_verified() {
    let (scratch, (puzzles, answers)) = (Scratch::new(), some_puzzles(2));
    scratch.tempter("prove --out-dir .", puzzles.join("\n")).expect(0);
    for (number, _) in (1..).zip(answers).filter(|&(_, answer)| answer == "NO") {
        let [cnf, drat, opb, pbp] =
            ["cnf", "drat", "opb", "pbp"].map(|it| format!("case-{number}.{it}"));
        let is_verified = match scratch.path(&opb).exists() {
            true => scratch.shell(&format!("veripb {opb} {pbp}")).stdout.contains("s VERIFIED"),
            false => rate_accepts(&scratch, &cnf, &drat),
        };
        assert!(is_verified, "case {number}");
    }
}

#[test]
#[ignore = "needs minizinc with Gecode"]
fn the_minizinc_model_of_puzzles_agrees() {
    let (puzzles, answers) = some_puzzles(30);
    for (puzzle, answer) in puzzles.iter().zip(answers) {
        assert_eq!(minizinc_says(puzzle).split(' ').next(), Some(answer), "{puzzle}");
    }
}
