//! Likely causes of a failure. A hint is given only where a further run, or the case, bears it out.

use anyhow::Result;
use tempter::Reason;
use tempter::generate::Test;

use super::trial::{Failure, Fault, Program};

/// For a file that fails as it was saved, but not when its cases are written anew.
pub const LAYOUT: &str = "passes the same cases written cleanly: look at how it reads line ends, \
                          spaces and the end of the input";

/// `samples` are other tests within the judge's limits, for comparison.
pub fn find(program: &Program, failure: &Failure, samples: &[Test]) -> Result<Vec<&'static str>> {
    let Failure { tests, fault, .. } = failure;
    let mut hints = Vec::new();
    let is_square = |test: &Test| test.case.maze.rows() == test.case.maze.columns();
    if let [test] = &tests[..] {
        let mut squares: Vec<Test> =
            samples.iter().filter(|test| is_square(test)).cloned().collect();
        // Smallest first, so that what a larger maze leaves behind cannot hide a fault.
        squares.sort_by_key(|test| test.case.maze.cells());
        if !is_square(test) && *fault != Fault::TimeOut && program.test(&squares)?.is_none() {
            hints.push("fails only when N differs from M: are rows and columns mixed up?");
        }
        if *fault == Fault::TimeOut {
            hints.extend(match tempter::prefilter(&test.case) {
                Some(Reason::Parity { .. }) => {
                    Some("a parity check would answer this case at once")
                }
                Some(Reason::FreeCells { .. }) => {
                    Some("counting the free cells would answer this case at once")
                }
                _ => None,
            });
        }
    } else if *fault != Fault::TimeOut && each_passes_alone(program, tests)? {
        hints.push("passes when the case runs alone: state is kept between cases");
    }
    Ok(hints)
}

fn each_passes_alone(program: &Program, tests: &[Test]) -> Result<bool> {
    for test in tests.chunks(1) {
        if program.test(test)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}
