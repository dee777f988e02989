//! A scene as data, for a program that draws it in a style of its own.

use std::collections::BTreeSet;

use serde::{Serialize, Serializer};

use super::scene::{Scene, Shade};
use crate::maze::Position;

#[derive(Serialize)]
struct Data<'s> {
    title: &'s str,
    caption: &'s str,
    cells: Vec<Vec<Cell<'s>>>,
    fences: Vec<(Position, Position)>,
    ringed: &'s BTreeSet<Position>,
    path: Option<Vec<Position>>,
    is_no: bool,
    legend: Vec<(Shade, &'static str)>,
}

#[derive(Serialize)]
struct Cell<'s> {
    tile: char,
    label: Option<&'s str>,
    shade: Shade,
}

/// As one object, in which a cell is `[row, column]`. It has `title`, `caption`, `fences`, the
/// `ringed` cells, and a `path` or null, which `is_no` if it only illustrates a NO. `cells` has
/// the rows, and for each cell its `tile`, its `label` or null, and its `shade`: `wall`, `free`,
/// `light`, `dark` or `unusable`. `legend` pairs the last three with their meanings.
impl Serialize for Scene<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let puzzle = self.puzzle;
        let cell = |at| Cell {
            tile: puzzle.tile(at).letter(),
            label: self.label(at),
            shade: self.shade(at),
        };
        let row =
            |row| (1..=puzzle.columns()).map(|column| cell(Position::new(row, column))).collect();
        let data = Data {
            title: &self.title,
            caption: &self.caption,
            cells: (1..=puzzle.rows()).map(row).collect(),
            fences: puzzle.fences().collect(),
            ringed: &self.ringed,
            path: self.path.as_ref().map(|path| path.positions().collect()),
            is_no: self.is_no,
            legend: self.legend().collect(),
        };
        data.serialize(serializer)
    }
}
