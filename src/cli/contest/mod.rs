//! For contestants and problem setters: files of tests, and the search for a program's fault.

pub mod hints;
pub mod ladder;
pub mod shrink;
pub mod trial;

use tempter::generate::Test;

/// The cases in a file, unless the user says otherwise.
pub const DEFAULT_CASES: usize = 120;

/// The same for heavy cases. So many are sure to slow down every order of moves.
pub const HEAVY_CASES: usize = 5;

/// The line that ends judge input.
pub const END_MARK: &str = "0 0 0\n";

pub fn judge_input(tests: &[Test]) -> String {
    tests.iter().map(|test| test.task().to_string()).collect::<String>() + END_MARK
}
