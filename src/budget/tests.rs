use std::sync::Barrier;
use std::time::Duration;

use super::meter::{PAGE, STEPS_BETWEEN_CHECKS};
use super::*;
use crate::answer::Cause;

fn work_forever(budget: &Budget) -> Result<(), Stop> {
    loop {
        budget.spend(1)?;
    }
}

#[test]
fn an_inner_slice_ends_with_the_outer_one() {
    Limits::default().run(|Context { budget, .. }| {
        assert_eq!(budget.slice(10_000, || work_forever(budget)), Ok(Slice::Preempted));
        let nested = budget.slice(10_000, || budget.slice(u64::MAX, || work_forever(budget)));
        assert_eq!(nested, Ok(Slice::Preempted));
        assert_eq!(budget.spend(1 << 30), Ok(()));
    });
}

#[test]
fn a_long_loop_stops_at_a_limit_but_not_with_a_time_slice() {
    let run = |limits: Limits| {
        let mut steps = 0;
        let mut count = |budget: &Budget| budget.for_each(0..1_000_000, |_| steps += 1);
        (limits.run(|Context { budget, .. }| budget.slice(1, || count(budget))), steps)
    };
    assert_eq!(run(Limits::default()), (Ok(Slice::Finished(())), 1_000_000));
    let stopped = (Err(Stop::Limit(Cause::Timeout)), STEPS_BETWEEN_CHECKS);
    assert_eq!(run(Limits::default().timeout(Duration::ZERO)), stopped);
}

#[test]
fn a_dropped_lease_frees_its_memory() {
    Limits::default().memory(12 * PAGE).run(|Context { budget, .. }| {
        let first = budget.lease(8 * PAGE).unwrap();
        assert_eq!(budget.lease(8 * PAGE).err(), Some(Stop::MEMORY));
        drop(first);
        assert!(budget.lease(8 * PAGE).is_ok());
    });
}

#[test]
fn only_a_gauge_counts_what_is_not_booked() {
    let limits = Limits::default().memory(100_000_000);
    let with_held = |held| limits.clone().measure(held, || {});
    let stops = |limits: Limits| {
        limits.run(|Context { budget, .. }| [budget.check().err(), budget.lease(50_000_000).err()])
    };
    assert_eq!(stops(limits.clone()), [None, None]);
    assert_eq!(stops(with_held(|| 20_000_000)), [None, None]);
    assert_eq!(stops(with_held(|| 60_000_000)), [None, Some(Stop::MEMORY)]);
    assert_eq!(stops(with_held(|| 99_000_000)), [Some(Stop::MEMORY); 2]);
}

#[test]
fn a_crowded_question_runs_again_alone() {
    let limits = Limits::default().memory(12 * PAGE);
    let both_asked = Barrier::new(2);
    let ask = || {
        let mut first_try = true;
        limits.run(|Context { budget, .. }| {
            let lease = budget.lease(8 * PAGE);
            if std::mem::take(&mut first_try) {
                both_asked.wait();
            }
            lease.is_ok()
        })
    };
    std::thread::scope(|scope| {
        let other = scope.spawn(ask);
        assert!(ask());
        assert!(other.join().unwrap());
    });
}
