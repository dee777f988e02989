//! Questions beyond YES or NO: which lengths, how long at most, how many paths, and which.

mod count;
mod lengths;
mod longest;
mod paths;

pub use count::{Count, count};
pub use lengths::{Lengths, Spectrum, lengths, spectrum};
pub use longest::{Longest, longest};
pub use paths::{Paths, paths};
