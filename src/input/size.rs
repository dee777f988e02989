//! The line above a grid that gives its size: `9`, `6 7`, `6x7`, or with T `6 7 20`.

use super::error::{Fault, InputError, Place};
use super::lines::Line;
use super::meaning::{Alphabet, Signs};
use super::words::{is_delimiter, is_digit, is_separator, number, plain};

/// No size line has nearly so many bytes, so a long row is not taken apart to find out.
const MAX_SIZE_BYTES: usize = 200;

pub(super) struct Size {
    pub rows: usize,
    pub columns: usize,
    pub steps: Option<u64>,
    /// Whether an `x` joins them, so that the line is no row.
    pub is_certain: bool,
    /// Whether it may give the columns first. A judge's header may not.
    pub may_turn: bool,
    /// The empty fields before it.
    pub indent: usize,
    pub place: Place,
}

impl Size {
    pub fn of(line: &Line, alphabet: &Alphabet) -> Option<Size> {
        let (numbers, indent) = (numbers_in(line)?, Size::indent_of(line));
        let side = |index: usize| usize::try_from(*numbers.get(index).unwrap_or(&numbers[0])).ok();
        let (rows, columns, steps) = (side(0)?, side(1)?, numbers.get(2).copied());
        let is_certain = line.text().contains(['x', '×']) && line.words().count() < numbers.len();
        // A spreadsheet's row with a number in it is no size, unless that stands first.
        let is_row = indent > 0 && !is_certain && line.text().contains([',', ';']);
        let has_own_steps = matches!(alphabet.signs, Signs::Game(_));
        let is_size = rows > 0 && columns > 0 && !is_row && !(steps.is_some() && has_own_steps);
        let place = line.place;
        is_size.then_some(Size { rows, columns, steps, is_certain, may_turn: true, indent, place })
    }

    pub fn of_header(rows: usize, columns: usize, indent: usize, place: Place) -> Size {
        Size { rows, columns, steps: None, is_certain: true, may_turn: false, indent, place }
    }

    pub fn indent_of(line: &Line) -> usize {
        let before = line.text().chars().take_while(|&character| is_separator(character));
        before.filter(|&character| is_delimiter(character)).count()
    }

    /// The rows and columns that it can mean, as written first.
    pub fn shapes(&self) -> impl Iterator<Item = (usize, usize)> {
        let turned =
            (self.may_turn && self.rows != self.columns).then_some((self.columns, self.rows));
        [(self.rows, self.columns)].into_iter().chain(turned)
    }

    /// The error for a grid of another size.
    pub fn mismatch(&self, rows: usize, columns: usize) -> InputError {
        let (one, other) = (self.rows, self.columns);
        let subject =
            if self.is_certain { "this line says" } else { "if this is the size, it says" };
        let why = format!("{subject} {one}x{other}, but the grid below is {rows}x{columns}");
        let may_be_edges = columns == 2 && !self.is_certain;
        self.place.error(if may_be_edges { Fault::MayBeEdges(why) } else { Fault::Other(why) })
    }
}

/// The one to three numbers of a line that has nothing else, and no empty field between them.
pub(super) fn numbers_in(line: &Line) -> Option<Vec<u64>> {
    let text = Some(line.trimmed()).filter(|text| text.len() <= MAX_SIZE_BYTES)?;
    let is_bare = text.starts_with(is_digit)
        && text.ends_with(is_digit)
        && !text.split(is_delimiter).any(|field| field.chars().all(is_separator));
    let parts = text.split(|c| is_separator(c) || matches!(plain(c), 'x' | 'X'));
    let numbers: Vec<u64> = parts.filter(|it| !it.is_empty()).map(number).collect::<Option<_>>()?;
    (is_bare && numbers.len() <= 3).then_some(numbers)
}

/// `0 0` or `0 0 0`, in the place of a size.
pub(super) fn is_end_mark(line: &Line) -> bool {
    numbers_in(line).is_some_and(|numbers| numbers == [0, 0] || numbers == [0, 0, 0])
}

/// The error for a size above lines of a row, a column and a number, in any order.
pub(super) fn clue_list(lines: &[Line]) -> Option<InputError> {
    let all: Vec<Vec<u64>> = lines.iter().map(numbers_in).collect::<Option<_>>()?;
    let side = *all.first()?.iter().max()?;
    // The number of clues may stand on a line of its own.
    let clues = &all[1 + usize::from(all.get(1)?.len() == 1)..];
    let is_number_at = |index: usize| {
        let mut numbers = rustc_hash::FxHashSet::from_iter([0]);
        let is_cell = |clue: &[u64]| (0..3).all(|other| other == index || clue[other] <= side);
        clues.iter().all(|clue| clue.len() == 3 && is_cell(clue) && numbers.insert(clue[index]))
    };
    (all[0].len() < 3 && !clues.is_empty() && (is_number_at(0) || is_number_at(2))).then(|| {
        lines[0].place.says(
            "this looks like a size and a list of clues. Such lists differ in order and origin, so \
             give it as JSON, with [number - 1, row, column] in `at` and rows and columns from 1: \
             {\"rows\": [\"..\", \"..\"], \"fill\": true, \"at\": [[0, 1, 1], [3, 2, 1]]}",
        )
    })
}
