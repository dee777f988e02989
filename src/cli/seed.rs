//! Seeds for users who give none.

use std::hash::{BuildHasher, RandomState};

use crate::terminal;

/// The user's seed, or a new one that is shown.
pub fn given_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = fresh();
        terminal::say(format_args!("seed {seed}"));
        seed
    })
}

/// It is short enough to type.
pub fn fresh() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
