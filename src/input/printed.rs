//! A path as `--path` prints it: its moves, or its cells or nodes where the moves have no letters.

use crate::maze::{Move, NodeName, Path, Position, Task};
use crate::values::Location;

/// The solution that a text names, or why it is none.
pub(crate) fn read_path(task: Task, text: &str) -> Result<Path, String> {
    let puzzle = task.puzzle;
    if !puzzle.board().has_four_moves() {
        let cells = names(text)?.into_iter().map(|name| Location::Node(name).on(puzzle));
        let cells: Vec<Position> = cells.collect::<Result<_, _>>()?;
        return Path::along(task, &cells).map_err(|why| why.to_string());
    }
    let (start, letters) = match puzzle.start() {
        Some(start) => (start, text),
        None => {
            let (first, rest) = first_word(text);
            (first.parse().map_err(|why| format!("for its first cell, {why}"))?, rest)
        }
    };
    let way = |letter: char| match "UDLR".find(letter) {
        Some(index) => Ok(Move::ALL[index]),
        None => Err(format!("expected a move U, D, L or R, but found {letter:?}")),
    };
    let moves = letters.chars().map(way).collect::<Result<_, _>>()?;
    Path::through(task, start, moves).map_err(|why| why.to_string())
}

/// A text's first word, and what follows the blanks after it.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// Words, and JSON strings, which may hold blanks.
fn names(mut text: &str) -> Result<Vec<NodeName>, &'static str> {
    let mut names = Vec::new();
    while !text.is_empty() {
        if text.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(text).into_iter();
            names.push(strings.next().and_then(Result::ok).ok_or("a name in quotes is broken")?);
            text = text[strings.byte_offset()..].trim_start();
        } else {
            let (word, rest) = first_word(text);
            names.push(NodeName::of_word(word));
            text = rest;
        }
    }
    Ok(names)
}
