//! The comments that let an exported formula be decoded by itself. `docs/dimacs.md` has the format.

use std::fmt;
use std::io::{self, Write};

use crate::cnf::AtMostOne;
use crate::engine::sat::time::{Encoding, Formulation, Posed};
use crate::maze::{NodeName, Position, Puzzle, Task, one_line};
use crate::model::time::TimeModel;
use crate::model::whole::WholeModel;

/// The format's versions. Each must stay readable, and a formula gets the lowest that can say it.
const FOR_A_MAZE: u32 = 1;
const FOR_A_PUZZLE: u32 = 2;
const FOR_THE_EDGE_FORMULA: u32 = 3;
/// Either formula, for other moves, a graph, a loop or links.
const FOR_ANY_BOARD: u32 = 4;
const LATEST: u32 = FOR_ANY_BOARD;

/// Where a path comes from before a free start, and goes after a free end.
pub(super) const OUTSIDE: Position = Position { row: 0, column: 0 };

pub(super) fn write(
    Task { puzzle, steps }: Task,
    Formulation { encoding, chosen, .. }: Formulation,
    posed: &Posed,
    out: &mut impl Write,
) -> io::Result<()> {
    let options = match encoding {
        Encoding::Filtered | Encoding::Edge => "default",
        Encoding::Unfiltered | Encoding::EdgeUnfiltered => "no-filter",
        Encoding::Plain => "plain",
    };
    let version = match (encoding.is_edge(), puzzle.is_plain()) {
        _ if !puzzle.board().has_four_moves()
            || puzzle.is_loop()
            || puzzle.links().next().is_some() =>
        {
            FOR_ANY_BOARD
        }
        (false, true) => FOR_A_MAZE,
        (false, false) => FOR_A_PUZZLE,
        (true, _) => FOR_THE_EDGE_FORMULA,
    };
    writeln!(out, "c format: tempter-cnf {version}")?;
    let way = if puzzle.is_plain() { "from S to D" } else { "by the puzzle's rules" };
    let (kind, cell) = (
        if puzzle.is_loop() { "loop" } else { "path" },
        if puzzle.is_graph() { "node" } else { "cell" },
    );
    writeln!(out, "c description: a {kind} of exactly T steps {way} that enters no {cell} twice")?;
    writeln!(out, "c options: {options}")?;
    chosen.iter().try_for_each(|amo| writeln!(out, "c amo: {amo}"))?;
    writeln!(out, "c steps: {steps}")?;
    if version == FOR_A_MAZE {
        puzzle.row_texts().try_for_each(|row| writeln!(out, "c row: {row}"))?;
    } else {
        writeln!(out, "c puzzle: {}", rules_as_json(puzzle))?;
    }
    match posed {
        Posed::Filtered(argument) => {
            writeln!(out, "c refuted: by the pre-filter: {}", argument.clone().about(puzzle))
        }
        Posed::Pruned if puzzle.board().two_colours().is_none() => {
            writeln!(out, "c refuted: by the encoder: distances or clues leave no room for a path")
        }
        Posed::Pruned => writeln!(
            out,
            "c refuted: by the encoder: parity, distances or colours leave no room for a path"
        ),
        Posed::Time(model) => name_slots(model, puzzle, out),
        Posed::Edge(model) => name_moves(model, puzzle, out),
    }
}

/// The puzzle without T, name and notes.
pub(crate) fn rules_as_json(puzzle: &Puzzle) -> String {
    let mut rules = puzzle.with_clues(puzzle.clues());
    rules.set_length(None);
    rules.to_json()
}

fn name_slots(model: &TimeModel, puzzle: &Puzzle, out: &mut impl Write) -> io::Result<()> {
    match puzzle.is_graph() {
        true => writeln!(out, "c variables: x[t,v] means on node v at second t")?,
        false => writeln!(out, "c variables: x[t,r,c] means in row r, column c at second t")?,
    }
    model.slots().try_for_each(|(lit, second, at)| {
        writeln!(out, "c varname {} x[{second},{}]", lit.dimacs(), Subscript(puzzle, at))
    })
}

fn name_moves(model: &WholeModel, puzzle: &Puzzle, out: &mut impl Write) -> io::Result<()> {
    match puzzle.is_graph() {
        true => writeln!(out, "c variables: move[u,v] means from node u to node v")?,
        false => writeln!(
            out,
            "c variables: move[r,c,s,d] means from row r, column c to row s, column d"
        )?,
    }
    for (graph, moves) in &model.moves {
        let cell = |node| if graph.is_virtual(node) { OUTSIDE } else { graph.position(node) };
        for variable in moves {
            let [from, to] = [variable.from, variable.to].map(|it| Subscript(puzzle, cell(it)));
            writeln!(out, "c varname {} move[{from},{to}]", variable.lit.dimacs())?;
        }
    }
    Ok(())
}

/// A cell in the name of a variable: its row and column, or a node's name as JSON, with `null` for outside.
struct Subscript<'p>(&'p Puzzle, Position);

impl fmt::Display for Subscript<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Subscript(puzzle, at) = *self;
        match puzzle.is_graph() {
            true => f.write_str(&one_line(&puzzle.node_name(at))),
            false => write!(f, "{},{}", at.row, at.column),
        }
    }
}

/// The variable that stands for being at a place at a second.
pub(super) struct Slot {
    pub variable: usize,
    pub second: u64,
    pub at: Position,
}

/// What the comments have said so far.
#[derive(Default)]
pub(super) struct Header {
    version: Option<u32>,
    steps: Option<u64>,
    rows: String,
    puzzle: Option<Puzzle>,
    pub at_most_one: Option<AtMostOne>,
    pub slots: Vec<Slot>,
    /// Each variable of the edge formula that stands for a move from one cell to another.
    pub moves: Vec<(usize, [Position; 2])>,
}

impl Header {
    /// Takes in one comment, without its `c`. Comments that others have added are passed over.
    pub fn read(&mut self, comment: &str) -> Result<(), String> {
        let (key, value) = comment.trim().split_once(' ').unwrap_or_default();
        let unreadable = || format!("cannot read the comment `{key}`");
        match key {
            "format:" => match value.strip_prefix("tempter-cnf ").map(str::parse) {
                Some(Ok(version @ 1..=LATEST)) => self.version = Some(version),
                Some(Ok(later)) if later > LATEST => {
                    return Err(format!("format version {later} needs a later release of tempter"));
                }
                _ => {}
            },
            "steps:" => self.steps = Some(value.parse().map_err(|_| unreadable())?),
            "amo:" => {
                let named = AtMostOne::ALL.iter().find(|amo| amo.name() == value);
                self.at_most_one = Some(*named.ok_or_else(unreadable)?);
            }
            "row:" => self.rows.extend([value, "\n"]),
            "puzzle:" => {
                self.puzzle =
                    Some(value.parse().map_err(|why| format!("its `puzzle:` comment: {why}"))?)
            }
            "varname" => self.read_variable(value).ok_or_else(unreadable)?,
            _ => {}
        }
        Ok(())
    }

    /// Takes in `7 x[…]` or `7 move[…]`.
    fn read_variable(&mut self, text: &str) -> Option<()> {
        let (variable, name) = text.split_once(' ')?;
        let (variable, (family, subscripts)) =
            (variable.parse().ok()?, name.split_at(name.find('[')?));
        let graph = self.puzzle.as_ref().filter(|puzzle| puzzle.is_graph());
        let cell = |row: u32, column: u32| Position::new(row as usize, column as usize);
        match (family, graph) {
            ("x", None) => {
                let (second, row, column) = serde_json::from_str(subscripts).ok()?;
                self.slots.push(Slot { variable, second, at: cell(row, column) });
            }
            ("x", Some(graph)) => {
                let (second, node) = serde_json::from_str(subscripts).ok()?;
                self.slots.push(Slot { variable, second, at: graph.node(&node)? });
            }
            ("move", None) => {
                let [row, column, to_row, to_column] = serde_json::from_str(subscripts).ok()?;
                self.moves.push((variable, [cell(row, column), cell(to_row, to_column)]));
            }
            ("move", Some(graph)) => {
                let ends: [Option<NodeName>; 2] = serde_json::from_str(subscripts).ok()?;
                let [from, to] =
                    ends.map(|end| end.map_or(Some(OUTSIDE), |node| graph.node(&node)));
                self.moves.push((variable, [from?, to?]));
            }
            _ => return None,
        }
        Some(())
    }

    /// The puzzle and T.
    pub fn task(&mut self) -> Result<(Puzzle, u64), String> {
        let lacking = "it lacks the leading comments that `tempter cnf` writes";
        let puzzle = match self.version.ok_or(lacking)? {
            FOR_A_MAZE => {
                read_maze(&self.rows).map_err(|why| format!("its `row:` comments: {why}"))
            }
            _ => self.puzzle.take().ok_or("it lacks its `puzzle:` comment".into()),
        };
        let steps = self.steps.ok_or(lacking)?;
        Ok((puzzle?, steps))
    }
}

/// The maze that a file's `row:` comments give.
pub(super) fn read_maze(rows: &str) -> Result<Puzzle, String> {
    let maze = rows.parse::<Puzzle>().map_err(|error| error.to_string())?;
    maze.judge_ends().ok_or("a maze has one start, one door and no clues")?;
    Ok(maze)
}

/// Four numbers, as a fence or the name of a link has them.
pub(super) fn two_cells(text: &str) -> Option<[Position; 2]> {
    let numbers = text.split([' ', ',', '_']).map(|it| it.parse::<u32>().ok().map(|n| n as usize));
    let [row, column, to_row, to_column] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    Some([Position::new(row, column), Position::new(to_row, to_column)])
}
