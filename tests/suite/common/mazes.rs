//! Seeded mazes, for the unit tests and the integration tests alike.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Position, Puzzle};

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// A maze with random ends. `walls` gives each cell's chance to be a wall, in percent.
    pub fn maze(
        &mut self,
        rows: usize,
        columns: usize,
        walls: impl Fn(Position) -> usize,
    ) -> Puzzle {
        loop {
            let ends =
                [(); 2].map(|()| Position::new(1 + self.below(rows), 1 + self.below(columns)));
            if let Some(maze) = Puzzle::maze(rows, columns, ends, |at| self.below(100) >= walls(at))
            {
                return maze;
            }
        }
    }
}

/// A maze whose rows are parted by spaces.
pub fn maze(rows: &str) -> Puzzle {
    rows.replace(' ', "\n").parse().unwrap()
}

/// Mazes of up to `side` rows and columns, with scattered walls.
pub fn random_mazes(seed: u64, count: usize, side: usize) -> impl Iterator<Item = Puzzle> {
    let mut dice = Dice::new(seed);
    (0..count).map(move |_| {
        let (rows, columns) = (1 + dice.below(side), 2 + dice.below(side - 1));
        let walls = dice.below(30) + rows * columns / 3;
        dice.maze(rows, columns, |_| walls.min(45))
    })
}

/// Corridors one cell wide, with loops, up to 9 by 9.
pub fn corridor_mazes(seed: u64, count: usize) -> impl Iterator<Item = Puzzle> {
    let mut dice = Dice::new(seed);
    (0..count).map(move |_| {
        let (rows, columns) = (3 + 2 * dice.below(4), 3 + 2 * dice.below(4));
        dice.maze(rows, columns, |at| [100, 20, 0][at.row % 2 + at.column % 2])
    })
}
