//! The comments that let an exported formula be decoded by itself. `docs/dimacs.md` has the format.

use std::io::{self, Write};

use crate::cnf::AtMostOne;
use crate::engine::sat::time::{Encoding, Formulation, Posed};
use crate::maze::{Position, Puzzle, Task};
use crate::model::time::TimeModel;
use crate::model::whole::WholeModel;

/// The format's versions. Each must stay readable, and a formula gets the lowest that can say it.
const FOR_A_MAZE: u32 = 1;
const FOR_A_PUZZLE: u32 = 2;
const FOR_THE_EDGE_FORMULA: u32 = 3;
const LATEST: u32 = FOR_THE_EDGE_FORMULA;

/// Where a path comes from before a free start, and goes after a free end.
pub(super) const OUTSIDE: Position = Position { row: 0, column: 0 };

pub(super) fn write(
    Task { puzzle, steps }: Task,
    Formulation { encoding, chosen }: Formulation,
    posed: &Posed,
    out: &mut impl Write,
) -> io::Result<()> {
    let options = match encoding {
        Encoding::Filtered | Encoding::Edge => "default",
        Encoding::Unfiltered | Encoding::EdgeUnfiltered => "no-filter",
        Encoding::Plain => "plain",
    };
    let version = match (encoding.is_edge(), puzzle.is_plain()) {
        (false, true) => FOR_A_MAZE,
        (false, false) => FOR_A_PUZZLE,
        (true, _) => FOR_THE_EDGE_FORMULA,
    };
    writeln!(out, "c format: tempter-cnf {version}")?;
    let way = if puzzle.is_plain() { "from S to D" } else { "by the puzzle's rules" };
    writeln!(out, "c description: a path of exactly T steps {way} that enters no cell twice")?;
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
        Posed::Pruned => writeln!(
            out,
            "c refuted: by the encoder: parity, distances or colours leave no room for a path"
        ),
        Posed::Time(model) => name_slots(model, out),
        Posed::Edge(model) => name_moves(model, out),
    }
}

/// The puzzle without T, name and notes.
pub(super) fn rules_as_json(puzzle: &Puzzle) -> String {
    let mut rules = puzzle.with_clues(puzzle.clues());
    rules.set_length(None);
    rules.to_json()
}

fn name_slots(model: &TimeModel, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "c variables: x[t,r,c] means in row r, column c at second t")?;
    model.slots().try_for_each(|(lit, second, Position { row, column })| {
        writeln!(out, "c varname {} x[{second},{row},{column}]", lit.dimacs())
    })
}

fn name_moves(model: &WholeModel, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "c variables: move[r,c,s,d] means from row r, column c to row s, column d")?;
    for (graph, moves) in &model.moves {
        let cell = |node| if graph.is_virtual(node) { OUTSIDE } else { graph.position(node) };
        for variable in moves {
            let (from, to) = (cell(variable.from), cell(variable.to));
            let name = format_args!("move[{},{},{},{}]", from.row, from.column, to.row, to.column);
            writeln!(out, "c varname {} {name}", variable.lit.dimacs())?;
        }
    }
    Ok(())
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
    puzzle: String,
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
            "puzzle:" => self.puzzle = value.into(),
            "varname" if self.version == Some(FOR_THE_EDGE_FORMULA) => {
                self.moves.push(read_move(value).ok_or_else(unreadable)?)
            }
            "varname" => self.slots.push(read_slot(value).ok_or_else(unreadable)?),
            _ => {}
        }
        Ok(())
    }

    /// The puzzle and T.
    pub fn task(&self) -> Result<(Puzzle, u64), String> {
        let Some(steps) = self.steps.filter(|_| self.version.is_some()) else {
            return Err("it lacks the leading comments that `tempter cnf` writes".into());
        };
        let (puzzle, comments) = match self.version {
            Some(FOR_A_MAZE) => (read_maze(&self.rows), "`row:` comments"),
            _ => (
                self.puzzle.parse::<Puzzle>().map_err(|error| error.to_string()),
                "`puzzle:` comment",
            ),
        };
        Ok((puzzle.map_err(|error| format!("its {comments}: {error}"))?, steps))
    }
}

/// The maze that a file's `row:` comments give.
pub(super) fn read_maze(rows: &str) -> Result<Puzzle, String> {
    let maze = rows.parse::<Puzzle>().map_err(|error| error.to_string())?;
    maze.judge_ends().ok_or("a maze has one start, one door and no clues")?;
    Ok(maze)
}

fn read_slot(text: &str) -> Option<Slot> {
    let (variable, name) = text.strip_suffix(']')?.split_once(" x[")?;
    let (second, place) = name.split_once(',')?;
    let (row, column) = place.split_once(',')?;
    let from_one = |number: &str| number.parse::<u32>().ok().filter(|&n| n > 0).map(|n| n as usize);
    let at = Position::new(from_one(row)?, from_one(column)?);
    Some(Slot { variable: from_one(variable)?, second: second.parse().ok()?, at })
}

fn read_move(text: &str) -> Option<(usize, [Position; 2])> {
    let (variable, name) = text.strip_suffix(']')?.split_once(" move[")?;
    Some((variable.parse().ok()?, two_cells(name)?))
}

/// Four numbers, as a move, a fence or the name of a link has them.
pub(super) fn two_cells(text: &str) -> Option<[Position; 2]> {
    let numbers = text.split([' ', ',', '_']).map(|it| it.parse::<u32>().ok().map(|n| n as usize));
    let [row, column, to_row, to_column] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    Some([Position::new(row, column), Position::new(to_row, to_column)])
}
