//! The cells of a grid as they are read, and the puzzle that they make. A cell is known by its
//! *rank* in reading order, from 0.

use rustc_hash::FxHashSet;

use super::alphabet::{Cell, Signs, Symbol};
use crate::input::error::{Fault, InputError, Place};
use crate::input::parser::Parser;
use crate::input::words;
use crate::maze::{Adjacency, Clue, Game, Length, MAX_CELLS, Move, Position, Puzzle, Tile};

const START: &str = "start `S`";
const DOOR: &str = "door `D`";

pub(in crate::input) struct Cells<'p> {
    parser: &'p Parser,
    pub columns: usize,
    /// Where faults of the whole are laid.
    pub top: Place,
    pub may_have_many_doors: bool,
    free: Vec<bool>,
    start: Option<usize>,
    doors: Vec<usize>,
    /// Each number with its rank.
    numbers: Vec<(u64, usize)>,
    fences: Vec<(usize, Move)>,
    pub has_signed_blank: bool,
    first_empty: Option<usize>,
    first_minus_one: Option<usize>,
}

impl<'p> Cells<'p> {
    pub fn new(parser: &'p Parser, rows: usize, columns: usize, top: Place) -> Cells<'p> {
        Cells {
            parser,
            columns,
            top,
            may_have_many_doors: !parser.alphabet.is_judges(),
            free: Vec::with_capacity(rows * columns),
            start: None,
            doors: Vec::new(),
            numbers: Vec::new(),
            fences: Vec::new(),
            has_signed_blank: false,
            first_empty: None,
            first_minus_one: None,
        }
    }

    pub fn len(&self) -> usize {
        self.free.len()
    }

    pub fn has_empty_field(&self) -> bool {
        self.first_empty.is_some()
    }

    /// Whether both have a start, or the same number, as two parts of one grid cannot.
    pub fn shares_a_mark_with(&self, other: &Cells) -> bool {
        let numbers: FxHashSet<u64> = self.numbers.iter().map(|&(number, _)| number).collect();
        self.start.and(other.start).is_some()
            || other.numbers.iter().any(|(number, _)| numbers.contains(number))
    }

    /// Whether the text has only the judge's own four signs.
    pub fn are_plain(text: &str) -> bool {
        // Unlike `all`, the fold takes no branch for each cell.
        text.bytes().fold(true, |all, byte| all & b".XSD".contains(&byte))
    }

    /// Adds a word of the judge's cells. The error has the rest of the word, from its fault on.
    pub fn push_characters<'w>(&mut self, word: &'w str) -> Result<(), (&'w str, Fault)> {
        for (offset, character) in word.char_indices() {
            let pushed = match words::cells(character) {
                // These are nearly all of a large input, and need none of the cases of `push`.
                Some((tile @ (Tile::Free | Tile::Wall), 1)) => self.push_plain(tile == Tile::Free),
                Some((tile, count)) => (0..count).try_for_each(|_| self.push(Symbol::Tile(tile))),
                None => Err(self.parser.alphabet.refusal(character.encode_utf8(&mut [0; 4]))),
            };
            pushed.map_err(|fault| (&word[offset..], fault))?;
        }
        Ok(())
    }

    pub fn push_cell(&mut self, cell: Cell) -> Result<(), Fault> {
        let fences = [(cell.has_fence_below, Move::Down), (cell.has_fence_right, Move::Right)];
        for (_, way) in fences.into_iter().filter(|&(is_there, _)| is_there) {
            self.make_room(&self.fences)?;
            self.fences.push((self.len(), way));
        }
        self.push(cell.symbol)
    }

    pub fn push(&mut self, symbol: Symbol) -> Result<(), Fault> {
        let (rank, ends) = (self.len(), &self.parser.overrides);
        let second = |name, first| Fault::SecondMark { name, first: self.position(first) };
        match (symbol, self.start, self.doors.first()) {
            (Symbol::Tile(Tile::Start), Some(first), _) if ends.start.is_none() => {
                return Err(second(START, first));
            }
            (Symbol::Tile(Tile::Door), _, Some(&first))
                if ends.door.is_none() && !self.may_have_many_doors =>
            {
                return Err(second(DOOR, first));
            }
            (Symbol::Tile(Tile::Start), ..) => self.start = Some(rank),
            (Symbol::Tile(Tile::Door), ..) => {
                self.make_room(&self.doors)?;
                self.doors.push(rank);
            }
            (Symbol::Number(number), ..) => {
                self.make_room(&self.numbers)?;
                self.numbers.push((number, rank));
            }
            (Symbol::Tile(Tile::Free), ..) => self.has_signed_blank = true,
            (Symbol::Tile(Tile::Wall), ..) => {}
            (Symbol::Empty, ..) => _ = self.first_empty.get_or_insert(rank),
            (Symbol::MinusOne, ..) => _ = self.first_minus_one.get_or_insert(rank),
        }
        self.push_plain(symbol != Symbol::Tile(Tile::Wall))
    }

    fn push_plain(&mut self, is_free: bool) -> Result<(), Fault> {
        if self.len() == MAX_CELLS {
            return Err(Fault::TooLarge);
        }
        self.free.push(is_free);
        Ok(())
    }

    fn make_room<T>(&self, list: &Vec<T>) -> Result<(), Fault> {
        self.parser.room.check_growth(list, self.top).map_err(|_| Fault::Memory)
    }

    fn position(&self, rank: usize) -> Position {
        Position::new(rank / self.columns + 1, rank % self.columns + 1)
    }

    /// `place_of` finds a rank in the input.
    pub fn puzzle(mut self, place_of: impl Fn(usize) -> Place) -> Result<Puzzle, InputError> {
        let (Parser { alphabet, overrides, room, .. }, top) = (self.parser, self.top);
        match (self.first_empty, self.first_minus_one, self.has_signed_blank) {
            (Some(rank), _, true) => return Err(place_of(rank).error(Fault::EmptyField)),
            (Some(_), Some(rank), _) | (_, Some(rank), true) => {
                let why = "beside other blanks, `-1` may be a wall: `--legend wall=-1` reads it so";
                return Err(place_of(rank).says(why));
            }
            _ => {}
        }
        let rows = self.len() / self.columns;
        let mut puzzle = Puzzle::of_cells(rows, self.columns, std::mem::take(&mut self.free));
        let of_game = (alphabet.signs == Signs::Game(Game::Hidato)).then_some(Adjacency::King);
        overrides.put_moves(&mut puzzle, of_game).map_err(|why| top.says(why))?;
        let doors = self.doors.iter().map(|&rank| (rank, Tile::Door));
        for (turn, (rank, tile)) in doors.chain(self.start.map(|it| (it, Tile::Start))).enumerate()
        {
            puzzle.put(self.position(rank), tile);
            room.check_turn(turn, top)?;
        }
        for (turn, &(rank, way)) in self.fences.iter().enumerate() {
            let fence = Clue::Fence(self.position(rank), self.position(rank).after(way));
            puzzle.add(fence).map_err(|error| place_of(rank).says(format!("a fence: {error}")))?;
            room.check_turn(turn, top)?;
        }
        if alphabet.has_numbers() {
            self.add_numbers(&mut puzzle, place_of)?;
        }
        overrides.put_ends(&mut puzzle).map_err(|why| top.says(why))?;
        self.check_ends(&puzzle)?;
        if let Signs::Game(_) = alphabet.signs {
            puzzle.set_length(Some(Length::Fill));
        }
        Ok(puzzle)
    }

    fn check_ends(&self, puzzle: &Puzzle) -> Result<(), InputError> {
        let alphabet = &self.parser.alphabet;
        let lacks_start = puzzle.start().is_none().then_some((Tile::Start, START, "start"));
        let lacks_door = (puzzle.doors().len() == 0).then_some((Tile::Door, DOOR, "door"));
        for (tile, mark, name) in lacks_start.into_iter().chain(lacks_door) {
            if alphabet.is_judges() && !self.parser.overrides.free_the_ends() {
                return Err(self.top.error(Fault::NoMark(mark)));
            } else if alphabet.legend.as_ref().is_some_and(|legend| legend.names(tile)) {
                let why = format!("the legend has a {name}, but this grid has none");
                return Err(self.top.says(why));
            } else if alphabet.signs == Signs::Game(Game::Stroke) && tile == Tile::Start {
                return Err(self.top.says("the level has no `S`"));
            }
        }
        Ok(())
    }

    /// Numbers that no level of the game can have are refused, as they are the sign of a slip in
    /// typing or of a grid cut in two.
    fn add_numbers(
        &mut self,
        puzzle: &mut Puzzle,
        place_of: impl Fn(usize) -> Place,
    ) -> Result<(), InputError> {
        self.numbers.sort_unstable();
        let is_zip = self.parser.alphabet.signs == Signs::Game(Game::Zip);
        let cells = puzzle.most_cells() as u64;
        for (index, &(number, rank)) in self.numbers.iter().enumerate() {
            let fault = match index.checked_sub(1).map(|before| self.numbers[before]) {
                Some((same, first)) if same == number => {
                    format!("a second {number}: the first is at {}", self.position(first))
                }
                _ if is_zip && number > index as u64 + 1 => {
                    format!("there is a {number}, but no {}", index + 1)
                }
                _ if !(1..=cells).contains(&number) => {
                    format!("there is a {number}, but the grid has {cells} cells")
                }
                _ => {
                    let at = self.position(rank);
                    let clue = if is_zip { Clue::Waypoint(at) } else { Clue::At(number - 1, at) };
                    puzzle.add(clue).expect("each number has a free cell of its own");
                    self.parser.room.check_turn(index, self.top)?;
                    continue;
                }
            };
            return Err(place_of(rank).says(fault));
        }
        match self.numbers[..] {
            [(_, first), .., (_, last)] if is_zip => {
                puzzle.put(self.position(first), Tile::Start);
                puzzle.put(self.position(last), Tile::Door);
                Ok(())
            }
            _ if is_zip => Err(self.top.says("a Zip level needs the numbers 1 and 2 at least")),
            _ => Ok(()),
        }
    }
}
