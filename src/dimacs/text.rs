//! Reading a formula or a solver's output by lines, with errors that say where.

use std::fmt::Display;
use std::io::{BufRead, Read};

/// A model on one line has about ten bytes for each variable.
const MAX_LINE_BYTES: u64 = 1 << 30;

/// A formula or a solver's output that cannot be used. Prints which, where and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DecodeError(String);

impl DecodeError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        DecodeError(message.into())
    }
}

/// Lines of a named text, for errors that say where.
pub(super) struct Text<R> {
    source: R,
    name: &'static str,
    number: usize,
    pub line: String,
}

impl<R: BufRead> Text<R> {
    pub fn new(source: R, name: &'static str) -> Self {
        Text { source, name, number: 0, line: String::new() }
    }

    /// Moves to the next line. False at the end.
    pub fn advance(&mut self) -> Result<bool, DecodeError> {
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        let length = (self.source.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes))
            .map_err(|error| DecodeError(format!("cannot read {}: {error}", self.name)))?;
        self.number += usize::from(length > 0);
        if length as u64 == MAX_LINE_BYTES {
            return Err(self.error("the line is longer than the limit of 1 GiB"));
        }
        if self.number == 1 && (bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF")) {
            return Err(self.error("this is UTF-16: save it as ASCII or UTF-8"));
        }
        if bytes.starts_with("\u{FEFF}".as_bytes()) {
            bytes.drain(..3);
        }
        let lossy =
            |error: std::string::FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into();
        self.line = String::from_utf8(bytes).unwrap_or_else(lossy);
        Ok(length > 0)
    }

    pub fn error(&self, why: impl Display) -> DecodeError {
        DecodeError(format!("{}, line {}: {why}", self.name, self.number))
    }
}
