//! Levels with exactly one solution, at the grade asked for.
//!
//! ```
//! use tempter::design::{self, Style};
//! use tempter::grade::Grade;
//! use tempter::{Game, Limits};
//!
//! let style = Style::default().grade(Grade::Medium).seed(1);
//! let pack = design::pack(Game::Zip, (5, 5), 3, style, &Limits::default());
//! assert_eq!((pack.levels.len(), pack.shortfall), (3, None));
//! print!("{}", pack.levels[0].puzzle);
//! ```

mod clues;
mod compact;
mod options;
mod order;
mod pack;
mod pattern;
mod plant;
mod repair;
mod shape;
mod symmetry;
mod walls;

pub use compact::{CompactPack, Solved, compact_pack, shaped_pack};
pub use options::{DesignError, Level, Pack, Style};
pub use pack::pack;
pub use repair::repair;
pub use shape::{Shape, ShapeError};

use crate::budget::{Budget, Stop};
use crate::grade::{self, Grading};
use crate::maze::{Puzzle, Task};

/// Every game asks the player to fill the grid, so a level has its T.
fn task_of(level: &Puzzle) -> Task<'_> {
    level.task().expect("a level is filled")
}

/// The solver has the last word on every level, whatever made it.
fn graded(puzzle: Puzzle, budget: &Budget) -> Result<Level, Stop> {
    match grade::grade(task_of(&puzzle), budget)? {
        Grading::One(graded) => Ok(Level { puzzle, graded }),
        _ => panic!("a draft has exactly one solution"),
    }
}
