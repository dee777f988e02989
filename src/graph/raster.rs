//! A graph laid out on its bounding rectangle, line by line across the shorter side.

use super::{Node, Plane};
use crate::maze::{Move, Position};

pub(crate) struct Raster {
    /// The cells of a line, and the lines.
    pub width: usize,
    pub lines: usize,
    corner: Position,
    is_transposed: bool,
    is_reversed: bool,
}

/// A place of the rectangle that has a node.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub node: Node,
    /// Whether the node is joined to the next place in its line, and to its place in the next line.
    pub has_next: bool,
    pub has_below: bool,
}

impl Raster {
    /// For a graph without virtual ends. The lines run in the direction in which the ends come latest.
    pub fn of(graph: Plane) -> Raster {
        let range = |line: fn(Position) -> usize| {
            let lines = graph.nodes().map(|node| line(graph.position(node)));
            lines.fold((usize::MAX, 0), |(least, most), it| (least.min(it), most.max(it)))
        };
        let ((top, bottom), (left, right)) = (range(|at| at.row), range(|at| at.column));
        let (rows, columns, corner) =
            (bottom - top + 1, right - left + 1, Position::new(top, left));
        let (width, lines) = (rows.min(columns), rows.max(columns));
        let raster =
            Raster { width, lines, corner, is_transposed: rows < columns, is_reversed: false };
        let ranks = raster.rank(graph, 0) + raster.rank(graph, graph.door());
        Raster { is_reversed: ranks + 1 < width * lines, ..raster }
    }

    /// The node's place in the order of the sweep.
    pub fn rank(&self, graph: Plane, node: Node) -> usize {
        let at = graph.position(node);
        let (row, column) = (at.row - self.corner.row, at.column - self.corner.column);
        let rank =
            if self.is_transposed { column * self.width + row } else { row * self.width + column };
        if self.is_reversed { self.width * self.lines - 1 - rank } else { rank }
    }

    /// Each place, in that order.
    pub fn sites(&self, graph: Plane) -> Vec<Option<Site>> {
        let ways =
            if self.is_transposed { [Move::Down, Move::Right] } else { [Move::Right, Move::Down] };
        let ways = ways.map(|way| if self.is_reversed { way.opposite() } else { way });
        let mut sites = vec![None; self.width * self.lines];
        for node in graph.nodes() {
            let [has_next, has_below] = ways.map(|way| graph.step(node, way).is_some());
            sites[self.rank(graph, node)] = Some(Site { node, has_next, has_below });
        }
        sites
    }
}
