//! A level in play: what a player's marks amount to, which of them are wrong, and what to do next.
//!
//! [`review`] applies the rules to the marks and needs no search. [`check`] also compares them with
//! the solution, and [`hint`] climbs the ladder of deductions from them.

mod check;
mod grounds;
mod hint;
mod links;
mod marks;
mod referee;
mod review;

pub use check::{Check, Mistake, PlayError, Status};
pub use hint::{Advice, Hint, HintStep, Role};
pub use marks::{Marks, MarksError};
pub use review::{Breach, Review};
