//! Which lines belong together: rows up to a gap, a heading or the end of a nested array.

use std::cmp::Ordering;
use std::io::Read;

use super::error::{Fault, InputError, Place};
use super::heading::is_key_line;
use super::lines::{Held, Line, Lines};
use super::meaning::Alphabet;
use super::size::Size;
use super::table::array::{self, Arrays, Items};
use super::title::is_title;
use super::words::{is_delimiter, is_number, is_separator};
use crate::maze::MAX_CELLS;

/// The lines of one grid, or of several that only their size lines part.
#[derive(Default)]
pub(super) struct Block {
    pub held: Held,
    /// What the rows are made of, if they stood in brackets.
    pub array: Option<Items>,
    /// The size line above an array.
    pub size_of_array: Option<Size>,
    /// The lines from one row to the next. Blank lines between all rows are a way of pasting.
    pitch: Option<usize>,
    /// Whether a blank cell has a sign, so that an empty row cannot be cells.
    is_signed: bool,
    has_word: bool,
    last_line: usize,
}

impl Block {
    pub fn read<R: Read>(
        lines: &mut Lines<R>,
        alphabet: &Alphabet,
        arrays: &mut Arrays,
    ) -> Result<Block, InputError> {
        let (mut block, mut cells) = (Block::default(), 0);
        while let Some(line) = lines.next()? {
            let is_row = |character| match character {
                ' ' => alphabet.has(' '),
                _ => is_delimiter(character) || character == '"' || !is_separator(character),
            };
            if !line.text().contains(is_row) {
                continue;
            } else if block.ends_above(&line, alphabet)? {
                lines.put_back([line]);
                break;
            } else if arrays.is_in_list() || array::start_in(line.text(), alphabet).is_some() {
                if block.read_array(line, lines, alphabet, arrays)? {
                    return Ok(block);
                }
                continue;
            } else if block.array.is_some() {
                return Err(line.place.says("expected another row in brackets"));
            }
            // A file holds one bare maze, so its size shows before the rest is read.
            if alphabet.is_judges() {
                cells += line.text().bytes().filter(|byte| b".X#".contains(byte)).count();
            }
            if cells > MAX_CELLS {
                return Err(line.place.error(Fault::TooLarge));
            }
            block.is_signed = block.is_signed || has_signed_blank(&line, alphabet);
            block.has_word |= line.has_word();
            block.last_line = line.place.line;
            block.held.push(line, &lines.room)?;
        }
        match &block.held.lines[..] {
            [row] if block.array.is_some() && row.trimmed().contains([';', '\n']) => {
                Err(row.place.says("this may be one row or several: put each in its own brackets"))
            }
            _ => Ok(block),
        }
    }

    fn ends_above(&mut self, line: &Line, alphabet: &Alphabet) -> Result<bool, InputError> {
        let Some(last) = self.held.lines.last() else { return Ok(false) };
        let gap = line.place.line - self.last_line;
        // No line of bare numbers can be a row of an array, or of a table with a frame.
        let has_frame = last.trimmed().starts_with(|it| "|+".contains(it) && !alphabet.has(it));
        let is_closed = has_frame || self.size_of_array.is_some();
        let is_below_size = self.held.lines.len() == 1 && Size::of(last, alphabet).is_some();
        if !self.has_word {
            self.pitch = self.pitch.or((gap == 1).then_some(1));
            return Ok(false);
        }
        let begins_next = is_key_line(line)
            || (alphabet.is_judges() && is_judges_header(line) && !is_below_size)
            || (is_closed && Size::of(line, alphabet).is_some())
            || ((gap > 1 || !last.has_word()) && line.has_word() && is_title(line, alphabet));
        let is_empty_row = !line.has_word() && self.is_signed && !alphabet.has(' ');
        if begins_next || is_empty_row {
            return Ok(true);
        } else if gap == 0 || (gap > 1 && is_below_size) {
            return Ok(false);
        }
        match gap.cmp(self.pitch.get_or_insert(gap)) {
            Ordering::Less => Err(Place::start_of(line.place.line)
                .says("the blank lines leave it open where this grid begins")),
            order => Ok(order.is_gt()),
        }
    }

    /// Says whether the array was a whole grid. If not, it was one row.
    fn read_array<R: Read>(
        &mut self,
        line: Line,
        lines: &mut Lines<R>,
        alphabet: &Alphabet,
        arrays: &mut Arrays,
    ) -> Result<bool, InputError> {
        if self.array.is_none() {
            let mut above = self.held.lines.drain(..).filter(Line::has_word);
            let first = above.next();
            self.size_of_array = first.as_ref().and_then(|line| Size::of(line, alphabet));
            if above.next().is_some() || first.is_some() != self.size_of_array.is_some() {
                return Err(line.place.says("this row is in brackets, but those above it are not"));
            }
        }
        let read = arrays.read(line, lines, alphabet, &mut self.held)?;
        (self.array, self.last_line, self.has_word) = (Some(read.items), read.last_line, true);
        Ok(read.is_grid)
    }
}

pub(super) fn is_judges_header(line: &Line) -> bool {
    line.words().take(3).filter(|word| is_number(word)).count() == 3
}

/// A `0` that comes first may be a label, and so shows nothing.
fn has_signed_blank(line: &Line, alphabet: &Alphabet) -> bool {
    let is_blank = |word: &str| {
        alphabet.is_free(word) || (word.contains(['.', '…']) && alphabet.cell(word).is_none())
    };
    line.words().enumerate().any(|(index, word)| (index, word) != (0, "0") && is_blank(word))
}
