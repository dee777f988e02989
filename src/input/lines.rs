//! Stage one: bytes in any likely encoding, with any line ending, to lines of text.
//!
//! No more is read than the line at hand needs, so typed input is answered as it comes.

use std::io::{self, Read};

use encoding_rs::{Decoder, GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::MAX_LINE_BYTES;
use super::error::{Fault, InputError, Place};

const CHUNK: usize = 1 << 16;

enum Encoding {
    Unknown,
    /// One in which ASCII is itself. Which one is settled line by line.
    Bytes,
    Utf16(Decoder),
}

pub(super) struct Lines<R> {
    source: R,
    encoding: Encoding,
    chunk: Vec<u8>,
    /// Input that has been read, with UTF-16 turned into UTF-8.
    pending: Vec<u8>,
    consumed: usize,
    ended: bool,
    after_carriage_return: bool,
    /// The rest of a line that held a line break of Unicode's own, last line first.
    split_off: Vec<String>,
    /// Whether Unicode's line breaks are text in a line with a JSON key, whose strings may hold them.
    pub keeps_json_whole: bool,
    /// The current line, without its ending.
    pub text: String,
    /// The current line's number, from 1.
    pub number: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Lines {
            source,
            encoding: Encoding::Unknown,
            chunk: vec![0; CHUNK],
            pending: Vec::new(),
            consumed: 0,
            ended: false,
            after_carriage_return: false,
            split_off: Vec::new(),
            keeps_json_whole: false,
            text: String::new(),
            number: 0,
        }
    }

    /// Moves to the next line. False at the end of the input.
    pub fn advance(&mut self) -> Result<bool, InputError> {
        self.text.clear();
        if let Some(text) = self.split_off.pop() {
            self.text = text;
        } else if let Some(length) = self.next_length()? {
            let bytes = &self.pending[self.consumed..][..length];
            decode(bytes, &mut self.text);
            if !bytes.is_ascii()
                && self.text.contains(UNICODE_BREAKS)
                && !(self.keeps_json_whole && self.text.contains("\":"))
            {
                self.split_off = self.text.rsplit(UNICODE_BREAKS).map(str::to_owned).collect();
                self.text = self.split_off.pop().unwrap_or_default();
            }
            self.consumed += length;
            self.after_carriage_return = self.pending.get(self.consumed) == Some(&b'\r');
            self.consumed = self.pending.len().min(self.consumed + 1);
        } else {
            return Ok(false);
        }
        self.number += 1;
        Ok(true)
    }

    /// Takes what has been read so far as the whole input.
    pub fn stop_reading(&mut self) {
        self.ended = true;
    }

    /// Reads until a whole line is pending, and returns its length.
    fn next_length(&mut self) -> Result<Option<usize>, InputError> {
        let mut searched = 0;
        loop {
            if self.consumed < self.pending.len()
                && std::mem::take(&mut self.after_carriage_return)
                && self.pending[self.consumed] == b'\n'
            {
                self.consumed += 1;
            }
            let rest = &self.pending[self.consumed..];
            let ending = rest[searched..].iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = ending.map_or(rest.len(), |offset| searched + offset);
            if length > MAX_LINE_BYTES {
                return Err(Place::start_of(self.number + 1).error(Fault::LongLine));
            }
            if ending.is_some() || self.ended {
                return Ok((!rest.is_empty()).then_some(length));
            }
            searched = length;
            self.fill().map_err(Fault::Io)?;
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        self.pending.drain(..self.consumed);
        self.consumed = 0;
        let mut length = self.read_from(0)?;
        if let Encoding::Unknown = self.encoding {
            // One byte cannot tell UTF-16 from the rest.
            if length == 1 {
                length += self.read_from(1)?;
            }
            self.encoding = sniff(&self.chunk[..length]);
        }
        let bytes = &self.chunk[..length];
        if let Encoding::Utf16(decoder) = &mut self.encoding {
            // A code unit takes up to three bytes, and the decoder may hold two from before.
            let mut text = String::with_capacity(2 * length + 16);
            let _ = decoder.decode_to_string(bytes, &mut text, self.ended);
            self.pending.extend_from_slice(text.as_bytes());
        } else {
            self.pending.extend_from_slice(bytes);
        }
        Ok(())
    }

    fn read_from(&mut self, offset: usize) -> io::Result<usize> {
        loop {
            match self.source.read(&mut self.chunk[offset..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.inspect(|&length| self.ended = length == 0),
            }
        }
    }
}

const UNICODE_BREAKS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// Tells UTF-16 by its byte order mark, or else by the zero half of each ASCII character.
fn sniff(start: &[u8]) -> Encoding {
    let zeros = |from| start.iter().take(512).skip(from).step_by(2).filter(|&&b| b == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let utf16 = match start {
        [0xFF, 0xFE, ..] => UTF_16LE,
        [0xFE, 0xFF, ..] => UTF_16BE,
        _ if even.abs_diff(odd) * 8 <= start.len().min(512) => return Encoding::Bytes,
        _ if odd > even => UTF_16LE,
        _ => UTF_16BE,
    };
    Encoding::Utf16(utf16.new_decoder_with_bom_removal())
}

/// UTF-8 if it is valid; else Windows-1252 if it only adds an ellipsis or a no-break space to
/// ASCII; else GBK.
fn decode(bytes: &[u8], text: &mut String) {
    if let Ok(utf8) = str::from_utf8(bytes) {
        text.push_str(utf8);
    } else {
        let is_western = bytes.iter().all(|&byte| matches!(byte, 0..=0x7F | 0x85 | 0xA0));
        let encoding = if is_western { WINDOWS_1252 } else { GBK };
        text.push_str(&encoding.decode_without_bom_handling(bytes).0);
    }
}
