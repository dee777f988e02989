//! A heat map: the share of the paths that take each cell.
//!
//! It has one hue, from light to dark, and each share is also written as a number. So it needs no colour vision.

use std::fmt::{self, Formatter};

use anstyle::{Ansi256Color, Style};

use super::scene::Scene;
use super::svg::{CELL, INK, centre, path, square};
use crate::{CountsByCell, Position, Puzzle};

/// The colours of the least share and of the greatest, as red, green and blue. Walls and fences stay darker.
const PALEST: [f64; 3] = [232.0, 241.0, 250.0];
const DARKEST: [f64; 3] = [24.0, 104.0, 190.0];
/// The shades between them. Cells of one shade share an element of the SVG.
const SHADES: usize = 50;
/// From this share on, white text has more contrast than dark text.
const DARK_SHARE: f64 = 0.75;
/// The blues of a terminal's 256 colours, from light to dark.
const TERMINAL_BLUES: [u8; 8] = [195, 153, 117, 75, 32, 25, 24, 17];
/// What stands for the colour where there is none, by quarters.
const GLYPHS: [&str; 4] = [" ", "░", "▒", "▓"];
/// The columns of a cell in the terminal: a label or a glyph, and up to three digits.
pub(super) const WIDTH: usize = 4;

impl<'p> Scene<'p> {
    /// A heat map of how many paths take each cell.
    pub fn of_counts(puzzle: &'p Puzzle, counts: &CountsByCell) -> Self {
        let shares = counts.by_cell.iter().map(|count| count.share_of(&counts.total));
        let title = format!("Paths: {}", counts.total.abridged());
        Scene::of_shares(puzzle, title, shares.collect())
    }

    /// `shares` has a number from 0 to 1 for each cell in reading order.
    pub(crate) fn of_shares(puzzle: &'p Puzzle, title: String, shares: Vec<f64>) -> Self {
        let mut scene = Scene::of_path(puzzle, title, None);
        let place = if puzzle.is_graph() { "node" } else { "cell" };
        scene.caption = format!("The percentage of the paths that take each {place}.");
        scene.shares = shares;
        scene
    }

    /// `None` unless this is a heat map, and some path takes the cell.
    pub(super) fn heat(&self, at: Position) -> Option<Heat> {
        self.shares.get(self.puzzle.index(at)).filter(|&&share| share > 0.0).copied().map(Heat)
    }

    pub(super) fn is_heat_map(&self) -> bool {
        !self.shares.is_empty()
    }

    fn heated_cells(&self) -> impl Iterator<Item = (Position, Heat)> {
        self.puzzle.positions().filter_map(|at| Some((at, self.heat(at)?)))
    }

    pub(super) fn write_heat_shades(&self, f: &mut Formatter) -> fmt::Result {
        let mut cells = Vec::from_iter(self.heated_cells());
        cells.sort_by_key(|(_, heat)| heat.shade());
        cells.chunk_by(|one, other| one.1.shade() == other.1.shade()).try_for_each(|alike| {
            let paint = format!(r#"fill="{}""#, alike[0].1.fill());
            path(f, alike.iter().map(|&(at, _)| square(at)), &paint)
        })
    }

    /// A cell with a label has its number below that.
    pub(super) fn write_heat_numbers(&self, f: &mut Formatter) -> fmt::Result {
        self.heated_cells().try_for_each(|(at, heat)| {
            let (x, y) = centre(at);
            let (size, lower) = if self.label(at).is_some() { (2.6, 4.3) } else { (4.0, 1.4) };
            heat.write_number((x as f64, y as f64 + lower), size, f)
        })
    }
}

/// A share above 0.
#[derive(Clone, Copy)]
pub(super) struct Heat(f64);

impl Heat {
    /// The height of [`Heat::scale`], in pixels.
    pub const SCALE_HEIGHT: usize = 3 * CELL;

    /// Only a cell that every path takes gets 100.
    pub fn percent(self) -> String {
        match (100.0 * self.0).round() {
            0.0 => "<1".into(),
            100.0 if self.0 < 1.0 => ">99".into(),
            percent => percent.to_string(),
        }
    }

    /// Which of so many equal bands the share is in.
    fn band(self, bands: usize) -> usize {
        ((self.0 * bands as f64) as usize).min(bands - 1)
    }

    fn shade(self) -> usize {
        self.band(SHADES)
    }

    pub fn fill(self) -> String {
        let depth = self.shade() as f64 / (SHADES - 1) as f64;
        let [red, green, blue] =
            [0, 1, 2].map(|it| (PALEST[it] + depth * (DARKEST[it] - PALEST[it])) as u8);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    pub fn ink(self) -> &'static str {
        if self.0 < DARK_SHARE { INK } else { "#ffffff" }
    }

    pub fn write_number(self, (x, y): (f64, f64), size: f64, f: &mut Formatter) -> fmt::Result {
        let (ink, number) = (self.ink(), super::svg::escape(&self.percent()));
        writeln!(f, r#"<text x="{x}" y="{y:.1}" font-size="{size}" fill="{ink}">{number}</text>"#)
    }

    /// A cell in the terminal. Without colours, a glyph before the number shows its quarter.
    pub fn in_text(self, label: Option<&str>, coloured: bool) -> (Style, String) {
        let band = self.band(TERMINAL_BLUES.len());
        let ink = if band < TERMINAL_BLUES.len() / 2 { 16 } else { 231 };
        let style = Ansi256Color(ink).on(Ansi256Color(TERMINAL_BLUES[band]));
        let glyph = if coloured { " " } else { GLYPHS[self.band(GLYPHS.len())] };
        let (label, number) = (label.unwrap_or_default(), self.percent());
        let padding = glyph.repeat(WIDTH - label.len() - number.len());
        (style, format!("{label}{padding}{number}"))
    }

    /// The key to the shades, with its top left corner here.
    pub fn scale(left: usize, top: usize) -> String {
        let swatch = |tenth: usize| {
            let (x, fill) = (left + 2 * CELL * tenth, Heat(tenth as f64 / 10.0).fill());
            format!(r#"<rect x="{x}" y="{top}" width="20" height="12" fill="{fill}"/>"#)
        };
        let label = |tenth: usize| {
            let (x, y) = (left + 2 * CELL * tenth + CELL, top + Heat::SCALE_HEIGHT - 4);
            format!(r#"<text x="{x}" y="{y}" text-anchor="middle">{}%</text>"#, 10 * tenth)
        };
        (0..=10).map(swatch).chain([0, 5, 10].map(label)).map(|line| line + "\n").collect()
    }
}
