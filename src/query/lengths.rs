//! Every feasible T.

use crate::answer::Cause;
use crate::budget::{Context, Limits, Stop};
use crate::engine::known::{Goal, Known, Scope};
use crate::engine::{portfolios, schedule};
use crate::filter::Split;
use crate::length_set::LengthSet;
use crate::maze::Puzzle;

/// Which lengths a puzzle's paths have. A length in neither set has no path.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spectrum {
    /// The lengths that have a path.
    pub feasible: LengthSet,
    /// The lengths that a limit left open.
    pub undecided: LengthSet,
    /// That limit, if there are any.
    pub stopped: Option<Cause>,
}

impl Puzzle {
    /// Finds every T that has a path. The puzzle's own length is not looked at.
    pub fn lengths(&self, limits: &Limits) -> Spectrum {
        let mut feasible = LengthSet::default();
        let mut undecided = candidates(self, self.most_steps());
        let stop = limits.run(|context| search(self, &mut feasible, &mut undecided, context)).err();
        feasible.iter().for_each(|steps| undecided.remove(steps));
        let stopped = stop.filter(|_| !undecided.is_empty()).map(Stop::cause);
        Spectrum { feasible, undecided, stopped }
    }
}

/// The lengths up to `most` that the ends alone leave open.
fn candidates(puzzle: &Puzzle, most: usize) -> LengthSet {
    let period = 1 + usize::from(puzzle.board().two_colours().is_some());
    let (shortest, step) = match puzzle.start().zip(puzzle.only_door()) {
        Some((start, door)) => (puzzle.board().least_steps(start, door), period),
        None if puzzle.is_loop() => (3_usize.next_multiple_of(period), period),
        None => (0, 1),
    };
    (shortest..=most).step_by(step).collect()
}

/// Whenever it stops, each length that has a path is in one of the two sets.
fn search(
    puzzle: &Puzzle,
    feasible: &mut LengthSet,
    undecided: &mut LengthSet,
    context: Context,
) -> Result<(), Stop> {
    let mut split = Split::unfiltered(puzzle, None, context)?;
    while let Some(chains) = split.next()? {
        let start = |chain| {
            Known::new(puzzle, chain, Goal::EveryLength, Scope::All, context).knowing(feasible)
        };
        let mut all: Vec<Known> = chains.iter().map(start).collect();
        let result = schedule::run(&mut all, portfolios::for_lengths, context);
        let later = split.longest_loop_left().map(|most| candidates(puzzle, most as usize));
        *undecided = later.unwrap_or_default();
        for known in &all {
            let of_path = |steps| known.chain.graph.path_steps(steps) as usize;
            known.feasible().iter().for_each(|steps| feasible.insert(of_path(steps)));
            known.open().iter().for_each(|steps| undecided.insert(of_path(steps)));
        }
        result?;
        if undecided.iter().all(|steps| feasible.contains(steps)) {
            break;
        }
    }
    *undecided = LengthSet::default();
    Ok(())
}
