//! Paths drawn at random, each with the same probability.

use num_bigint::BigUint;

use super::censuses::{self, Keeping, Lengths};
use crate::answer::Cause;
use crate::budget::{Context, Limits, Stop, estimate};
use crate::engine::random::Random;
use crate::maze::{Path, Task};

/// What a sample takes while it is traced, for each step and beside those.
const BYTES_PER_STEP: usize = 32;
const BYTES_PER_PATH: usize = 256;

impl Task<'_> {
    /// Draws `count` paths independently, each with exactly the same probability. So a path may come twice. It
    /// gives none if there is no path. The same seed gives the same paths, within one release.
    ///
    /// # Errors
    /// When a limit is reached. It takes what [`Task::count`] takes, a few times over.
    pub fn sample(self, count: usize, seed: u64, limits: &Limits) -> Result<Vec<Path>, Cause> {
        limits
            .run(|context| draw(self, count, &mut Random::new(seed), context))
            .map_err(Stop::cause)
    }
}

/// Reservoir sampling over the chains: each takes over a sample with its share of all paths so far.
fn draw(
    task: Task,
    count: usize,
    random: &mut Random,
    context: Context,
) -> Result<Vec<Path>, Stop> {
    let (mut samples, mut total, mut lease) =
        (Vec::new(), BigUint::ZERO, context.budget.empty_lease());
    censuses::for_each(
        task.puzzle,
        Lengths::Exactly(task.steps),
        Keeping::Routes,
        context,
        &mut |census| {
            let own = census.total();
            if own == BigUint::ZERO {
                return Ok(());
            }
            total += &own;
            let each = estimate([(census.one_length(), BYTES_PER_STEP), (1, BYTES_PER_PATH)]);
            lease.grow_to(estimate([(count, each)]))?;
            samples.resize(count, None);
            let drawn = context
                .budget
                .collect((0..count).map(|index| (index, random.exactly_below(&total))))?;
            let (taken, ranks): (Vec<_>, Vec<_>) =
                drawn.into_iter().filter(|(_, rank)| *rank < own).unzip();
            if ranks.is_empty() {
                return Ok(());
            }
            for (index, route) in taken.into_iter().zip(census.counted()?.routes(ranks, random)?) {
                samples[index] = Some(census.chain.graph.path(task, &route));
                context.budget.check()?;
            }
            Ok(())
        },
    )?;
    Ok(samples.into_iter().flatten().collect())
}
