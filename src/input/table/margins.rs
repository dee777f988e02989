//! Which fields of a table are the grid's cells.
//!
//! A spreadsheet can have labels above or beside its grid, and empty rows or columns around it. Both
//! look like cells. Where neither a size nor a [`Crop`] decides, that is an error.

use std::fmt;
use std::ops::Range;

use super::Table;
use crate::input::error::{Fault, InputError, Place};
use crate::input::meaning::{Symbol, whole_number};
use crate::input::size::Size;
use crate::maze::{MAX_CELLS, Tile};

const SIDES: [[&str; 2]; 2] = [["top", "bottom"], ["left", "right"]];

/// The sides of a spreadsheet whose labels or empty fields are no cells. On the other sides they
/// are. It parses from `none`, or from some of `top`, `bottom`, `left` and `right` with commas
/// between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop([[bool; 2]; 2]);

impl Crop {
    /// Every field is a cell.
    pub const NONE: Crop = Crop([[false; 2]; 2]);
    pub(in crate::input) const TOP: Crop = Crop([[true, false], [false; 2]]);
}

/// Text that names no sides.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected `none`, or sides such as `top,left`: top, bottom, left or right")]
pub struct CropError;

impl std::str::FromStr for Crop {
    type Err = CropError;

    fn from_str(text: &str) -> Result<Crop, CropError> {
        let mut crop = Crop::NONE;
        for name in text.split(',').map(str::trim).filter(|_| text.trim() != "none") {
            let side = SIDES.as_flattened().iter().position(|&side| side == name);
            crop.0.as_flattened_mut()[side.ok_or(CropError)?] = true;
        }
        Ok(crop)
    }
}

impl fmt::Display for Crop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = SIDES.as_flattened().iter().zip(self.0.as_flattened());
        let named: Vec<&str> = sides.filter(|(_, is_named)| **is_named).map(|it| *it.0).collect();
        f.write_str(&if named.is_empty() { "none".into() } else { named.join(",") })
    }
}

pub(in crate::input) struct Window {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// The numbers of some fields, if they count up from 0 or from 1.
pub(in crate::input) fn counts<'t>(
    mut fields: impl Iterator<Item = &'t str>,
) -> Option<Range<u64>> {
    let first = whole_number(fields.next()?).filter(|&first| first <= 1)?;
    fields.try_fold(first..first + 1, |seen, field| {
        (whole_number(field)? == seen.end).then_some(first..seen.end + 1)
    })
}

/// Whether the fields are `A`, `B`, `C`…, as a spreadsheet names its columns.
pub(in crate::input) fn are_letters<'t>(fields: impl Iterator<Item = &'t str>) -> bool {
    let mut letters = 'A'..='Z';
    fields.map(|field| field.parse().ok()).all(|it| it.is_some() && it == letters.next())
        && letters.next() > Some('B')
}

#[derive(Clone, Copy, PartialEq)]
enum Labels {
    None,
    /// They could be cells.
    Possible,
    Certain,
}

/// The rows of a table, or its columns.
struct Axis {
    /// From the first that has a filled field to the last.
    filled: Range<usize>,
    /// Whether the first of those is labels.
    labels: Labels,
    /// The widest range that can be cells.
    widest: Range<usize>,
}

impl Axis {
    fn narrowest(&self) -> Range<usize> {
        self.filled.start + usize::from(self.labels != Labels::None)..self.filled.end
    }

    /// Whether each end is in doubt.
    fn doubts(&self) -> [bool; 2] {
        [self.widest.start < self.narrowest().start, self.widest.end > self.narrowest().end]
    }

    fn cropped(&self, [at_start, at_end]: [bool; 2]) -> Range<usize> {
        let either = |is_cropped| if is_cropped { self.narrowest() } else { self.widest.clone() };
        either(at_start).start..either(at_end).end
    }

    /// Where a grid of this length can begin.
    fn starts(&self, length: usize) -> Range<usize> {
        let first = self.widest.start.max(self.filled.end.saturating_sub(length));
        let past_last =
            (self.widest.end + 1).saturating_sub(length).min(self.narrowest().start + 1);
        first..past_last
    }
}

/// For a table that can be read in two ways: both, each with its flag.
fn both_readings(axes: &[Axis; 2]) -> String {
    let mut causes = Vec::new();
    for (axis, name) in axes.iter().zip(["row", "column"]) {
        let [at_start, at_end] = axis.doubts();
        let why = if axis.labels == Labels::Possible { "counts as labels do" } else { "is empty" };
        causes.extend(at_start.then(|| format!("the first {name} {why}")));
        causes.extend(at_end.then(|| format!("the last {name} is empty")));
    }
    let size = |range: fn(&Axis) -> Range<usize>| {
        format!("{}x{}", range(&axes[0]).len(), range(&axes[1]).len())
    };
    let (widest, narrowest) = (size(|axis| axis.widest.clone()), size(Axis::narrowest));
    let (crop, causes) = (Crop(axes.each_ref().map(Axis::doubts)), causes.join(" and "));
    let fewer = if causes.contains(" and ") { ", and --crop may name fewer sides" } else { "" };
    format!(
        "{causes}, so this grid can be read in two ways: `--crop none` reads it whole, as \
         {widest}, and `--crop {crop}` leaves that out and reads {narrowest}. \
         A size line above it, such as `{widest}`, also settles it{fewer}"
    )
}

impl Table<'_> {
    /// The cells. Every row in the window has all of its columns.
    pub fn window(&self, size: Option<&Size>, crop: Option<Crop>) -> Result<Window, InputError> {
        let (axes, is_signed) = self.survey();
        // Only a size, or a sign for blanks, makes the length of a line irrelevant.
        if !self.may_have_margins || !(is_signed || size.is_some()) {
            self.check_widths(0..self.rows.len(), |fields| fields.len())?;
        } else if is_signed {
            let filled = |fields: &[bool]| fields.iter().rposition(|&it| it).map_or(0, |it| it + 1);
            self.check_widths(axes[0].filled.clone(), |fields| match filled(fields) {
                0 => axes[1].filled.end,
                found => found,
            })?;
        }
        let [rows, columns] = match (size, crop) {
            (Some(size), _) => fit(&axes, size, crop)?,
            (None, Some(Crop(sides))) => [0, 1].map(|it| axes[it].cropped(sides[it])),
            (None, None) if axes.iter().any(|axis| axis.doubts() != [false; 2]) => {
                return Err(Place::start_of(self.top().line).says(both_readings(&axes)));
            }
            (None, None) => axes.map(|axis| axis.widest),
        };
        if rows.len().saturating_mul(columns.len()) > MAX_CELLS {
            return Err(self.top().error(Fault::TooLarge));
        } else if rows.is_empty() || columns.is_empty() {
            return Err(self.top().says("the grid has no cells"));
        }
        let rows_to_check = self.rows[rows.clone()].iter().filter(|_| self.may_have_margins);
        for (row, it) in (1..).zip(rows_to_check) {
            let found = self.fields(it.text).count().saturating_sub(columns.start);
            if found < columns.len() {
                let fault = Fault::RowLength { row, found, expected: columns.len() };
                return Err(it.line.place.error(fault));
            }
        }
        Ok(Window { rows, columns })
    }

    /// `width` hears which fields of a row are filled.
    fn check_widths(
        &self,
        rows: Range<usize>,
        width: impl Fn(&[bool]) -> usize,
    ) -> Result<(), InputError> {
        let (mut expected, mut filled) = (None, Vec::new());
        for (row, it) in (1..).zip(&self.rows[rows]) {
            filled.clear();
            filled.extend(self.fields(it.text).take(MAX_CELLS + 2).map(|field| !field.is_empty()));
            let (found, expected) = (width(&filled), *expected.get_or_insert(width(&filled)));
            if found != expected {
                let ragged = it.line.place.error(Fault::Ragged { row, found, expected });
                // A field that is no cell is the better clue to what is wrong.
                return Err(self.refusal_through(it.line.place.line).unwrap_or(ragged));
            }
        }
        Ok(())
    }

    /// The error for the first field that is no cell, down to this line.
    fn refusal_through(&self, last: usize) -> Option<InputError> {
        self.rows.iter().take_while(|row| row.line.place.line <= last).find_map(|row| {
            let is_foreign = |it: &&str| !it.is_empty() && self.alphabet.cell(it).is_none();
            let field = self.fields(row.text).find(is_foreign)?;
            Some(self.place_of(row.line, field).error(self.alphabet.refusal(field)))
        })
    }

    /// Both axes, and whether a blank cell has a sign, so that no empty field is a cell.
    fn survey(&self) -> ([Axis; 2], bool) {
        let whole = |length| Axis { filled: 0..length, labels: Labels::None, widest: 0..length };
        if !self.may_have_margins {
            let columns = self.fields(self.rows[0].text).count();
            return ([whole(self.rows.len()), whole(columns)], false);
        }
        let (mut first, mut last, mut width) = ([usize::MAX; 2], [0; 2], 0);
        for (row, fields) in self.rows().enumerate() {
            for (column, field) in fields.enumerate() {
                width = width.max(column + 1);
                if !field.is_empty() {
                    first = [first[0].min(row), first[1].min(column)];
                    last = [last[0].max(row + 1), last[1].max(column + 1)];
                }
            }
        }
        let filled = [0, 1].map(|axis| first[axis].min(last[axis])..last[axis]);
        let (labels, has_corner) = self.labels(&filled);
        let [rows, columns] = [0, 1].map(|axis| Axis {
            filled: filled[axis].clone(),
            labels: labels[axis],
            widest: 0..0,
        });
        let inner = Window { rows: rows.narrowest(), columns: columns.narrowest() };
        let is_sign = |field| {
            let symbol = self.alphabet.cell(field).map(|cell| cell.symbol);
            matches!(symbol, Some(Symbol::Tile(Tile::Free) | Symbol::MinusOne))
        };
        let is_signed = !self.alphabet.has(' ') && self.within(&inner).any(|(_, it)| is_sign(it));
        let with_widest = |axis: Axis, length| {
            let widest = if is_signed || has_corner { axis.filled.clone() } else { 0..length };
            let start =
                if axis.labels == Labels::Certain { axis.narrowest().start } else { widest.start };
            Axis { widest: start..widest.end, ..axis }
        };
        ([with_widest(rows, self.rows.len()), with_widest(columns, width)], is_signed)
    }

    /// The labels above the columns and beside the rows, and whether both stand as pandas writes them.
    fn labels(&self, [rows, columns]: &[Range<usize>; 2]) -> ([Labels; 2], bool) {
        if rows.is_empty() {
            return ([Labels::None; 2], false);
        }
        let field = |row: usize, column| self.fields(self.rows[row].text).nth(column).unwrap_or("");
        let corner = usize::from(field(rows.start, columns.start).is_empty());
        let top = || {
            let fields = self.fields(self.rows[rows.start].text).chain(std::iter::repeat(""));
            fields.take(columns.end).skip(columns.start + corner)
        };
        let left = counts(rows.clone().skip(corner).map(|row| field(row, columns.start)));
        if are_letters(top()) && top().any(|it| self.alphabet.cell(it).is_none()) {
            let has_both = corner == 1 && left.is_some();
            let beside = if has_both { Labels::Certain } else { Labels::None };
            return ([Labels::Certain, beside], has_both);
        }
        let top = counts(top());
        let from_zero =
            |labels: &Option<Range<u64>>| labels.as_ref().is_some_and(|it| it.start == 0);
        if corner == 1 && from_zero(&top) && from_zero(&left) {
            return ([Labels::Certain; 2], true);
        }
        let may_be_labels = rows.len() > 1
            && columns.len() > 1
            && (corner == 0 || (top.is_some() && left.is_some()));
        let is_cell = |label: u64| self.alphabet.symbol(&label.to_string()).is_some();
        let labels = [top, left].map(|labels| match labels.filter(|_| may_be_labels) {
            None => Labels::None,
            Some(labels) if labels.clone().all(is_cell) => Labels::Possible,
            Some(_) => Labels::Certain,
        });
        (labels, false)
    }
}

/// The window of this size that leaves out nothing but labels and empty fields.
fn fit(axes: &[Axis; 2], size: &Size, crop: Option<Crop>) -> Result<[Range<usize>; 2], InputError> {
    let whole = (axes[0].widest.len(), axes[1].widest.len());
    let fits = |&(rows, columns): &(usize, usize)| {
        !axes[0].starts(rows).is_empty() && !axes[1].starts(columns).is_empty()
    };
    let shape = size.shapes().find(|&shape| shape == whole).or_else(|| size.shapes().find(fits));
    let (rows, columns) = shape.ok_or_else(|| size.mismatch(whole.0, whole.1))?;
    let range = |axis: usize, length| {
        let starts = axes[axis].starts(length);
        let has_room_at_indent = axis == 1 && starts.contains(&size.indent);
        let start = match crop {
            Some(Crop(sides)) if sides[axis][0] => starts.end - 1,
            // A grid begins in the column of its size line.
            None if has_room_at_indent && axes[1].labels == Labels::None => size.indent,
            None if starts.len() > 1 => {
                let ([first, last], name) = (SIDES[axis], ["rows", "columns"][axis]);
                return Err(size.place.says(format!(
                    "the grid below has more {name} than this says, and those left over may be at \
                     either end: `--crop {first}` or `--crop {last}` says which"
                )));
            }
            _ => starts.start,
        };
        Ok(start..start + length)
    };
    Ok([range(0, rows)?, range(1, columns)?])
}
