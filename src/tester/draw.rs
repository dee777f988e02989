//! A trial from its seed.

use super::{BOARDS, Question, Trial, check, rules_of};
use crate::testing::{Dice, on_any_board, random_puzzle, solutions_within};
use crate::tuning::Tuning;
use crate::{Clue, Position, Puzzle};

pub(super) fn trial(seed: u64) -> Trial {
    let dice = &mut Dice::new(seed);
    // The kind of board is drawn first, as the search gives up on some kinds far more often.
    let board =
        dice.below(2 * BOARDS.len()).checked_sub(BOARDS.len() - 2).and_then(|it| BOARDS.get(it));
    let (puzzle, paths) =
        std::iter::repeat_with(|| puzzle(dice, board.copied())).flatten().next().unwrap();
    // Lengths near the longest, and near any other that has a path, are the hard ones.
    let lengths = || paths.iter().map(|path| path.len() - 1);
    let near = match dice.below(3) {
        0 => lengths().nth(dice.below(paths.len().max(1))),
        _ => lengths().max(),
    };
    let near = near.unwrap_or_else(|| dice.below(puzzle.cells()));
    let steps = (near + [0, 2, 2, 2, 3, 4, 4, 4, 6][dice.below(9)]).saturating_sub(2) as u64;
    let filter = dice.below(3) > 0;
    let question = match dice.below(32) {
        0..4 => Question::Solve { filter },
        4 => Question::SolveByEdge { filter },
        5 | 30 | 31 => Question::SolveByTime { filter },
        6 => Question::Refute,
        7 => Question::Conflict,
        8..14 => Question::Longest,
        14..16 => Question::Lengths,
        16 => Question::Count,
        17 => Question::CountAll,
        18..20 => Question::CountAtMost,
        20..22 => Question::CountTotal,
        22 => Question::ByCell,
        23 => Question::ByCellAtMost,
        24 => Question::ByCellOfAll,
        25..27 => Question::Sample { seed },
        _ => Question::Paths { limit: 1 << dice.below(6) },
    };
    let mut settings = settings(dice);
    // On so few cells the solver would list all paths before the sweep had a time slice.
    if matches!(question, Question::Paths { .. }) && dice.below(4) == 0 {
        settings.extend(["enumeration=0", "sweep=1"].map(String::from));
    }
    let steps = if matches!(question, Question::Sample { .. }) { near as u64 } else { steps };
    Trial { puzzle, steps, question, settings, threads: 1 + dice.below(8) / 6 * 2 }
}

/// A puzzle on that kind of board, or else a path by four moves, and its solutions,
/// unless exhaustive search would take too long.
fn puzzle(dice: &mut Dice, board: Option<&str>) -> Option<(Puzzle, Vec<Vec<Position>>)> {
    let (rows, columns) = (1 + dice.below(7).max(dice.below(7)), 2 + dice.below(7));
    let walls = (rows * columns / 2 + dice.below(12)).saturating_sub(6);
    let mut puzzle = match dice.below(5) {
        0 => dice.maze(rows, columns, |_| walls),
        _ => random_puzzle(dice, rows, columns, walls),
    };
    if let Some(board) = board {
        puzzle = on_any_board(dice, &puzzle);
        rules_of(&puzzle).find(|&rule| rule == board)?;
    }
    // Clues at random seldom leave a path. Mostly they are moved onto one.
    if dice.below(4) > 0 {
        let (fences, others): (Vec<_>, Vec<_>) =
            puzzle.clues().partition(|clue| matches!(clue, Clue::Fence(..)));
        puzzle = puzzle.with_clues(fences);
        let paths = solutions_within(&puzzle, check::MOST_SEARCHED)?;
        let path = paths.get(dice.below(paths.len().max(1)))?;
        let mut seconds = Vec::from_iter(others.iter().map(|_| dice.below(path.len())));
        seconds.sort_unstable();
        for (clue, second) in others.into_iter().zip(seconds) {
            // A cell may be drawn twice.
            let _ = puzzle.add(match clue {
                Clue::Waypoint(_) => Clue::Waypoint(path[second]),
                Clue::At(..) => Clue::At(second as u64, path[second]),
                Clue::Link(..) => Clue::Link(path[second], path[second.saturating_sub(1)]),
                _ => Clue::Visit(path[second]),
            });
        }
    }
    let paths = solutions_within(&puzzle, check::MOST_SEARCHED)?;
    Some((puzzle, paths))
}

/// The rows that keep a method from small mazes, or let one method answer before another has run.
const GATES: [&str; 12] = [
    "beam_nodes",
    "beam_cells_per_junction",
    "cached_steps",
    "direct_degree",
    "ranked_least_slots",
    "nodes_per_clue",
    "nodes_per_negotiated_clue",
    "large_part_edges",
    "annealing_nodes",
    "listing_cells",
    "counted_steps",
    "work_between_checks",
];

/// The rows whose greatest value forces a method on.
const FORCED: [&str; 3] = ["short_route_percent", "direct_route_percent", "ranked_waste"];

fn settings(dice: &mut Dice) -> Vec<String> {
    // Each trial has odds of its own, so that some run nearly every method and some very few.
    let (changes_in_ten, off_in_ten) = (dice.below(6), dice.below(8));
    let setting = |(name, range): &(&str, std::ops::RangeInclusive<u64>)| {
        let (least, most) = (*range.start(), *range.end());
        let number = if most == 1 {
            // With the exact formula there is nearly always an answer to check.
            let is_last_resort = ["exact", "enumeration", "first_route"].contains(name);
            let is_off = dice.below(10) < off_in_ten && (!is_last_resort || dice.below(10) == 0);
            is_off.then_some(0)?
        } else if GATES.contains(name) && dice.below(4) > 0 {
            least + dice.below(8) as u64
        } else if FORCED.contains(name) && dice.below(4) > 0 {
            most
        } else if *name == "sweep_least_slots" {
            dice.below(40) as u64
        } else if dice.below(10) < changes_in_ten {
            // Small values are the likeliest, so that methods run short and hand over often.
            let bits = dice.below((most - least).ilog2() as usize + 2);
            most.min(least + dice.below(1 << bits.min(30)) as u64)
        } else {
            return None;
        };
        Some(format!("{name}={number}"))
    };
    Tuning::ROWS.iter().filter_map(setting).collect()
}
