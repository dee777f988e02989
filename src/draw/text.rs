//! A scene in the terminal: two columns for each cell, so that cells look square.
//!
//! Shape alone tells everything apart. Colour only helps.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};

use super::scene::{Scene, Tile};
use super::{Lazy, wrap};
use crate::Move;

const PATH: Style = AnsiColor::Cyan.on_default().bold();
const END: Style = AnsiColor::Green.on_default().bold();

/// The glyph for each set of arms, with a bit each for up, down, left and right.
const LINES: [char; 16] =
    [' ', ' ', ' ', '│', ' ', '┘', '┐', ' ', ' ', '└', '┌', ' ', '─', ' ', ' ', ' '];
const RIGHT: u8 = 1 << Move::Right as u8;

impl Scene<'_> {
    /// The picture in box-drawing characters.
    pub fn text(&self) -> impl Display {
        Lazy(|f: &mut Formatter| self.write_text(false, f))
    }

    /// The same, with the ANSI codes that colour it in a terminal.
    pub fn coloured_text(&self) -> impl Display {
        Lazy(|f: &mut Formatter| self.write_text(true, f))
    }

    fn write_text(&self, coloured: bool, f: &mut Formatter) -> fmt::Result {
        let paint = |f: &mut Formatter, style: Style, text: &str| match coloured {
            true => write!(f, "{style}{text}{style:#}"),
            false => f.write_str(text),
        };
        let (maze, arms) = (self.maze, self.arms());
        let border =
            Lazy(|f: &mut Formatter| (0..maze.columns()).try_for_each(|_| f.write_str("══")));
        paint(f, Style::new().bold(), &self.title)?;
        writeln!(f, "\n╔{border}╗")?;
        for at in maze.positions() {
            let arms = arms.get(maze.index(at)).copied().unwrap_or(0);
            let onward = if arms & RIGHT != 0 { "─" } else { " " };
            f.write_str(if at.column == 1 { "║" } else { "" })?;
            if at == maze.start() || at == maze.door() {
                paint(f, END, if at == maze.start() { "S" } else { "D" })?;
                paint(f, PATH, onward)?;
            } else if arms != 0 {
                paint(f, PATH, LINES[usize::from(arms)].encode_utf8(&mut [0; 4]))?;
                paint(f, PATH, onward)?;
            } else {
                let (style, glyph) = look(self.tile(at));
                paint(f, style, glyph)?;
            }
            f.write_str(if at.column == maze.columns() { "║\n" } else { "" })?;
        }
        writeln!(f, "╚{border}╝")?;
        wrap(&self.caption, 78).iter().try_for_each(|line| writeln!(f, "{line}"))?;
        let mut legend = self.legend().peekable();
        while let Some((tile, meaning)) = legend.next() {
            paint(f, look(tile).0, look(tile).1)?;
            write!(f, "{meaning}{}", if legend.peek().is_some() { "   " } else { "\n" })?;
        }
        writeln!(f)
    }

    /// For each cell, the directions in which the path leaves it. Empty if there is no path.
    fn arms(&self) -> Vec<u8> {
        let Some(path) = &self.path else { return Vec::new() };
        let mut arms = vec![0; self.maze.cells()];
        for (from, &way) in path.positions().zip(path.moves()) {
            arms[self.maze.index(from)] |= 1 << way as u8;
            arms[self.maze.index(from.after(way))] |= 1 << way.opposite() as u8;
        }
        arms
    }
}

fn look(tile: Tile) -> (Style, &'static str) {
    match tile {
        Tile::Wall => (AnsiColor::BrightBlack.on_default(), "██"),
        Tile::Free => (Style::new(), "· "),
        Tile::Light => (AnsiColor::Yellow.on_default(), "○ "),
        Tile::Dark => (AnsiColor::Blue.on_default(), "● "),
        Tile::Unusable => (AnsiColor::Red.on_default(), "× "),
    }
}
