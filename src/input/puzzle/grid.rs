//! The rows of one bare grid, to a puzzle.

use super::alphabet::{Alphabet, Symbol};
use crate::input::cells::Ends;
use crate::input::error::{Fault, InputError, Place};
use crate::input::words::{plain, words};
use crate::maze::{Clue, Game, Length, Move, Position, Puzzle, Tile};

pub(super) struct Row {
    /// Of its first character.
    pub place: Place,
    pub text: String,
}

/// A cell as it is typed.
struct Cell {
    symbol: Symbol,
    /// Its first byte in the row.
    offset: usize,
    fence_below: bool,
    fence_right: bool,
}

impl Row {
    fn place_of(&self, offset: usize) -> Place {
        Place { column: self.place.column + self.text[..offset].chars().count(), ..self.place }
    }

    /// Whether its cells are words. If not, they are characters.
    pub fn is_spaced(&self, alphabet: &Alphabet) -> bool {
        let mut all =
            words(&self.text, 0).filter(|word| word.text != "|" || !alphabet.has_fences());
        match (all.next(), all.next(), alphabet) {
            (Some(word), None, Alphabet::Legend(_)) => alphabet.symbol(word.text).is_some(),
            (_, second, _) => second.is_some(),
        }
    }

    pub fn width(&self, alphabet: &Alphabet, is_spaced: bool) -> Option<usize> {
        self.cells(alphabet, is_spaced).ok().map(|cells| cells.len())
    }

    fn cells(&self, alphabet: &Alphabet, is_spaced: bool) -> Result<Vec<Cell>, InputError> {
        let (mut cells, mut end) = (Vec::<Cell>::new(), 0);
        for word in words(&self.text, 0) {
            let gap = &self.text[std::mem::replace(&mut end, word.end())..word.offset];
            let delimiters = gap.matches(|c| matches!(plain(c), ',' | ';' | '\t')).count();
            if delimiters > 1 && !cells.is_empty() {
                let why = "an empty field is no cell: write a sign for a blank one, such as `.`";
                return Err(self.place_of(word.offset - gap.len()).says(why));
            }
            let is_bar = |character| character == '|' && alphabet.has_fences();
            let mut offset = word.offset;
            for piece in word.text.split_inclusive(|c| !is_spaced || is_bar(c)) {
                let text = piece.strip_suffix(is_bar).unwrap_or(piece);
                let unfenced = text.strip_suffix('_').filter(|_| alphabet.has_fences());
                let mut push = |symbol, fence_below| {
                    cells.push(Cell { symbol, offset, fence_below, fence_right: false });
                };
                match (alphabet.symbol(text), unfenced.and_then(|text| alphabet.symbol(text))) {
                    (Some(symbol), _) => push(symbol, false),
                    (None, Some(symbol)) => push(symbol, true),
                    _ if text.is_empty() => {}
                    _ if text == "…" && alphabet.symbol(".") == Some(Symbol::Tile(Tile::Free)) => {
                        (0..3).for_each(|_| push(Symbol::Tile(Tile::Free), false));
                    }
                    _ => {
                        let text: String = text.chars().take(24).collect();
                        let why = format!("{text:?} is no cell: {}", alphabet.expected());
                        return Err(self.place_of(offset).says(why));
                    }
                }
                if text.len() < piece.len() {
                    let why = "a fence `|` must stand between two cells";
                    cells.last_mut().ok_or_else(|| self.place_of(offset).says(why))?.fence_right =
                        true;
                }
                offset += piece.len();
            }
        }
        Ok(cells)
    }
}

/// Whether the cells of these rows are words.
fn is_spaced(rows: &[Row], alphabet: &Alphabet) -> bool {
    // A column of numbers is told from rows of single digits by their size.
    let is_one_cell = |row: &Row| match alphabet.symbol(row.text.trim()) {
        Some(Symbol::Number(number)) => number <= rows.len() as u64 && !row.text.starts_with('0'),
        _ => row.text.trim().chars().nth(1).is_none(),
    };
    rows.iter().any(|row| row.is_spaced(alphabet)) || rows.iter().all(is_one_cell)
}

pub(super) fn build(rows: &[Row], alphabet: &Alphabet, ends: Ends) -> Result<Puzzle, InputError> {
    let (top, is_spaced) = (rows[0].place, is_spaced(rows, alphabet));
    let expected = rows[0].cells(alphabet, is_spaced)?.len();
    let mut puzzle = Puzzle::new(rows.len(), expected).map_err(|error| top.says(error))?;
    let (mut numbers, mut fences) = (Vec::new(), Vec::new());
    for (row, text) in (1..).zip(rows) {
        let cells = text.cells(alphabet, is_spaced)?;
        if cells.len() != expected {
            return Err(text.place.error(Fault::Ragged { row, found: cells.len(), expected }));
        }
        for (column, cell) in (1..).zip(cells) {
            let at = Position::new(row, column);
            match (cell.symbol, puzzle.start()) {
                (Symbol::Number(number), _) => numbers.push((number, at, cell.offset)),
                (Symbol::Tile(Tile::Start), Some(first)) if ends.start.is_none() => {
                    let fault = Fault::SecondMark { name: "start", first };
                    return Err(text.place_of(cell.offset).error(fault));
                }
                (Symbol::Tile(tile), _) => puzzle.set_tile(at, tile).expect("it is on the grid"),
            }
            let ways = [(cell.fence_below, Move::Down), (cell.fence_right, Move::Right)];
            fences.extend(ways.into_iter().filter(|way| way.0).map(|way| (at, way.1, cell.offset)));
        }
    }
    let place = |at: Position, offset| rows[at.row - 1].place_of(offset);
    for (at, way, offset) in fences {
        let fence = Clue::Fence(at, at.after(way));
        puzzle.add(fence).map_err(|error| place(at, offset).says(format!("a fence: {error}")))?;
    }
    numbers.sort_unstable();
    add_numbers(&mut puzzle, &numbers, alphabet).map_err(|(index, why)| {
        numbers.get(index).map_or(top, |&(_, at, offset)| place(at, offset)).says(why)
    })?;

    let has_start = puzzle.start().or(ends.start).is_some();
    let has_door = puzzle.doors().len() > 0 || ends.door.is_some();
    match alphabet {
        Alphabet::Game(Game::Stroke) if !has_start => return Err(top.says("the level has no `S`")),
        Alphabet::Game(_) => puzzle.set_length(Some(Length::Fill)),
        Alphabet::Letters => {}
        Alphabet::Legend(legend) => {
            for (tile, is_there, name) in
                [(Tile::Start, has_start, "start"), (Tile::Door, has_door, "door")]
            {
                if legend.named.contains(&tile) && !is_there {
                    return Err(
                        top.says(format!("the legend has a {name}, but this grid has none"))
                    );
                }
            }
        }
    }
    Ok(puzzle)
}

/// The `numbers` rise. An error has the index of the one at fault. Numbers that no level of the
/// game can have are refused, as they are the sign of a slip in typing or of a grid cut in two.
fn add_numbers(
    puzzle: &mut Puzzle,
    numbers: &[(u64, Position, usize)],
    alphabet: &Alphabet,
) -> Result<(), (usize, String)> {
    let (is_zip, cells) = (*alphabet == Alphabet::Game(Game::Zip), puzzle.most_cells() as u64);
    for (index, &(number, at, _)) in numbers.iter().enumerate() {
        let fault = match index.checked_sub(1).map(|before| numbers[before]) {
            Some((same, first, _)) if same == number => {
                format!("a second {number}: the first is at {first}")
            }
            _ if is_zip && number > index as u64 + 1 => {
                format!("there is a {number}, but no {}", index + 1)
            }
            _ if !(1..=cells).contains(&number) => {
                format!("there is a {number}, but the grid has {cells} cells")
            }
            _ => {
                let clue = if is_zip { Clue::Waypoint(at) } else { Clue::At(number - 1, at) };
                puzzle.add(clue).expect("each number has a free cell of its own");
                continue;
            }
        };
        return Err((index, fault));
    }
    match numbers {
        [(_, first, _), .., (_, last, _)] if is_zip => {
            let ends = puzzle.set_tile(*first, Tile::Start).and(puzzle.set_tile(*last, Tile::Door));
            ends.map_err(|error| (0, error.to_string()))
        }
        _ if is_zip => Err((0, "a Zip level needs the numbers 1 and 2 at least".into())),
        _ => Ok(()),
    }
}
