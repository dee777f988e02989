//! A scene in the terminal: two columns for each cell, so that cells look square.
//!
//! Shape alone tells everything apart. Colour only helps.

use anstyle::{AnsiColor, Style};

use super::scene::{Scene, Tile};
use super::wrap;
use crate::Position;

const PATH: Style = AnsiColor::Cyan.on_default().bold();
const END: Style = AnsiColor::Green.on_default().bold();

/// The glyph for each set of arms, with a bit each for up, down, left and right.
const LINES: [char; 16] =
    [' ', ' ', ' ', '│', ' ', '┘', '┐', ' ', ' ', '└', '┌', ' ', '─', ' ', ' ', ' '];
const RIGHT: usize = 8;

impl Scene<'_> {
    /// The picture in box-drawing characters.
    pub fn to_text(&self) -> String {
        self.text(false)
    }

    /// The same, with the ANSI codes that colour it in a terminal.
    pub fn to_coloured_text(&self) -> String {
        self.text(true)
    }

    fn text(&self, coloured: bool) -> String {
        let paint = |style: Style, text: &str| match coloured && style != Style::new() {
            true => format!("{style}{text}{style:#}"),
            false => text.into(),
        };
        let (maze, arms) = (self.maze, self.arms());
        let border = "══".repeat(maze.columns());
        let mut text = format!("{}\n╔{border}╗\n", paint(Style::new().bold(), &self.title));
        for at in maze.positions() {
            let arms = arms[maze.index(at)];
            let onward = paint(PATH, if arms & RIGHT != 0 { "─" } else { " " });
            text += if at.column == 1 { "║" } else { "" };
            if at == maze.start() || at == maze.door() {
                text += &(paint(END, if at == maze.start() { "S" } else { "D" }) + &onward);
            } else if arms != 0 {
                text += &(paint(PATH, &LINES[arms].to_string()) + &onward);
            } else {
                let (style, glyph) = look(self.tile(at));
                text += &paint(style, glyph);
            }
            text += if at.column == maze.columns() { "║\n" } else { "" };
        }
        text += &format!("╚{border}╝\n");
        text.extend(wrap(&self.caption, 78).into_iter().map(|line| line + "\n"));
        let key = |(tile, meaning): (Tile, &str)| paint(look(tile).0, look(tile).1) + meaning;
        let legend: Vec<String> = self.legend().map(key).collect();
        if !legend.is_empty() {
            text += &(legend.join("   ") + "\n");
        }
        text + "\n"
    }

    /// For each cell, the directions in which the path leaves it.
    fn arms(&self) -> Vec<usize> {
        let mut arms = vec![0; self.maze.cells()];
        let cells: Vec<Position> = self.path.iter().flat_map(|path| path.positions()).collect();
        for pair in cells.windows(2) {
            for (from, to) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                let ways = [to.row < from.row, to.row > from.row, to.column < from.column];
                arms[self.maze.index(from)] |=
                    ways.iter().position(|&is| is).map_or(RIGHT, |way| 1 << way);
            }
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
