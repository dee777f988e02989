//! TSPLIB's `.hcp` files, which ask for a loop through every node. Their fixed edges are links.

use std::io::Read;

use super::numbered::{Numbered, position};
use super::{NO_DIRECTIONS, NO_WEIGHTS};
use crate::input::error::InputError;
use crate::input::lines::{Line, Lines};
use crate::input::words::{excerpt, is_separator};
use crate::maze::{Clue, Length, Puzzle};

/// The keyword and the value of a line `KEY : value`, or of the line that opens a section.
fn entry(line: &Line) -> Option<(&str, &str)> {
    let (key, value) = line.trimmed().split_once(':').unwrap_or((line.trimmed(), ""));
    let [key, value] = [key, value].map(|part| part.trim_matches(is_separator));
    let is_keyword = |text: &str| text.bytes().all(|it| it.is_ascii_uppercase() || it == b'_');
    (!key.is_empty() && is_keyword(key)).then_some((key, value))
}

/// Whether the line may be of the header that comes before the first section.
pub(in crate::input) fn is_header(line: &Line) -> bool {
    entry(line).is_some() && line.text().contains(':') && !opens_section(line)
}

pub(in crate::input) fn opens_section(line: &Line) -> bool {
    entry(line).is_some_and(|(key, _)| key.ends_with("_SECTION"))
}

fn other_type(name: &str) -> String {
    let why = match name {
        "TOUR" => "a tour is a solution, and no graph",
        "ATSP" | "SOP" => NO_DIRECTIONS,
        _ => NO_WEIGHTS,
    };
    format!("this TSPLIB file is of the type {:?}, and only HCP is taken: {why}", excerpt(name))
}

/// The next graph, or `None` after the last.
pub(in crate::input) fn read<R: Read>(lines: &mut Lines<R>) -> Result<Option<Puzzle>, InputError> {
    let Some(top) = lines.next_with_word()? else { return Ok(None) };
    lines.put_back([top.clone()]);
    let (mut name, mut graph, mut is_adjacency_list) = (None, None, false);
    let (mut has_edges, mut links) = (false, Vec::new());
    while let Some(line) = lines.next_with_word()? {
        let refused = |why: &str| Err(line.place.says(why));
        match (entry(&line), &mut graph) {
            (Some(("EOF", _)), _) => break,
            (Some(("NAME", value)), _) if !has_edges => name = Some(value.to_owned()),
            (Some(("COMMENT", _) | ("TYPE", "HCP")), _) => {}
            (Some(("TYPE", other)), _) => return refused(&other_type(other)),
            (Some(("DIMENSION", nodes)), None) => graph = Some(Numbered::new(nodes, &line)?),
            (Some(("EDGE_DATA_FORMAT", "EDGE_LIST")), _) => is_adjacency_list = false,
            (Some(("EDGE_DATA_FORMAT", "ADJ_LIST")), _) => is_adjacency_list = true,
            (Some(("EDGE_DATA_FORMAT", _)), _) => return refused("expected EDGE_LIST or ADJ_LIST"),
            (Some(("EDGE_DATA_SECTION", "")), Some(graph)) if !has_edges => {
                read_edges(lines, graph, is_adjacency_list, |_, _| {})?;
                has_edges = true;
            }
            (Some(("FIXED_EDGES" | "FIXED_EDGES_SECTION", "")), Some(graph)) => {
                read_edges(lines, graph, false, |ends, line| links.push((ends, line.place)))?;
            }
            (Some((key, _)), _) if key.starts_with("EDGE_WEIGHT") => return refused(NO_WEIGHTS),
            (_, None) => return refused("expected NAME, COMMENT, TYPE, or a line `DIMENSION : N`"),
            _ if has_edges => return refused("expected FIXED_EDGES or EOF"),
            _ => return refused("expected EDGE_DATA_FORMAT or EDGE_DATA_SECTION"),
        }
    }
    let graph = graph.filter(|_| has_edges);
    let graph = graph.ok_or_else(|| top.place.says("this file has no EDGE_DATA_SECTION"))?;
    let mut puzzle = graph.finish(&top, &lines.room)?;
    for (ends, place) in links {
        let [one, other] = ends.map(|node| position(node, &puzzle));
        puzzle.add(Clue::Link(one, other)).map_err(|error| place.says(error))?;
    }
    puzzle.set_loop(true).expect("it has no ends");
    puzzle.set_length(Some(Length::Fill));
    puzzle.set_name(name);
    Ok(Some(puzzle))
}

/// Adds the edges of a section, up to its `-1`, and tells `heard` of each. In a list of adjacencies a
/// node comes before its neighbours, and they end in a `-1` of their own.
fn read_edges<R: Read>(
    lines: &mut Lines<R>,
    graph: &mut Numbered,
    is_adjacency_list: bool,
    mut heard: impl FnMut([u64; 2], &Line),
) -> Result<(), InputError> {
    let mut first = None;
    while let Some(line) = lines.next_with_word()? {
        if first.is_none() && entry(&line).is_some() {
            lines.put_back([line]);
            return Ok(());
        }
        match line.words().count() {
            _ if is_adjacency_list => {}
            1 if line.trimmed() == "-1" => {}
            2 => {}
            1 => return Err(line.place.says("expected the two nodes of an edge, or `-1`")),
            _ => return Err(line.place.says(format!("expected just two nodes: {NO_WEIGHTS}"))),
        }
        let mut words = line.words().peekable();
        while let Some(word) = words.next() {
            match first {
                None if word == "-1" && words.peek().is_none() => return Ok(()),
                None => first = Some(graph.node(word, &line)?),
                Some(_) if word == "-1" && is_adjacency_list => first = None,
                Some(one) => {
                    let ends = [one, graph.node(word, &line)?];
                    graph.add_edge(ends, &line, &lines.room)?;
                    heard(ends, &line);
                    first = first.filter(|_| is_adjacency_list);
                }
            }
        }
    }
    Err(lines.end().says("the input ends before the `-1` that closes the edges: is it cut short?"))
}
