//! SVG for what runs from one cell to another in any direction: a path that crosses itself, links, and
//! fences between cells that share no side.

use std::fmt::{self, Formatter};

use super::scene::Scene;
use super::share_a_side;
use super::svg::{centre, path};
use crate::Position;

pub(super) type Point = (f64, f64);

/// This far from a cell's centre, a stroke is clear of its badge and of the other strokes that end there.
const CLEARANCE: f64 = 4.8;

impl Scene<'_> {
    /// The path, one step over the other. Each leaves a gap in the lines that it crosses.
    pub(super) fn crossing_line(&self, f: &mut Formatter, colour: &str) -> fmt::Result {
        writeln!(f, r#"<g stroke="{colour}" stroke-width="0.8" stroke-linecap="round">"#)?;
        for step in self.steps() {
            // A gap would hide a link.
            if !share_a_side(&step) && !self.is_linked(step.0, step.1) {
                let gap = line(middle(centres(step)));
                write!(
                    f,
                    r##"<path d="{gap}" stroke="#fff" stroke-width="1.9" stroke-linecap="butt"/>"##
                )?;
            }
            writeln!(f, r#"<path d="{}"/>"#, line(centres(step)))?;
        }
        writeln!(f, "</g>")
    }

    /// A link shows on both sides of the path's line.
    pub(super) fn link_width(&self) -> f64 {
        if self.puzzle.board().has_four_moves() { 5.8 } else { 3.4 }
    }

    /// Each is a dotted line along the barred move, with a bar at both ends.
    pub(super) fn far_fences(&self, f: &mut Formatter, colour: &str) -> fmt::Result {
        let fences = || self.puzzle.fences().filter(|it| !share_a_side(it)).map(centres);
        let bars = |ends: [Point; 2]| {
            let (across, down) = direction(ends, 1.5);
            middle(ends).map(|(x, y)| line([(x - down, y + across), (x + down, y - across)]))
        };
        let ink = format!(r#"stroke="{colour}" stroke-linecap="round""#);
        let dots = format!(r#"{ink} stroke-width="0.6" stroke-dasharray="0.1 1.1""#);
        path(f, fences().map(middle).map(line), &dots)?;
        path(f, fences().flat_map(bars), &format!(r#"{ink} stroke-width="0.9""#))
    }
}

/// Each is a band with an outline.
pub(super) fn links(
    f: &mut Formatter,
    links: impl Iterator<Item = [Point; 2]>,
    width: f64,
    [outline, inside]: [&str; 2],
) -> fmt::Result {
    let links = Vec::from_iter(links);
    [(outline, width), (inside, width - 0.8)].into_iter().try_for_each(|(colour, width)| {
        let paint =
            format!(r#"stroke="{colour}" stroke-width="{width:.1}" stroke-linecap="round""#);
        path(f, links.iter().copied().map(line), &paint)
    })
}

pub(super) fn point(at: Position) -> Point {
    let (x, y) = centre(at);
    (x as f64, y as f64)
}

pub(super) fn centres((one, other): (Position, Position)) -> [Point; 2] {
    [point(one), point(other)]
}

pub(super) fn line(ends: [Point; 2]) -> String {
    let [(x, y), (to_x, to_y)] = ends.map(rounded);
    format!("M{x} {y}L{to_x} {to_y}")
}

/// To two decimals, which keeps a file short and the same on every machine.
pub(super) fn rounded((x, y): Point) -> Point {
    ((x * 100.0).round() / 100.0, (y * 100.0).round() / 100.0)
}

/// A line without its ends.
pub(super) fn middle(ends @ [from, to]: [Point; 2]) -> [Point; 2] {
    let (across, down) = direction(ends, CLEARANCE);
    [(from.0 + across, from.1 + down), (to.0 - across, to.1 - down)]
}

/// The way from one point towards another, with this length.
fn direction([from, to]: [Point; 2], length: f64) -> Point {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let scale = length / across.hypot(down);
    (across * scale, down * scale)
}
