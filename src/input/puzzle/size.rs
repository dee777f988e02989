//! The line above a grid that gives its size, which must be told from a row of numbers.

use crate::input::error::InputError;
use crate::input::grid::{Alphabet, Parser, Spacing};
use crate::input::row::Row;
use crate::maze::{Length, Puzzle};

/// The first puzzle in some rows.
pub(super) struct Taken {
    pub puzzle: Puzzle,
    /// How many of the rows it took, with its size.
    pub rows: usize,
    pub is_sized: bool,
}

type Reading = Result<Taken, InputError>;

fn all_of(rows: &[Row], puzzle: Puzzle) -> Taken {
    Taken { puzzle, rows: rows.len(), is_sized: false }
}

pub(super) fn is_end_mark(rows: &[Row]) -> bool {
    matches!(rows, [row] if row.as_size().is_some_and(|it| it == [0, 0] || it == [0, 0, 0]))
}

/// The first table in the rows, or `None` if they are no table. Only the first can lack a size.
pub(super) fn table(
    rows: &[Row],
    parser: Parser,
    is_first: bool,
    has_rules: bool,
) -> Option<Reading> {
    let puzzle = |rows, width| Some(parser.table(rows, width)?.and_then(|it| parser.puzzle(it)));
    let as_row = is_first.then(|| puzzle(rows, None)).flatten();
    let as_row = as_row.map(|puzzle| Ok(all_of(rows, puzzle?)));
    let size_of = |row: &Row| row.as_size().filter(|_| !row.has_empty_field());
    let Some(size) = size_of(rows.first()?) else { return as_row };
    let (one, other) = (size[0] as usize, *size.get(1).unwrap_or(&size[0]) as usize);
    let with_size = |(height, width)| {
        let (table, rest) = rows[1..].split_at_checked(height)?;
        let empty = rest.iter().take_while(|row| row.is_empty()).count();
        let is_whole = rest.get(empty).is_none_or(|row| size_of(row).is_some());
        let puzzle = (is_whole && !table.iter().all(Row::is_empty))
            .then(|| puzzle(table, Some(width)))??;
        Some(puzzle.and_then(|it| checked(it, &size, &rows[0], 1 + height + empty, parser)))
    };
    let as_size = [(one, other), (other, one)].into_iter().filter_map(with_size).reduce(Result::or);
    match (as_row, as_size) {
        (Some(as_row), Some(as_size)) => Some(either(as_row, as_size, &rows[0], has_rules)),
        (as_row, as_size) => as_row.or(as_size),
    }
}

/// The first grid in signed rows.
pub(super) fn signed(rows: &[Row], parser: Parser, has_rules: bool) -> Reading {
    let puzzle = |rows: &[Row]| parser.signed(rows).and_then(|grid| parser.puzzle(grid));
    let as_row = || Ok(all_of(rows, puzzle(rows)?));
    let size = rows[0].as_size().filter(|_| rows.len() > 1 && !rows[0].has_inner_gap());
    let Some(size) = size else { return as_row() };
    let as_size = |end| checked(puzzle(&rows[1..end])?, &size, &rows[0], end, parser);
    let spacing = if parser.is_spaced(&rows[1]) { Spacing::Words } else { Spacing::Characters };
    let width = parser.width(&rows[1], spacing);
    let is_no_row = |row: &Row| {
        (row.words() > 1 && spacing == Spacing::Characters) || parser.width(row, spacing) != width
    };
    let is_size = |row: &Row| row.as_size().is_some() && is_no_row(row);
    if is_size(&rows[0]) && !(size.len() == 1 && as_row().is_ok()) {
        as_size((2..rows.len()).find(|&index| is_size(&rows[index])).unwrap_or(rows.len()))
    } else {
        either(as_row(), as_size(rows.len()), &rows[0], has_rules)
    }
}

/// When a line is as wide as the rows below, only the rest can tell what it is.
fn either(as_row: Reading, as_size: Reading, line: &Row, has_rules: bool) -> Reading {
    match (as_row, as_size) {
        (Ok(_), Ok(_)) if !has_rules => Err(line.place.says(
            "this may be a row or the size: write a size as in `3x2`, \
             or put a line `rules:` above a row",
        )),
        (Err(_), Ok(taken)) => Ok(taken),
        (as_row, _) => as_row,
    }
}

/// Checks that the size is true of the puzzle either way round. A third number is T.
fn checked(mut puzzle: Puzzle, size: &[u64], line: &Row, taken: usize, parser: Parser) -> Reading {
    let (rows, columns) = (puzzle.rows() as u64, puzzle.columns() as u64);
    let (one, other) = (size[0], *size.get(1).unwrap_or(&size[0]));
    if (one, other) != (rows, columns) && (other, one) != (rows, columns) {
        return Err(line.place.says(format!(
            "if this is the size, it says {one}x{other}, but the grid below is {rows}x{columns}"
        )));
    }
    match (size.get(2), parser.alphabet) {
        (Some(_), Alphabet::Game(_)) => {
            return Err(line.place.says("a level's size has no third number"));
        }
        (Some(&steps), _) => puzzle.set_length(Some(Length::Steps(steps))),
        (None, _) => {}
    }
    Ok(Taken { puzzle, rows: taken, is_sized: true })
}

/// The error for a size above lines of a row, a column and a number, in any order.
pub(super) fn clue_list(rows: &[Row]) -> Option<InputError> {
    let lines: Vec<Vec<u64>> = rows.iter().map(Row::as_size).collect::<Option<_>>()?;
    let side = *lines[0].iter().max()?;
    // The number of clues may stand on a line of its own.
    let clues = &lines[1 + usize::from(lines.get(1)?.len() == 1)..];
    let is_number_at = |index: usize| {
        let mut numbers = rustc_hash::FxHashSet::from_iter([0]);
        let is_cell = |clue: &[u64]| (0..3).all(|other| other == index || clue[other] <= side);
        clues.iter().all(|clue| clue.len() == 3 && is_cell(clue) && numbers.insert(clue[index]))
    };
    (lines[0].len() < 3 && !clues.is_empty() && (is_number_at(0) || is_number_at(2))).then(|| {
        rows[0].place.says(
            "this looks like a size and a list of clues. Such lists differ in order and origin, so \
             give it as JSON, with [number - 1, row, column] in `at` and rows and columns from 1: \
             {\"rows\": [\"..\", \"..\"], \"fill\": true, \"at\": [[0, 1, 1], [3, 2, 1]]}",
        )
    })
}
