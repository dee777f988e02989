//! For contestants: the search for a program's fault.

pub mod hints;
pub mod shrink;
pub mod trial;

use std::hash::{BuildHasher, RandomState};

use tempter::generate::Test;

/// The cases in a file, unless the user says otherwise.
pub const DEFAULT_CASES: usize = 120;

/// The line that ends judge input.
pub const END_MARK: &str = "0 0 0\n";

pub fn judge_input(tests: &[Test]) -> String {
    tests.iter().map(|test| test.case.to_string()).collect::<String>() + END_MARK
}

/// The user's seed, or a new one that is shown.
pub fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        crate::terminal::say(format_args!("seed {seed}"));
        seed
    })
}

/// A seed for a user who gave none, short enough to type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
