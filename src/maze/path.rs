//! A path that has been walked through its maze. No engine can say YES without one.

use std::fmt::{self, Write};

use super::{Maze, Position};

/// One second's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// `U`: to the row above.
    Up,
    /// `D`: to the row below.
    Down,
    /// `L`: to the column before.
    Left,
    /// `R`: to the column after.
    Right,
}

impl Move {
    pub(crate) const ALL: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    pub(crate) fn opposite(self) -> Move {
        Move::ALL[self as usize ^ 1]
    }

    /// The move from a cell to another, if they are neighbours.
    pub(crate) fn between(from: Position, to: Position) -> Option<Move> {
        Move::ALL.into_iter().find(|&direction| from.after(direction) == to)
    }
}

/// Why some moves are no answer to a case.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PathError {
    /// The move with this number, from 1, hits a wall or the border.
    #[error("move {0} hits a wall or leaves the maze")]
    Blocked(usize),
    /// The move with this number, from 1, enters a cell for the second time.
    #[error("move {0} enters a cell for the second time")]
    Revisit(usize),
    /// The moves end on this cell, which is not the door.
    #[error("it ends at {0}, not at the door")]
    MissesDoor(Position),
    /// There are this many moves, which is not T.
    #[error("it has {0} moves, which is not T")]
    WrongLength(usize),
}

/// Moves that lead from the start to the door and enter no cell twice. Prints as `DDRRR`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    start: Position,
    moves: Vec<Move>,
}

impl Path {
    /// Walks `moves` through `maze`. This is the only way to get a `Path`.
    ///
    /// # Errors
    /// Unless they are a path of exactly `steps` moves from the start to the door.
    pub fn new(maze: &Maze, steps: u64, moves: Vec<Move>) -> Result<Path, PathError> {
        let mut at = maze.start();
        let mut entered = vec![false; maze.cells()];
        entered[maze.index(at)] = true;
        for (number, &direction) in (1..).zip(&moves) {
            at = maze.step(at, direction).ok_or(PathError::Blocked(number))?;
            if std::mem::replace(&mut entered[maze.index(at)], true) {
                return Err(PathError::Revisit(number));
            }
        }
        // Ending on the door without a revisit also rules out crossing it early.
        if at != maze.door() {
            return Err(PathError::MissesDoor(at));
        }
        if moves.len() as u64 != steps {
            return Err(PathError::WrongLength(moves.len()));
        }
        Ok(Path { start: maze.start(), moves })
    }

    /// The number of moves.
    pub fn steps(&self) -> u64 {
        self.moves.len() as u64
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The dog's cell at each second, from the start to the door.
    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        let after_each_move = self.moves.iter().scan(self.start, |at, &direction| {
            *at = at.after(direction);
            Some(*at)
        });
        std::iter::once(self.start).chain(after_each_move)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|direction| f.write_char(direction.letter()))
    }
}

#[cfg(test)]
mod tests {
    use super::Move::{Down, Left, Right, Up};
    use super::*;

    #[test]
    fn only_a_true_path_is_accepted() {
        let maze: Maze = "S.D\n.X.\n...".parse().unwrap();
        let walk = |steps, moves: &[Move]| Path::new(&maze, steps, moves.to_vec());
        assert_eq!(walk(2, &[Right, Right]).unwrap().to_string(), "RR");
        assert_eq!(walk(4, &[Right, Right]), Err(PathError::WrongLength(2)));
        assert_eq!(walk(1, &[Up]), Err(PathError::Blocked(1)));
        assert_eq!(walk(2, &[Right, Down]), Err(PathError::Blocked(2)));
        assert_eq!(walk(4, &[Right, Left, Right, Right]), Err(PathError::Revisit(2)));
        assert_eq!(walk(4, &[Right, Right, Down, Up]), Err(PathError::Revisit(4)));
        assert_eq!(walk(1, &[Down]), Err(PathError::MissesDoor(Position::new(2, 1))));
    }
}
