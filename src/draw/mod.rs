//! Pictures of an answer, as text and as SVG.
//!
//! ```
//! use tempter::Case;
//! use tempter::draw::Scene;
//!
//! let case = Case { maze: "S.D".parse()?, steps: 2 };
//! let scene = Scene::of_answer(&case, &tempter::solve(&case).answer);
//! assert!(scene.to_text().contains("S───D"));
//! assert!(scene.to_svg().starts_with("<svg"));
//! # Ok::<(), tempter::InputError>(())
//! ```

mod scene;
mod svg;
mod text;

pub use self::scene::Scene;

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
