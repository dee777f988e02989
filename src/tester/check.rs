//! One trial against exhaustive search. Any disagreement is a panic.

use std::collections::{BTreeMap, BTreeSet};

use super::{Question, Trial};
use crate::engine::{self, sat};
use crate::graph::Chains;
use crate::testing::{solutions, solutions_within};
use crate::{Answer, Cause, Count, Engine, Lengths, Limits, Options, Path, Position, Task};

/// The most paths that exhaustive search may look at. More allow roomier puzzles, and fewer trials.
pub(super) const MOST_SEARCHED: usize = 12_000;

/// With its complete methods switched off or starved, a search might never end.
const MOST_WORK: u64 = 20_000_000;

pub(super) struct Report {
    /// The techniques that did their work.
    pub marks: BTreeSet<&'static str>,
    pub was_stopped: bool,
}

type Cells = Vec<Position>;

pub(super) fn run(trial: &Trial) -> Report {
    let limits = Limits::default().work(MOST_WORK).tune(&trial.settings.join(",")).unwrap();
    let all = solutions(&trial.puzzle);
    let (said, was_stopped) = ask(trial, &all, &limits);
    if trial.threads > 1 {
        let on_threads = ask(trial, &all, &limits.clone().threads(trial.threads));
        assert_eq!(said, on_threads.0, "the result depends on the threads");
    }
    let marks = limits.marks.lock().unwrap().clone();
    Report { marks, was_stopped }
}

/// Checks the answer. Gives it in full as text, and whether a limit cut it short.
fn ask(trial: &Trial, all: &[Cells], limits: &Limits) -> (String, bool) {
    let task @ Task { puzzle, steps } = trial.puzzle.with_steps(trial.steps);
    let mut counts = BTreeMap::<u64, u128>::new();
    all.iter().for_each(|path| *counts.entry(path.len() as u64 - 1).or_default() += 1);
    let count = counts.get(&steps).copied().unwrap_or(0);
    let assert_is_solution = |path: &Path| assert!(all.contains(&path.positions().collect()));
    let solve = |engine, filter| {
        let options = Options::default().engine(engine).filter(filter);
        let decision = limits.run(|context| engine::decide_at_any_size(task, options, context));
        let outcome = decision.map_or_else(|stop| stop.cause().into(), |it| it.about(task.puzzle));
        match &outcome.answer {
            Answer::Yes(path) if path.steps() == steps => assert_is_solution(path),
            Answer::Yes(path) => panic!("{path} has the wrong length"),
            Answer::No(reason) => {
                assert_eq!(count, 0, "{reason}");
                let has_colours = puzzle.board().two_colours().is_some();
                assert!(has_colours || !reason.to_string().contains("colour"), "{reason}");
            }
            Answer::Unknown(_) => {}
        }
        (format!("{outcome:?}"), outcome.decided_by.is_none())
    };
    let counted = |found: Result<Count, Cause>, truth: u128| {
        found.iter().for_each(|found| assert_eq!(found.to_u128(), Some(truth)));
        (format!("{found:?}"), found.is_err())
    };
    match trial.question {
        Question::Solve { filter } => solve(Engine::Auto, filter),
        Question::SolveByEdge { filter } => solve(Engine::Edge, filter),
        Question::SolveByTime { filter } => solve(Engine::Time, filter),
        Question::Refute => (String::new(), refute(task, &counts, limits)),
        Question::Conflict => {
            let conflict = task.conflict(limits);
            if let Ok(found) = &conflict {
                assert_eq!(found.is_none(), count > 0);
                found.iter().for_each(|it| assert_is_conflict(task, it));
            }
            (format!("{conflict:?}"), conflict.is_err())
        }
        Question::Longest => {
            let (longest, truth) = (puzzle.longest(limits), counts.keys().last().copied());
            longest.path.iter().for_each(assert_is_solution);
            assert!(truth <= Some(longest.at_most), "{longest:?}");
            if longest.stopped.is_none() {
                assert_eq!(longest.path.as_ref().map(Path::steps), truth);
            }
            (format!("{longest:?}"), longest.stopped.is_some())
        }
        Question::Lengths => {
            let found = puzzle.lengths(limits);
            for steps in (0..=puzzle.cells()).filter(|&steps| !found.undecided.contains(steps)) {
                let has_path = counts.contains_key(&(steps as u64));
                assert_eq!(found.feasible.contains(steps), has_path, "T = {steps}");
            }
            assert_eq!(found.stopped.is_none(), found.undecided.is_empty());
            (format!("{found:?}"), found.stopped.is_some())
        }
        Question::Count => counted(task.count(limits), count),
        Question::CountTotal => counted(puzzle.count_total(limits), all.len() as u128),
        Question::CountAll | Question::CountAtMost => {
            let is_all = matches!(trial.question, Question::CountAll);
            let found = if is_all { puzzle.count_all(limits) } else { task.count_at_most(limits) };
            counts.retain(|&length, _| is_all || length <= steps);
            if let Ok(found) = &found {
                let each = found.by_length.iter().map(|(&t, count)| (t, count.to_u128().unwrap()));
                assert_eq!(BTreeMap::from_iter(each), counts);
            }
            (format!("{found:?}"), found.is_err())
        }
        Question::ByCell => by_cell(task, Lengths::Exactly(steps), all, limits),
        Question::ByCellAtMost => by_cell(task, Lengths::AtMost(steps), all, limits),
        Question::ByCellOfAll => by_cell(task, Lengths::Any, all, limits),
        Question::Sample { seed } => sample(task, seed, all, limits),
        Question::Paths { limit } => {
            let paths = task.paths(limit, limits);
            paths.found.iter().for_each(assert_is_solution);
            let of_length = paths.found.iter().filter(|path| path.steps() == steps);
            let different =
                BTreeSet::from_iter(of_length.map(|it| Cells::from_iter(it.positions())));
            assert_eq!(different.len(), paths.found.len());
            if paths.stopped.is_none() {
                assert_eq!(paths.found.len(), limit.min(count as usize));
                assert_eq!(paths.exhausted, count < limit as u128);
            }
            (format!("{paths:?}"), paths.stopped.is_some())
        }
    }
}

fn by_cell(
    Task { puzzle, .. }: Task,
    lengths: Lengths,
    all: &[Cells],
    limits: &Limits,
) -> (String, bool) {
    let is_meant = |path: &&Cells| match lengths {
        Lengths::Exactly(steps) => path.len() as u64 == steps + 1,
        Lengths::AtMost(steps) => path.len() as u64 <= steps + 1,
        Lengths::Any => true,
    };
    let found = puzzle.count_by_cell(lengths, limits);
    if let Ok(found) = &found {
        let paths = || all.iter().filter(is_meant);
        assert_eq!(found.total.to_u128(), Some(paths().count() as u128));
        let truth = puzzle
            .positions()
            .map(|at| Some(paths().filter(|it| it.contains(&at)).count() as u128));
        assert_eq!(Vec::from_iter(found.by_cell.iter().map(Count::to_u128)), Vec::from_iter(truth));
    }
    (format!("{found:?}"), found.is_err())
}

/// Pearson's chi-square test, with the paths in at most 24 classes.
fn sample(task: Task, seed: u64, all: &[Cells], limits: &Limits) -> (String, bool) {
    let of_length = all.iter().filter(|path| path.len() as u64 == task.steps + 1);
    let ranks = BTreeMap::from_iter(of_length.zip(0_usize..));
    let (classes, draws) = (ranks.len().min(24), 40 * ranks.len().min(24));
    let Ok(samples) = task.sample(draws.max(1), seed, limits) else { return (String::new(), true) };
    assert_eq!(samples.len(), draws);
    let mut seen = vec![0.0; classes];
    samples
        .iter()
        .for_each(|path| seen[ranks[&Cells::from_iter(path.positions())] % classes] += 1.0);
    let term = |(class, seen): (usize, &f64)| {
        let expected =
            (draws * (ranks.len() - class).div_ceil(classes)) as f64 / ranks.len() as f64;
        (seen - expected).powi(2) / expected
    };
    // By Laurent and Massart's bound, a uniform sampler passes this less than once in e^16 trials.
    let (statistic, freedom) =
        (seen.iter().enumerate().map(term).sum::<f64>(), classes.saturating_sub(1) as f64);
    assert!(statistic <= freedom + 8.0 * freedom.sqrt() + 32.0, "{seen:?}");
    (format!("{samples:?}"), false)
}

/// The search behind a proof, for a NO of the right parity in a maze whose only rules are fences.
/// Says whether it met a limit.
fn refute(Task { puzzle, steps }: Task, counts: &BTreeMap<u64, u128>, limits: &Limits) -> bool {
    let has_rules =
        puzzle.start().and(puzzle.only_door()).is_none() || puzzle.required().count() > 0;
    let Some((&longest, _)) = counts.last_key_value().filter(|_| !has_rules) else { return false };
    let period = 1 + u64::from(puzzle.board().two_colours().is_some());
    let steps = (steps + (steps + longest) % period..)
        .step_by(period as usize)
        .find(|it| !counts.contains_key(it));
    limits.run(|context| {
        let chains = Chains::of(puzzle, None, context.budget).unwrap();
        let graph = &chains.iter().next().unwrap().graph;
        let refutation = sat::refute(graph, steps.unwrap() as usize, context);
        let is_by_bound = refutation.as_ref().is_ok_and(|it| it.bounded.is_some());
        assert!(!is_by_bound || steps > Some(longest), "a bound is below the longest path");
        refutation.is_err()
    })
}

fn assert_is_conflict(task: Task, conflict: &crate::Conflict) {
    let has_path_without = |left_out: Option<usize>| {
        let kept = conflict.clues.iter().enumerate().filter(|&(index, _)| Some(index) != left_out);
        let puzzle = task.puzzle.with_clues(kept.map(|(_, &clue)| clue));
        let all = solutions_within(&puzzle, MOST_SEARCHED)?;
        Some(all.iter().any(|path| path.len() as u64 == task.steps + 1))
    };
    assert_ne!(has_path_without(None), Some(true), "{conflict:?}");
    for index in (0..conflict.clues.len()).filter(|_| conflict.is_minimal) {
        assert_ne!(has_path_without(Some(index)), Some(false), "{conflict:?}");
    }
}
