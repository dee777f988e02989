//! The rows of a grid, split into fields. No field is dropped, and none has a meaning yet.
//!
//! [`layout`] recognises how the rows are written, and [`margins`] which fields are the grid's cells.
//! The fields stay slices of their lines, so a table needs little memory beyond them.

pub(super) mod array;
pub(super) mod drawing;
mod layout;
mod margins;
mod split;

pub use self::margins::{Crop, CropError};
pub(super) use self::margins::{Window, are_letters, counts};

use self::drawing::Drawing;
use self::split::Split;
use super::error::Place;
use super::lines::Line;
use super::meaning::Alphabet;
use crate::maze::Position;

#[derive(Clone, Copy)]
struct Row<'l> {
    line: &'l Line,
    /// The part of the line that holds the fields.
    text: &'l str,
}

pub(super) struct Table<'l> {
    /// There is at least one.
    rows: Vec<Row<'l>>,
    split: Split,
    /// Whether it can have labels or an empty margin, as a spreadsheet can. Otherwise every field
    /// is a cell.
    may_have_margins: bool,
    drawing: Option<Drawing<'l>>,
    alphabet: &'l Alphabet,
}

impl<'l> Table<'l> {
    pub fn top(&self) -> Place {
        self.rows[0].line.place
    }

    /// The fields of a text that is written as the rows are.
    pub fn fields<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        self.split.fields(text, self.alphabet)
    }

    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = &'l str>> {
        self.rows.iter().map(|row| self.fields(row.text))
    }

    /// The fields in a window, in reading order, each with its line.
    pub fn within(&self, window: &Window) -> impl Iterator<Item = (&'l Line, &'l str)> {
        let (skipped, columns) = (window.columns.start, window.columns.len());
        self.rows[window.rows.clone()].iter().flat_map(move |row| {
            self.fields(row.text).skip(skipped).take(columns).map(|field| (row.line, field))
        })
    }

    pub fn place_of(&self, line: &Line, field: &str) -> Place {
        // The dots of an ellipsis are not in the line.
        let is_in_line = line.text().as_bytes().as_ptr_range().contains(&field.as_ptr());
        if is_in_line || field.is_empty() { line.place_of(field) } else { line.place }
    }

    /// The place of a window's cell, by its rank in reading order.
    pub fn place_of_cell(&self, window: &Window, rank: usize) -> Place {
        self.within(window).nth(rank).map_or(self.top(), |(line, field)| self.place_of(line, field))
    }

    pub fn has_one_character_a_cell(&self) -> bool {
        self.split == Split::Characters
    }

    /// Whether a row of blank cells could have been saved as an empty line.
    pub fn may_lack_empty_rows(&self) -> bool {
        self.may_have_margins || self.rows().all(|fields| fields.count() == 1)
    }

    pub fn is_drawing(&self) -> bool {
        self.drawing.is_some()
    }

    pub fn drawn_fences(&self) -> impl Iterator<Item = (Position, Position)> {
        self.drawing.iter().flat_map(Drawing::fences)
    }
}
