//! The cells in the text of rows.

use super::alphabet::{Alphabet, Symbol};
use super::{Grid, Parser};
use crate::input::error::{Fault, InputError, Place};
use crate::input::row::{Row, fields, is_comma};
use crate::input::words::{is_separator, words};
use crate::maze::{Move, Tile};

/// What one cell is.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::input) enum Spacing {
    Characters,
    Words,
}

impl Parser<'_> {
    /// Adds the cells of a text that begins at `place`.
    pub fn scan(
        self,
        text: &str,
        mut place: Place,
        spacing: Spacing,
        grid: &mut Grid,
    ) -> Result<(), InputError> {
        let (alphabet, before, mut end) = (self.alphabet, grid.len(), 0);
        // The judge's own signs are nearly all of a large input, and need none of the cases below.
        let is_judge = *alphabet == Alphabet::Judge && spacing == Spacing::Characters;
        // Unlike `all`, the fold takes no branch for each cell.
        if is_judge && text.bytes().fold(true, |all, byte| all & b".XSD".contains(&byte)) {
            return self.scan_judge_signs(text.as_bytes(), place, grid);
        }
        let is_bar = |character| character == '|' && alphabet.has_fences();
        for word in words(text, 0) {
            place = place.after(&text[std::mem::replace(&mut end, word.end())..word.offset]);
            for piece in word.text.split_inclusive(|c| spacing == Spacing::Characters || is_bar(c))
            {
                let text = piece.strip_suffix(is_bar).unwrap_or(piece);
                let unfenced = || text.strip_suffix('_').filter(|_| alphabet.has_fences());
                let free = Symbol::Tile(Tile::Free);
                if let Some(symbol) = alphabet.symbol(text) {
                    grid.push(symbol, place)?;
                } else if let Some(symbol) = unfenced().and_then(|text| alphabet.symbol(text)) {
                    grid.push(symbol, place)?;
                    grid.fence_last(Move::Down, place);
                } else if text == "…" && alphabet.symbol(".") == Some(free) {
                    (0..3).try_for_each(|_| grid.push(free, place))?;
                } else if !text.is_empty() {
                    return Err(place.error(alphabet.refusal(text)));
                }
                if text.len() < piece.len() && grid.len() == before {
                    return Err(place.says("a fence `|` must stand between two cells"));
                } else if text.len() < piece.len() {
                    grid.fence_last(Move::Right, place);
                }
                self.room.check_copy(grid.bytes_to_move(), grid.marks(), place)?;
                place = place.after(piece);
            }
        }
        Ok(())
    }

    fn scan_judge_signs(
        self,
        signs: &[u8],
        from: Place,
        grid: &mut Grid,
    ) -> Result<(), InputError> {
        for (column, &sign) in (from.column..).zip(signs) {
            let place = Place { column, ..from };
            if sign == b'S' || sign == b'D' {
                grid.push(
                    Symbol::Tile(if sign == b'S' { Tile::Start } else { Tile::Door }),
                    place,
                )?;
                self.room.check_copy(grid.bytes_to_move(), grid.marks(), place)?;
            } else {
                grid.push_cell(sign == b'.', place)?;
            }
        }
        Ok(())
    }

    /// Reads rows as a table, or gives `None` if they are not one. A known `width` crops empty
    /// fields beyond it.
    pub fn table(self, rows: &[Row], width: Option<usize>) -> Option<Result<Grid, InputError>> {
        let expected = width.unwrap_or(rows.first()?.fields());
        let mut grid = Grid::new(expected, rows.first()?.place);
        let mut ragged = None;
        for (row, line) in (1..).zip(rows) {
            let (mut place, mut found) = (line.place, 0);
            for (column, field) in (1..).zip(fields(&line.text)) {
                let (before, is_empty) = (grid.len(), field.chars().all(is_separator));
                let is_cropped = is_empty && width.is_some_and(|width| column > width);
                let taken = match is_empty {
                    true if is_cropped => continue,
                    true => grid.push_cell(true, place),
                    false => self.scan(field, place, Spacing::Words, &mut grid),
                };
                if let Err(error) = taken {
                    return (line.fields() > 1).then_some(Err(error));
                } else if grid.len() != before + 1 || grid.has_signed_blank() {
                    return None;
                }
                (place, found) = (place.after(field), column);
            }
            if line.fields() < 2 {
                return None;
            } else if found != expected {
                ragged.get_or_insert(line.place.error(Fault::Ragged { row, found, expected }));
            }
        }
        Some(ragged.map_or(Ok(grid), Err))
    }

    /// Reads rows in which every cell has a sign.
    pub fn signed(self, rows: &[Row]) -> Result<Grid, InputError> {
        let spacing = self.spacing(rows);
        let mut grid = Grid::new(0, rows[0].place);
        // Tabs before a row may indent it. Where only some rows have them, they are empty fields.
        let tabs = |row: &Row| row.indent().matches('\t').count();
        let has_spaces = rows.iter().any(|row| row.text.trim().contains([' ', ',', ';']));
        let has_fields = spacing == Spacing::Words && !has_spaces;
        for (row, line) in (1..).zip(rows) {
            if line.indent().contains(is_comma) || (has_fields && tabs(line) != tabs(&rows[0])) {
                return Err(line.place.error(Fault::EmptyField));
            }
            self.check_gaps(line)?;
            let before = grid.len();
            self.scan(&line.text, line.place, spacing, &mut grid)?;
            let (found, expected) = (grid.len() - before, grid.columns);
            if row == 1 {
                grid.columns = found;
            } else if found != expected {
                return Err(line.place.error(Fault::Ragged { row, found, expected }));
            }
        }
        Ok(grid)
    }

    /// Refuses room for a cell between two words, with no cell in it.
    fn check_gaps(self, row: &Row) -> Result<(), InputError> {
        let all = words(&row.text, 0);
        for (left, right) in all.clone().zip(all.skip(1)) {
            let gap = &row.text[left.end()..right.offset];
            let fault = if gap.matches(|c| is_comma(c) || c == '\t').count() > 1 {
                Fault::EmptyField
            } else if *self.alphabet == Alphabet::Judge && gap.matches(' ').count() > 2 {
                Fault::UnevenSpacing
            } else {
                continue;
            };
            return Err(row.place.after(&row.text[..left.end()]).error(fault));
        }
        Ok(())
    }

    /// Whether the row's cells are words.
    pub fn is_spaced(self, row: &Row) -> bool {
        let alphabet = self.alphabet;
        let mut all = words(&row.text, 0).filter(|it| it.text != "|" || !alphabet.has_fences());
        match (all.next(), all.next(), alphabet) {
            (Some(word), None, Alphabet::Legend(_)) => alphabet.symbol(word.text).is_some(),
            (_, second, _) => second.is_some(),
        }
    }

    fn spacing(self, rows: &[Row]) -> Spacing {
        // A column of numbers is told from rows of single digits by their size.
        let is_one_cell = |row: &Row| match self.alphabet.symbol(row.text.trim()) {
            Some(Symbol::Number(it)) => it <= rows.len() as u64 && !row.text.starts_with('0'),
            Some(Symbol::MinusOne) => rows.len() > 1,
            _ => row.text.trim().chars().nth(1).is_none(),
        };
        match rows.iter().any(|row| self.is_spaced(row)) || rows.iter().all(is_one_cell) {
            true => Spacing::Words,
            false => Spacing::Characters,
        }
    }

    /// The number of cells in a row, if it is made of cells.
    pub fn width(self, row: &Row, spacing: Spacing) -> Option<usize> {
        let mut grid = Grid::new(0, row.place);
        self.scan(&row.text, row.place, spacing, &mut grid).ok().map(|()| grid.len())
    }
}
