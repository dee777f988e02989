//! The cells of a maze as they are read, and the maze that they make.

use std::io::Read;

use super::cursor::Cursor;
use super::error::{Fault, InputError, Place};
use super::words::{self, Mark, Word};
use crate::maze::{MAX_CELLS, Maze, MazeError, Position};

const START: &str = "start `S`";
const DOOR: &str = "door `D`";

/// The start and the door, where the caller chose them.
#[derive(Clone, Copy, Default)]
pub(super) struct Ends {
    pub start: Option<Position>,
    pub door: Option<Position>,
}

/// How the cells on one line are grouped into words.
#[derive(Clone, Copy, Default)]
pub(super) struct Spacing {
    pub cells: usize,
    pub words: usize,
    /// The cells in the first word.
    pub first: usize,
    /// Whether some word has another number of cells.
    pub uneven: bool,
}

pub(super) struct Cells {
    free: Vec<bool>,
    chosen: Ends,
    /// The ranks of the `S` and the `D` in reading order.
    marks: [Option<usize>; 2],
    /// The first repeated mark: the rank of its twin, its name and its place.
    repeated: Option<(usize, &'static str, Place)>,
}

impl Cells {
    pub fn new(chosen: Ends, capacity: usize) -> Cells {
        Cells { free: Vec::with_capacity(capacity), chosen, marks: [None; 2], repeated: None }
    }

    pub fn len(&self) -> usize {
        self.free.len()
    }

    pub fn push(&mut self, free: bool) {
        self.free.push(free);
    }

    /// Takes the cursor's words up to the end of its line, or to the first number.
    pub fn take_line<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<Spacing, InputError> {
        let mut spacing = Spacing::default();
        let mut end = cursor.offset;
        for word in cursor.words().take_while(|word| !word.is_number()) {
            let before = self.len();
            self.take_word(word, cursor)?;
            let cells = self.len() - before;
            if spacing.words == 0 {
                spacing.first = cells;
            }
            spacing.uneven |= cells != spacing.first;
            spacing.cells += cells;
            spacing.words += 1;
            end = word.end();
        }
        cursor.offset = end;
        Ok(spacing)
    }

    fn take_word<R: Read>(&mut self, word: Word, cursor: &Cursor<R>) -> Result<(), InputError> {
        for (offset, character) in word.text.char_indices() {
            let place = || cursor.place(word.offset + offset);
            let error = |fault| place().error(fault);
            let (mark, count) =
                words::cells(character).ok_or_else(|| error(Fault::UnknownCell(character)))?;
            let end = match mark {
                Mark::Start if self.chosen.start.is_none() => Some((0, START)),
                Mark::Door if self.chosen.door.is_none() => Some((1, DOOR)),
                _ => None,
            };
            if let Some((which, name)) = end {
                let rank = self.len();
                if let Some(first) = self.marks[which].replace(rank) {
                    self.repeated.get_or_insert_with(|| (first, name, place()));
                }
            }
            (0..count).for_each(|_| self.push(mark != Mark::Wall));
            if self.len() > MAX_CELLS {
                return Err(error(Fault::Maze(MazeError::TooLarge)));
            }
        }
        Ok(())
    }

    /// The maze of these cells in rows of `columns`. Faults of the whole are laid at `place`.
    pub fn into_maze(self, columns: usize, place: Place) -> Result<Maze, InputError> {
        let position = |rank: usize| Position::new(rank / columns + 1, rank % columns + 1);
        if let Some((first, name, second)) = self.repeated {
            return Err(second.error(Fault::SecondMark { name, first: position(first) }));
        }
        let end = |chosen: Option<Position>, mark: Option<usize>, name| {
            chosen.or(mark.map(position)).ok_or_else(|| place.error(Fault::NoMark(name)))
        };
        let start = end(self.chosen.start, self.marks[0], START)?;
        let door = end(self.chosen.door, self.marks[1], DOOR)?;
        let rows = self.len() / columns;
        Maze::of_cells(rows, columns, start, door, self.free)
            .map_err(|error| place.error(Fault::Maze(error)))
    }
}
