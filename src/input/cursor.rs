//! A position in the input that moves word by word, over blank lines and code fences.

use std::collections::VecDeque;
use std::io::Read;

use super::error::{Fault, InputError, Place};
use super::lines::Lines;
use super::row::Row;
use super::words::{self, Word};

pub(super) struct Cursor<R> {
    pub lines: Lines<R>,
    /// How much of the current line has been taken, in bytes, and the column there.
    offset: usize,
    column: usize,
    /// The lines of separators alone since the last word. They may be rows of blank cells.
    pub passed: VecDeque<Row>,
}

impl<R: Read> Cursor<R> {
    pub fn new(source: R) -> Self {
        Cursor { lines: Lines::new(source), offset: 0, column: 1, passed: VecDeque::new() }
    }

    /// Moves on until the current line has a word left. False at the end of the input.
    pub fn seek_word(&mut self) -> Result<bool, InputError> {
        loop {
            let is_whole = self.offset == 0;
            match self.next_character() {
                Some('`' | '~') if is_whole && words::is_fence(&self.lines.text) => {}
                Some(_) => return Ok(true),
                None if is_whole && !self.lines.text.is_empty() => {
                    self.lines.room.check_copy(
                        self.lines.text.len(),
                        self.passed.len(),
                        self.place(),
                    )?;
                    self.passed.push_back(self.row());
                }
                None => {}
            }
            if !self.next_line()? {
                return Ok(false);
            }
        }
    }

    /// False at the end of the input.
    pub fn next_line(&mut self) -> Result<bool, InputError> {
        self.column = if self.lines.is_cut { self.place_at(usize::MAX).column } else { 1 };
        self.offset = 0;
        self.lines.advance()
    }

    /// Takes the current line up to a byte offset.
    pub fn move_to(&mut self, offset: usize) {
        (self.column, self.offset) = (self.place_at(offset).column, offset);
        self.passed.clear();
    }

    pub fn move_by(&mut self, bytes: usize) {
        self.move_to(self.offset + bytes);
    }

    /// Takes the separators before the next word, and `bytes` more.
    pub fn skip(&mut self, bytes: usize) {
        self.move_to(self.lines.text.len() - self.rest().len() + bytes);
    }

    pub fn skip_line(&mut self) {
        self.move_to(self.lines.text.len());
    }

    /// The words left on the current line.
    pub fn words(&self) -> impl Iterator<Item = Word<'_>> + Clone {
        words::words(&self.lines.text, self.offset)
    }

    /// What is left of the current line, from its next word on.
    pub fn rest(&self) -> &str {
        self.lines.text[self.offset..].trim_start_matches(words::is_separator)
    }

    /// What is left of the current line, separators and all.
    pub fn row(&self) -> Row {
        Row { place: self.place(), text: self.untaken().into() }
    }

    pub fn untaken(&self) -> &str {
        &self.lines.text[self.offset..]
    }

    pub fn next_character(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn place(&self) -> Place {
        Place { line: self.lines.number, column: self.column }
    }

    /// The place of a byte offset that has not been taken yet, or of the line's end.
    pub fn place_at(&self, offset: usize) -> Place {
        self.place().after(&self.lines.text[self.offset..offset.min(self.lines.text.len())])
    }

    /// The place of the next word on the current line, or of the cursor if there is none.
    pub fn word_place(&self) -> Place {
        let rest = self.rest();
        if rest.is_empty() {
            self.place()
        } else {
            self.place_at(self.lines.text.len() - rest.len())
        }
    }

    pub fn error(&self, fault: Fault) -> InputError {
        self.word_place().error(fault)
    }

    /// The place of the line after the last.
    pub fn end(&self) -> Place {
        Place::start_of(self.lines.number + 1)
    }
}
