//! Bytes to lines of text, with any line ending. The bytes are UTF-8, or what a byte order mark says.
//!
//! No more is read than the line at hand needs, so typed input is answered as it comes.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::{Fault, InputError, Place};
use super::room::Room;
use super::words::{self, is_separator};
use super::{MAX_LINE_BYTES, MAX_PUZZLE_BYTES};

const CHUNK: usize = 1 << 16;
const UNICODE_BREAKS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];
/// The most memory for the lines of one grid. The largest maze fits, even as one column.
const MAX_HELD_BYTES: usize = 4 * MAX_PUZZLE_BYTES;

/// A line without its ending, or what has not been taken of one.
#[derive(Clone)]
pub(super) struct Line {
    whole: String,
    taken: usize,
    /// Of the first character of [`Line::text`].
    pub place: Place,
}

impl Line {
    pub fn new(place: Place, text: String) -> Line {
        Line { whole: text, taken: 0, place }
    }

    pub fn text(&self) -> &str {
        &self.whole[self.taken..]
    }

    /// The text without the separators at its ends.
    pub fn trimmed(&self) -> &str {
        self.text().trim_matches(is_separator)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        words::words(self.text())
    }

    pub fn has_word(&self) -> bool {
        !self.text().chars().all(is_separator)
    }

    pub fn has_delimiter(&self) -> bool {
        self.text().contains(words::is_delimiter)
    }

    pub fn take(&mut self, bytes: usize) {
        self.place = self.place.after(&self.text()[..bytes]);
        self.taken += bytes;
    }

    pub fn take_separators(&mut self) {
        self.take(self.text().len() - self.text().trim_start_matches(is_separator).len());
    }

    /// Where a slice of the text begins, in bytes.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text().as_ptr().addr()
    }

    /// Where a slice of the text begins. It takes time in the length of the line.
    pub fn place_of(&self, part: &str) -> Place {
        self.place.after(&self.text()[..self.offset_of(part)])
    }
}

/// Lines that are kept until their grid is complete, within the limits on size and memory.
#[derive(Default)]
pub(super) struct Held {
    pub lines: Vec<Line>,
    bytes: usize,
}

impl Held {
    pub fn push(&mut self, line: Line, room: &Room) -> Result<(), InputError> {
        self.bytes += line.text().len() + size_of::<Line>();
        if self.bytes > MAX_HELD_BYTES {
            return Err(line.place.error(Fault::TooLarge));
        }
        room.check_copy(line.text().len(), self.lines.len(), line.place)?;
        room.check_growth(&self.lines, line.place)?;
        self.lines.push(line);
        Ok(())
    }
}

pub(super) struct Lines<R> {
    decoded: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// Lines that have been read, and are yet to be given out.
    ahead: VecDeque<Line>,
    /// Whether what has been read so far is taken as the whole input.
    has_ended: bool,
    /// How many carriage returns have just come in a row.
    carriage_returns: usize,
    has_zero_byte: bool,
    /// A long line of JSON may hold any number of puzzles, so it comes in pieces. This is the place
    /// of the next piece.
    cut_at: Option<Place>,
    /// The number of the last line that has been read.
    number: usize,
    pub room: Room,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Lines {
            decoded: BufReader::with_capacity(CHUNK, decoded),
            ahead: VecDeque::new(),
            has_ended: false,
            carriage_returns: 0,
            has_zero_byte: false,
            cut_at: None,
            number: 0,
            room: Room::default(),
        }
    }

    /// The next line that is neither empty nor the edge of a Markdown code block.
    pub fn next(&mut self) -> Result<Option<Line>, InputError> {
        loop {
            let line = match self.ahead.pop_front() {
                None => self.read()?,
                line => line,
            };
            let is_void = |line: &Line| line.text().is_empty() || words::is_code_fence(line.text());
            if !line.as_ref().is_some_and(is_void) {
                return Ok(line);
            }
        }
    }

    pub fn next_with_word(&mut self) -> Result<Option<Line>, InputError> {
        while let Some(line) = self.next()? {
            if line.has_word() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// The next line with a word, after the lines without one that stand above it.
    pub fn through_next_word(&mut self) -> Result<Vec<Line>, InputError> {
        let mut held = Held::default();
        while !held.lines.last().is_some_and(Line::has_word) {
            let Some(line) = self.next()? else { break };
            held.push(line, &self.room)?;
        }
        Ok(held.lines)
    }

    /// The lines come again, in their order, before any other.
    pub fn put_back(
        &mut self,
        lines: impl IntoIterator<Item = Line, IntoIter: DoubleEndedIterator>,
    ) {
        lines.into_iter().rev().for_each(|line| self.ahead.push_front(line));
    }

    /// Takes what has come so far as the whole input.
    pub fn stop_reading(&mut self) {
        self.has_ended = true;
    }

    /// The place of the line after the last that has been read.
    pub fn end(&self) -> Place {
        Place::start_of(self.number + 1)
    }

    /// Whether a zero byte has come, which no text has.
    pub fn is_binary(&self) -> bool {
        self.has_zero_byte
    }

    fn read(&mut self) -> Result<Option<Line>, InputError> {
        let piece = self.cut_at.take();
        let Some((bytes, is_cut)) = self.read_bytes(piece)? else { return Ok(None) };
        let place = piece.unwrap_or(self.end());
        self.number = place.line;
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        self.cut_at = is_cut.then(|| place.after(&text));
        // The strings of JSON may hold Unicode's own line breaks.
        let is_json = || piece.is_some() || text.contains("\":");
        if text.is_ascii() || !text.contains(UNICODE_BREAKS) || is_json() {
            return Ok(Some(Line::new(place, text)));
        }
        for (number, part) in (place.line..).zip(text.split(UNICODE_BREAKS)) {
            self.ahead.push_back(Line::new(Place::start_of(number), part.into()));
            self.room.check_turn(number, place)?;
            self.number = number;
        }
        Ok(self.ahead.pop_front())
    }

    /// The bytes of a line or a piece, and whether the line goes on after them.
    fn read_bytes(&mut self, piece: Option<Place>) -> Result<Option<(Vec<u8>, bool)>, InputError> {
        let mut line = Vec::new();
        loop {
            if self.decoded.buffer().is_empty() && !self.has_ended {
                match self.decoded.fill_buf() {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    chunk => self.has_zero_byte |= chunk.map_err(Fault::Io)?.contains(&0),
                }
            }
            let chunk = self.decoded.buffer();
            if chunk.is_empty() {
                self.has_ended = true;
                return Ok((!line.is_empty()).then_some((line, false)));
            } else if self.carriage_returns > 0 && chunk[0] == b'\n' {
                // CR CR LF, as Python's `csv` writes on Windows, ends one line.
                self.number -= usize::from(std::mem::take(&mut self.carriage_returns) > 1);
                self.decoded.consume(1);
                continue;
            }
            let ending = chunk.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let may_cut = ending.is_none()
                && line.len() >= CHUNK
                && (piece.is_some() || begins_objects(&line[..CHUNK]));
            let cut = may_cut.then(|| chunk.iter().rposition(|&byte| byte == b',')).flatten();
            let length = ending.or(cut.map(|comma| comma + 1)).unwrap_or(chunk.len());
            let place = piece.unwrap_or(self.end());
            if line.len() + length > MAX_LINE_BYTES {
                let why = format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes");
                return Err(place.says(why));
            } else if line.len() >= CHUNK {
                self.room.check(length, place)?;
            }
            line.extend_from_slice(&chunk[..length]);
            self.carriage_returns = match ending {
                Some(at) if chunk[at] == b'\r' && line.is_empty() => self.carriage_returns + 1,
                Some(at) => usize::from(chunk[at] == b'\r'),
                None => 0,
            };
            self.decoded.consume(length + usize::from(ending.is_some()));
            if ending.is_some() || cut.is_some() {
                return Ok(Some((line, cut.is_some())));
            }
        }
    }
}

fn begins_objects(line: &[u8]) -> bool {
    line.iter().find(|byte| !b"[ \t".contains(byte)) == Some(&b'{')
        && line.windows(2).any(|pair| pair == b"\":")
}
