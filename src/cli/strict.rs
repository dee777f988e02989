//! `--strict`: the judge's own form of input and no other, as a validator for Polygon or Kattis takes it.
//!
//! The whole input is checked before the first case is given out. So an invalid file gets no answer, and
//! its exit code does not depend on how much of the output is read.

use std::fmt::Display;
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::ops::RangeInclusive;

use anyhow::{Context, Error, Result, anyhow};
use tempter::generate::{JUDGE_SIDES, JUDGE_SIZE, JUDGE_STEPS};
use tempter::request::{Amount, Largest, Size};
use tempter::{Length, Puzzle};

use crate::contest::END_MARK;

/// No line of that form is so much longer than the widest row, so a fault shows within these bytes.
const SPARE_BYTES: u64 = 64;

/// Checked input is kept in memory up to this size, and beyond it in a temporary file.
const MOST_BYTES_HELD: usize = 1 << 20;

/// A problem's own limits, in place of the judge's.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Bounds {
    /// The most rows and columns that --strict accepts [default: 6x6]
    #[arg(long, value_name = "RxC", requires = "strict", help_heading = "Input")]
    max_size: Option<Largest>,

    /// The greatest T that --strict accepts [default: 49]
    #[arg(long, value_name = "T", requires = "strict", help_heading = "Input")]
    max_steps: Option<Amount>,
}

impl Bounds {
    fn sides(self) -> [RangeInclusive<u64>; 2] {
        let Size(rows, columns) = self.max_size.map_or(JUDGE_SIZE, |Largest(size)| size);
        [rows, columns].map(|most| *JUDGE_SIDES.start() as u64..=most as u64)
    }

    fn steps(self) -> RangeInclusive<u64> {
        self.max_steps.map_or(JUDGE_STEPS, |Amount(most)| *JUDGE_STEPS.start()..=most as u64)
    }
}

pub struct Strict {
    bounds: Bounds,
    input: Box<dyn BufRead + Send>,
    is_checked: bool,
    /// The current line with its line feed, its number, and how many of its bytes have been taken.
    line: Vec<u8>,
    number: usize,
    taken: usize,
}

impl Strict {
    pub fn new(input: Box<dyn BufRead + Send>, bounds: Bounds) -> Strict {
        Strict { bounds, input, is_checked: false, line: Vec::new(), number: 0, taken: 0 }
    }

    /// The next case, or `None` after the last. Any fault of the input is the first call's error.
    pub fn next_case(&mut self) -> Result<Option<Puzzle>> {
        if !self.is_checked {
            *self = Strict { is_checked: true, ..self.check_all()? };
        }
        self.parse_case()
    }

    /// Reads the input to its end. A pipe cannot be read twice, so it gives a reader of a copy.
    fn check_all(&mut self) -> Result<Strict> {
        const CANNOT_KEEP: &str = "cannot keep the input in a temporary file";
        let mut copy = BufWriter::new(tempfile::spooled_tempfile(MOST_BYTES_HELD));
        while let Some(case) = self.parse_case()? {
            write!(copy, "{}", case.task().expect("a case has a T")).context(CANNOT_KEEP)?;
        }
        copy.write_all(END_MARK.as_bytes()).and_then(|()| copy.rewind()).context(CANNOT_KEEP)?;
        Ok(Strict::new(Box::new(BufReader::new(copy.into_parts().0)), self.bounds))
    }

    /// The next case, or `None` after the final `0 0 0`.
    fn parse_case(&mut self) -> Result<Option<Puzzle>> {
        self.next_line()?;
        if self.line.is_empty() {
            return Err(self.error("the input ends without the final `0 0 0`"));
        } else if self.line.starts_with(b"0 0 0") {
            self.taken = 5;
            self.expect(b'\n')?;
            self.next_line()?;
            return match self.line.is_empty() {
                true => Ok(None),
                false => Err(self.unexpected("the end of the input after `0 0 0`")),
            };
        }
        let [rows, columns] = self.bounds.sides();
        let rows = self.integer("N", rows, b' ')?;
        let columns = self.integer("M", columns, b' ')?;
        let steps = self.integer("T", self.bounds.steps(), b'\n')?;
        let (header, mut grid) = (self.number, String::new());
        for _ in 0..rows {
            self.next_line()?;
            for _ in 0..columns {
                let sign = self.peek().map(char::from).filter(|&sign| ".XSD".contains(sign));
                let sign = sign.ok_or_else(|| self.unexpected("a cell `.`, `X`, `S` or `D`"))?;
                if "SD".contains(sign) && grid.contains(sign) {
                    return Err(self.error(format!("a second `{sign}`")));
                }
                grid.push(sign);
                self.taken += 1;
            }
            self.expect(b'\n')?;
            grid.push('\n');
        }
        if let Some(sign) = "SD".chars().find(|&sign| !grid.contains(sign)) {
            return Err(anyhow!("line {header}, column 1: the maze below has no `{sign}`"));
        }
        let mut maze: Puzzle = grid.parse()?;
        maze.set_length(Some(Length::Steps(steps)));
        Ok(Some(maze))
    }

    fn integer(&mut self, name: &str, range: RangeInclusive<u64>, then: u8) -> Result<u64> {
        let rest = self.line[self.taken..].iter().map(|&byte| char::from(byte));
        let digits: String = rest.take_while(char::is_ascii_digit).collect();
        if digits.is_empty() {
            return Err(self.unexpected(&format!("the number {name}")));
        } else if digits.len() > 1 && digits.starts_with('0') {
            return Err(self.error(format!("{name} has a leading zero")));
        }
        let Some(value) = digits.parse().ok().filter(|value| range.contains(value)) else {
            let (least, most) = range.into_inner();
            return Err(
                self.error(format!("{name} is {digits}, but must be from {least} to {most}"))
            );
        };
        self.taken += digits.len();
        self.expect(then).map(|()| value)
    }

    fn next_line(&mut self) -> Result<()> {
        self.line.clear();
        (self.number, self.taken) = (self.number + 1, 0);
        let [_, columns] = self.bounds.sides();
        let read =
            self.input.by_ref().take(columns.end() + SPARE_BYTES).read_until(b'\n', &mut self.line);
        read.map(drop).context("cannot read the input")
    }

    fn peek(&self) -> Option<u8> {
        self.line.get(self.taken).copied()
    }

    fn expect(&mut self, byte: u8) -> Result<()> {
        if self.peek() != Some(byte) {
            return Err(self.unexpected(&name_of(&[byte])));
        }
        self.taken += 1;
        Ok(())
    }

    fn unexpected(&self, expected: &str) -> Error {
        self.error(format!("expected {expected}, but found {}", name_of(&self.line[self.taken..])))
    }

    fn error(&self, why: impl Display) -> Error {
        anyhow!("line {}, column {}: {why}", self.number, self.taken + 1)
    }
}

/// What these bytes begin with, in words.
fn name_of(bytes: &[u8]) -> String {
    match bytes {
        [] => "the end of the input".into(),
        [b'\n', ..] => "the end of the line".into(),
        [b'\r', ..] => "a carriage return (lines must end in LF alone)".into(),
        [b' ', ..] => "a space".into(),
        [b'\t', ..] => "a tab".into(),
        [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "a byte-order mark".into(),
        [byte, ..] if byte.is_ascii_graphic() => format!("`{}`", char::from(*byte)),
        [byte, ..] => format!("the byte 0x{byte:02X}"),
    }
}
