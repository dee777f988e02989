//! Stage one: bytes in any likely encoding, with any line ending, to lines of text.
//!
//! No more is read than the line at hand needs, so typed input is answered as it comes.

use std::io::{self, BufRead, BufReader, Chain, Read, Take};

use encoding_rs::{GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::MAX_LINE_BYTES;
use super::error::{Fault, InputError, Place};
use super::room::Room;

const CHUNK: usize = 1 << 16;
const UNICODE_BREAKS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

type Decoded<R> =
    BufReader<DecodeReaderBytes<Chain<io::Cursor<Vec<u8>>, Take<BufReader<R>>>, Vec<u8>>>;

pub(super) struct Lines<R> {
    /// The source, until the first line is asked for.
    unopened: Option<R>,
    decoded: Option<Decoded<R>>,
    /// Whether what has been read so far is taken as the whole input.
    pub has_ended: bool,
    after_carriage_return: bool,
    /// The rest of a line that held a line break of Unicode's own, last line first.
    split_off: Vec<String>,
    /// Whether a line with a JSON key is JSON: its strings may hold Unicode's line breaks, and if
    /// it is long it comes in pieces, as it may hold any number of puzzles.
    pub expects_json: bool,
    /// The current line, without its ending.
    pub text: String,
    /// Whether `text` is a piece, after which its line goes on.
    pub is_cut: bool,
    /// The current line's number, from 1.
    pub number: usize,
    pub room: Room,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Lines {
            unopened: Some(source),
            decoded: None,
            has_ended: false,
            after_carriage_return: false,
            split_off: Vec::new(),
            expects_json: false,
            text: String::new(),
            is_cut: false,
            number: 0,
            room: Room::default(),
        }
    }

    /// Moves to the next line, or to the next piece of this one. False at the end of the input.
    pub fn advance(&mut self) -> Result<bool, InputError> {
        let goes_on = self.is_cut;
        if let Some(text) = self.split_off.pop() {
            self.text = text;
        } else if let Some(bytes) = self.read_line()? {
            self.text = String::from_utf8(bytes).unwrap_or_else(|it| legacy(it.as_bytes()));
            let is_json = || goes_on || (self.expects_json && self.text.contains("\":"));
            if !self.text.is_ascii() && self.text.contains(UNICODE_BREAKS) && !is_json() {
                self.split_off = self.text.rsplit(UNICODE_BREAKS).map(str::to_owned).collect();
                self.text = self.split_off.pop().unwrap_or_default();
            }
        } else {
            return Ok(false);
        }
        self.number += usize::from(!goes_on);
        Ok(true)
    }

    fn read_line(&mut self) -> Result<Option<Vec<u8>>, InputError> {
        if let Some(source) = self.unopened.take() {
            self.decoded = Some(open(source).map_err(Fault::Io)?);
        }
        let Some(decoded) = &mut self.decoded else { return Ok(None) };
        let mut line = std::mem::take(&mut self.text).into_bytes();
        line.clear();
        let goes_on = std::mem::take(&mut self.is_cut);
        let place = Place::start_of(self.number + usize::from(!goes_on));
        loop {
            let chunk = match if self.has_ended { Ok(decoded.buffer()) } else { decoded.fill_buf() }
            {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                chunk => chunk.map_err(Fault::Io)?,
            };
            if chunk.is_empty() {
                self.has_ended = true;
                return Ok(Some(line).filter(|line| !line.is_empty()));
            } else if std::mem::take(&mut self.after_carriage_return) && chunk[0] == b'\n' {
                decoded.consume(1);
                continue;
            }
            let ending = chunk.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let may_cut = ending.is_none()
                && line.len() >= CHUNK
                && (goes_on || (self.expects_json && begins_objects(&line[..CHUNK])));
            let cut = may_cut.then(|| chunk.iter().rposition(|&byte| byte == b',')).flatten();
            let length = ending.or(cut.map(|comma| comma + 1)).unwrap_or(chunk.len());
            if line.len() + length > MAX_LINE_BYTES {
                return Err(place.error(Fault::LongLine));
            } else if line.len() >= CHUNK {
                self.room.check(length, place)?;
            }
            line.extend_from_slice(&chunk[..length]);
            self.after_carriage_return = ending.is_some_and(|at| chunk[at] == b'\r');
            self.is_cut = cut.is_some();
            decoded.consume(length + usize::from(ending.is_some()));
            if ending.is_some() || self.is_cut {
                return Ok(Some(line));
            }
        }
    }
}

fn begins_objects(line: &[u8]) -> bool {
    line.iter().find(|byte| !b"[ \t".contains(byte)) == Some(&b'{')
        && line.windows(2).any(|pair| pair == b"\":")
}

/// The library tells UTF-16 by its byte order mark. Without one, the zero half of each ASCII
/// character tells it.
fn open<R: Read>(source: R) -> io::Result<Decoded<R>> {
    let (mut source, mut start) = (BufReader::with_capacity(CHUNK, source), Vec::new());
    let has_more = source.by_ref().take(2).read_to_end(&mut start)? == 2;
    start.extend_from_slice(source.buffer());
    source.consume(source.buffer().len());
    let zeros = |from| start.iter().take(512).skip(from).step_by(2).filter(|&&b| b == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let is_utf16 = even.abs_diff(odd) * 8 > start.len().min(512);
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(is_utf16.then_some(if odd > even { UTF_16LE } else { UTF_16BE }))
        .bom_override(true)
        .strip_bom(true)
        .utf8_passthru(true)
        .build(io::Cursor::new(start).chain(source.take(if has_more { u64::MAX } else { 0 })));
    Ok(BufReader::with_capacity(CHUNK, decoded))
}

/// A line that is no UTF-8 is Windows-1252 if it only adds an ellipsis or a no-break space to
/// ASCII, and else GBK.
fn legacy(bytes: &[u8]) -> String {
    let is_western = bytes.iter().all(|&byte| matches!(byte, 0..=0x7F | 0x85 | 0xA0));
    let encoding = if is_western { WINDOWS_1252 } else { GBK };
    encoding.decode_without_bom_handling(bytes).0.into_owned()
}
