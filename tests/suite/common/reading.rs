//! The notations that the tests of input read by.

use tempter::{Game, Notation, Puzzle, Reader};

const fn of_rules(rules: Option<Game>) -> Notation {
    Notation { rules, legend: None, crop: None, start: None, door: None }
}

pub const MAZE: Notation = of_rules(None);
pub const NUMBRIX: Notation = of_rules(Some(Game::Numbrix));
pub const ZIP: Notation = of_rules(Some(Game::Zip));
pub const STROKE: Notation = of_rules(Some(Game::Stroke));

pub fn legend(text: &str) -> Notation {
    Notation { legend: Some(text.parse().unwrap()), ..MAZE }
}

pub fn puzzles(notation: &Notation, bytes: impl AsRef<[u8]>) -> Result<Vec<Puzzle>, String> {
    let all = Reader::new(bytes.as_ref()).notation(notation.clone());
    all.map(|puzzle| puzzle.map_err(|error| error.to_string())).collect()
}
