//! Judge input: cases of a header `N M T` and N rows, up to `0 0 0` or the end.

use std::io::Read;

use super::block::Block;
use super::error::{Fault, InputError, Place};
use super::lines::{Held, Line, Lines};
use super::meaning::Cells;
use super::parser::Parser;
use super::size::Size;
use super::table::array::{self, Arrays};
use super::table::{Table, are_letters, counts, drawing};
use super::words::{UNDECODED, excerpt, is_cells, is_delimiter, is_digit, is_number, number};
use crate::maze::{Length, MAX_CELLS, Puzzle};

#[allow(clippy::large_enum_variant, reason = "it is taken apart at once")]
pub(super) enum Next {
    Case(Puzzle),
    /// `0 0 0`.
    EndMark(Place),
    EndOfInput,
}

pub(super) fn read_case<R: Read>(
    lines: &mut Lines<R>,
    parser: &Parser,
) -> Result<Next, InputError> {
    let Some(mut header) = lines.next_with_word()? else { return Ok(Next::EndOfInput) };
    let (top, indent) = (Place::start_of(header.place.line), Size::indent_of(&header));
    let [rows, columns, steps] = read_header(&mut header)?;
    if [rows, columns, steps] == [0, 0, 0] {
        lines.put_back([header]);
        return Ok(Next::EndMark(top));
    } else if let Some(word) = header.words().next().filter(|word| is_number(word)) {
        return Err(header.place_of(word).error(Fault::LongHeader));
    }
    let (rows, columns) = checked_size(rows, columns).map_err(|fault| top.error(fault))?;
    let first = if header.has_word() { Some(header) } else { next_row(lines)? };
    let below = first.as_ref().filter(|line| line.place.line != top.line);
    let is_array = below.is_some_and(|line| {
        !Cells::are_plain(line.text()) && array::start_in(line.text(), &parser.alphabet).is_some()
    });
    let is_table = below.is_some_and(|line| has_fields(line, parser));
    lines.put_back(first);
    let size = Size::of_header(rows, columns, indent, top);
    let mut puzzle = if is_array {
        let block = Block::read(lines, &parser.alphabet, &mut Arrays::default())?;
        parser.puzzle(&Table::of_array(&block, parser)?, Some(&size))?
    } else if is_table {
        parser.puzzle(&Table::of_text(&table_lines(lines, rows)?, parser)?, Some(&size))?
    } else {
        read_signs(lines, rows, columns, top, parser)?
    };
    puzzle.set_length(Some(Length::Steps(steps)));
    Ok(Next::Case(puzzle))
}

/// Checks a header's size, before anything is allocated for it.
pub(super) fn checked_size(rows: u64, columns: u64) -> Result<(usize, usize), Fault> {
    match rows.saturating_mul(columns) {
        0 => Err(Fault::NoCells),
        cells if cells > MAX_CELLS as u64 => Err(Fault::TooLarge),
        _ => Ok((rows as usize, columns as usize)),
    }
}

fn read_header(line: &mut Line) -> Result<[u64; 3], InputError> {
    let no_header =
        |at: Place, what: &str| at.says(format!("expected a header `N M T`, but found {what}"));
    let mut numbers = [0; 3];
    for (index, name) in ["N", "M", "T"].into_iter().enumerate() {
        let Some(word) = line.words().next() else {
            return Err(line.place.error(Fault::ShortHeader(name)));
        };
        if let Some(number) = number(word) {
            numbers[index] = number;
            line.take(line.offset_of(word) + word.len());
            continue;
        }
        let (place, found) = (line.place_of(word), excerpt(word));
        return Err(match index {
            _ if is_number(word) => {
                place.says(format!("{name} is above the limit of {}", u64::MAX))
            }
            _ if word.contains(UNDECODED) => place.error(Fault::NotUtf8),
            0 if is_cells(word) => no_header(place, "a row: is a header missing, or N too small?"),
            0 if !word.contains(is_digit) => no_header(place, &format!("{found:?}")),
            _ if is_cells(word) => place.error(Fault::ShortHeader(name)),
            _ => place.error(Fault::BadNumber { name, found }),
        });
    }
    Ok(numbers)
}

/// The next line with a word or an empty field.
fn next_row<R: Read>(lines: &mut Lines<R>) -> Result<Option<Line>, InputError> {
    while let Some(line) = lines.next()? {
        if line.has_word() || line.text().contains(is_delimiter) {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

fn has_fields(line: &Line, parser: &Parser) -> bool {
    let text = line.text();
    !Cells::are_plain(text)
        && (text.contains(|character| is_delimiter(character) || character == '|')
            || drawing::is_rule(text, &parser.alphabet))
}

/// The lines up to the next header. Where empty fields cannot be cells, the last row shows itself,
/// and the answer need not wait for more input.
fn table_lines<R: Read>(lines: &mut Lines<R>, rows: usize) -> Result<Vec<Line>, InputError> {
    let (mut held, mut filled, mut is_signed, mut has_bars) = (Held::default(), 0, false, false);
    while filled < rows || !is_signed || has_bars {
        let Some(line) = next_row(lines)? else { break };
        // One number may be a row's label, and right below the header more may be the columns'.
        let is_labels =
            filled == 0 && (counts(line.words()).is_some() || are_letters(line.words()));
        if !is_labels && line.words().take(2).filter(|word| is_number(word)).count() == 2 {
            lines.put_back([line]);
            break;
        }
        filled += usize::from(line.has_word() && !is_labels);
        is_signed |= line.text().contains('.');
        has_bars |= line.text().contains(['|', '-']);
        held.push(line, &lines.room)?;
    }
    match held.lines.iter().any(Line::has_word) {
        true => Ok(held.lines),
        false => Err(lines.end().error(Fault::CutOff { row: 1, rows })),
    }
}

/// Reads rows in which each character is a cell, and blanks mean nothing.
fn read_signs<R: Read>(
    lines: &mut Lines<R>,
    rows: usize,
    columns: usize,
    top: Place,
    parser: &Parser,
) -> Result<Puzzle, InputError> {
    let mut all = Cells::new(parser, rows, columns, top);
    while all.len() < rows * columns {
        let row = all.len() / columns + 1;
        let Some(mut line) = lines.next_with_word()? else {
            return Err(lines.end().error(Fault::CutOff { row, rows }));
        };
        // Nearly every row is like this, and needs none of the cases below.
        if line.text().len() == columns && Cells::are_plain(line.text()) {
            let pushed = all.push_characters(line.text());
            pushed.map_err(|(at, fault)| line.place_of(at).error(fault))?;
            continue;
        }
        line.take_separators();
        let (place, beside_header) = (line.place, line.place.line == top.line);
        // The cells in the line and in its first word, and whether all words have as many.
        let (mut cells, mut first, mut words, mut is_even) = (0, 0, 0, true);
        loop {
            let Some(word) = line.words().next().filter(|word| !is_number(word)) else { break };
            let before = all.len();
            all.push_characters(word).map_err(|(at, fault)| line.place_of(at).error(fault))?;
            line.take(line.offset_of(word) + word.len());
            let more = all.len() - before;
            first = if words == 0 { more } else { first };
            (cells, words, is_even) = (cells + more, words + 1, is_even && more == first);
        }
        // Several rows may share a line only if there is no doubt where each ends.
        let word_per_row = is_even && first == columns && (columns > 1 || beside_header);
        let whole_maze = beside_header && cells == rows * columns && (words == 1 || words == cells);
        let fault = if cells == 0 {
            // A number stands here. One word alone is more likely a row of 0s and 1s.
            match (line.text().chars().next(), line.words().nth(1)) {
                (Some(digit), None) if place.column == 1 => Fault::UnknownCell(digit),
                _ => Fault::MissingRow { row, rows },
            }
        } else if cells != columns && !word_per_row && !whole_maze {
            match if beside_header && is_even && first > 1 { first } else { cells } {
                found if row == 1 && found == rows => Fault::Swapped { found, expected: columns },
                found => Fault::RowLength { row, found, expected: columns },
            }
        } else if all.len() > rows * columns {
            Fault::ExtraRow(rows)
        } else {
            lines.put_back(Some(line).filter(Line::has_word));
            continue;
        };
        return Err(place.error(fault));
    }
    all.puzzle(|_| top)
}
