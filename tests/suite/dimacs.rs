//! `cnf`, `decode`, `prove` and `--solver`, without any real solver. See `outside.rs` for those.

use std::collections::HashSet;

use tempter::dimacs::{Encoding, Formulation};
use tempter::{Limits, Task};

use crate::common::mazes::{maze, random_mazes};
use crate::common::puzzles::random_puzzles;
use crate::common::{Scratch, json_lines, read, tempter};

const CORRIDOR: &str = "1 3 2\nS.D\n";

pub fn assert_strict(cnf: &str) {
    let mut lines = cnf.lines().skip_while(|line| line.starts_with("c "));
    let header = lines.next().unwrap();
    let (mut clauses, mut highest) = (0, 0);
    for line in lines {
        let literals = line.strip_suffix(" 0").expect("no clause is empty").split(' ');
        let mut variables = HashSet::new();
        for variable in literals.map(|literal| literal.parse::<i64>().unwrap().abs()) {
            assert!(variable > 0 && variables.insert(variable), "{line}");
            highest = highest.max(variable);
        }
        clauses += 1;
    }
    assert_eq!(header, format!("p cnf {highest} {clauses}"));
}

fn assert_exports_are_strict(task: Task) {
    for encoding in [Encoding::Filtered, Encoding::Unfiltered, Encoding::Plain] {
        let mut cnf = Vec::new();
        Formulation::from(encoding).write(task, &Limits::default(), &mut cnf).unwrap();
        assert_strict(str::from_utf8(&cnf).unwrap());
    }
}

#[test]
fn every_export_is_strict_dimacs() {
    for maze in random_mazes(15, 120, 6) {
        for steps in [0, 1, 4, 5, maze.free_cells() as u64 - 2, maze.free_cells() as u64 - 1, 37] {
            assert_exports_are_strict(maze.with_steps(steps));
        }
    }
    for (index, puzzle) in random_puzzles(8, 600, 16).enumerate() {
        assert_exports_are_strict(puzzle.with_steps(index as u64 % 9));
    }
}

#[test]
fn the_exported_sample_is_current() {
    let exported = tempter("cnf --case 2 models/sample.txt", "").expect(0);
    assert_eq!(exported, read("models/sample-2.cnf"));
}

/// This file stands for what users have stored, and must never be regenerated.
#[test]
fn format_version_1_still_decodes() {
    let output = tempter("decode tests/data/format-1.cnf tests/data/format-1.out", "");
    assert_eq!(output.expect(0), "YES RDDRR\n");
}

#[test]
fn several_cases_need_a_choice_or_a_folder() {
    let (scratch, sample) = (Scratch::new(), read("models/sample.txt"));
    assert_eq!(scratch.tempter("cnf", &sample).expect_error("--case K"), "");
    scratch.tempter("cnf --out-dir all", &sample).expect(0);
    assert_eq!(scratch.list("all"), ["case-1.cnf", "case-2.cnf"]);
    assert!(
        scratch.read("all/case-1.cnf").contains("c refuted: by the pre-filter: the shortest path")
    );
    scratch.tempter("cnf --case 2 -o one.cnf", &sample).expect(0);
    assert_eq!(scratch.read("one.cnf"), scratch.read("all/case-2.cnf"));
}

#[test]
fn a_file_is_written_whole_or_not_at_all() {
    let scratch = Scratch::new();
    scratch.write("old.cnf", "kept");
    let output = scratch.tempter("cnf --plain --steps 999999999 -o old.cnf", CORRIDOR);
    assert!(output.stderr.contains("memory limit"));
    output.expect(3);
    scratch
        .tempter("cnf -o missing/new.cnf", CORRIDOR)
        .expect_error("cannot write missing/new.cnf");
    scratch.tempter("cnf --out-dir old.cnf", CORRIDOR).expect_error("cannot make the folder");
    assert_eq!(scratch.list(""), ["old.cnf"]);
    assert_eq!(scratch.read("old.cnf"), "kept");
}

#[test]
#[cfg(unix)]
fn a_disk_that_fills_is_an_error_and_leaves_nothing() {
    let scratch = Scratch::new();
    scratch.write("maze", &crate::common::open_case(4, 16));
    for command in ["cnf -o big.cnf", "prove --out-dir ."] {
        scratch
            .shell(&format!("ulimit -f 1; tempter {command} --plain maze"))
            .expect_error("cannot write");
        assert_eq!(scratch.list(""), ["maze"]);
    }
}

#[test]
#[cfg(unix)]
fn standard_output_as_a_file_name_is_added_to_and_not_replaced() {
    let scratch = Scratch::new();
    scratch.write("maze", CORRIDOR);
    scratch.shell("echo kept > log; tempter cnf maze -o /dev/stdout >> log").expect(0);
    assert!(scratch.read("log").starts_with("kept\nc format"));
}

#[test]
fn decode_reads_each_solvers_dialect() {
    let scratch = Scratch::new();
    scratch.tempter("cnf --plain -o f.cnf", CORRIDOR).expect(0);
    for (output, answer, code) in [
        ("c banner\ns SATISFIABLE\nv 1 -2 -3 -4\nv 5 -6 -7 -8 9 0\n", "YES RR\n", 0),
        ("v 1 5 9 0\r\ns SATISFIABLE\r\n", "YES RR\n", 0),
        ("SAT\n1 -2 5 9 0\n", "YES RR\n", 0),
        ("s SATISFIABLE\nv 1 -2 -3 -4 5 -6 -7 -8 9 \n", "YES RR\n", 0),
        ("sat\n1 5 9\n", "YES RR\n", 0),
        ("s SATISFIABLE\nv 1 5 9 0\nSAT\n1 5 9 0\n", "YES RR\n", 0),
        ("|  100 |  3SAT\n1 5 9 0\n0 % |\nSATISFIABLE\n", "YES RR\n", 0),
        ("s UNSATISFIABLE\n", "NO\n", 0),
        ("UNSAT\n", "NO\n", 0),
        ("c UNKNOWN\n", "UNKNOWN\n", 3),
        ("s UNKNOWN\n", "UNKNOWN\n", 3),
        ("s INDETERMINATE\n", "UNKNOWN\n", 3),
        ("INDET\n", "UNKNOWN\n", 3),
    ] {
        assert_eq!(scratch.tempter("decode f.cnf", output).expect(code), answer, "{output}");
    }
    let line = &json_lines(&scratch.tempter("decode f.cnf --json", "SAT\n1 5 9 0").expect(0))[0];
    assert_eq!([&line["decided_by"], &line["moves"]], ["external", "RR"]);
}

#[test]
fn decode_says_what_is_wrong_with_a_model_or_a_formula() {
    let scratch = Scratch::new();
    scratch.tempter("cnf --plain -o f.cnf", CORRIDOR).expect(0);
    for (output, message) in [
        ("s SATISFIABLE\nv 1 -2 -3 -4 5", "cut off"),
        ("s SATISFIABLE\nv 1 5 9 10 0", "another formula"),
        ("s SATISFIABLE\nv -1 5 9 0", "another formula"),
        ("s SATISFIABLE\nv 1 9 0", "no valid path: it has no cell at second 1"),
        ("s SATISFIABLE\nv 1 -1 0", "both true and false"),
        ("SATISFIABLE\n", "glucose needs `-model`"),
        ("s SATISFIABLE\ns UNSATISFIABLE\n", "contradicts"),
        ("", "no verdict"),
    ] {
        assert_eq!(scratch.tempter("decode f.cnf", output).expect_error(message), "");
    }
    let cnf = scratch.read("f.cnf");
    for (damaged, message) in [
        (cnf[..cnf.trim_end().rfind('\n').unwrap()].to_owned(), "but declares"),
        (cnf.replace("tempter-cnf 1", "tempter-cnf 99"), "later release"),
        ("p cnf 1 1\n1 0\n".into(), "lacks the leading comments"),
    ] {
        scratch.write("damaged.cnf", &damaged);
        scratch.tempter("decode damaged.cnf", "s UNSATISFIABLE").expect_error(message);
    }
}

#[test]
fn prove_writes_files_for_each_no_and_owns_up_to_empty_proofs() {
    let sample = read("models/sample.txt");
    for (flag, is_empty) in [("", true), ("--no-filter", true), ("--plain", false)] {
        let scratch = Scratch::new();
        let output =
            scratch.tempter(&format!("prove --format drat {flag} --out-dir proofs"), &sample);
        let owns_up = output.stderr.contains("case 1: ") && output.stderr.contains("--plain");
        assert_eq!(owns_up, is_empty);
        assert_eq!(output.expect(0), "NO\nYES\n");
        assert_eq!(scratch.list("proofs"), ["case-1.cnf", "case-1.drat"]);
        let exported = scratch.tempter(&format!("cnf {flag} --case 1"), &sample).expect(0);
        assert_eq!(scratch.read("proofs/case-1.cnf"), exported);
    }
}

#[test]
fn every_proof_ends_with_the_empty_clause() {
    let found_on_loading = (20, maze(".X... ...X. .XD.. .X.S. ....."));
    let others = random_mazes(21, 300, 4).map(|maze| (maze.rows() as u64 + 1, maze));
    let mut proofs = 0;
    for (steps, maze) in others.chain([found_on_loading]) {
        let (case, is_small) = (maze.with_steps(steps), steps < 6);
        for encoding in
            [Encoding::Unfiltered].into_iter().chain(is_small.then_some(Encoding::Plain))
        {
            let proof =
                Formulation::from(encoding).prove(case, &Limits::default(), || Ok(Vec::new()));
            if let Some((drat, _)) = proof.unwrap().refutation {
                assert_eq!(str::from_utf8(&drat).unwrap().lines().last(), Some("0"), "\n{case}");
                proofs += 1;
            }
        }
    }
    assert!(proofs > 300);
}

#[cfg(unix)]
mod stand_in_solvers {
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// Runs a shell script as the solver. It gets the formula's path as `$1`.
    fn solve_by(script: &str) -> crate::common::Output {
        let scratch = Scratch::new();
        scratch.write("solver", script);
        scratch.tempter("--path --solver 'sh solver'", CORRIDOR)
    }

    #[test]
    fn placeholders_work_inside_words_and_no_shell_is_involved() {
        let scratch = Scratch::new();
        scratch.write(
            "solver",
            r#"test -f "${1#-mono=}" -a "$3" = '$HOME;' && echo 'SAT
1 2 3 0' > "${2#out:}""#,
        );
        let output =
            scratch.tempter("--path --solver 'sh solver -mono={cnf} out:{out} $HOME;'", CORRIDOR);
        assert_eq!(output.expect(0), "YES RR\n");
    }

    #[test]
    fn a_failing_solver_is_an_error_with_its_last_words_and_never_a_no() {
        for (script, message) in [
            ("echo 'out of cheese' >&2; exit 1", "out of cheese"),
            ("echo hello world", "hello world"),
            ("echo 's UNSATISFIABLE'; kill -SEGV $$", "crashed"),
            ("echo 's UNSATISFIABLE'; exit 1", "but ended with"),
            ("echo 's SATISFIABLE'; echo 'v 1 0'", "no valid path"),
            ("yes", "no end"),
        ] {
            assert_eq!(solve_by(script).expect_error(message), "");
        }
        tempter("--solver no-such-solver", CORRIDOR).expect_error("cannot run `no-such-solver`");
        assert_eq!(solve_by("echo 's UNKNOWN'").expect(3), "UNKNOWN\n");
    }

    #[test]
    fn a_solver_may_open_its_standard_output_again() {
        let script = "echo SATISFIABLE; echo 'SAT\n1 2 3 0' > /dev/stdout; echo 'c bye'";
        assert_eq!(solve_by(script).expect(0), "YES RR\n");
    }

    #[test]
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    fn a_solver_may_have_huge_pages() {
        let script = "grep -q '^THP_enabled:.0' /proc/$$/status || echo 'SAT\n1 2 3 0'";
        assert_eq!(solve_by(script).expect(0), "YES RR\n");
    }

    #[test]
    fn a_hang_up_stays_ignored_under_nohup() {
        let scratch = Scratch::new();
        scratch.write("maze", CORRIDOR);
        scratch.write("solver", "kill -HUP $PPID; echo 'SAT\n1 2 3 0'");
        let output = scratch.shell("trap '' HUP; tempter maze --solver 'sh solver'");
        assert_eq!(output.expect(0), "YES\n");
    }

    #[test]
    fn a_time_out_or_a_signal_ends_the_whole_group_and_clears_the_files() {
        for (timeout, signal) in
            [("1", None), ("600", Some(Signal::INT)), ("600", Some(Signal::TERM))]
        {
            let scratch = Scratch::new();
            scratch.write("maze", CORRIDOR);
            scratch.write("solver", "sleep 600 & echo $! > new; mv new pid; wait");
            std::fs::create_dir(scratch.path("tmp")).unwrap();
            let arguments = format!("maze --timeout {timeout} --solver 'sh solver'");
            let mut command = crate::common::command_in(scratch.path(""), &arguments);
            command.env("TMPDIR", scratch.path("tmp")).stdout(Stdio::null()).stderr(Stdio::null());
            let mut child = command.spawn().unwrap();
            crate::common::wait_until(|| scratch.path("pid").exists());
            if let Some(signal) = signal {
                kill_process(Pid::from_child(&child), signal).unwrap();
            }
            assert_eq!(child.wait().unwrap().code(), signal.is_none().then_some(3));
            crate::common::assert_gone(&scratch.read("pid"));
            assert_eq!(scratch.list("tmp"), [""; 0]);
        }
    }
}

#[test]
fn dzn_refuses_a_t_that_minizinc_cannot_hold() {
    assert!(tempter("dzn --steps 2147483646", "SD\n").expect(0).contains("2147483646"));
    tempter("dzn --steps 2147483647", "SD\n").expect_error("too large for MiniZinc");
}
