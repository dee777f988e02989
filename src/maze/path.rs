//! A path that has been walked through its maze. No engine can say YES without one.

use std::fmt::{self, Write};

use super::{Board, Clue, Named, Position, Task};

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
    MissesDoor(Named<Position>),
    /// There are this many moves, which is not T.
    #[error("it has {0} moves, which is not T")]
    WrongLength(usize),
    /// It may not begin on this cell.
    #[error("it begins at {0}, which is no start")]
    WrongStart(Named<Position>),
    /// It goes on from this door.
    #[error("it crosses the door at {0}")]
    CrossesDoor(Named<Position>),
    /// It does not do what this clue asks.
    #[error("it does not obey {0}")]
    Disobeys(Named<Clue>),
    /// The move with this number, from 1, is between two cells that are no neighbours.
    #[error("move {0} is between two places that are no neighbours")]
    Jump(usize),
    /// It must be a loop, and ends on this cell, which is not its first.
    #[error("it ends at {0}, not where it began")]
    NotClosed(Named<Position>),
    /// It must be a loop, and has fewer than three moves.
    #[error("a loop has at least 3 moves")]
    ShortLoop,
}

/// Cells that lead from a start to an end, repeat none and obey the clues. A loop ends on its first cell.
///
/// It prints as `DDRRR`. Where the moves are others than those four, it prints as its cells, `1,1 2,3 3,1`,
/// or as the names of its nodes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// Each as its index in reading order, which takes a quarter of the memory of a position.
    cells: Vec<u32>,
    columns: u32,
    board: Board,
}

impl std::hash::Hash for Path {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.cells.hash(state);
    }
}

impl Path {
    /// Walks the cells through a puzzle in their order. Every `Path` has passed this check.
    ///
    /// # Errors
    /// Unless they are a solution of the task.
    pub fn along(task: Task, cells: &[Position]) -> Result<Path, PathError> {
        Path::checked(task, cells.iter().copied())
    }

    /// Like [`Path::along`], from the first cell and the moves.
    ///
    /// # Errors
    /// Unless they are a solution of the task.
    pub fn through(task: Task, start: Position, moves: Vec<Move>) -> Result<Path, PathError> {
        let after_each_move = moves.into_iter().scan(start, |at, direction| {
            *at = at.after(direction);
            Some(*at)
        });
        Path::checked(task, std::iter::once(start).chain(after_each_move))
    }

    /// The loop round these cells. It begins on the start or else on its least cell, and goes first to
    /// the lesser of that cell's two neighbours on it. So each loop is written in one way.
    pub(crate) fn round(task: Task, mut cells: Vec<Position>) -> Result<Path, PathError> {
        let first =
            cells.iter().enumerate().min_by_key(|&(_, &at)| (Some(at) != task.puzzle.start(), at));
        let first = first.ok_or(PathError::ShortLoop)?.0;
        cells.rotate_left(first);
        if cells.get(1) > cells.last() {
            cells[1..].reverse();
        }
        cells.push(cells[0]);
        Path::along(task, &cells)
    }

    pub(crate) fn checked(
        task @ Task { puzzle, steps }: Task,
        positions: impl Iterator<Item = Position>,
    ) -> Result<Path, PathError> {
        let mut positions = positions.peekable();
        let start = positions.next().ok_or(PathError::WrongLength(0))?;
        if !puzzle.may_start_on(start) {
            return Err(PathError::WrongStart(puzzle.named(start)));
        }
        let (mut at, mut crossed) = (start, None);
        let mut cells = Vec::with_capacity(positions.size_hint().0 + 1);
        let mut entered = vec![false; puzzle.cells()];
        cells.push(puzzle.index(at) as u32);
        entered[puzzle.index(at)] = true;
        while let Some(next) = positions.next() {
            let number = cells.len();
            if !puzzle.are_joined(at, next) {
                let is_jump = puzzle.is_free(next) && !puzzle.board().are_neighbours(at, next);
                return Err(if is_jump {
                    PathError::Jump(number)
                } else {
                    PathError::Blocked(number)
                });
            }
            crossed = crossed.or(puzzle.is_door(at).then_some(at));
            at = next;
            let closes = puzzle.is_loop() && at == start && positions.peek().is_none();
            if std::mem::replace(&mut entered[puzzle.index(at)], true) && !closes {
                return Err(PathError::Revisit(number));
            }
            cells.push(puzzle.index(at) as u32);
        }
        let moves = cells.len() - 1;
        if puzzle.is_loop() && at != start {
            return Err(PathError::NotClosed(puzzle.named(at)));
        } else if puzzle.is_loop() && moves < 3 {
            return Err(PathError::ShortLoop);
        } else if !puzzle.may_end_on(at) {
            return Err(PathError::MissesDoor(puzzle.named(at)));
        } else if let Some(door) = crossed {
            return Err(PathError::CrossesDoor(puzzle.named(door)));
        } else if moves as u64 != steps {
            return Err(PathError::WrongLength(moves));
        }
        let path = Path { cells, columns: puzzle.columns() as u32, board: puzzle.board().clone() };
        path.disobeyed(task).map_or(Ok(path), |clue| Err(PathError::Disobeys(puzzle.named(clue))))
    }

    fn disobeyed(&self, Task { puzzle, .. }: Task) -> Option<Clue> {
        puzzle.required().next()?;
        let mut seconds = vec![None; puzzle.cells()];
        (0_u32..)
            .zip(&self.cells)
            .for_each(|(t, &cell)| _ = seconds[cell as usize].get_or_insert(t));
        let (second, mut last) = (|at| seconds[puzzle.index(at)].map(u64::from), None);
        let leads = |from, to| {
            let next = second(from).and_then(|t| self.cells.get(t as usize + 1));
            next == Some(&(puzzle.index(to) as u32))
        };
        puzzle.clues().find(|&clue| match clue {
            Clue::Visit(at) => second(at).is_none(),
            Clue::Waypoint(at) => second(at) <= std::mem::replace(&mut last, second(at)),
            Clue::At(wanted, at) => second(at) != Some(wanted),
            Clue::Fence(..) => false,
            Clue::Link(one, other) => !leads(one, other) && !leads(other, one),
        })
    }

    /// The dog's cell at second 0.
    pub fn start(&self) -> Position {
        self.position(self.cells[0])
    }

    /// The number of moves.
    pub fn steps(&self) -> u64 {
        self.cells.len() as u64 - 1
    }

    /// Whether its board has the moves `U`, `D`, `L` and `R`, so that it prints as those.
    pub fn has_four_moves(&self) -> bool {
        self.board.has_four_moves()
    }

    /// The moves in order, if it [has four](Path::has_four_moves).
    pub(crate) fn moves(&self) -> Option<impl Iterator<Item = Move> + '_> {
        let way = |pair: &[u32]| match i64::from(pair[1]) - i64::from(pair[0]) {
            down if down == i64::from(self.columns) => Move::Down,
            up if up == -i64::from(self.columns) => Move::Up,
            1 => Move::Right,
            _ => Move::Left,
        };
        self.has_four_moves().then(move || self.cells.windows(2).map(way))
    }

    /// The dog's cell at each second, from 0 to T.
    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        self.cells.iter().map(|&cell| self.position(cell))
    }

    /// The same cells, to print or serialize in the terms of the puzzle.
    pub fn named_positions(&self) -> impl Iterator<Item = Named<Position>> + '_ {
        self.positions().map(|at| self.board.named(at))
    }

    fn position(&self, cell: u32) -> Position {
        Position::new((cell / self.columns) as usize + 1, (cell % self.columns) as usize + 1)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(mut moves) = self.moves() {
            return moves.try_for_each(|way| f.write_char(['U', 'D', 'L', 'R'][way as usize]));
        }
        self.positions().enumerate().try_for_each(|(second, at)| {
            f.write_str(if second == 0 { "" } else { " " })?;
            match self.board.name(at) {
                Some(name) => name.fmt(f),
                None => write!(f, "{},{}", at.row, at.column),
            }
        })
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
        assert_eq!(walk(1, &[Down]), Err(PathError::MissesDoor(maze.named(Position::new(2, 1)))));
    }

    #[test]
    fn a_loop_must_close_and_take_its_links() {
        let mut puzzle = crate::Puzzle::new(2, 2).unwrap();
        let [a, b, c, d] = [(1, 1), (1, 2), (2, 1), (2, 2)].map(|(r, c)| Position::new(r, c));
        puzzle.set_adjacency(crate::Adjacency::King).and(puzzle.set_loop(true)).unwrap();
        puzzle.add(Clue::Link(a, d)).unwrap();
        let walk = |cells: &[_]| Path::along(puzzle.with_steps(cells.len() as u64 - 1), cells);
        assert_eq!(walk(&[a, b, d, a]).unwrap().to_string(), "1,1 1,2 2,2 1,1");
        assert_eq!(walk(&[a, d, a]), Err(PathError::ShortLoop));
        assert_eq!(walk(&[a, d, b, c]), Err(PathError::NotClosed(puzzle.named(c))));
        assert_eq!(walk(&[a, d, b, a, c, a]), Err(PathError::Revisit(3)));
        assert_eq!(
            walk(&[a, b, d, c, a]),
            Err(PathError::Disobeys(puzzle.named(Clue::Link(a, d))))
        );
    }
}
