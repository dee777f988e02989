//! A scene in black and white, for a booklet. It leaves room for a pencil, and takes little ink.

use std::fmt::{self, Formatter};

use super::circle::Circle;
use super::scene::Scene;
use super::share_a_side;
use super::strokes::{self, centres};
use super::svg::{CELL, centre, path, side, square};
use crate::{Game, Move, Position};

impl Scene<'_> {
    /// An SVG element of no fixed size.
    pub(super) fn write_figure(&self, f: &mut Formatter) -> fmt::Result {
        let puzzle = self.puzzle;
        if let Some(circle) = Circle::of(self) {
            let (side, paint) =
                (CELL * circle.side(), r#"text-anchor="middle" style="filter: grayscale(1)""#);
            return write!(f, "<svg viewBox=\"0 0 {side} {side}\" {paint}>\n{circle}</svg>");
        }
        let (width, height) = (CELL * puzzle.columns() + 2, CELL * puzzle.rows() + 2);
        writeln!(f, r#"<svg viewBox="-1 -1 {width} {height}" text-anchor="middle">"#)?;
        let free = || puzzle.positions().filter(|&at| puzzle.is_free(at));
        let is_outside = self.outside();
        let walls =
            puzzle.positions().filter(|&at| !puzzle.is_free(at) && !is_outside[puzzle.index(at)]);
        path(f, walls.map(square), r##"fill="#777""##)?;
        path(f, free().map(square), r##"fill="none" stroke="#888" stroke-width="0.2""##)?;

        let sides = || free().flat_map(|at| at.neighbours().map(|next| (at, next)));
        let outline = sides().filter(|&(_, next)| !puzzle.is_free(next));
        let ink =
            |width| format!(r##"stroke="#000" stroke-width="{width}" stroke-linecap="round""##);
        path(f, outline.map(side), &ink(0.7))?;
        path(f, puzzle.fences().filter(share_a_side).map(side), &ink(1.6))?;

        let is_numbered = puzzle.is_numbered();
        let (links, black_and_white) = (puzzle.links().map(centres), ["#000", "#fff"]);
        if is_numbered {
            // They leave the cells free for the numbers.
            strokes::links(f, links.map(strokes::middle), 2.6, black_and_white)?;
        } else {
            strokes::links(f, links, self.link_width(), black_and_white)?;
        }
        // Grey tells the path from a fence. Under numbers it is paler.
        let grey = if is_numbered { "#ddd" } else { "#999" };
        if puzzle.board().has_four_moves() {
            let paint = format!(r#"stroke="{grey}" stroke-width="3" stroke-linecap="round""#);
            path(f, self.steps().map(centres).map(strokes::line), &paint)?;
        } else {
            self.crossing_line(f, if is_numbered { "#bbb" } else { "#555" })?;
        }
        self.far_fences(f, "#000")?;
        for (at, number) in
            self.numbered_cells().filter(|it| is_numbered && self.label(it.0).is_none())
        {
            write_label(f, at, &format!("{number}"), "normal")?;
        }
        // As in print, a Hidato's first and last numbers are ringed.
        let ends = [1, puzzle.free_cells()].map(|it| it.to_string());
        for (at, label) in free().filter_map(|at| Some((at, self.label(at)?))) {
            let (x, y) = centre(at);
            if !is_numbered
                || puzzle.game() == Some(Game::Hidato) && ends.iter().any(|it| it == label)
            {
                let radius = if is_numbered { 4.2 } else { 3.7 };
                writeln!(
                    f,
                    r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#fff" {}/>"##,
                    ink(0.45)
                )?;
            }
            write_label(f, at, if label == "*" { "★" } else { label }, "bold")?;
        }
        f.write_str("</svg>")
    }

    /// For each cell, whether it is a wall that only gives a level its shape: a straight run of walls
    /// leads to it from the frame.
    fn outside(&self) -> Vec<bool> {
        let puzzle = self.puzzle;
        let mut is_outside = vec![false; puzzle.cells()];
        if puzzle.game().is_none() {
            return is_outside;
        }
        for way in Move::ALL {
            for first in puzzle.positions().filter(|at| !puzzle.contains(at.after(way.opposite())))
            {
                let run = std::iter::successors(Some(first), |at| Some(at.after(way)));
                run.take_while(|&at| puzzle.contains(at) && !puzzle.is_free(at))
                    .for_each(|at| is_outside[puzzle.index(at)] = true);
            }
        }
        is_outside
    }
}

fn write_label(f: &mut Formatter, at: Position, label: &str, weight: &str) -> fmt::Result {
    let ((x, y), size) = (centre(at), if label.chars().count() > 2 { 3.9 } else { 4.8 });
    let y = y as f64 + 0.36 * size;
    writeln!(
        f,
        r#"<text x="{x}" y="{y:.2}" font-size="{size}" font-weight="{weight}">{label}</text>"#
    )
}
