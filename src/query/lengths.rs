//! Every feasible T.

use crate::answer::Cause;
use crate::budget::{Context, Limits, Stop};
use crate::engine::known::{Goal, Known, Scope};
use crate::engine::{portfolios, schedule};
use crate::graph::Chains;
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
        limits.run(|context| {
            search(self, context).unwrap_or_else(|stop| {
                let ends = self.start().zip(self.only_door());
                let (shortest, step) =
                    ends.map_or((0, 1), |(start, door)| (start.distance(door), 2));
                let candidates = (shortest..self.most_cells()).step_by(step);
                Spectrum::new(LengthSet::default(), candidates.collect(), Some(stop))
            })
        })
    }
}

fn search(puzzle: &Puzzle, context: Context) -> Result<Spectrum, Stop> {
    let chains = Chains::of(puzzle, None, context.budget)?;
    let start = |chain| Known::new(puzzle, chain, Goal::EveryLength, Scope::All, context);
    let mut all: Vec<Known> = chains.iter().map(start).collect();
    let stopped = schedule::run(&mut all, portfolios::for_lengths, context).err();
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
