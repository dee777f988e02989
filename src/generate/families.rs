//! Random mazes of four families.

use super::dice::Dice;
use crate::maze::{Position, Puzzle};
use crate::values::Size;

/// What the mazes look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Family {
    /// Each cell is a wall by chance.
    #[default]
    Scattered,
    /// Square rooms with a doorway in most walls.
    Rooms,
    /// Corridors one cell wide, with some loops.
    Corridors,
    /// Open caverns with ragged edges.
    Cave,
}

impl Family {
    /// A maze with its start and door on random free cells, unless it has fewer than two.
    /// `density` is the share of walls for [`Family::Scattered`].
    pub(super) fn draw(self, size: Size, density: f64, dice: &mut Dice) -> Option<Puzzle> {
        let grid = match self {
            Family::Scattered => Grid::from_fn(size, |_, _| !dice.chance(density)),
            Family::Rooms => rooms(size, dice),
            Family::Corridors => corridors(size, dice),
            Family::Cave => cave(size, dice),
        };
        let Size(rows, columns) = size;
        let mut free: Vec<usize> = (0..size.cells()).filter(|&cell| grid.free[cell]).collect();
        if free.len() < 2 {
            return None;
        }
        let ends = [(); 2].map(|()| {
            let cell = free.swap_remove(dice.below(free.len()));
            Position::new(cell / columns + 1, cell % columns + 1)
        });
        Puzzle::maze(rows, columns, ends, |at| grid.is_free(at.row - 1, at.column - 1))
    }
}

/// Rows and columns count from 0 here.
struct Grid {
    rows: usize,
    columns: usize,
    free: Vec<bool>,
}

impl Grid {
    fn from_fn(size: Size, mut is_free: impl FnMut(usize, usize) -> bool) -> Grid {
        let Size(rows, columns) = size;
        let free = (0..size.cells()).map(|cell| is_free(cell / columns, cell % columns));
        Grid { rows, columns, free: free.collect() }
    }

    fn contains(&self, row: usize, column: usize) -> bool {
        row < self.rows && column < self.columns
    }

    fn is_free(&self, row: usize, column: usize) -> bool {
        self.contains(row, column) && self.free[row * self.columns + column]
    }

    fn clear(&mut self, row: usize, column: usize) {
        if self.contains(row, column) {
            self.free[row * self.columns + column] = true;
        }
    }
}

fn rooms(size @ Size(rows, columns): Size, dice: &mut Dice) -> Grid {
    let pitch = dice.within(5..=8).min(rows.max(columns) / 2 + 1).max(3);
    let is_wall = |line: usize| line % pitch == pitch - 1;
    let mut grid =
        Grid::from_fn(size, |row, column| !is_wall(row) && !is_wall(column) && !dice.chance(0.03));
    for top in (0..rows).step_by(pitch) {
        for left in (0..columns).step_by(pitch) {
            let (height, width) = ((rows - top).min(pitch - 1), (columns - left).min(pitch - 1));
            if dice.chance(0.9) {
                grid.clear(top + pitch - 1, left + dice.below(width));
            }
            if dice.chance(0.9) {
                grid.clear(top + dice.below(height), left + pitch - 1);
            }
        }
    }
    grid
}

/// A depth-first tree on the cells with even row and column, and some more walls knocked out.
fn corridors(size: Size, dice: &mut Dice) -> Grid {
    let mut grid = Grid::from_fn(size, |row, column| (row, column) == (0, 0));
    let mut trail = vec![(0_usize, 0_usize)];
    while let Some(&(row, column)) = trail.last() {
        let around = [(-2, 0), (2, 0), (0, -2), (0, 2)].map(|(down, right)| {
            (row.wrapping_add_signed(down), column.wrapping_add_signed(right))
        });
        let is_new = |&(row, column): &_| grid.contains(row, column) && !grid.is_free(row, column);
        match dice.pick(&around.into_iter().filter(is_new).collect::<Vec<_>>()) {
            Some(next) => {
                grid.clear(next.0, next.1);
                grid.clear(row.midpoint(next.0), column.midpoint(next.1));
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    Grid::from_fn(size, |row, column| {
        grid.is_free(row, column) || ((row + column) % 2 == 1 && dice.chance(0.2))
    })
}

/// Noise, smoothed by giving each cell the majority of the square around it.
fn cave(size: Size, dice: &mut Dice) -> Grid {
    let noise = Grid::from_fn(size, |_, _| !dice.chance(0.4));
    (0..3).fold(noise, |grid, _| {
        Grid::from_fn(size, |row, column| {
            let near = |line: usize| line.saturating_sub(1)..=line + 1;
            let square = near(row).flat_map(|row| near(column).map(move |column| (row, column)));
            let inside = square.filter(|&(row, column)| grid.contains(row, column));
            let votes = inside.map(|(row, column)| if grid.is_free(row, column) { 1 } else { -1 });
            votes.sum::<i32>() > 0
        })
    })
}
