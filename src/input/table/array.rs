//! Grids as a program prints them: `[[1,0],[0,2]]`, `((1,0),(0,2))` or `["S.", ".D"]`, or a list of
//! any of these, on any number of lines.

use std::io::Read;

use crate::input::MAX_PUZZLE_BYTES;
use crate::input::error::{InputError, Place};
use crate::input::lines::{Held, Line, Lines};
use crate::input::meaning::{Alphabet, Symbol};
use crate::input::words::is_separator;

const OPENING: [char; 2] = ['[', '('];
const CLOSING: [char; 2] = [']', ')'];
const QUOTES: [char; 2] = ['"', '\''];
const EXPECTED: &str = "expected an array of rows, each an array of cells";

/// What the innermost arrays hold.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::input) enum Items {
    Cells,
    /// Strings, each a whole row.
    Rows,
}

/// The state between the grids of a list.
#[derive(Default)]
pub(in crate::input) struct Arrays {
    list: Option<Items>,
    /// Whether the outermost array stands in a call, such as `array(…, dtype=int)`.
    is_in_call: bool,
}

pub(in crate::input) struct Array {
    pub items: Items,
    /// If not, it is one row.
    pub is_grid: bool,
    pub last_line: usize,
}

/// Where an array begins in the line: at its start, after a name and `=` or `:`, or in a call.
pub(in crate::input) fn start_in(line: &str, alphabet: &Alphabet) -> Option<usize> {
    let first = line.find(OPENING).filter(|_| !OPENING.iter().any(|&it| alphabet.has(it)))?;
    let before = line[..first].trim_matches(is_separator);
    let is_call = before.ends_with(char::is_alphabetic) && line[first..].starts_with("([");
    let inside =
        line[first..].trim_start_matches(|it: char| OPENING.contains(&it) || it.is_whitespace());
    // Brackets in a title have words in them, or after them.
    let is_cell = |word: &str| {
        alphabet.cell(word).is_some() || word.starts_with(|it: char| it.is_ascii_digit())
    };
    let first_word =
        inside.split(|it| is_separator(it) || CLOSING.contains(&it)).next().unwrap_or("");
    let holds_cells = first_word.is_empty() || inside.starts_with(QUOTES) || is_cell(first_word);
    let after = line.rfind(CLOSING).map_or("", |at| &line[at..]);
    let is_array = (before.is_empty() || before.ends_with(['=', ':']) || is_call)
        && holds_cells
        && !(line[first..].starts_with('(') && after.contains(char::is_alphabetic));
    is_array.then_some(first + usize::from(is_call))
}

/// A place in the text of an array, which moves from line to line.
struct Scanner<'s, R> {
    lines: &'s mut Lines<R>,
    line: Line,
}

/// An innermost array.
struct List {
    /// What stands between its brackets, with `"` for every quote and for each blank in a string.
    line: Line,
    /// Its strings, unless it has other items too.
    strings: Option<Vec<Line>>,
}

impl<R: Read> Scanner<'_, R> {
    fn next_line(&mut self) -> Result<(), InputError> {
        let next = self.lines.next()?;
        self.line = next.ok_or_else(|| self.lines.end().says("the array has no closing `]`"))?;
        Ok(())
    }

    /// Moves past `skipped` characters, and takes the next if it is one of `wanted`.
    fn take(&mut self, wanted: [char; 2], skipped: fn(char) -> bool) -> Result<bool, InputError> {
        loop {
            match self.line.text().find(|it| !skipped(it)) {
                Some(at) if self.line.text()[at..].starts_with(wanted) => {
                    self.line.take(at + 1);
                    return Ok(true);
                }
                Some(_) => return Ok(false),
                None => self.next_line()?,
            }
        }
    }

    fn unexpected(&mut self) -> InputError {
        self.line.take_separators();
        self.line.place.says(EXPECTED)
    }

    /// Reads up to the closing bracket of an array that has been opened.
    fn list(&mut self) -> Result<List, InputError> {
        let (top, mut text) = (self.line.place, String::new());
        let (mut strings, mut quote) = (Some(Vec::new()), None::<(char, usize, Place)>);
        loop {
            let mut place = self.line.place;
            for (offset, character) in self.line.text().char_indices() {
                place.column += 1;
                match quote {
                    Some((mark, start, at)) if mark == character => {
                        let string = || Line::new(at, self.line.text()[start..offset].into());
                        if let Some(strings) = &mut strings {
                            self.lines.room.check_growth(strings, at)?;
                            strings.push(string());
                        }
                        quote = None;
                    }
                    Some(_) => {}
                    None if QUOTES.contains(&character) => {
                        quote = Some((character, offset + 1, place))
                    }
                    None if OPENING.contains(&character) => {
                        return Err(self.line.place_of(&self.line.text()[offset..]).says(EXPECTED));
                    }
                    None if CLOSING.contains(&character) => {
                        self.line.take(offset + 1);
                        return Ok(List { line: Line::new(top, text), strings });
                    }
                    None if !is_separator(character) => strings = None,
                    None => {}
                }
                let is_quote =
                    QUOTES.contains(&character) && quote.is_none_or(|it| it.1 == offset + 1);
                text.push_str(match character {
                    _ if is_quote => "\"",
                    ' ' if quote.is_some() => "\"\"",
                    _ => &self.line.text()[offset..offset + character.len_utf8()],
                });
            }
            if let Some((.., at)) = quote {
                return Err(at.says("a closing quote is missing"));
            } else if text.len() > MAX_PUZZLE_BYTES {
                return Err(top.says(format!("the array is longer than {MAX_PUZZLE_BYTES} bytes")));
            }
            self.lines.room.check_copy(text.len(), 0, top)?;
            text.push('\n');
            self.next_line()?;
        }
    }
}

impl List {
    /// In one array, strings of several characters are rows unless all are a legend's words. In a
    /// nested one they are cells, unless they are equally long and one is no cell.
    fn items(&self, depth: usize, alphabet: &Alphabet) -> Items {
        let strings = self.strings.as_deref().unwrap_or_default();
        let length = |line: &Line| line.text().chars().count();
        let symbol = |line: &Line| alphabet.symbol(line.text().trim());
        let is_decimal = |line: &Line| line.text().len() > 2 && line.text().ends_with(".0");
        let is_tile = |line: &Line| matches!(symbol(line), Some(Symbol::Tile(_)));
        let is_no_cell = |it: &Line| symbol(it).is_none() && it.has_word() && !is_decimal(it);
        let is_even = || strings.iter().all(|line| length(line) == length(&strings[0]));
        let are_rows = strings.iter().all(|line| length(line) > 1)
            && match depth {
                1 => !strings.iter().all(is_tile),
                _ => is_even() && strings.iter().any(is_no_cell),
            };
        if are_rows { Items::Rows } else { Items::Cells }
    }
}

impl Arrays {
    pub fn is_in_list(&self) -> bool {
        self.list.is_some()
    }

    /// Whether another grid of a list comes next. If not, reads the list's end.
    pub fn list_goes_on<R: Read>(&mut self, lines: &mut Lines<R>) -> Result<bool, InputError> {
        if self.list.is_none() {
            return Ok(false);
        }
        let line = Line::new(lines.end(), String::new());
        let mut scanner = Scanner { lines, line };
        if scanner.take(CLOSING, is_separator)? {
            self.list = None;
        }
        self.leave(scanner);
        Ok(self.is_in_list())
    }

    /// Adds the rows of the array that begins in this line, or of the first grid if it is a list.
    pub fn read<R: Read>(
        &mut self,
        mut line: Line,
        lines: &mut Lines<R>,
        alphabet: &Alphabet,
        rows: &mut Held,
    ) -> Result<Array, InputError> {
        if self.is_in_list() {
            line.take_separators();
        } else {
            let start = start_in(line.text(), alphabet).unwrap_or(0);
            self.is_in_call = line.text()[..start].ends_with('(');
            line.take(start);
        }
        let (mut scanner, mut depth) = (Scanner { lines, line }, usize::from(self.is_in_list()));
        while depth < 3 && scanner.take(OPENING, char::is_whitespace)? {
            depth += 1;
        }
        let first = scanner.list()?;
        let items = self.list.unwrap_or_else(|| first.items(depth, alphabet));
        // 1 for a row, 2 for a grid, and 3 for a list of grids.
        let rank = depth + usize::from(items == Items::Rows);
        let top = first.line.place;
        match (items, first.strings) {
            _ if rank > 3 || (self.is_in_list() && rank < 3) => return Err(top.says(EXPECTED)),
            (Items::Cells, _) => rows.push(first.line, &scanner.lines.room)?,
            (Items::Rows, Some(strings)) if !strings.is_empty() => {
                strings.into_iter().try_for_each(|row| rows.push(row, &scanner.lines.room))?;
            }
            (Items::Rows, _) => return Err(top.says("expected an array of rows, each a string")),
        }
        while items == Items::Cells && rank > 1 && !scanner.take(CLOSING, is_separator)? {
            if !scanner.take(OPENING, is_separator)? {
                return Err(scanner.unexpected());
            }
            rows.push(scanner.list()?.line, &scanner.lines.room)?;
        }
        self.list = (rank == 3).then_some(items);
        let last_line = scanner.line.place.line;
        self.leave(scanner);
        Ok(Array { items, is_grid: rank > 1, last_line })
    }

    /// Puts back what follows an array on its line, other than the end of its call.
    fn leave<R: Read>(&self, Scanner { lines, mut line }: Scanner<R>) {
        if self.is_in_call && !self.is_in_list() {
            line.take(line.text().rfind(')').map_or(0, |at| at + 1));
        }
        line.take_separators();
        lines.put_back([line]);
    }
}
