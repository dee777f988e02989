//! The general form of the question: a grid or a graph with any ends, and clues.

mod board;
mod inner;

use std::collections::BTreeSet;

use super::{Board, Clue, MAX_EDGES, MAX_NODES, Named, Position, Task};

/// The most cells that a puzzle may have, walls included.
pub const MAX_CELLS: usize = 4_000_000;

/// What a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// `.`
    Free,
    /// `X`
    Wall,
    /// `S`. A puzzle has one at most; without it, the path starts on any `.`.
    Start,
    /// `D`. With doors, the path ends on one and crosses none; without, it ends anywhere.
    Door,
}

impl Tile {
    /// `.`, `X`, `S` or `D`.
    pub(crate) fn letter(self) -> char {
        ['.', 'X', 'S', 'D'][self as usize]
    }
}

/// How a puzzle gives its T.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    /// This many moves.
    Steps(u64),
    /// As many as take every `.`, the start, and one door if there is any. A loop then returns.
    Fill,
}

/// Why a puzzle cannot be made or changed so.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// No cells, or more than [`MAX_CELLS`].
    #[error("a puzzle has from 1 to {MAX_CELLS} cells")]
    Size,
    /// The cell is off the grid.
    #[error("{0} is outside the grid")]
    Outside(Position),
    /// A clue is on a wall.
    #[error("{0} is a wall")]
    OnWall(Position),
    /// The cell is a waypoint already.
    #[error("{0} comes twice in the order")]
    RepeatedWaypoint(Named<Position>),
    /// A fence or a link needs two neighbours.
    #[error("{0} and {1} are no neighbours")]
    NotNeighbours(Named<Position>, Named<Position>),
    /// No nodes, more than [`MAX_NODES`], or more than [`MAX_EDGES`] edges.
    #[error("a graph has from 1 to {MAX_NODES} nodes, and at most {MAX_EDGES} edges")]
    GraphSize,
    /// An edge has the index of a node that is not there.
    #[error("an edge leads to a node that the graph lacks")]
    NoSuchNode,
    /// A loop has no ends and no direction, and so cannot have this.
    #[error("`loop` cannot go with {0}")]
    BesideLoop(&'static str),
    /// Only a grid can have what this key gives.
    #[error("`{0}` cannot go with `edges`")]
    OnlyOnGrids(&'static str),
    /// The notes are no JSON.
    #[error("the notes are no JSON")]
    Notes,
}

/// The bits of a cell. A fence has its bit on the earlier of its two cells, shifted by the number of its
/// pair of opposite moves.
const FREE: u8 = 1;
const DOOR: u8 = 2;
const WAYPOINT: u8 = 4;
const FENCE: u8 = 8;

/// A maze with more rules. Its solution is still one path that enters no cell twice.
///
/// It prints in the text form, and parses from that or from JSON.
///
/// ```
/// use tempter::{Clue, Length, Limits, Position, Puzzle, Tile};
///
/// let mut puzzle = Puzzle::new(3, 3)?;
/// puzzle.set_length(Some(Length::Fill));
/// puzzle.set_tile(Position::new(1, 1), Tile::Start)?;
/// let solutions = |puzzle: &Puzzle| puzzle.task().unwrap().count(&Limits::default()).unwrap();
/// assert_eq!(solutions(&puzzle).to_u128(), Some(8));
///
/// puzzle.add(Clue::At(8, Position::new(2, 2)))?;
/// puzzle.add(Clue::Fence(Position::new(1, 1), Position::new(1, 2)))?;
/// assert_eq!(solutions(&puzzle).to_u128(), Some(1));
/// assert_eq!(puzzle.to_json().parse::<Puzzle>()?, puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    rows: usize,
    columns: usize,
    cells: Vec<u8>,
    board: Board,
    is_loop: bool,
    start: Option<Position>,
    doors: BTreeSet<Position>,
    length: Option<Length>,
    visits: BTreeSet<Position>,
    order: Vec<Position>,
    timed: BTreeSet<(u64, Position)>,
    /// In these two, the lesser cell of each pair comes first.
    fences: BTreeSet<(Position, Position)>,
    links: BTreeSet<(Position, Position)>,
    name: Option<String>,
    notes: Option<String>,
}

impl Puzzle {
    /// A grid of free cells, without ends, clues or T.
    ///
    /// # Errors
    /// If it has no cells, or too many.
    pub fn new(rows: usize, columns: usize) -> Result<Puzzle, PuzzleError> {
        match rows.saturating_mul(columns) {
            cells @ 1..=MAX_CELLS => Ok(Puzzle::of_cells(rows, columns, vec![true; cells])),
            _ => Err(PuzzleError::Size),
        }
    }

    /// A maze of the judge's kind, without a T. `is_free` is asked about each cell in reading order.
    ///
    /// `None` if it has too many cells, or the start and the door are not two of its free cells.
    pub fn maze(
        rows: usize,
        columns: usize,
        [start, door]: [Position; 2],
        mut is_free: impl FnMut(Position) -> bool,
    ) -> Option<Puzzle> {
        let mut maze = Puzzle::new(rows, columns).ok()?;
        maze.cells = maze.positions().map(|at| if is_free(at) { FREE } else { 0 }).collect();
        if start == door || !maze.is_free(start) || !maze.is_free(door) {
            return None;
        }
        maze.set_tile(start, Tile::Start).and(maze.set_tile(door, Tile::Door)).ok()?;
        Some(maze)
    }

    /// From whether each cell is free, in reading order. The memory is reused.
    pub(crate) fn of_cells(rows: usize, columns: usize, free: Vec<bool>) -> Puzzle {
        let cells = free.into_iter().map(|free| if free { FREE } else { 0 }).collect();
        let (board, is_loop, start, doors, length, name, notes) = Default::default();
        let (visits, order, timed, fences, links) = Default::default();
        Puzzle {
            rows,
            columns,
            cells,
            board,
            is_loop,
            links,
            start,
            doors,
            length,
            visits,
            order,
            timed,
            fences,
            name,
            notes,
        }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Every cell, walls included.
    pub fn cells(&self) -> usize {
        self.cells.len()
    }

    /// Every cell, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let (rows, columns) = (self.rows, self.columns);
        (0..rows).flat_map(move |row| (0..columns).map(move |c| Position::new(row + 1, c + 1)))
    }

    /// What the cell is. Outside the grid there is wall.
    pub fn tile(&self, at: Position) -> Tile {
        match self.bits(at) {
            0 => Tile::Wall,
            bits if bits & DOOR != 0 => Tile::Door,
            _ if self.start == Some(at) => Tile::Start,
            _ => Tile::Free,
        }
    }

    /// Whether the dog may stand there: true of the start and the doors, false outside the grid.
    #[inline]
    pub fn is_free(&self, at: Position) -> bool {
        self.bits(at) != 0
    }

    /// How many cells are no walls.
    pub fn free_cells(&self) -> usize {
        self.cells.iter().filter(|&&bits| bits != 0).count()
    }

    /// The start and the door, if the puzzle is of the judge's kind: four moves, one start, one door
    /// and no clues.
    pub fn judge_ends(&self) -> Option<[Position; 2]> {
        let ends = [self.start?, self.only_door()?];
        (self.board.has_four_moves() && self.clues().next().is_none()).then_some(ends)
    }

    /// The `S`, if there is one.
    pub fn start(&self) -> Option<Position> {
        self.start
    }

    /// The doors, in reading order.
    pub fn doors(&self) -> impl ExactSizeIterator<Item = Position> + '_ {
        self.doors.iter().copied()
    }

    /// How T is given, if it is.
    pub fn length(&self) -> Option<Length> {
        self.length
    }

    /// The puzzle with its own T, if it has one.
    pub fn task(&self) -> Option<Task<'_>> {
        Some(self.with_steps(match self.length? {
            Length::Steps(steps) => steps,
            Length::Fill => self.most_steps() as u64,
        }))
    }

    /// The puzzle with this T.
    pub fn with_steps(&self, steps: u64) -> Task<'_> {
        Task { puzzle: self, steps }
    }

    /// The clues: cells to visit, waypoints in their order, timed cells by second, fences and links.
    pub fn clues(&self) -> impl Iterator<Item = Clue> + '_ {
        (self.visits.iter().map(|&at| Clue::Visit(at)))
            .chain(self.order.iter().map(|&at| Clue::Waypoint(at)))
            .chain(self.timed().map(|(second, at)| Clue::At(second, at)))
            .chain(self.fences().map(|(one, other)| Clue::Fence(one, other)))
            .chain(self.links().map(|(one, other)| Clue::Link(one, other)))
    }

    /// The user's name for it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The user's notes, as JSON on one line.
    pub fn notes(&self) -> Option<&str> {
        self.notes.as_deref()
    }

    /// Changes a cell. A new start frees the old one, and a wall takes away the cell's clues.
    ///
    /// # Errors
    /// If the cell is outside the grid, or is to be a door of a loop.
    pub fn set_tile(&mut self, at: Position, tile: Tile) -> Result<(), PuzzleError> {
        if !self.contains(at) {
            return Err(PuzzleError::Outside(at));
        } else if self.is_loop && tile == Tile::Door {
            return Err(PuzzleError::BesideLoop("a door"));
        }
        let index = self.index(at);
        if tile == Tile::Wall {
            let lost: Vec<Clue> = self.clues().filter(|clue| clue.cells().contains(&at)).collect();
            lost.into_iter().for_each(|clue| _ = self.remove(clue));
        }
        self.start = if tile == Tile::Start { Some(at) } else { self.start.filter(|&s| s != at) };
        _ = if tile == Tile::Door { self.doors.insert(at) } else { self.doors.remove(&at) };
        self.cells[index] = match tile {
            Tile::Wall => 0,
            Tile::Door => self.cells[index] | FREE | DOOR,
            Tile::Free | Tile::Start => self.cells[index] & !DOOR | FREE,
        };
        Ok(())
    }

    /// Gives T, or takes it away.
    pub fn set_length(&mut self, length: Option<Length>) {
        self.length = length;
    }

    /// Adds a clue. A waypoint comes after those that there are.
    ///
    /// # Errors
    /// If it is off the free cells, repeats a waypoint, is between cells that are no neighbours, or is of
    /// a kind that a loop or a graph cannot have. A clue that cannot be met is no error: it makes a NO.
    pub fn add(&mut self, clue: Clue) -> Result<(), PuzzleError> {
        if let Some(at) = clue.cells().into_iter().find(|&at| !self.is_free(at)) {
            let fault = if self.contains(at) { PuzzleError::OnWall } else { PuzzleError::Outside };
            return Err(fault(at));
        }
        match clue {
            Clue::Waypoint(_) if self.is_loop => return Err(PuzzleError::BesideLoop("`order`")),
            Clue::At(..) if self.is_loop => return Err(PuzzleError::BesideLoop("`at`")),
            Clue::Fence(..) if self.is_graph() => return Err(PuzzleError::OnlyOnGrids("fences")),
            Clue::Visit(at) => _ = self.visits.insert(at),
            Clue::At(second, at) => _ = self.timed.insert((second, at)),
            Clue::Waypoint(at) if self.bits(at) & WAYPOINT != 0 => {
                return Err(PuzzleError::RepeatedWaypoint(self.named(at)));
            }
            Clue::Waypoint(at) => {
                self.order.push(at);
                self.flip(at, WAYPOINT);
            }
            Clue::Fence(one, other) | Clue::Link(one, other)
                if !self.board.are_neighbours(one, other) =>
            {
                return Err(PuzzleError::NotNeighbours(self.named(one), self.named(other)));
            }
            Clue::Link(one, other) => _ = self.links.insert((one.min(other), one.max(other))),
            Clue::Fence(one, other) => {
                if self.fences.insert((one.min(other), one.max(other))) {
                    self.flip_fence(one, other);
                }
            }
        }
        Ok(())
    }

    /// Takes a clue away. Says whether it was there.
    pub fn remove(&mut self, clue: Clue) -> bool {
        match clue {
            Clue::Visit(at) => self.visits.remove(&at),
            Clue::At(second, at) => self.timed.remove(&(second, at)),
            Clue::Waypoint(at) if self.bits(at) & WAYPOINT != 0 => {
                self.order.retain(|&waypoint| waypoint != at);
                self.flip(at, WAYPOINT);
                true
            }
            Clue::Fence(one, other) if self.fences.remove(&(one.min(other), one.max(other))) => {
                self.flip_fence(one, other);
                true
            }
            Clue::Link(one, other) => self.links.remove(&(one.min(other), one.max(other))),
            Clue::Waypoint(_) | Clue::Fence(..) => false,
        }
    }

    /// Gives it a name, or takes that away.
    pub fn set_name(&mut self, name: Option<String>) {
        self.name = name;
    }

    /// Gives it notes, which may be any JSON, or takes them away.
    ///
    /// # Errors
    /// If they are no JSON.
    pub fn set_notes(&mut self, json: Option<&str>) -> Result<(), PuzzleError> {
        if json.is_some_and(|json| serde_json::from_str::<serde::de::IgnoredAny>(json).is_err()) {
            return Err(PuzzleError::Notes);
        }
        // No string in JSON holds a line break.
        self.notes = json.map(|json| json.split(['\n', '\r']).map(str::trim).collect());
        Ok(())
    }

    fn flip(&mut self, at: Position, bit: u8) {
        let index = self.index(at);
        self.cells[index] ^= bit;
    }

    fn flip_fence(&mut self, one: Position, other: Position) {
        let bit = self.fence_bit(one, other).expect("a fence stands between neighbours on a grid");
        self.flip(one.min(other), bit);
    }
}
