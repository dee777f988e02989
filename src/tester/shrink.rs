//! Making a failing trial as small as it can be while it still fails.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Trial;
use super::check::{self, MOST_SEARCHED, Report};
use crate::Tile;
use crate::testing::solutions_within;

/// `None` if the trial fails.
pub(super) fn attempt(trial: &Trial) -> Option<Report> {
    catch_unwind(AssertUnwindSafe(|| check::run(trial))).ok()
}

pub(super) fn smallest(mut trial: Trial) -> Trial {
    let still_fails = |trial: &Trial| {
        solutions_within(&trial.puzzle, MOST_SEARCHED).is_some() && attempt(trial).is_none()
    };
    while let Some(smaller) = smaller_than(&trial).into_iter().find(still_fails) {
        trial = smaller;
    }
    trial
}

/// The trials with one thread, setting, clue or free cell less.
fn smaller_than(trial: &Trial) -> Vec<Trial> {
    let mut all = Vec::new();
    let mut add = |change: &dyn Fn(&mut Trial) -> bool| {
        let mut smaller = trial.clone();
        all.extend(change(&mut smaller).then_some(smaller));
    };
    add(&|it| std::mem::replace(&mut it.threads, 1) > 1);
    for index in 0..trial.settings.len() {
        add(&|it| !it.settings.remove(index).is_empty());
    }
    for clue in trial.puzzle.clues() {
        add(&|it| it.puzzle.remove(clue));
    }
    for at in trial.puzzle.positions().filter(|&at| trial.puzzle.tile(at) == Tile::Free) {
        add(&|it| it.puzzle.set_tile(at, Tile::Wall).is_ok());
    }
    all
}
