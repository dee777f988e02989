//! The greatest feasible T.

use crate::answer::Cause;
use crate::budget::{Context, Limits, Stop};
use crate::engine::known::{Goal, Known, Scope};
use crate::engine::{portfolios, schedule};
use crate::filter::Split;
use crate::length_set::LengthSet;
use crate::maze::{Path, Puzzle};

/// The longest path, or how near the search came.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Longest {
    /// The longest path found. If the search was not stopped, `None` means that there is no path.
    pub path: Option<Path>,
    /// No path has more steps than this.
    pub at_most: u64,
    /// The limit that cut the search short, if one did.
    pub stopped: Option<Cause>,
}

impl Puzzle {
    /// Finds a longest path, by local search from below and unsatisfiable cores from above. The
    /// puzzle's own length is not looked at.
    pub fn longest(&self, limits: &Limits) -> Longest {
        let mut longest = Longest { path: None, at_most: self.most_steps() as u64, stopped: None };
        let stop = limits.run(|context| search(self, &mut longest, context)).err();
        Longest { stopped: stop.map(Stop::cause), ..longest }
    }
}

/// Whenever it stops, `longest` has the best path and a true bound.
fn search(puzzle: &Puzzle, longest: &mut Longest, context: Context) -> Result<(), Stop> {
    let mut split = Split::unfiltered(puzzle, None, context)?;
    let found = |longest: &Longest| longest.path.as_ref().map(Path::steps);
    longest.at_most = split.longest_loop_left().unwrap_or(longest.at_most);
    while let Some(chains) = split.next()? {
        let to_beat = LengthSet::from_iter(found(longest).map(|steps| steps as usize));
        let start =
            |chain| Known::new(puzzle, chain, Goal::Longest, Scope::All, context).knowing(&to_beat);
        let mut all: Vec<Known> = chains.iter().map(start).collect();
        let result = schedule::run(&mut all, portfolios::for_lengths, context);
        let path = all.iter().max_by_key(|known| known.at_least()).and_then(Known::longest_path);
        if path.as_ref().map(Path::steps) > found(longest) {
            longest.path = path;
        }
        let bounds = all.iter().map(|known| known.chain.graph.path_steps(known.at_most()));
        longest.at_most =
            bounds.chain(split.longest_loop_left()).chain(found(longest)).max().unwrap_or(0);
        result?;
        if split.longest_loop_left() <= found(longest) {
            break;
        }
    }
    longest.at_most = found(longest).unwrap_or(0);
    Ok(())
}
