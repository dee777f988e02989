//! For contestants and problem setters: files of tests, and the search for a program's fault.

pub mod hints;
pub mod ladder;
pub mod shrink;
pub mod summary;
pub mod trial;

use tempter::generate::Test;

/// The line that ends judge input.
pub const END_MARK: &str = "0 0 0\n";

pub fn judge_input(tests: &[Test]) -> String {
    tests.iter().map(|test| test.task().to_string()).collect::<String>() + END_MARK
}
