//! A list of edges, two names a line, as networkx or a spreadsheet writes it.

use std::io::Read;

use super::{Builder, NO_DIRECTIONS, NO_WEIGHTS};
use crate::input::Note;
use crate::input::error::{Fault, InputError};
use crate::input::lines::{Line, Lines};
use crate::input::words::{UNDECODED, is_delimiter, is_digit, is_separator, plain};
use crate::maze::{NodeName, Puzzle};

/// What people call the two columns, in lower case and without blanks or `_`.
const COLUMN_NAMES: [[&str; 2]; 7] = [
    ["source", "target"],
    ["source", "destination"],
    ["origin", "destination"],
    ["src", "dst"],
    ["from", "to"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
];

const MAY_BE_HEADER: &str = "this line may be an edge, or the names of the columns: \
    move it further down if it is an edge, and put `#` before it if not";

const MAY_BE_SIZE: &str = "this line may be an edge, or the numbers of nodes and edges: \
    move it further down if it is an edge, and put `#` before it if not";

/// The whole input, as one graph.
pub(in crate::input) fn read<R: Read>(
    lines: &mut Lines<R>,
    notes: &mut Vec<Note>,
) -> Result<Puzzle, InputError> {
    let top = next_line(lines)?.ok_or(Fault::Other("the input holds no edge".into()))?;
    // Names may hold blanks and the other delimiters, so the first line decides for the file.
    let text = without_comment(top.text()).trim_matches(is_blank);
    let text = text[tuple_length(text)..]
        .split('(')
        .next()
        .filter(|_| text.starts_with('('))
        .unwrap_or(text);
    let delimiter = "\t;,".chars().find(|&it| outside_quotes(text).any(|(_, other)| other == it));
    let (first, mut graph, mut below) = (edge(&top, delimiter)?, Builder::default(), 0);
    while let Some(line) = next_line(lines)? {
        graph.add_edge_within(edge(&line, delimiter)?, &lines.room, line.place)?;
        below += 1;
    }
    // A contest's input begins with `N M`.
    if let [NodeName::Number(nodes), NodeName::Number(edges)] = first
        && (below > 0 && edges == below)
        && graph.names().all(|name| matches!(*name, NodeName::Number(it) if it <= nodes))
    {
        return Err(top.place.says(MAY_BE_SIZE));
    }

    // The names of columns come nowhere else. That says little where no name does.
    let is_apart = !first.iter().any(|name| graph.has(name));
    let is_odd = first.iter().all(is_text)
        && graph.has_shared_node()
        && (delimiter.is_some() || !graph.names().any(is_text));
    let folded = first.each_ref().map(|name| name.bare().to_lowercase().replace([' ', '_'], ""));
    match (
        COLUMN_NAMES.iter().any(|&[one, other]| folded == [one, other] || folded == [other, one]),
        is_apart,
    ) {
        (true, true) => notes.push(Note::ColumnNames(top.place.line)),
        (true, false) if delimiter.is_some() => return Err(top.place.says(MAY_BE_HEADER)),
        (false, true) if is_odd => return Err(top.place.says(MAY_BE_HEADER)),
        _ => graph.add_edge_within(first, &lines.room, top.place)?,
    }
    graph.finish(&lines.room, top.place)
}

fn is_text(name: &NodeName) -> bool {
    matches!(name, NodeName::Text(_))
}

fn next_line<R: Read>(lines: &mut Lines<R>) -> Result<Option<Line>, InputError> {
    loop {
        match lines.next_with_word()? {
            Some(line) if line.text().trim_start_matches(is_blank).starts_with('#') => {}
            line => return Ok(line),
        }
    }
}

fn edge(line: &Line, delimiter: Option<char>) -> Result<[NodeName; 2], InputError> {
    if line.text().contains(UNDECODED) {
        return Err(line.place.error(Fault::NotUtf8));
    }
    let why = match &fields(line.text(), delimiter).map_err(|why| line.place.says(why))?[..] {
        [one, other] => return Ok([one, other].map(|name| NodeName::of_word(name))),
        [] | [_] => format!(
            "expected two names with {} between them, or a `#` before a line that is no edge",
            delimiter.map_or("a blank".into(), |it| format!("{it:?}"))
        ),
        more => format!(
            "this line has {} fields, but an edge is just two names: {NO_WEIGHTS}. \
             Delete the other columns, or put quotes around a name that was split",
            more.len()
        ),
    };
    Err(line.place.says(why))
}

fn is_quote(character: char) -> bool {
    plain(character) == '"'
}

fn is_blank(character: char) -> bool {
    character == '\t'
        || (is_separator(character) && !is_delimiter(character) && !is_quote(character))
}

/// The fields that are not empty, up to any comment. Without a delimiter, blanks part them.
fn fields(line: &str, delimiter: Option<char>) -> Result<Vec<String>, String> {
    let parts = |character| delimiter.map_or(is_blank(character), |it| plain(character) == it);
    let (mut fields, mut rest) = (Vec::new(), without_attributes(without_comment(line))?);
    loop {
        rest = rest.trim_start_matches(|character| parts(character) || is_blank(character));
        let field;
        (field, rest) = match rest.strip_prefix(is_quote) {
            _ if rest.is_empty() => return Ok(fields),
            Some(quoted) => unquote(quoted)?,
            None => {
                let whole = tuple_length(rest);
                let (field, after) =
                    rest.split_at(rest[whole..].find(parts).map_or(rest.len(), |at| whole + at));
                if field.contains("->") || field.contains("<-") || field.contains(['→', '←']) {
                    return Err(format!("this edge has an arrow: {NO_DIRECTIONS}"));
                }
                (field.trim_end_matches(is_blank).to_owned(), after)
            }
        };
        if rest.chars().take_while(|&it| !parts(it)).any(|it| !is_blank(it)) {
            return Err("expected the next field after the closing quote".into());
        }
        fields.extend(Some(field).filter(|field| !field.is_empty()));
    }
}

/// The bytes of a tuple such as `(0, 1)` with which the text begins, or else 0. networkx writes such nodes without quotes.
fn tuple_length(text: &str) -> usize {
    let mut depth = 0_isize;
    let closes = |byte: u8| {
        depth += isize::from(byte == b'(') - isize::from(byte == b')');
        depth == 0
    };
    text.bytes().position(closes).filter(|_| text.starts_with('(')).map_or(0, |last| last + 1)
}

/// The characters with their offsets, each as its ASCII twin.
fn outside_quotes(line: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    line.char_indices().map(|(at, character)| (at, plain(character))).filter(move |&(_, it)| {
        is_quoted ^= is_quote(it);
        !is_quoted
    })
}

/// A comment begins at a `#` after a blank. But `Gate #1` is a name.
fn without_comment(line: &str) -> &str {
    let begins = |&at: &usize| {
        let (before, rest) = line.split_at(at);
        rest.strip_prefix('#')
            .is_some_and(|it| before.ends_with(is_blank) && !it.starts_with(is_digit))
    };
    &line[..outside_quotes(line).map(|(at, _)| at).find(begins).unwrap_or(line.len())]
}

/// networkx writes each edge's attributes as a Python dict, even if there are none.
fn without_attributes(line: &str) -> Result<&str, String> {
    let line = line.trim_end_matches(is_blank);
    match line.ends_with('}') && line.contains("{'") {
        true => Err(format!(
            "this edge has attributes: {NO_WEIGHTS}. With `data=False` networkx leaves them out"
        )),
        false => Ok(line.strip_suffix("{}").unwrap_or(line)),
    }
}

/// The text up to the closing quote, in which two quotes stand for one, and the rest of the line.
fn unquote(mut rest: &str) -> Result<(String, &str), String> {
    let mut field = String::new();
    loop {
        let (text, after) = rest.split_once(is_quote).ok_or("a closing `\"` is missing")?;
        field += text;
        let Some(more) = after.strip_prefix('"') else { return Ok((field, after)) };
        field.push('"');
        rest = more;
    }
}
