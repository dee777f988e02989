//! What the tests of input share.

use tempter::{Game, Notation, Puzzle, Reader};

use super::mazes::Dice;

const fn of_rules(rules: Option<Game>) -> Notation {
    Notation {
        rules,
        legend: None,
        crop: None,
        start: None,
        door: None,
        adjacency: None,
        is_loop: false,
        edges: false,
    }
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

/// Each text must be an error with its message.
#[track_caller]
pub fn assert_refused(notation: &Notation, cases: &[(&str, &str)]) {
    for (text, message) in cases {
        let error = puzzles(notation, text).expect_err(text);
        assert!(error.contains(message), "{text:?} gave {error:?}");
    }
}

/// The first text must give the puzzles of the second.
#[track_caller]
pub fn assert_same(notation: &Notation, saved: &str, typed: &str) {
    assert_eq!(puzzles(notation, saved), Ok(puzzles(notation, typed).unwrap()), "{saved:?}");
}

/// After fewer than `changes`, each of which drops a byte, or adds a sign or any byte.
pub fn damaged(bytes: &[u8], changes: usize, signs: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..dice.below(changes) {
        let at = dice.below(bytes.len() + 1);
        match dice.below(4) {
            0 if at < bytes.len() => _ = bytes.remove(at),
            1 => bytes.insert(at, dice.below(256) as u8),
            _ => bytes.insert(at, signs[dice.below(signs.len())]),
        }
    }
    bytes
}
