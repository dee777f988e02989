//! The one scheduler: a portfolio of methods takes time slices, each twice as long as its last.
//!
//! So a method that stalls cannot starve the others, and a complete one finishes in the end. Methods
//! never call each other. They add to shared [`Knowledge`], which says when the question is answered.

use crate::answer::Cause;
use crate::budget::{Context, Stop};

/// What has been found out about one chain of a puzzle.
pub(crate) trait Knowledge {
    /// Whether nothing more is asked of this chain.
    fn is_enough(&self) -> bool;

    /// Numbers that change whenever something is learnt.
    fn progress(&self) -> [usize; 3];

    /// Stops asking for what another chain has answered.
    fn hear_from(&mut self, _other: &Self) {}
}

/// A method of the portfolio. It keeps its state from one time slice to the next.
pub(crate) trait Strategy<K> {
    /// What `--verbose` and `--stats` call it.
    fn name(&self) -> &'static str;

    /// Whether a time slice could tell anything that is still asked.
    fn has_work(&self, _known: &K) -> bool {
        true
    }

    /// Whether enough time slices are sure to finish that work. That is never so for local search.
    fn is_complete(&self) -> bool {
        false
    }

    /// Works for about `effort` units for each node, times its share, and adds what it finds.
    fn run_slice(&mut self, known: &mut K, effort: u64) -> Result<(), Stop>;
}

/// Methods, in the order of their time slices.
pub(crate) type Portfolio<'b, K> = Vec<Box<dyn Strategy<K> + 'b>>;

/// Runs a portfolio for each chain until all know enough. After a stop, what is known holds.
pub(crate) fn run<'b, K: Knowledge>(
    all: &mut [K],
    portfolio: impl Fn(&K) -> Portfolio<'b, K>,
    context: Context,
) -> Result<(), Stop> {
    let mut portfolios: Vec<_> = all.iter().map(portfolio).collect();
    let (mut effort, mut last_loss) = (context.tuning.first_effort, Cause::Memory);
    let share_news = |all: &mut [K], index| {
        let (before, rest) = all.split_at_mut(index);
        let (known, after) = rest.split_first_mut().expect("the index is in range");
        before.iter_mut().chain(after).for_each(|other| other.hear_from(known));
    };
    (0..all.len()).for_each(|index| share_news(all, index));
    while !all.iter().all(K::is_enough) {
        let mut can_finish = false;
        for (index, methods) in portfolios.iter_mut().enumerate() {
            let result = round(methods, &mut all[index], effort, &mut last_loss, context);
            share_news(all, index);
            if all.iter().all(K::is_enough) {
                return Ok(());
            }
            result?;
            let known = &all[index];
            can_finish |= !known.is_enough()
                && methods.iter().any(|method| method.is_complete() && method.has_work(known));
        }
        if !can_finish {
            return Err(Stop::Limit(last_loss));
        }
        effort = effort.saturating_mul(2);
    }
    Ok(())
}

/// Gives each method one time slice. One that runs out of memory is dropped, and the others go on.
fn round<K: Knowledge>(
    methods: &mut Portfolio<K>,
    known: &mut K,
    effort: u64,
    last_loss: &mut Cause,
    context: Context,
) -> Result<(), Stop> {
    let mut next = 0;
    while let Some(method) = methods.get_mut(next).filter(|_| !known.is_enough()) {
        let mut result = Ok(());
        if method.has_work(known) {
            let before = known.progress();
            result = context.timed(method.name(), || method.run_slice(known, effort));
            context.mark_if(known.progress() != before, method.name());
        }
        match result {
            Ok(()) => next += 1,
            Err(Stop::Limit(cause @ (Cause::Memory | Cause::TooWide))) => {
                methods.remove(next);
                *last_loss = cause;
            }
            Err(stop) => return Err(stop),
        }
    }
    Ok(())
}
