//! Every feasible T.

use crate::answer::Cause;
use crate::budget::{Budget, Limits, Stop};
use crate::engine::known::{Goal, Known, LocalSearch};
use crate::engine::schedule;
use crate::graph::Chains;
use crate::length_set::LengthSet;
use crate::maze::{Maze, Puzzle};

/// Which lengths a maze's paths have. A length in neither list has no path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lengths {
    /// The lengths that have a path, in rising order.
    pub feasible: Vec<u64>,
    /// The lengths that a limit left open, in rising order.
    pub undecided: Vec<u64>,
    /// That limit, if there are any.
    pub stopped: Option<Cause>,
}

/// The same as sets, which for a large maze take far less memory than lists.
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

/// Finds every T for which the maze is YES.
pub fn lengths(maze: &Maze, limits: &Limits) -> Lengths {
    let Spectrum { feasible, undecided, stopped } = maze.as_ref().lengths(limits);
    let list = |set: LengthSet| set.iter().map(|steps| steps as u64).collect();
    Lengths { feasible: list(feasible), undecided: list(undecided), stopped }
}

impl Puzzle {
    /// Like [`lengths`], as sets. The puzzle's own length is not looked at.
    pub fn lengths(&self, limits: &Limits) -> Spectrum {
        limits.run(|budget| {
            search(self, budget).unwrap_or_else(|stop| {
                let ends = self.start().zip(self.only_door());
                let (shortest, step) =
                    ends.map_or((0, 1), |(start, door)| (start.distance(door), 2));
                let candidates = (shortest..self.most_cells()).step_by(step);
                Spectrum::new(LengthSet::default(), candidates.collect(), Some(stop))
            })
        })
    }
}

fn search(puzzle: &Puzzle, budget: &Budget) -> Result<Spectrum, Stop> {
    let chains = Chains::of(puzzle, None, budget)?;
    let start = |chain| Known::new(puzzle, chain, Goal::EveryLength, LocalSearch::On, budget);
    let mut all: Vec<Known> = chains.iter().map(start).collect();
    let stopped = schedule::run(&mut all).err();
    let of_paths = |lengths: for<'k> fn(&'k Known) -> &'k LengthSet| -> LengthSet {
        let each =
            all.iter().flat_map(|known| lengths(known).iter().map(move |steps| (known, steps)));
        each.map(|(known, steps)| known.chain.graph.path_steps(steps) as usize).collect()
    };
    let (feasible, mut open) = (of_paths(|known| known.feasible()), of_paths(|known| known.open()));
    feasible.iter().for_each(|steps| open.remove(steps));
    Ok(Spectrum::new(feasible, open, stopped))
}

impl Spectrum {
    fn new(feasible: LengthSet, undecided: LengthSet, stop: Option<Stop>) -> Spectrum {
        let stopped = stop.filter(|_| !undecided.is_empty()).map(Stop::cause);
        Spectrum { feasible, undecided, stopped }
    }
}
