//! A position in the input that moves word by word, over blank lines and code fences.

use std::io::Read;

use super::error::{Fault, InputError, Place};
use super::lines::Lines;
use super::words::{self, Word};

pub(super) struct Cursor<R> {
    pub lines: Lines<R>,
    /// How much of the current line has been taken, in bytes.
    pub offset: usize,
}

impl<R: Read> Cursor<R> {
    pub fn new(source: R) -> Self {
        Cursor { lines: Lines::new(source), offset: 0 }
    }

    /// Moves on until the current line has a word left. False at the end of the input.
    pub fn seek_word(&mut self) -> Result<bool, InputError> {
        loop {
            let line = &self.lines.text;
            if let Some(skipped) = line[self.offset..].find(|c| !words::is_separator(c)) {
                let at_fence = line[self.offset + skipped..].starts_with(['`', '~'])
                    && self.offset == 0
                    && words::is_fence(line);
                if !at_fence {
                    return Ok(true);
                }
            }
            self.offset = 0;
            if !self.lines.advance()? {
                return Ok(false);
            }
        }
    }

    /// The words left on the current line.
    pub fn words(&self) -> impl Iterator<Item = Word<'_>> + Clone {
        words::words(&self.lines.text, self.offset)
    }

    /// What is left of the current line, from its next word on.
    pub fn rest(&self) -> &str {
        self.lines.text[self.offset..].trim_start_matches(words::is_separator)
    }

    /// The first character of the next word on the current line.
    pub fn next_character(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn skip_line(&mut self) {
        self.offset = self.lines.text.len();
    }

    /// The place of a byte offset in the current line. It takes time in proportion to the offset.
    pub fn place(&self, offset: usize) -> Place {
        let before = self.lines.text[..offset].chars().filter(|&c| c != '\u{FEFF}');
        Place { line: self.lines.number, column: before.count() + 1 }
    }

    /// An error at the first word from a byte offset on, or at that offset if there is none.
    pub fn error_from(&self, offset: usize, fault: Fault) -> InputError {
        let word = words::words(&self.lines.text, offset).next();
        self.place(word.map_or(offset, |word| word.offset)).error(fault)
    }

    /// An error at the next word.
    pub fn error(&self, fault: Fault) -> InputError {
        self.error_from(self.offset, fault)
    }

    /// An error on the line after the last.
    pub fn error_at_end(&self, fault: Fault) -> InputError {
        Place::start_of(self.lines.number + 1).error(fault)
    }
}
