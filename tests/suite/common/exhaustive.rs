//! Every question about a small puzzle, against exhaustive search.

use std::collections::{BTreeMap, HashSet};

use tempter::{Engine, Limits, Options, Puzzle, Task};

use super::feasible;
use super::puzzles::solutions;

pub const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Time, Engine::Edge, Engine::Dfs];

/// Each engine must decide the task so, with the pre-filter and without.
pub fn assert_all_say(is_yes: bool, task: Task, engines: &[Engine]) {
    for (&engine, filter) in engines.iter().flat_map(|engine| [(engine, true), (engine, false)]) {
        let outcome =
            task.solve(Options::default().engine(engine).filter(filter), &Limits::default());
        let expected = if is_yes { "YES" } else { "NO" };
        assert_eq!(outcome.answer.to_string(), expected, "{engine:?}, filter {filter}\n{task}");
    }
}

/// Gives the number of solutions.
pub fn assert_every_question_is_right(puzzle: &Puzzle, engines: &[Engine]) -> usize {
    let (all, none) = (solutions(puzzle), Limits::default());
    let mut counts = BTreeMap::<u64, usize>::new();
    all.iter().for_each(|path| *counts.entry(path.len() as u64 - 1).or_default() += 1);
    assert_eq!(feasible(puzzle), Vec::from_iter(counts.keys().copied()), "\n{puzzle}");
    let longest = puzzle.longest(&none).path.map(|path| path.steps());
    assert_eq!(longest, counts.keys().last().copied(), "\n{puzzle}");
    // Counting and listing are slow under clues, so a puzzle gets less of both.
    let is_maze = puzzle.judge_ends().is_some();
    if is_maze || all.len() < 300 {
        let counted = puzzle.count_all(&none).unwrap().by_length.into_iter();
        let counted = counted.map(|(steps, count)| (steps, count.to_u128().unwrap() as usize));
        assert_eq!(BTreeMap::from_iter(counted), counts, "\n{puzzle}");
    }
    for steps in (0..=puzzle.cells() as u64 + 1).chain([u64::MAX]) {
        let (task, count) = (puzzle.with_steps(steps), counts.get(&steps).copied().unwrap_or(0));
        assert_all_say(count > 0, task, engines);
        if is_maze {
            assert_eq!(task.count(&none).unwrap().to_u128(), Some(count as u128), "\n{task}");
        }
        let limit = if is_maze { 30 } else { 6 };
        let (listed, wanted) = (task.paths(limit, &none), count.min(limit));
        let found = (listed.found.len(), HashSet::<_>::from_iter(&listed.found).len());
        assert_eq!((found, listed.exhausted), ((wanted, wanted), count < limit), "\n{task}");
    }
    all.len()
}
