//! A scene as data, for a program that draws it in a style of its own.

use std::collections::BTreeSet;

use serde::{Serialize, Serializer};

use super::scene::{Scene, Shade};
use crate::{Adjacency, NodeName, Position};

#[derive(Serialize)]
struct Data<'s> {
    title: &'s str,
    caption: &'s str,
    cells: Vec<Vec<Cell<'s>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    adjacency: Option<Adjacency>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<Vec<(Position, Position)>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_loop: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    links: Vec<(Position, Position)>,
    fences: Vec<(Position, Position)>,
    ringed: &'s BTreeSet<Position>,
    path: Option<Vec<Position>>,
    is_no: bool,
    legend: Vec<(Shade, &'static str)>,
}

#[derive(Serialize)]
struct Cell<'s> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'s NodeName>,
    tile: char,
    label: Option<&'s str>,
    shade: Shade,
}

/// As one object, in which a cell is `[row, column]`. It has `title`, `caption`, `fences`, the
/// `ringed` cells, and a `path` or null, which `is_no` if it only illustrates a NO. `cells` has
/// the rows, and for each cell its `tile`, its `label` or null, and its `shade`: `wall`, `free`,
/// `light`, `dark` or `unusable`. `legend` pairs the last three with their meanings.
///
/// Only a puzzle that has them gets `links`, `is_loop`, and an `adjacency` of `king` or `knight`. A graph
/// has `edges`, and its nodes are the cells of one row, each with its `name`.
impl Serialize for Scene<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let puzzle = self.puzzle;
        let cell = |at| Cell {
            name: puzzle.node_name(at),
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
            adjacency: puzzle.adjacency().filter(|&it| it != Adjacency::Sides),
            edges: puzzle.is_graph().then(|| puzzle.joined_pairs().collect()),
            is_loop: puzzle.is_loop(),
            links: puzzle.links().collect(),
            fences: puzzle.fences().collect(),
            ringed: &self.ringed,
            path: self.path.as_ref().map(|path| path.positions().collect()),
            is_no: self.is_no,
            legend: self.legend().collect(),
        };
        data.serialize(serializer)
    }
}
