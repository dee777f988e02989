//! A path that has been walked through its maze. No engine can say YES without one.

use std::fmt::{self, Write};

use super::{Clue, Position, Task};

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
    /// The move with this number, from 1, hits a wall, a fence or the border.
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
    /// It may not begin on this cell.
    #[error("it begins at {0}, which is no start")]
    WrongStart(Position),
    /// It goes on from this door.
    #[error("it crosses the door at {0}")]
    CrossesDoor(Position),
    /// It does not do what this clue asks.
    #[error("it does not obey {0}")]
    Disobeys(Clue),
}

/// Moves that lead from a start to an end, enter no cell twice and obey the clues. Prints as `DDRRR`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    start: Position,
    moves: Vec<Move>,
}

impl Path {
    /// Walks `moves` from `start` through a puzzle. Every `Path` has passed this check.
    ///
    /// # Errors
    /// Unless they are a solution of the task.
    pub fn through(task: Task, start: Position, moves: Vec<Move>) -> Result<Path, PathError> {
        let Task { puzzle, steps } = task;
        if !puzzle.may_start_on(start) {
            return Err(PathError::WrongStart(start));
        }
        let (mut at, mut crossed) = (start, None);
        let mut entered = vec![false; puzzle.cells()];
        entered[puzzle.index(at)] = true;
        for (number, &direction) in (1..).zip(&moves) {
            crossed = crossed.or(puzzle.is_door(at).then_some(at));
            at = puzzle.step(at, direction).ok_or(PathError::Blocked(number))?;
            if std::mem::replace(&mut entered[puzzle.index(at)], true) {
                return Err(PathError::Revisit(number));
            }
        }
        if !puzzle.may_end_on(at) {
            return Err(PathError::MissesDoor(at));
        } else if let Some(door) = crossed {
            return Err(PathError::CrossesDoor(door));
        } else if moves.len() as u64 != steps {
            return Err(PathError::WrongLength(moves.len()));
        }
        let path = Path { start, moves };
        path.disobeyed(task).map_or(Ok(path), |clue| Err(PathError::Disobeys(clue)))
    }

    /// Like [`Path::through`], from the cells in their order.
    ///
    /// # Errors
    /// Unless they are a solution of the task.
    pub fn along(task: Task, cells: &[Position]) -> Result<Path, PathError> {
        let step = |(number, pair): (usize, &[Position])| {
            Move::between(pair[0], pair[1]).ok_or(PathError::Blocked(number))
        };
        let moves = (1..).zip(cells.windows(2)).map(step).collect::<Result<_, _>>()?;
        Path::through(task, *cells.first().ok_or(PathError::WrongLength(0))?, moves)
    }

    fn disobeyed(&self, Task { puzzle, .. }: Task) -> Option<Clue> {
        puzzle.required().next()?;
        let mut seconds = vec![None; puzzle.cells()];
        (0_u32..).zip(self.positions()).for_each(|(t, at)| seconds[puzzle.index(at)] = Some(t));
        let (second, mut last) = (|at| seconds[puzzle.index(at)].map(u64::from), None);
        puzzle.clues().find(|&clue| match clue {
            Clue::Visit(at) => second(at).is_none(),
            Clue::Waypoint(at) => second(at) <= std::mem::replace(&mut last, second(at)),
            Clue::At(wanted, at) => second(at) != Some(wanted),
            Clue::Fence(..) => false,
        })
    }

    /// The dog's cell at second 0.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The number of moves.
    pub fn steps(&self) -> u64 {
        self.moves.len() as u64
    }

    /// The moves, in order.
    pub(crate) fn moves(&self) -> &[Move] {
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
        self.moves.iter().try_for_each(|&way| f.write_char(['U', 'D', 'L', 'R'][way as usize]))
    }
}

#[cfg(test)]
mod tests {
    use super::Move::{Down, Left, Right, Up};
    use super::*;

    #[test]
    fn only_a_true_path_is_accepted() {
        let maze: crate::Puzzle = "S.D\n.X.\n...".parse().unwrap();
        let walk = |steps, moves: &[Move]| {
            Path::through(maze.with_steps(steps), Position::new(1, 1), moves.to_vec())
        };
        assert_eq!(walk(2, &[Right, Right]).unwrap().to_string(), "RR");
        assert_eq!(walk(4, &[Right, Right]), Err(PathError::WrongLength(2)));
        assert_eq!(walk(1, &[Up]), Err(PathError::Blocked(1)));
        assert_eq!(walk(2, &[Right, Down]), Err(PathError::Blocked(2)));
        assert_eq!(walk(4, &[Right, Left, Right, Right]), Err(PathError::Revisit(2)));
        assert_eq!(walk(4, &[Right, Right, Down, Up]), Err(PathError::Revisit(4)));
        assert_eq!(walk(1, &[Down]), Err(PathError::MissesDoor(Position::new(2, 1))));
    }
}
