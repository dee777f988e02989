//! Questions beyond YES or NO: which lengths, how long at most, how many paths, and which.

mod conflict;
mod count;
mod lengths;
mod longest;
mod paths;

pub use conflict::Conflict;
pub use count::{Count, Counts, count};
pub use lengths::{Lengths, Spectrum, lengths};
pub use longest::{Longest, longest};
pub(crate) use paths::some_paths;
pub use paths::{Paths, paths};
