//! What the rules of the game say of a player's marks. It takes no search, and gives nothing away.

use serde::Serialize;

use super::{Marks, MarksError, referee};
use crate::grade::Fact;
use crate::maze::{Position, Task};

/// What the rules alone say of some marks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The marks are a whole path that keeps every rule.
    #[serde(rename = "solved")]
    pub is_solved: bool,
    /// The rules that they break. A game may show these at once.
    pub breaches: Vec<Breach>,
    /// Every link: those drawn, and those between neighbours whose numbers follow each other.
    pub links: Vec<(Position, Position)>,
    /// In a level that is played by numbers, every number with its cell, in rising order: the
    /// level's, the player's, and those that follow along a line.
    pub numbers: Vec<(u64, Position)>,
}

/// Marks that together break a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Breach {
    /// Its kind, by a name that stays the same in later releases.
    pub rule: &'static str,
    /// A short sentence to show beside the cells.
    pub caption: String,
    /// Where it is.
    pub cells: Vec<Position>,
    /// The marks that take part. At least one of them is wrong.
    pub marks: Vec<Fact>,
}

impl Task<'_> {
    /// Applies the rules to a player's marks. It is quick enough for every move.
    ///
    /// # Errors
    /// If a mark is off the grid, joins cells that are no neighbours, or is a line that turns back.
    pub fn review(self, marks: &Marks) -> Result<Review, MarksError> {
        marks.fit(self.puzzle).map(|()| referee::review(self, marks))
    }
}
