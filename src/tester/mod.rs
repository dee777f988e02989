//! A model-based tester, after CaDiCaL's `mobical`.
//!
//! Each [`Trial`] is a small puzzle, a question, a tuning and a number of threads, all drawn at random.
//! The tuning brings the methods for large mazes down to a few cells, where exhaustive search can
//! check them. A failing trial is shrunk, and printed as a command that replays it.
//!
//! `TESTER_SECONDS` runs it for longer, `TESTER_SEED` chooses the first trial, and `TESTER_REPLAY`
//! runs one trial alone.

mod check;
mod draw;
mod shrink;

use std::collections::BTreeSet;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::{Adjacency, Clue, Puzzle};

/// A run without `TESTER_SECONDS` has at least the first number of trials. It goes on until every
/// technique has met every rule, and fails if that takes more than the second.
const TRIALS: (u64, u64) = (9000, 200_000);

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Question {
    Solve { filter: bool },
    SolveByEdge { filter: bool },
    SolveByTime { filter: bool },
    Refute,
    Conflict,
    Longest,
    Lengths,
    Count,
    CountAll,
    CountAtMost,
    CountTotal,
    ByCell,
    ByCellAtMost,
    ByCellOfAll,
    Sample { seed: u64 },
    Paths { limit: usize },
}

#[derive(Clone, Serialize, Deserialize)]
struct Trial {
    #[serde(deserialize_with = "parse_puzzle")]
    puzzle: Puzzle,
    steps: u64,
    question: Question,
    /// Each as `name=number`.
    settings: Vec<String>,
    threads: usize,
}

fn parse_puzzle<'d, D: serde::Deserializer<'d>>(from: D) -> Result<Puzzle, D::Error> {
    Ok(serde_json::Value::deserialize(from)?.to_string().parse().unwrap())
}

const RULES: [&str; 8] =
    ["no rule", "free start", "free end", "doors", "visit", "order", "at", "fences"];

const BOARDS: [&str; 6] = ["king", "knight", "graph", "two-coloured graph", "loop", "links"];

/// Which of [`RULES`] and [`BOARDS`] the puzzle has.
fn rules_of(puzzle: &Puzzle) -> impl Iterator<Item = &'static str> {
    let clues = |is_of_kind: fn(&Clue) -> bool| puzzle.clues().filter(is_of_kind).count();
    let has = [
        puzzle.is_plain(),
        puzzle.start().is_none() && !puzzle.is_loop(),
        puzzle.doors().len() == 0 && !puzzle.is_loop(),
        puzzle.doors().len() > 1,
        clues(|clue| matches!(clue, Clue::Visit(_))) > 0,
        clues(|clue| matches!(clue, Clue::Waypoint(_))) > 1,
        clues(|clue| matches!(clue, Clue::At(..))) > 0,
        clues(|clue| matches!(clue, Clue::Fence(..))) > 0,
        puzzle.adjacency() == Some(Adjacency::King),
        puzzle.adjacency() == Some(Adjacency::Knight),
        puzzle.is_graph() && puzzle.board().two_colours().is_none(),
        puzzle.is_graph() && puzzle.board().two_colours().is_some(),
        puzzle.is_loop(),
        clues(|clue| matches!(clue, Clue::Link(..))) > 0,
    ];
    RULES.into_iter().chain(BOARDS).zip(has).filter_map(|(rule, has)| has.then_some(rule))
}

/// Each technique, and the rules and boards that it is not meant for.
const TECHNIQUES: &[(&str, &[&str])] = {
    const SEQUENCE: &[&str] = &["order", "at"];
    &[
        ("routing", &["no rule"]),
        ("fitting", &["no rule"]),
        (
            "negotiation",
            &[
                "no rule",
                "doors",
                "visit",
                "order",
                "king",
                "knight",
                "graph",
                "two-coloured graph",
                "loop",
                "links",
            ],
        ),
        (
            "lean formula",
            &["free start", "free end", "doors", "visit", "order", "at", "loop", "links"],
        ),
        ("first route", &[]),
        ("growth", &[]),
        ("shortening", &[]),
        ("lengthening", &[]),
        ("hole_filling", &["king", "graph"]),
        ("annealing", &["order", "at", "king", "knight", "graph", "two-coloured graph"]),
        ("splicing", &[]),
        ("variation", &[]),
        ("cores", &[]),
        ("tiles", &[]),
        ("lns", SEQUENCE),
        ("exact edge formula", &[]),
        ("enumeration", &[]),
        (
            "cores for a proof",
            &["free start", "free end", "doors", "visit", "order", "at", "loop", "links"],
        ),
        ("frontier sweep", SEQUENCE),
        ("beam sweep", SEQUENCE),
        ("listing by sweep", SEQUENCE),
        ("counting by sweep", SEQUENCE),
        ("depth-first count", &[]),
        ("cached count", &[]),
        ("tracing a sweep", SEQUENCE),
        ("tracing a diagram", &[]),
        ("twins", &["no rule", "fences", "king", "knight"]),
        ("rotation", &["no rule", "order", "at"]),
        ("spanning formula", &["no rule", "doors", "order", "at", "fences", "king", "knight"]),
        ("sweep_bound", SEQUENCE),
        (
            "ranked",
            &[
                "free start",
                "free end",
                "doors",
                "order",
                "at",
                "king",
                "knight",
                "graph",
                "two-coloured graph",
                "links",
            ],
        ),
        ("states of 14 slots", SEQUENCE),
        ("states of 25 slots", SEQUENCE),
        ("states of 63 slots", SEQUENCE),
    ]
};

#[test]
fn every_method_agrees_with_exhaustive_search() {
    let variable = |name| std::env::var(name).ok();
    if let Some(line) = variable("TESTER_REPLAY") {
        check::run(&serde_json::from_str(&line).unwrap());
        return;
    }
    let number = |name| variable(name).map(|text| text.parse::<u64>().unwrap());
    let (first, seconds) = (number("TESTER_SEED").unwrap_or(0), number("TESTER_SECONDS"));
    let pairs = TECHNIQUES.iter().flat_map(|&(technique, unfit)| {
        RULES
            .into_iter()
            .chain(BOARDS)
            .filter(move |rule| !unfit.contains(rule))
            .map(move |it| (technique, it))
    });
    let (started, mut unmet) = (Instant::now(), BTreeSet::from_iter(pairs));
    let (mut trials, mut unknown, mut has_traced_a_list) = (0, 0, false);
    while match seconds {
        Some(seconds) => started.elapsed().as_secs() < seconds,
        None => trials < if unmet.is_empty() { TRIALS.0 } else { TRIALS.1 },
    } {
        let trial = draw::trial(first + trials);
        // Past the usual number, only a trial that could meet something new is worth its time.
        let is_wanted = |rule| unmet.iter().any(|pair| pair.1 == rule);
        if seconds.is_none() && trials >= TRIALS.0 && !rules_of(&trial.puzzle).any(is_wanted) {
            trials += 1;
            continue;
        }
        let Some(report) = shrink::attempt(&trial) else {
            let line = serde_json::to_string(&shrink::smallest(trial)).unwrap();
            panic!("replay it with: TESTER_REPLAY='{line}' cargo test --lib tester");
        };
        for rule in rules_of(&trial.puzzle) {
            report.marks.iter().for_each(|&mark| _ = unmet.remove(&(mark, rule)));
        }
        has_traced_a_list |= report.marks.contains("tracing a list");
        (trials, unknown) = (trials + 1, unknown + u64::from(report.was_stopped));
    }
    println!("{trials} trials, of which {unknown} met a limit");
    assert!(has_traced_a_list, "no sample came from the solver's list");
    assert!(unknown < trials / 8, "too few trials have an answer to check");
    assert!(unmet.is_empty(), "these never did their work: {unmet:?}");
}
