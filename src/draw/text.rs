//! A scene in the terminal: two columns for each cell, so that cells look square.
//!
//! Numbers, fences and links need more room: wider cells, with a line between the rows. No glyphs could
//! draw a king's or a knight's path, so its cells are numbered.
//!
//! Shape alone tells everything apart. Colour only helps.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use rustc_hash::FxHashMap;

use super::scene::{Scene, Shade};
use super::{Lazy, heat, wrap};
use crate::{Move, Position};

const PATH: Style = AnsiColor::Cyan.on_default().bold();
const END: Style = AnsiColor::Green.on_default().bold();
const FENCE: Style = AnsiColor::Magenta.on_default().bold();
const LINK: Style = AnsiColor::Yellow.on_default().bold();
const RING: Style = AnsiColor::Red.on_default().bold();

/// The glyph for each set of arms, with a bit each for up, down, left and right.
const LINES: [&str; 16] =
    [" ", "╵", "╷", "│", "╴", "┘", "┐", " ", "╶", "└", "┌", " ", "─", " ", " ", " "];
const LEFT: u8 = 1 << Move::Left as u8;
const DOWN: u8 = 1 << Move::Down as u8;
const RIGHT: u8 = 1 << Move::Right as u8;

impl Scene<'_> {
    /// The picture in box-drawing characters. A graph gets lists of its nodes' names.
    pub fn text(&self) -> impl Display {
        Lazy(|f: &mut Formatter| self.write_text(false, f))
    }

    /// The same, with the ANSI codes that colour it in a terminal.
    pub fn coloured_text(&self) -> impl Display {
        Lazy(|f: &mut Formatter| self.write_text(true, f))
    }

    fn write_text(&self, coloured: bool, f: &mut Formatter) -> fmt::Result {
        paint(f, coloured, Style::new().bold(), &self.title)?;
        writeln!(f)?;
        match self.is_heat_map() {
            _ if self.puzzle.is_graph() => {}
            true => self.write_heat_map(coloured, f)?,
            false => self.write_grid(coloured, f)?,
        }
        self.write_lists(f)?;
        wrap(&self.caption, 78).iter().try_for_each(|line| writeln!(f, "{line}"))?;
        let mut legend = self.legend().filter(|_| !self.puzzle.is_graph()).peekable();
        while let Some((shade, meaning)) = legend.next() {
            paint(f, coloured, look(shade).0, look(shade).1)?;
            write!(f, "{meaning}{}", if legend.peek().is_some() { "   " } else { "\n" })?;
        }
        writeln!(f)
    }

    fn write_grid(&self, coloured: bool, f: &mut Formatter) -> fmt::Result {
        let has_line = self.puzzle.board().has_four_moves();
        let numbers = if has_line { FxHashMap::default() } else { self.numbered_labels() };
        let is_roomy = !numbers.is_empty() || self.puzzle.clues().next().is_some();
        let widest =
            self.labels.values().chain(numbers.values()).map(String::len).max().unwrap_or(1);
        let width = if is_roomy { (widest + 2) | 1 } else { 1 };
        let mut canvas =
            Canvas { scene: self, f, coloured, width, arms: self.arms(), numbers: &numbers };
        let columns = self.puzzle.columns() * (width + 1) - usize::from(is_roomy);
        let border = Lazy(|f: &mut Formatter| (0..columns).try_for_each(|_| f.write_str("═")));
        writeln!(canvas.f, "╔{border}╗")?;
        for row in 1..=self.puzzle.rows() {
            canvas.line(row, if is_roomy { Canvas::roomy_cell } else { Canvas::cell })?;
            if is_roomy && row < self.puzzle.rows() {
                canvas.line(row, Canvas::below_cell)?;
            }
        }
        writeln!(canvas.f, "╚{border}╝")
    }

    /// Of the clues it shows only the ends, as the numbers take the cells.
    fn write_heat_map(&self, coloured: bool, f: &mut Formatter) -> fmt::Result {
        let (puzzle, width) = (self.puzzle, heat::WIDTH);
        let border = "═".repeat(width * puzzle.columns());
        writeln!(f, "╔{border}╗")?;
        for at in puzzle.positions() {
            let end = [None, None, Some("S"), Some("D")][puzzle.tile(at) as usize];
            let (style, text) = match self.heat(at) {
                Some(heat) => heat.in_text(end, coloured),
                None if puzzle.is_free(at) => {
                    (Style::new(), format!("{:>width$}", end.unwrap_or("·")))
                }
                None => (look(Shade::Wall).0, "█".repeat(width)),
            };
            f.write_str(if at.column == 1 { "║" } else { "" })?;
            paint(f, coloured, style, &text)?;
            f.write_str(if at.column == puzzle.columns() { "║\n" } else { "" })?;
        }
        writeln!(f, "╚{border}╝")
    }

    /// For each cell, the directions in which the path leaves it. Empty if there is no path.
    fn arms(&self) -> Vec<u8> {
        let Some(path) = &self.path else { return Vec::new() };
        let mut arms = vec![0; self.puzzle.cells()];
        for (from, way) in path.positions().zip(path.moves().into_iter().flatten()) {
            arms[self.puzzle.index(from)] |= 1 << way as u8;
            arms[self.puzzle.index(from.after(way))] |= 1 << way.opposite() as u8;
        }
        arms
    }
}

struct Canvas<'a, 'f> {
    scene: &'a Scene<'a>,
    f: &'a mut Formatter<'f>,
    coloured: bool,
    /// A cell's columns, without the one after it.
    width: usize,
    arms: Vec<u8>,
    /// What stands on the cells of a path that has no line.
    numbers: &'a FxHashMap<Position, String>,
}

impl<'a> Canvas<'a, '_> {
    fn paint(&mut self, style: Style, text: &str) -> fmt::Result {
        paint(self.f, self.coloured, style, text)
    }

    fn line(&mut self, row: usize, draw: fn(&mut Self, Position) -> fmt::Result) -> fmt::Result {
        self.f.write_str("║")?;
        (1..=self.scene.puzzle.columns()).try_for_each(|c| draw(self, Position::new(row, c)))?;
        self.f.write_str("║\n")
    }

    fn arms(&self, at: Position) -> u8 {
        self.arms.get(self.scene.puzzle.index(at)).copied().unwrap_or(0)
    }

    /// What stands in the middle of a cell that is no wall.
    fn middle(&self, at: Position) -> (Style, &'a str) {
        let (style, glyph) = look(self.scene.shade(at));
        if let Some(number) = self.numbers.get(&at) {
            return (if self.scene.label(at).is_some() { END } else { PATH }, number);
        }
        match (self.scene.label(at), self.arms(at)) {
            (Some(label), _) => (END, label),
            (None, 0) => (style, glyph.trim_end()),
            (None, arms) => (PATH, LINES[usize::from(arms)]),
        }
    }

    fn cell(&mut self, at: Position) -> fmt::Result {
        let (scene, arms) = (self.scene, self.arms(at));
        if scene.ringed.contains(&at) && scene.label(at).is_none() {
            self.paint(RING, "◆")?;
        } else if arms == 0 && scene.label(at).is_none() {
            let (style, glyph) = look(scene.shade(at));
            return self.paint(style, glyph);
        } else {
            let (style, text) = self.middle(at);
            self.paint(style, text)?;
        }
        self.paint(PATH, if arms & RIGHT != 0 { "─" } else { " " })
    }

    fn roomy_cell(&mut self, at: Position) -> fmt::Result {
        let (puzzle, arms) = (self.scene.puzzle, self.arms(at));
        let side = |arm: u8| if arms & arm != 0 { "─" } else { " " };
        if self.scene.shade(at) == Shade::Wall {
            self.paint(look(Shade::Wall).0, &"█".repeat(self.width))?;
        } else {
            let (style, text) = match (self.middle(at), self.scene.ringed.contains(&at)) {
                ((_, text), true) => (RING, format!("({text})")),
                ((style, text), false) => (style, text.to_owned()),
            };
            let spare = self.width - text.chars().count();
            self.paint(PATH, &side(LEFT).repeat(spare / 2))?;
            self.paint(style, &text)?;
            self.paint(PATH, &side(RIGHT).repeat(spare - spare / 2))?;
        }
        match self.clues_beside(at, Move::Right) {
            _ if at.column == puzzle.columns() => Ok(()),
            (true, is_link) => self.paint(FENCE, if is_link { "╪" } else { "┃" }),
            (false, true) => self.paint(LINK, "═"),
            (false, false) => self.paint(PATH, side(RIGHT)),
        }
    }

    fn below_cell(&mut self, at: Position) -> fmt::Result {
        let (puzzle, width) = (self.scene.puzzle, self.width);
        match self.clues_beside(at, Move::Down) {
            (true, is_link) => {
                self.paint(FENCE, &format!("{:━^width$}", if is_link { "╫" } else { "" }))?
            }
            (false, true) => self.paint(LINK, &format!("{:^width$}", "║"))?,
            (false, false) => {
                let line = if self.arms(at) & DOWN != 0 { "│" } else { " " };
                self.paint(PATH, &format!("{line:^width$}"))?;
            }
        }
        self.f.write_str(if at.column == puzzle.columns() { "" } else { " " })
    }

    /// Whether a fence stands on one side of a cell, and whether a link crosses it.
    fn clues_beside(&self, at: Position, side: Move) -> (bool, bool) {
        (self.scene.puzzle.has_fence(at, side), self.scene.is_linked(at, at.after(side)))
    }
}

fn paint(f: &mut Formatter, coloured: bool, style: Style, text: &str) -> fmt::Result {
    if coloured { write!(f, "{style}{text}{style:#}") } else { f.write_str(text) }
}

fn look(shade: Shade) -> (Style, &'static str) {
    match shade {
        Shade::Wall => (AnsiColor::BrightBlack.on_default(), "██"),
        Shade::Free => (Style::new(), "· "),
        Shade::Light => (AnsiColor::Yellow.on_default(), "○ "),
        Shade::Dark => (AnsiColor::Blue.on_default(), "● "),
        Shade::Unusable => (AnsiColor::Red.on_default(), "× "),
    }
}
