//! Levels with exactly one solution, at the grade asked for.
//!
//! ```
//! use tempter::design::{self, Shape, Style};
//! use tempter::grade::Grade;
//! use tempter::{Game, Limits};
//!
//! let style = Style::default().grade(Grade::Medium).seed(1);
//! let pack = design::pack(Game::Zip, &Shape::rectangle(5, 5)?, 3, style, &Limits::default())?;
//! assert_eq!((pack.levels().len(), pack.shortfall), (3, None));
//! pack.levels().for_each(|level| println!("{}", level.puzzle));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod band;
mod clues;
mod fences;
mod level;
mod options;
mod order;
mod pack;
mod packed;
mod pattern;
mod plant;
mod repair;
mod shape;
mod symmetry;
mod walls;

pub use band::Band;
pub use level::{Level, remove_grading};
pub use options::{DesignError, Style};
pub use pack::{Pack, pack, pack_except};
pub use repair::repair;
pub use shape::{Shape, ShapeError};

use crate::maze::{Game, Puzzle, Task};

/// Every game asks the player to fill the grid, so a level has its T.
fn task_of(level: &Puzzle) -> Task<'_> {
    level.task().expect("a level is filled")
}

/// Whether every level of the game has a number on both ends of its path.
fn shows_ends(game: Game) -> bool {
    matches!(game, Game::Zip | Game::Hidato)
}
