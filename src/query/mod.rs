//! Questions beyond YES or NO: which lengths, how long at most, how many paths, and which.

mod censuses;
mod conflict;
mod count;
mod lengths;
mod longest;
mod paths;
mod sample;

pub use censuses::Lengths;
pub use conflict::Conflict;
pub use count::{Count, Counts, CountsByCell};
pub use lengths::Spectrum;
pub use longest::Longest;
pub use paths::Paths;
pub(crate) use paths::some_paths;
