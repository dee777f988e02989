//! A scene as SVG. It lies on a card of its own colour, so it reads on light and dark pages alike.

use std::fmt::{self, Display, Formatter};

use super::circle::Circle;
use super::heat::Heat;
use super::scene::{Scene, Shade, printable};
use super::strokes::{self, Point, centres, point};
use super::{Lazy, share_a_side, wrap};
use crate::{Position, Tile};

const CARD: &str = "#f6f4ee";
pub(super) const INK: &str = "#23272f";
const GRID: &str = "#cfcabd";
pub(super) const EDGE: &str = "#8c929c";
const PATH: &str = "#1f6feb";
const FAILED_PATH: &str = "#9a7b4f";
const START: &str = "#1a7f37";
const DOOR: &str = "#cf222e";
pub(super) const RING: &str = "#d4690a";
/// A link's outline, and its inside.
pub(super) const LINK: [&str; 2] = ["#7a5c00", "#ffd84d"];

/// Some renderers draw no text unless they have a font that is named, and Linux often has only the
/// third or the fourth.
pub(super) const FONTS: &str = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";

/// The most points or shapes in one element. libxml2 refuses an attribute of over 10 MB.
const MOST_PIECES: usize = 10_000;

/// The maze is drawn in units of which a cell has this many, and then scaled.
pub(super) const CELL: usize = 10;
/// These are in pixels.
const MARGIN: usize = 20;
const LINE: usize = 20;
const TOP: usize = MARGIN + 32;

impl Scene<'_> {
    /// The picture as an SVG file. A graph's nodes lie on a circle, with those of the path first, and only
    /// the first 100 are drawn. [`Scene::dot`] has them all.
    pub fn svg(&self) -> impl Display {
        Lazy(|f: &mut Formatter| {
            let mut remarks = self.remarks("A yellow band", "A dotted line");
            if let Some(circle) = Circle::of(self) {
                remarks.extend(circle.remarks());
                return self.card((circle.side(), circle.side()), 36, &circle, &remarks, f);
            }
            let (rows, columns) = (self.puzzle.rows(), self.puzzle.columns());
            let cell = (800 / rows.max(columns)).clamp(4, 44);
            let grid = Lazy(|f: &mut Formatter| {
                self.board(f)?;
                self.line(cell >= 40, f)?;
                self.far_fences(f, INK)?;
                // In a heat map a badge leaves room for the cell's number.
                let has_numbers = self.is_heat_map() && cell >= 24;
                self.marks(
                    if has_numbers {
                        2.0
                    } else if cell < 24 {
                        6.0
                    } else {
                        3.8
                    },
                    f,
                )?;
                if has_numbers { self.write_heat_numbers(f) } else { Ok(()) }
            });
            self.card((rows, columns), cell, grid, &remarks, f)
        })
    }

    /// The title and the notes around a drawing of so many cells, each `cell` pixels wide.
    fn card(
        &self,
        (rows, columns): (usize, usize),
        cell: usize,
        drawing: impl Display,
        remarks: &[String],
        f: &mut Formatter,
    ) -> fmt::Result {
        let caption = remarks.join(" ") + " " + &printable(&self.caption);
        let caption = caption.trim();
        let title = self.heading.as_ref().unwrap_or(&self.title);
        let title_width = title.chars().map(width_in_title).sum();
        let caption_width = if caption.is_empty() { 0 } else { 340 };
        let inner = (cell * columns).max(title_width).max(caption_width);
        let (notes, bottom) = self.notes(caption, TOP + cell * rows, inner);
        let (width, height) = (inner + 2 * MARGIN, bottom + MARGIN);
        let (left, scale) = ((width - cell * columns) / 2, cell as f64 / CELL as f64);
        let title = escape(title);
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONTS}" font-size="14" fill="{INK}">
<title>{title}</title>
<rect x="0.5" y="0.5" width="{}" height="{}" rx="10" fill="{CARD}" stroke="{GRID}"/>
<text x="{MARGIN}" y="{}" font-size="18" font-weight="bold">{title}</text>
<g transform="translate({left} {TOP}) scale({scale})" text-anchor="middle">
{drawing}</g>
{notes}</svg>
"#,
            width - 1,
            height - 1,
            MARGIN + 16,
        )
    }

    /// The shades, one shape for each kind, and the grid over them.
    fn board(&self, f: &mut Formatter) -> fmt::Result {
        let (width, height) = (CELL * self.puzzle.columns(), CELL * self.puzzle.rows());
        let frame = format!(r#"<rect width="{width}" height="{height}""#);
        writeln!(f, r#"{frame} fill="{}"/>"#, fill(Shade::Free))?;
        let shape = |f: &mut Formatter, shade| {
            path(f, self.cells_with(shade).map(square), &format!(r#"fill="{}""#, fill(shade)))
        };
        for shade in [Shade::Light, Shade::Dark, Shade::Unusable] {
            shape(f, shade)?;
        }
        self.write_heat_shades(f)?;
        let across = (CELL..height).step_by(CELL).map(|y| format!("M0 {y}H{width}"));
        let down = (CELL..width).step_by(CELL).map(|x| format!("M{x} 0V{height}"));
        path(f, across.chain(down), &format!(r#"stroke="{GRID}" stroke-width="0.25""#))?;
        shape(f, Shade::Wall)?;
        crosses(f, self.cells_with(Shade::Unusable).map(point))?;
        strokes::links(f, self.puzzle.links().map(centres), self.link_width(), LINK)?;
        let paint = format!(r#"stroke="{INK}" stroke-width="1.5" stroke-linecap="round""#);
        path(f, self.puzzle.fences().filter(share_a_side).map(side), &paint)?;
        writeln!(f, r#"{frame} fill="none" stroke="{}" stroke-width="0.5"/>"#, fill(Shade::Wall))
    }

    pub(super) fn path_colour(&self) -> &'static str {
        if self.is_no { FAILED_PATH } else { PATH }
    }

    /// The path, with the second on each cell if there is room.
    fn line(&self, has_room: bool, f: &mut Formatter) -> fmt::Result {
        let may_cross = !self.puzzle.board().has_four_moves();
        // Numbers would give a loop two ends, and vie with those of waypoints. Yet a line that crosses
        // itself is hard to follow without them.
        let is_numbered =
            has_room && (may_cross || !self.puzzle.is_loop() && self.puzzle.order().is_empty());
        if may_cross {
            self.crossing_line(f, self.path_colour())?;
        } else {
            self.plain_line(if is_numbered { 1.8 } else { 3.5 }, f)?;
        }
        self.numbered_cells()
            .filter(|&(at, _)| is_numbered && self.label(at).is_none())
            .try_for_each(|(at, n)| {
                f.write_str(&badge(point(at), 2.7, self.path_colour(), &n.to_string()))
            })
    }

    fn plain_line(&self, width: f64, f: &mut Formatter) -> fmt::Result {
        let Some(path) = &self.path else { return Ok(()) };
        let colour = self.path_colour();
        // A loop repeats its first step, so that its first cell is a corner like any other.
        let again = path.positions().nth(1).filter(|_| self.puzzle.is_loop());
        let (mut points, mut stretch) =
            (path.positions().chain(again).map(centre).peekable(), Vec::new());
        while points.peek().is_some() {
            // Two stretches share a step, so that each corner lies inside one of them.
            stretch.drain(..stretch.len().saturating_sub(2));
            stretch.extend(points.by_ref().take(MOST_PIECES));
            let mut before = r#"<polyline points=""#;
            for (x, y) in &stretch {
                write!(f, "{}{x},{y}", std::mem::replace(&mut before, " "))?;
            }
            writeln!(
                f,
                r#"" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"/>"#
            )?;
        }
        Ok(())
    }

    /// The ends, the clues and the rings.
    fn marks(&self, radius: f64, f: &mut Formatter) -> fmt::Result {
        let puzzle = self.puzzle;
        let mut clues: Vec<Position> = self.labels.keys().copied().collect();
        clues.retain(|&at| puzzle.tile(at) == Tile::Free);
        clues.sort_unstable();
        let radius = if self.labels.is_empty() { radius } else { radius.min(4.2) };
        for at in clues.into_iter().chain(puzzle.start()).chain(puzzle.doors()) {
            f.write_str(&self.labelled(at, point(at), radius).unwrap_or_default())?;
        }
        self.ringed.iter().try_for_each(|&at| ring(f, point(at)))
    }

    /// The badge of an end or a clue.
    pub(super) fn labelled(&self, at: Position, centre: Point, radius: f64) -> Option<String> {
        let colour = [INK, INK, START, DOOR][self.puzzle.tile(at) as usize];
        Some(badge(centre, radius, colour, &self.label(at)?.replace('*', "★")))
    }

    /// The caption and the legend below `y`, and where they end.
    fn notes(&self, caption: &str, mut y: usize, width: usize) -> (String, usize) {
        let mut svg = String::new();
        y += if caption.is_empty() { 0 } else { 6 };
        for line in wrap(caption, width * 2 / 15) {
            y += LINE;
            svg += &format!("<text x=\"{MARGIN}\" y=\"{y}\">{}</text>\n", escape(&line));
        }
        for (shade, meaning) in self.legend() {
            y += LINE + 2;
            svg += &format!(
                "<g transform=\"translate({MARGIN} {}) scale(1.5)\"><rect width=\"10\" height=\"10\" \
                 fill=\"{}\" stroke=\"{GRID}\" stroke-width=\"0.6\"/>{}</g>\n\
                 <text x=\"{}\" y=\"{y}\">{}</text>\n",
                y - 12,
                fill(shade),
                Lazy(|f: &mut Formatter| crosses(
                    f,
                    (shade == Shade::Unusable).then_some((5.0, 5.0))
                )),
                MARGIN + 22,
                escape(meaning),
            );
        }
        if self.is_heat_map() {
            svg += &Heat::scale(MARGIN, y + LINE / 2);
            y += LINE / 2 + Heat::SCALE_HEIGHT;
        }
        (svg, y)
    }
}

pub(super) fn fill(shade: Shade) -> &'static str {
    match shade {
        Shade::Wall => "#3b414b",
        Shade::Free => "#ffffff",
        Shade::Light => "#fdf0c8",
        Shade::Dark => "#8fb3de",
        Shade::Unusable => "#fbe4e2",
    }
}

/// About the most pixels that a character of the title takes. DejaVu Sans is the widest of the fonts.
pub(super) fn width_in_title(character: char) -> usize {
    match character {
        ' ' | '\'' | ',' | '.' | ':' | ';' | 'I' | 'i' | 'j' | 'l' => 8,
        'M' | 'W' | 'm' | 'w' | '%' | '@' => 20,
        'a'..='z' | '0'..='9' => 13,
        ' '..='~' => 16,
        // Chinese, Japanese and Korean are square.
        '\u{2E80}'..='\u{D7FF}' => 19,
        _ => 24,
    }
}

/// As few `path` elements as hold the pieces.
pub(super) fn path(
    f: &mut Formatter,
    pieces: impl Iterator<Item = String>,
    paint: &str,
) -> fmt::Result {
    let mut pieces = pieces.peekable();
    while pieces.peek().is_some() {
        f.write_str(r#"<path d=""#)?;
        pieces.by_ref().take(MOST_PIECES).try_for_each(|piece| f.write_str(&piece))?;
        writeln!(f, r#"" {paint}/>"#)?;
    }
    Ok(())
}

pub(super) fn crosses(f: &mut Formatter, centres: impl IntoIterator<Item = Point>) -> fmt::Result {
    let strokes =
        centres.into_iter().map(|(x, y)| format!("M{} {}l4 4m0 -4l-4 4", x - 2.0, y - 2.0));
    path(f, strokes, &format!(r#"stroke="{DOOR}" stroke-width="0.7" stroke-linecap="round""#))
}

fn corner(at: Position) -> (usize, usize) {
    (CELL * (at.column - 1), CELL * (at.row - 1))
}

pub(super) fn square(at: Position) -> String {
    let (x, y) = corner(at);
    format!("M{x} {y}h10v10h-10z")
}

/// The line between two cells that share a side.
pub(super) fn side((one, other): (Position, Position)) -> String {
    let (x, y) = corner(one.max(other));
    format!("M{x} {y}{}{CELL}", if one.row == other.row { 'v' } else { 'h' })
}

pub(super) fn centre(at: Position) -> (usize, usize) {
    (CELL * at.column - CELL / 2, CELL * at.row - CELL / 2)
}

pub(super) fn ring(f: &mut Formatter, (x, y): Point) -> fmt::Result {
    writeln!(
        f,
        r#"<circle cx="{x}" cy="{y}" r="4.9" fill="none" stroke="{RING}" stroke-width="1.1"/>"#
    )
}

/// A disc with white text.
pub(super) fn badge((x, y): Point, radius: f64, colour: &str, label: &str) -> String {
    let size = radius * if label.chars().count() > 2 { 0.95 } else { 1.2 };
    format!(
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{colour}\"/><text x=\"{x}\" y=\"{:.2}\" \
         font-size=\"{size:.2}\" font-weight=\"bold\" fill=\"#fff\">{label}</text>\n",
        y + 0.36 * size,
    )
}

pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
