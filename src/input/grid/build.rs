//! The cells of a grid as they are read, and the maze or the puzzle that they make.

use super::Parser;
use super::alphabet::{Alphabet, Symbol};
use crate::input::error::{Fault, InputError, Place};
use crate::maze::{Clue, Game, Length, MAX_CELLS, Maze, MazeError, Move, Position, Puzzle, Tile};

/// A cell's rank in reading order, and its place in the input.
type Mark = (usize, Place);

pub(in crate::input) struct Grid {
    pub columns: usize,
    /// Where faults of the whole are laid.
    pub top: Place,
    free: Vec<bool>,
    starts: Vec<Mark>,
    doors: Vec<Mark>,
    numbers: Vec<(u64, Mark)>,
    fences: Vec<(Move, Mark)>,
    has_blank: bool,
    minus_one: Option<Place>,
}

impl Grid {
    pub fn new(columns: usize, top: Place) -> Grid {
        let (free, starts, doors, numbers, fences) = Default::default();
        Grid {
            columns,
            top,
            free,
            starts,
            doors,
            numbers,
            fences,
            has_blank: false,
            minus_one: None,
        }
    }

    pub fn len(&self) -> usize {
        self.free.len()
    }

    pub(super) fn marks(&self) -> usize {
        self.starts.len() + self.doors.len() + self.numbers.len() + self.fences.len()
    }

    /// The bytes that the next mark may copy, as a full list moves when it grows.
    pub(super) fn bytes_to_move(&self) -> usize {
        fn if_full<T>(list: &Vec<T>) -> usize {
            if list.len() == list.capacity() { size_of_val(&list[..]) } else { 0 }
        }
        if_full(&self.starts)
            + if_full(&self.doors)
            + if_full(&self.numbers)
            + if_full(&self.fences)
    }

    pub fn has_signed_blank(&self) -> bool {
        self.has_blank || self.minus_one.is_some()
    }

    /// Whether it has a start or a number twice, as two grids have together.
    pub(super) fn has_repeats(mut self) -> bool {
        self.numbers.sort_unstable_by_key(|&(number, _)| number);
        self.starts.len() > 1 || self.numbers.windows(2).any(|pair| pair[0].0 == pair[1].0)
    }

    pub(super) fn push(&mut self, symbol: Symbol, place: Place) -> Result<(), InputError> {
        let mark = (self.len(), place);
        match symbol {
            Symbol::Tile(Tile::Free) => self.has_blank = true,
            Symbol::Tile(Tile::Wall) => {}
            Symbol::Tile(Tile::Start) => self.starts.push(mark),
            Symbol::Tile(Tile::Door) => self.doors.push(mark),
            Symbol::Number(number) => self.numbers.push((number, mark)),
            Symbol::MinusOne => _ = self.minus_one.get_or_insert(place),
        }
        self.push_cell(symbol != Symbol::Tile(Tile::Wall), place)
    }

    pub(super) fn push_cell(&mut self, is_free: bool, place: Place) -> Result<(), InputError> {
        if self.len() == MAX_CELLS {
            return Err(place.error(Fault::Maze(MazeError::TooLarge)));
        }
        self.free.push(is_free);
        Ok(())
    }

    pub(super) fn fence_last(&mut self, way: Move, place: Place) {
        self.fences.push((way, (self.len() - 1, place)));
    }

    fn position(&self, rank: usize) -> Position {
        Position::new(rank / self.columns + 1, rank % self.columns + 1)
    }

    /// The chosen cell, or else the one that is marked, if any.
    fn only(
        &self,
        marks: &[Mark],
        chosen: Option<Position>,
        name: &'static str,
    ) -> Result<Option<Position>, InputError> {
        let first = marks.first().map(|&(rank, _)| self.position(rank));
        match (chosen, first, marks.get(1)) {
            (None, Some(first), Some((_, second))) => {
                Err(second.error(Fault::SecondMark { name, first }))
            }
            _ => Ok(chosen.or(first)),
        }
    }
}

impl Parser<'_> {
    pub fn maze(self, grid: Grid) -> Result<Maze, InputError> {
        let (start_name, door_name) = ("start `S`", "door `D`");
        let start = grid.only(&grid.starts, self.ends.start, start_name)?;
        let door = grid.only(&grid.doors, self.ends.door, door_name)?;
        let start = start.ok_or_else(|| grid.top.error(Fault::NoMark(start_name)))?;
        let door = door.ok_or_else(|| grid.top.error(Fault::NoMark(door_name)))?;
        Maze::of_cells(grid.len() / grid.columns, grid.columns, start, door, grid.free)
            .map_err(|error| grid.top.error(Fault::Maze(error)))
    }

    pub fn puzzle(self, mut grid: Grid) -> Result<Puzzle, InputError> {
        let (top, rows) = (grid.top, grid.len() / grid.columns.max(1));
        if let Some(place) = grid.minus_one.filter(|_| grid.has_blank) {
            return Err(place.says("beside other blanks, `-1` may be a wall: write `X` for one"));
        }
        let mut puzzle = Puzzle::new(rows, grid.columns).map_err(|error| top.says(error))?;
        let has_start = grid.only(&grid.starts, self.ends.start, "start")?.is_some();
        let has_door = !grid.doors.is_empty() || self.ends.door.is_some();
        let walls = (0..grid.len()).filter(|&rank| !grid.free[rank]).map(|it| (it, Tile::Wall));
        let starts = grid.starts.iter().map(|mark| (mark.0, Tile::Start));
        let doors = grid.doors.iter().map(|mark| (mark.0, Tile::Door));
        for (turn, (rank, tile)) in walls.chain(starts).chain(doors).enumerate() {
            puzzle.set_tile(grid.position(rank), tile).expect("it is on the grid");
            self.room.check_turn(turn, top)?;
        }
        for (turn, &(way, (rank, place))) in grid.fences.iter().enumerate() {
            let fence = Clue::Fence(grid.position(rank), grid.position(rank).after(way));
            puzzle.add(fence).map_err(|error| place.says(format!("a fence: {error}")))?;
            self.room.check_turn(turn, place)?;
        }
        grid.numbers.sort_unstable_by_key(|&(number, (rank, _))| (number, rank));
        self.add_numbers(&mut puzzle, &grid)?;
        match self.alphabet {
            Alphabet::Game(Game::Stroke) if !has_start => {
                return Err(top.says("the level has no `S`"));
            }
            Alphabet::Game(_) => puzzle.set_length(Some(Length::Fill)),
            Alphabet::Legend(legend) => {
                let ends = [(Tile::Start, has_start, "start"), (Tile::Door, has_door, "door")];
                if let Some((.., name)) =
                    ends.iter().find(|it| legend.named.contains(&it.0) && !it.1)
                {
                    return Err(
                        top.says(format!("the legend has a {name}, but this grid has none"))
                    );
                }
            }
            _ => {}
        }
        Ok(puzzle)
    }

    /// The numbers rise. Those that no level of the game can have are refused, as they are the sign
    /// of a slip in typing or of a grid cut in two.
    fn add_numbers(self, puzzle: &mut Puzzle, grid: &Grid) -> Result<(), InputError> {
        let is_zip = *self.alphabet == Alphabet::Game(Game::Zip);
        let cells = puzzle.most_cells() as u64;
        for (index, &(number, (rank, place))) in grid.numbers.iter().enumerate() {
            let fault = match index.checked_sub(1).map(|before| grid.numbers[before]) {
                Some((same, (first, _))) if same == number => {
                    format!("a second {number}: the first is at {}", grid.position(first))
                }
                _ if is_zip && number > index as u64 + 1 => {
                    format!("there is a {number}, but no {}", index + 1)
                }
                _ if !(1..=cells).contains(&number) => {
                    format!("there is a {number}, but the grid has {cells} cells")
                }
                _ => {
                    let at = grid.position(rank);
                    let clue = if is_zip { Clue::Waypoint(at) } else { Clue::At(number - 1, at) };
                    puzzle.add(clue).expect("each number has a free cell of its own");
                    self.room.check_turn(index, place)?;
                    continue;
                }
            };
            return Err(place.says(fault));
        }
        match grid.numbers[..] {
            [(_, (first, place)), .., (_, (last, _))] if is_zip => {
                let mut set = |rank, tile| puzzle.set_tile(grid.position(rank), tile);
                set(first, Tile::Start).and(set(last, Tile::Door)).map_err(|it| place.says(it))
            }
            _ if is_zip => Err(grid.top.says("a Zip level needs the numbers 1 and 2 at least")),
            _ => Ok(()),
        }
    }
}
