//! The pseudo-Boolean statement, and proofs from it.

use std::collections::{BTreeMap, BTreeSet};

use tempter::{Cause, Clue, Limits, Position, Puzzle, veripb};

use crate::common::mazes::{corridor_mazes, maze, random_mazes};
use crate::common::puzzles::{random_boards, solutions};
use crate::common::{Output, Scratch, data, input_of, json_lines, read, set, tempter};

/// Coefficients and variables, whose sum is at least a number.
type Constraint = (Vec<(i64, usize)>, i64);

/// The names, links first, and the constraints.
fn parse(statement: &str) -> (Vec<&str>, Vec<Constraint>) {
    let lines = || statement.lines().filter(|line| !line.starts_with('*'));
    let mut names: Vec<&str> = Vec::new();
    for kind in ['l', 'v', 'f'] {
        for word in lines().flat_map(str::split_whitespace).filter(|word| word.starts_with(kind)) {
            names.extend(Some(word).filter(|word| !names.contains(word)));
        }
    }
    let mut constraints = Vec::new();
    for line in lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [terms @ .., relation, number, ";"] = &words[..] else { panic!("{line}") };
        let term = |pair: &[&str]| {
            (pair[0].parse().unwrap(), names.iter().position(|it| *it == pair[1]).unwrap())
        };
        let (terms, number): (Vec<(i64, usize)>, i64) =
            (terms.chunks(2).map(term).collect(), number.parse().unwrap());
        if *relation == "=" {
            constraints.push((terms.iter().map(|&(factor, it)| (-factor, it)).collect(), -number));
        }
        constraints.push((terms, number));
    }
    (names, constraints)
}

/// Calls `found` on each way to give the first `count` variables values that can still be met, until
/// it returns true. Says whether it did.
fn extend(
    values: &mut Vec<bool>,
    count: usize,
    all: &[Constraint],
    found: &mut dyn FnMut(&mut Vec<bool>) -> bool,
) -> bool {
    let most = |&(factor, it): &(i64, usize)| {
        values.get(it).map_or(factor.max(0), |&on| factor * i64::from(on))
    };
    if all.iter().any(|(terms, least)| terms.iter().map(most).sum::<i64>() < *least) {
        return false;
    }
    if values.len() == count {
        return found(values);
    }
    [false, true].into_iter().any(|value| {
        values.push(value);
        let is_done = extend(values, count, all, found);
        values.pop();
        is_done
    })
}

/// The links of each model, and how many other sets of links only the flow rules out.
fn links_of_models(statement: &str) -> (BTreeSet<BTreeSet<String>>, usize) {
    let (names, all) = parse(statement);
    let links = names.iter().filter(|name| name.starts_with('l')).count();
    let is_of_flow = |&(_, variable): &(i64, usize)| names[variable].starts_with('f');
    let mut without_flow = all.clone();
    without_flow.retain(|(terms, _)| !terms.iter().any(is_of_flow));
    let cells = names.iter().filter(|name| name.starts_with('v')).count();

    let (mut found, mut only_by_flow) = (BTreeSet::new(), 0);
    extend(&mut Vec::new(), links, &all, &mut |values| {
        if extend(values, names.len(), &all, &mut |_| true) {
            let used = names.iter().zip(&*values).filter(|&(_, &is_used)| is_used);
            found.insert(used.map(|(name, _)| name.to_string()).collect());
        } else if extend(values, links + cells, &without_flow, &mut |_| true) {
            only_by_flow += 1;
        }
        false
    });
    (found, only_by_flow)
}

fn link_name(pair: &[Position]) -> String {
    let (one, other) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
    format!("l{}_{}_{}_{}", one.row, one.column, other.row, other.column)
}

#[test]
fn the_models_projected_on_the_links_are_exactly_the_paths() {
    let (mut models, mut cycles) = (0, 0);
    let mazes = random_mazes(71, 300, 3).filter(|maze| maze.free_cells() <= 5);
    for maze in mazes.chain(["S..\nD..", "S..\n..D"].map(|rows| rows.parse().unwrap())) {
        for steps in 0..=maze.free_cells() {
            let (task, mut statement) = (maze.with_steps(steps as u64), Vec::new());
            veripb::write(task, veripb::Naming::Meaningful, &Limits::default(), &mut statement)
                .unwrap();
            let (found, only_by_flow) = links_of_models(str::from_utf8(&statement).unwrap());
            let paths = solutions(&maze).into_iter().filter(|path| path.len() == steps + 1);
            let expected = paths.map(|path| path.windows(2).map(link_name).collect()).collect();
            assert_eq!(found, expected, "T = {steps}\n{maze}");
            (models, cycles) = (models + found.len(), cycles + only_by_flow);
        }
    }
    assert!(models > 100 && cycles > 0, "{models} models, {cycles} with a loose cycle");
}

/// Runs `prove` into a new folder.
fn prove(flags: &str, input: impl AsRef<[u8]>) -> (Output, Scratch) {
    let folder = Scratch::new();
    (folder.tempter(&format!("prove {flags} --out-dir ."), input), folder)
}

#[track_caller]
fn assert_no_without_a_proof((output, folder): (Output, Scratch)) {
    assert!(output.stderr.contains("no proof was written"), "{}", output.stderr);
    assert_eq!((output.expect(3), folder.list("")), ("NO\n".into(), vec![]));
}

#[test]
fn a_no_gets_the_statement_of_opb_and_a_yes_gets_no_file() {
    let input = "3 3 4\nS.D\n.X.\n...\n1 3 2\nS.D\n";
    let (output, folder) = prove("--format veripb", input);
    assert_eq!(output.expect(0), "NO\nYES\n");
    assert_eq!(folder.list(""), ["case-1.opb", "case-1.pbp"]);
    assert_eq!(folder.read("case-1.opb"), tempter("opb --case 1", input).expect(0));
}

#[test]
fn rules_that_the_statement_lacks_are_refused() {
    let refusal = tempter("opb models/zip.txt", "");
    assert!(!refusal.stderr.contains("cannot write"), "{}", refusal.stderr);
    refusal.expect_error("prove --format drat");
    prove("--format veripb", r#"{"rows": ["S."], "steps": 2}"#).0.expect_error("--format drat");
    prove("--format veripb --plain", "").0.expect_error("--format drat");
}

#[test]
fn drat_points_to_veripb_only_where_it_serves() {
    for (puzzle, serves) in [("1 2 2\nSD\n", true), (r#"{"rows": ["S."], "steps": 2}"#, false)] {
        let said = prove("--format drat", puzzle).0.stderr;
        assert!(said.contains("--plain") && said.contains("veripb") == serves, "{said}");
    }
}

#[test]
fn by_default_no_formula_is_a_contradiction_whatever_the_rules_and_the_reason() {
    let puzzles = data("rules.jsonl");
    let (output, scratch) = prove("--json", &puzzles);
    assert_eq!(output.stderr, "");
    let (mut reasons, mut formulas) = (BTreeSet::new(), BTreeSet::new());
    let (lines, counts) = (json_lines(&output.expect(0)), data("rules.count"));
    for ((said, count), puzzle) in lines.iter().zip(counts.lines()).zip(puzzles.lines()) {
        let name = |extension| format!("case-{}.{extension}", said["case"]);
        let proofs = ["pbp", "drat"].map(|it| scratch.path(&name(it)).exists());
        assert_eq!((said["answer"] == "NO", proofs.contains(&true)), (count == "0", count == "0"));
        reasons.extend(said["rule"].as_str().map(String::from));
        let [_, true] = proofs else { continue };
        let cnf = scratch.read(&name("cnf"));
        assert!(!cnf.contains("c refuted:"), "{cnf}");
        formulas.insert((cnf.contains("c options: plain"), cnf.contains("tempter-cnf 3")));
        // The clause of a number past T is empty in any formula.
        let puzzle: Puzzle = puzzle.parse().unwrap();
        let steps: u64 =
            cnf.lines().find_map(|it| it.strip_prefix("c steps: ")).unwrap().parse().unwrap();
        let is_late =
            puzzle.clues().any(|clue| matches!(clue, Clue::At(second, _) if second > steps));
        let clauses: Vec<&str> = cnf.lines().collect();
        assert!(is_late || clauses.windows(2).all(|it| it[1] != format!("-{}", it[0])), "{cnf}");
    }
    assert!(reasons.len() >= 12 && formulas.len() == 3, "{reasons:?} {formulas:?}");
}

#[test]
fn by_default_a_maze_is_proved_in_veripb_and_a_limit_keeps_the_no_of_a_puzzle() {
    let (output, folder) = prove("", read("models/parity.txt"));
    assert_eq!(output.stderr, "");
    assert_eq!(folder.list(""), ["case-1.opb", "case-1.pbp"]);
    assert_no_without_a_proof(prove("", r#"{"rows": ["S."], "steps": 999999999999}"#));
}

#[test]
fn the_statement_names_its_fences() {
    let puzzle = r#"{"rows": ["SD", ".."], "steps": 3, "fences": [[[1, 2], [1, 1]]]}"#;
    let statement = tempter("opb", puzzle).expect(0);
    assert!(statement.contains("* row: ..\n* fence: 1,1 1,2\n"), "{statement}");
    assert!(!statement.contains("l1_1_1_2") && statement.contains("l1_1_2_1"), "{statement}");
}

#[test]
fn the_statement_keeps_to_the_grammar_and_has_a_true_header() {
    for input in ["1 3 2\nSXD\n", "2 3 3\nSX.\nX.D\n", "3 3 600\nS..\n...\n..D\n"] {
        let statement = tempter("opb", input).expect(0);
        let lines: Vec<&str> = statement.lines().filter(|line| !line.starts_with('*')).collect();
        assert!(lines.iter().all(|line| line.starts_with(['+', '-'])), "{statement}");
        let numbers = |line: &&str| {
            line.split(' ').filter_map(|word| word.parse().ok()).map(i64::unsigned_abs).sum::<u64>()
        };
        let header = format!(
            "* #variable= {} #constraint= {} #equal= {} intsize= {}",
            parse(&statement).0.len(),
            lines.len(),
            lines.iter().filter(|line| line.contains(" = ")).count(),
            lines.iter().map(numbers).max().unwrap().ilog2() + 1
        );
        assert_eq!(statement.lines().next().unwrap(), header);
    }
}

#[test]
#[ignore = "needs veripb"]
fn a_stored_proof_verifies_against_its_own_statement_and_a_fresh_one() {
    let scratch = Scratch::new();
    for (format, model) in [("format-1", "models/gap.txt"), ("format-3", "models/herschel.hcp")] {
        scratch.write("stored.opb", &data(&format!("{format}.opb")));
        scratch.write("stored.pbp", &data(&format!("{format}.pbp")));
        scratch.tempter("opb -o fresh.opb", read(model)).expect(0);
        assert!(["stored", "fresh"].iter().all(|it| is_verified(&scratch, it, "stored")));
    }
}

#[test]
fn a_limit_leaves_a_no_without_a_proof() {
    // The sweep refutes this gap at once, and the exact formula does not.
    let limits = Limits::default().work(20_000_000);
    let gap = set("narrow").into_iter().filter(|test| !test.is_yes).find(|test| {
        let proof = veripb::prove(test.task(), &limits, || Ok(Vec::new())).unwrap();
        proof.unproved == Some(Cause::Work) && proof.refutation.is_none()
    });
    let gap = gap.unwrap().task().to_string();
    assert_no_without_a_proof(prove("--format veripb --memory 6MB", gap));
}

fn is_verified(scratch: &Scratch, statement: &str, proof: &str) -> bool {
    let output = scratch.shell(&format!("veripb {statement}.opb {proof}.pbp; veripb --version"));
    output.expect(0).contains("s VERIFIED UNSATISFIABLE")
}

/// Verifies a proof of each case, and counts the proofs by their comments.
fn verify_all(input: String, cases: usize) -> BTreeMap<String, usize> {
    let ((output, folder), mut kinds) = (prove("--format veripb", input), BTreeMap::new());
    assert_eq!(output.expect(0), "NO\n".repeat(cases));
    for name in (1..=cases).map(|number| format!("case-{number}")) {
        let [statement, proof] = ["opb", "pbp"].map(|it| folder.read(&format!("{name}.{it}")));
        assert!(is_verified(&folder, &name, &name), "{statement:.600}");
        for comment in proof.lines().filter(|line| line.starts_with('%')) {
            *kinds.entry(comment.to_owned()).or_default() += 1;
        }
    }
    kinds
}

#[test]
#[ignore = "needs veripb"]
fn a_sample_of_each_set_is_verified_and_has_every_kind_of_argument() {
    let sample = |(name, step)| set(name).into_iter().filter(|test| !test.is_yes).step_by(step);
    let sets = [("judge-random", 25), ("judge-tight", 1), ("mid", 1), ("large", 5)];
    let tests: Vec<_> = sets.into_iter().flat_map(sample).collect();
    let kinds = verify_all(input_of(&tests), tests.len());
    let count =
        |start: &str| kinds.iter().find(|(comment, _)| comment.starts_with(start)).unwrap().1;
    assert_eq!(kinds.len(), 8, "{kinds:#?}");
    assert!(count("% The edge formula") > count("% The cores"), "the exact formula is refuted too");
}

#[test]
#[ignore = "needs veripb"]
fn every_length_without_a_path_is_verified_in_random_mazes_with_a_fence() {
    let mut lines = Vec::new();
    for mut puzzle in random_mazes(72, 120, 6).chain(corridor_mazes(73, 30)) {
        _ = puzzle.add(Clue::Fence(Position::new(2, 2), Position::new(2, 3)));
        let feasible = puzzle.lengths(&Limits::default()).feasible;
        let (least, most) = (feasible.iter().next().unwrap_or(0), feasible.greatest().unwrap_or(0));
        let near = (least.saturating_sub(2)..=most + 4).filter(|&steps| !feasible.contains(steps));
        for steps in
            near.filter(|steps| steps % 2 == most % 2).map(|steps| steps as u64).chain([u64::MAX])
        {
            puzzle.set_length(Some(tempter::Length::Steps(steps)));
            lines.push(puzzle.to_json());
        }
    }
    assert!(verify_all(lines.join("\n"), lines.len()).len() >= 7);
}

#[test]
#[ignore = "needs veripb"]
fn the_graphs_of_petersen_and_herschel_have_no_hamiltonian_cycle() {
    verify_all(read("models/petersen.hcp") + &read("models/herschel.hcp"), 2);
}

#[test]
#[ignore = "needs veripb"]
fn every_length_without_a_path_or_loop_is_verified_on_random_boards_and_graphs() {
    let sets = ["boards", "graphs"].map(|set| data(&format!("{set}.jsonl")));
    let given = sets.iter().flat_map(|set| set.lines()).map(|line| line.parse().unwrap());
    let (mut lines, mut loops) = (Vec::new(), 0);
    for mut puzzle in given.chain(random_boards(74, 1000, 16)) {
        let feasible = puzzle.lengths(&Limits::default()).feasible;
        let Some(most) = feasible.greatest() else { continue };
        for steps in (0..=most + 2).filter(|&steps| !feasible.contains(steps)).map(|it| it as u64) {
            if veripb::applies(puzzle.with_steps(steps)) {
                puzzle.set_length(Some(tempter::Length::Steps(steps)));
                lines.push(puzzle.to_json());
                loops += usize::from(puzzle.is_loop());
            }
        }
    }
    assert!(loops > 100 && lines.len() > loops + 100, "{loops} loops of {}", lines.len());
    assert!(verify_all(lines.join("\n"), lines.len()).len() >= 6);
}

#[test]
#[ignore = "needs veripb"]
fn a_proof_that_is_set_against_a_feasible_t_is_rejected() {
    for (rows, no, yes) in
        [("S.D\n.X.\n...", 4, 6), ("S...\n....\n....\n...D", 16, 14), ("S.D", 3, 2)]
    {
        let (scratch, text) = (Scratch::new(), |steps| maze(rows).with_steps(steps).to_string());
        scratch.tempter("prove --format veripb --out-dir .", text(no)).expect(0);
        scratch.tempter("opb -o feasible.opb", text(yes)).expect(0);
        assert!(is_verified(&scratch, "case-1", "case-1"));
        assert!(!is_verified(&scratch, "feasible", "case-1"));
    }
}
