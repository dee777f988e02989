//! DIMACS graphs: `p edge N M` and lines `e u v`. The ICGCA contest adds `l` for T, and `t` for the ends.

use std::io::Read;

use super::numbered::{Numbered, position, whole};
use super::{NO_DIRECTIONS, NO_WEIGHTS};
use crate::input::Note;
use crate::input::error::InputError;
use crate::input::lines::{Line, Lines};
use crate::input::words::is_number;
use crate::maze::{Length, MAX_EDGES, Puzzle, PuzzleError, Tile};

const NO_HEADER: &str = "expected `p edge N M`, which begins a DIMACS graph of N nodes and M edges";
const NO_LINE: &str = "expected `e u v`, a comment `c`, or once each `l T` and `t start door`";

pub(in crate::input) fn is_comment(line: &Line) -> bool {
    line.trimmed().starts_with('c')
}

/// Whether the first line below the comments is of DIMACS, if not always of a graph that can be read.
pub(in crate::input) fn begins(line: &Line) -> bool {
    matches!(words(line)[..], ["p", _, count, ..] | ["e", count, _] if is_number(count))
}

/// One more than any line may have.
fn words(line: &Line) -> Vec<&str> {
    line.words().take(5).collect()
}

fn next_line<R: Read>(lines: &mut Lines<R>) -> Result<Option<Line>, InputError> {
    loop {
        match lines.next_with_word()? {
            Some(line) if is_comment(&line) => {}
            line => return Ok(line),
        }
    }
}

/// The next graph, or `None` after the last.
pub(in crate::input) fn read<R: Read>(
    lines: &mut Lines<R>,
    notes: &mut Vec<Note>,
) -> Result<Option<Puzzle>, InputError> {
    let Some(header) = next_line(lines)? else { return Ok(None) };
    let (mut graph, stated) = read_header(&header)?;
    let (mut edges, mut steps, mut ends) = (0, None, None);
    while let Some(line) = next_line(lines)? {
        let refused = |why: String| Err(line.place.says(why));
        let pair =
            |one, other| Ok::<_, InputError>([graph.node(one, &line)?, graph.node(other, &line)?]);
        match words(&line)[..] {
            ["e", one, other] => {
                graph.add_edge(pair(one, other)?, &line, &lines.room)?;
                edges += 1;
            }
            ["l", length] if steps.is_none() => steps = Some(whole(length, &line)?),
            ["t", start, door] if ends.is_none() => match pair(start, door)? {
                [start, door] if start != door => ends = Some([start, door]),
                _ => {
                    return refused(
                        "the two ends are one node: for a loop, leave out `t` and give --loop"
                            .into(),
                    );
                }
            },
            ["p", ..] => {
                lines.put_back([line]);
                break;
            }
            ["e", _, _, _, ..] => return refused(format!("this edge has a weight: {NO_WEIGHTS}")),
            ["n" | "v", ..] => return refused(format!("this gives a node a value: {NO_WEIGHTS}")),
            ["a", ..] => return refused(format!("this is an arc: {NO_DIRECTIONS}")),
            _ => return refused(NO_LINE.into()),
        }
    }
    let mut puzzle = graph.finish(&header, &lines.room)?;
    // Some files list each edge from both of its ends, and count it once.
    if edges != stated && puzzle.joined_pairs().count() as u64 != stated {
        return Err(header
            .place
            .says(format!("the header says {stated} edges, but there are {edges}")));
    }
    puzzle.set_length(steps.map(Length::Steps));
    for (node, tile) in ends.into_iter().flatten().zip([Tile::Start, Tile::Door]) {
        puzzle.put(position(node, &puzzle), tile);
    }
    notes.extend((steps.is_some() && ends.is_none()).then_some(Note::NoEnds(header.place.line)));
    Ok(Some(puzzle))
}

/// A graph of its nodes, and its count of edges.
fn read_header(header: &Line) -> Result<(Numbered, u64), InputError> {
    match words(header)[..] {
        ["p", "edge" | "edges" | "col", nodes, edges] | ["p", nodes, edges] if is_number(nodes) => {
            match whole(edges, header)? {
                count if count <= MAX_EDGES as u64 => Ok((Numbered::new(nodes, header)?, count)),
                _ => Err(header.place_of(edges).says(PuzzleError::GraphSize)),
            }
        }
        ["p", "cnf" | "wcnf", ..] => Err(header.place.says(
            "this is a formula, and no graph or maze: give it to a SAT solver. \
             If tempter wrote it, `tempter decode` reads that solver's output",
        )),
        ["p", "sp" | "max" | "min" | "asn", ..] => {
            Err(header.place.says(format!("this graph has arcs: {NO_DIRECTIONS}")))
        }
        _ => Err(header.place.says(NO_HEADER)),
    }
}
