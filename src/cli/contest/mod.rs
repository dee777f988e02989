//! For contestants and problem setters: strong tests, and the search for a program's fault.

pub mod dice;
pub mod families;
pub mod generator;
pub mod hints;
mod recipes;
pub mod shrink;
pub mod trial;

use std::ops::RangeInclusive;

use tempter::Case;

/// The judge's limits on N and M, and on T.
const SIDES: RangeInclusive<usize> = 2..=6;
const STEPS: RangeInclusive<u64> = 1..=49;

/// A case with its right answer.
#[derive(Clone)]
pub struct Test {
    pub case: Case,
    pub is_yes: bool,
}

impl Test {
    pub fn answer(&self) -> &'static str {
        if self.is_yes { "YES" } else { "NO" }
    }
}

/// The line that ends judge input.
pub const END_MARK: &str = "0 0 0\n";

pub fn judge_input(tests: &[Test]) -> String {
    tests.iter().map(|test| test.case.to_string()).collect::<String>() + END_MARK
}
