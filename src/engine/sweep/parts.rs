//! The sweeps of a chain's parts, and how their lengths add up.

use super::Lengths;
use super::layer::Keeping;
use super::plan::Plan;
use super::reach::{self, Reach};
use crate::answer::Cause;
use crate::budget::{Budget, Context, Slice, Stop};
use crate::graph::{Chain, Route};
use crate::length_set::LengthSet;

/// A state takes about three units of work, and the plan's estimate of them is some six times too high.
const WORK_PER_STATE: f64 = 0.5;

/// What a sweep of one part is for.
pub(super) struct Purpose {
    pub wanted: Lengths,
    /// Only the greatest length is wanted.
    pub is_longest: bool,
    /// It begins at once, however long it is expected to take.
    pub is_eager: bool,
}

pub(super) enum Progress<'b> {
    /// It is not planned yet, or the work that it needs was not given.
    Waiting {
        needs: u64,
    },
    Running(Box<dyn Reach + 'b>),
    Swept(Box<dyn Reach + 'b>, LengthSet),
    /// It is too wide, or outgrew the memory.
    Dropped,
}

impl<'b> Progress<'b> {
    pub const NEW: Self = Progress::Waiting { needs: 0 };

    pub fn has_begun(&self) -> bool {
        matches!(self, Progress::Running(_) | Progress::Swept(..))
    }

    pub fn lengths(&self) -> Option<&LengthSet> {
        if let Progress::Swept(_, lengths) = self { Some(lengths) } else { None }
    }

    /// A time slice of `work`. A sweep begins only once a time slice is as long as it is expected to take.
    pub fn advance(
        &mut self,
        (chain, part): (&'b Chain, usize),
        Purpose { wanted, is_longest, is_eager }: Purpose,
        work: u64,
        context: Context<'b>,
    ) -> Result<(), Stop> {
        let mut slice = || {
            if matches!(*self, Progress::Waiting { needs } if needs <= work) {
                let plan = Plan::cheapest(chain.part_graph(part), Some(*wanted.end()), context)?;
                *self = match (plan.states * WORK_PER_STATE) as u64 {
                    needs if needs > work && !is_eager => Progress::Waiting { needs },
                    _ => Progress::Running(reach::start(
                        plan,
                        wanted.clone(),
                        if is_longest { Keeping::Longest } else { Keeping::All },
                        context,
                    )),
                };
            }
            if let Progress::Running(sweep) = self
                && let Slice::Finished(lengths) = context.budget.slice(work, || sweep.lengths())?
                && let Progress::Running(sweep) = std::mem::replace(self, Progress::Dropped)
            {
                *self = Progress::Swept(sweep, lengths);
            }
            Ok(())
        };
        match slice() {
            Err(Stop::Limit(Cause::Memory | Cause::TooWide)) => *self = Progress::Dropped,
            result => result?,
        }
        Ok(())
    }

    /// Up to `limit` crossings of a length that the sweep has found.
    pub fn routes(&mut self, steps: usize, limit: usize) -> Result<Vec<Route>, Stop> {
        let Progress::Swept(sweep, _) = self else {
            unreachable!("only a sweep has found lengths")
        };
        sweep.routes(steps, limit)
    }
}

/// The lengths of the chain's routes up to the end of each part, the first without any.
pub(super) struct Sums<'s> {
    parts: Vec<&'s LengthSet>,
    sums: Vec<LengthSet>,
}

impl<'s> Sums<'s> {
    pub fn new(bridges: usize, parts: Vec<&'s LengthSet>, budget: &Budget) -> Result<Self, Stop> {
        let mut sums = vec![LengthSet::from_iter([bridges])];
        for part in &parts {
            sums.push(sums[sums.len() - 1].plus(part));
            budget.check()?;
        }
        Ok(Sums { parts, sums })
    }

    pub fn total(&self) -> &LengthSet {
        &self.sums[self.parts.len()]
    }

    /// Up to `limit` ways to split a length among the parts.
    pub fn splits(
        &self,
        steps: usize,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<usize>>, Stop> {
        let mut splits =
            Vec::from_iter(self.total().contains(steps).then_some((steps, Vec::new())));
        for (part, before) in self.parts.iter().zip(&self.sums).rev() {
            let longer = splits.iter().flat_map(|(left, later): &(usize, Vec<usize>)| {
                let fitting =
                    part.iter().filter(move |&own| own <= *left && before.contains(left - own));
                fitting.map(move |own| (left - own, [&[own], &later[..]].concat()))
            });
            splits = budget.collect(longer.take(limit))?;
        }
        Ok(splits.into_iter().map(|(_, split)| split).collect())
    }
}
