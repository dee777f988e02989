//! Pictures of an answer, as text, SVG and Graphviz, and a [`Booklet`] of levels to print.
//!
//! ```
//! use tempter::draw::Scene;
//! use tempter::{Limits, Options, Puzzle};
//!
//! let puzzle: Puzzle = "S.D".parse()?;
//! let task = puzzle.with_steps(2);
//! let scene = Scene::of_answer(task, &task.solve(Options::default(), &Limits::default()).answer);
//! assert!(scene.text().to_string().contains("S───D"));
//! assert!(scene.svg().to_string().starts_with("<svg"));
//! # Ok::<(), tempter::InputError>(())
//! ```

mod booklet;
mod circle;
mod dot;
mod figure;
mod heat;
mod json;
mod lists;
mod scene;
mod strokes;
mod svg;
mod text;
mod words;

use std::fmt;

pub use self::booklet::Booklet;
pub use self::scene::Scene;
use crate::Position;

/// Text that is made as it is printed, so that a large picture need not fit in memory.
struct Lazy<F>(F);

impl<F: Fn(&mut fmt::Formatter) -> fmt::Result> fmt::Display for Lazy<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}

/// Whether two cells of a grid touch along a side, so that there is a line between them.
fn share_a_side(&(one, other): &(Position, Position)) -> bool {
    one.distance(other) == 1
}

/// Breaks text into lines of about `width` characters, between words.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}
