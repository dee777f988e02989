//! Counting the paths of some lengths, chain by chain. Counts, samples and counts by cell all begin so.

use crate::budget::{Context, Stop};
use crate::engine::census::{Census, Wanted};
use crate::engine::{portfolios, schedule};
use crate::filter::{self, Split};
use crate::maze::Puzzle;

/// Which paths are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lengths {
    /// Those of exactly so many steps.
    Exactly(u64),
    /// Those of at most so many.
    AtMost(u64),
    /// All.
    Any,
}

/// What must be kept of a count.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keeping {
    Total,
    ByLength,
    /// The total, and what tells the routes themselves.
    Routes,
}

/// Shows a finished census of each chain. Each must be counted to its end, so one after another needs the least memory.
pub(super) fn for_each(
    puzzle: &Puzzle,
    lengths: Lengths,
    keeping: Keeping,
    context: Context,
    visit: &mut dyn FnMut(&mut Census) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let (steps, wanted, mut split) = match lengths {
        Lengths::Exactly(steps) => {
            let Ok(split) = filter::run(puzzle.with_steps(steps), context)? else { return Ok(()) };
            (Some(steps), Wanted::Count, split)
        }
        Lengths::AtMost(steps) => {
            (Some(steps), Wanted::CountUpTo, Split::within(puzzle.with_steps(steps), context)?)
        }
        Lengths::Any => {
            let wanted = if keeping == Keeping::ByLength { Wanted::Count } else { Wanted::Total };
            (None, wanted, Split::unfiltered(puzzle, None, context)?)
        }
    };
    while let Some(mut chains) = split.next()? {
        if let Lengths::Exactly(steps) = lengths {
            chains = chains.for_length(puzzle.with_steps(steps));
        } else if chains.iter().any(|chain| chain.graph.has_sequence_rules()) {
            drop(chains);
            return (0..=steps.unwrap_or(u64::MAX).min(puzzle.most_steps() as u64)).try_for_each(
                |steps| {
                    context.budget.check()?;
                    for_each(puzzle, Lengths::Exactly(steps), keeping, context, visit)
                },
            );
        }
        for chain in chains.iter() {
            // With two colours all routes of a chain have one parity, which an upper limit may lack.
            let fitting = |steps: u64| {
                steps - u64::from(!chain.graph.fits_period(chain.graph.route_steps(steps)))
            };
            let mut census = [Census::new(puzzle, chain, steps.map(fitting), wanted, context)];
            census[0].keeps_routes = keeping == Keeping::Routes;
            schedule::run(&mut census, portfolios::for_census, context)?;
            visit(&mut census[0])?;
        }
    }
    Ok(())
}
