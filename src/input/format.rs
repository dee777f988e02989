//! The one decision about a file: its format, by the first line below the heading or a graph's preamble.

use std::io::Read;

use super::error::{Fault, InputError};
use super::graph::{dimacs, tsplib};
use super::heading::Heading;
use super::lines::{Held, Line, Lines};
use super::meaning::Alphabet;
use super::moving_ai;
use super::size::{Size, numbers_in};
use super::table::{array, counts};
use super::title::looks_like_header;
use super::words::{is_cells, is_delimiter, is_number, is_separator, words};

pub(super) enum Format {
    /// Cases of a header `N M T` and N rows.
    Judge,
    /// Puzzles as JSON objects.
    Json,
    MovingAi,
    /// Grids without a judge's header, each below its own heading.
    Grids,
}

/// A format whose files have a preamble of their own in place of a heading.
#[derive(Clone, Copy)]
pub(super) enum GraphFormat {
    Dimacs,
    Tsplib,
}

/// Looks below the lines that may be a preamble. It leaves all lines to be read again.
pub(super) fn recognise_graph<R: Read>(
    lines: &mut Lines<R>,
) -> Result<Option<GraphFormat>, InputError> {
    let mut held = Held::default();
    let is_preamble =
        |line: &Line| !line.has_word() || dimacs::is_comment(line) || tsplib::is_header(line);
    while held.lines.last().is_none_or(is_preamble)
        && let Some(line) = lines.next()?
    {
        held.push(line, &lines.room)?;
    }
    let format = match held.lines.last() {
        Some(line) if dimacs::begins(line) => Some(GraphFormat::Dimacs),
        Some(line) if tsplib::opens_section(line) => Some(GraphFormat::Tsplib),
        _ => None,
    };
    lines.put_back(held.lines);
    Ok(format)
}

/// Leaves the lines to be read by the format's parser.
pub(super) fn recognise<R: Read>(
    lines: &mut Lines<R>,
    alphabet: &Alphabet,
    heading: &Heading,
) -> Result<Format, InputError> {
    let ahead = lines.through_next_word()?;
    let Some(first) = ahead.last().filter(|line| line.has_word()) else {
        return if heading.states_a_rule() { Ok(Format::Grids) } else { Err(Fault::Empty.into()) };
    };
    let format = if heading.states_a_rule() {
        Format::Grids
    } else if begins_json(first.text(), alphabet)
        || (first.trimmed() == "[" && next_begins_json(lines, alphabet)?)
    {
        Format::Json
    } else if begins_map(first.text(), alphabet) {
        Format::MovingAi
    } else if !alphabet.is_judges() {
        Format::Grids
    } else if let Some(error) = moving_ai::scenario_error(first) {
        return Err(error);
    } else if is_judges_header(first, alphabet) {
        Format::Judge
    } else {
        Format::Grids
    };
    lines.put_back(ahead);
    Ok(format)
}

pub(super) fn begins_json(line: &str, alphabet: &Alphabet) -> bool {
    let line = line.trim_start_matches(is_separator);
    let has_brackets = alphabet.has('[') || alphabet.has('{');
    line.strip_prefix('[').unwrap_or(line).trim_start().starts_with('{') && !has_brackets
}

fn next_begins_json<R: Read>(
    lines: &mut Lines<R>,
    alphabet: &Alphabet,
) -> Result<bool, InputError> {
    let next = lines.next_with_word()?;
    let is_json = next.as_ref().is_some_and(|line| begins_json(line.text(), alphabet));
    lines.put_back(next);
    Ok(is_json)
}

/// Some public maps lack the line `type octile`.
pub(super) fn begins_map(line: &str, alphabet: &Alphabet) -> bool {
    let is_map = match words(line).take(3).collect::<Vec<_>>()[..] {
        ["type", "octile", ..] => true,
        ["height" | "width", number] => is_number(number),
        _ => false,
    };
    is_map && alphabet.is_judges()
}

/// The other lines of numbers that a maze can begin with are an array, a size without T, a
/// spreadsheet's labels, and a row after its label.
fn is_judges_header(line: &Line, alphabet: &Alphabet) -> bool {
    let is_size = Size::of(line, alphabet).and(numbers_in(line)).is_some_and(|it| it.len() == 2);
    let has_fields = line.text().contains(|character| is_delimiter(character) || character == '|');
    let fields = || line.words().flat_map(|word| word.split('|')).filter(|it| !it.is_empty());
    let is_labels = counts(fields()).is_some_and(|labels| labels.end > 1 && labels != (1..4));
    let is_labelled_row = counts(fields().take(1)).is_some() && fields().skip(1).all(is_cells);
    looks_like_header(line.text())
        && !is_size
        && array::start_in(line.text(), alphabet).is_none()
        && !(has_fields && (is_labels || is_labelled_row))
}
