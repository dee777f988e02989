//! The comments that let an exported formula be decoded by itself. `docs/dimacs.md` has the format.

use std::io::{self, Write};

use crate::engine::sat::time::{Encoding, Posed};
use crate::maze::{Case, Position};

/// Every version up to this one must stay readable.
const VERSION: u32 = 1;

pub(super) fn write(
    case: &Case,
    encoding: Encoding,
    posed: &Posed,
    out: &mut impl Write,
) -> io::Result<()> {
    let options = match encoding {
        Encoding::Filtered => "default",
        Encoding::Unfiltered => "no-filter",
        Encoding::Plain => "plain",
    };
    writeln!(out, "c format: tempter-cnf {VERSION}")?;
    writeln!(
        out,
        "c description: a path of exactly T steps from S to D that enters no cell twice"
    )?;
    writeln!(out, "c options: {options}")?;
    writeln!(out, "c steps: {}", case.steps)?;
    case.maze.to_string().lines().try_for_each(|row| writeln!(out, "c row: {row}"))?;
    match posed {
        Posed::Filtered(reason) => writeln!(out, "c refuted: by the pre-filter: {reason}"),
        Posed::Pruned => writeln!(
            out,
            "c refuted: by the encoder: parity, distances or colours leave no room for a path"
        ),
        Posed::Model(graph, model) => {
            writeln!(out, "c variables: x[t,r,c] means in row r, column c at second t")?;
            model.slots().try_for_each(|(lit, second, node)| {
                let Position { row, column } = graph.position(node);
                writeln!(out, "c varname {} x[{second},{row},{column}]", lit.dimacs())
            })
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
    has_format: bool,
    steps: Option<u64>,
    rows: String,
    pub slots: Vec<Slot>,
}

impl Header {
    /// Takes in one comment, without its `c`. Comments that others have added are passed over.
    pub fn read(&mut self, comment: &str) -> Result<(), String> {
        let (key, value) = comment.trim().split_once(' ').unwrap_or_default();
        let unreadable = || format!("cannot read the comment `{key}`");
        match key {
            "format:" => match value.strip_prefix("tempter-cnf ").map(str::parse) {
                Some(Ok(1..=VERSION)) => self.has_format = true,
                Some(Ok(later)) if later > VERSION => {
                    return Err(format!("format version {later} needs a later release of tempter"));
                }
                _ => {}
            },
            "steps:" => self.steps = Some(value.parse().map_err(|_| unreadable())?),
            "row:" => self.rows.extend([value, "\n"]),
            "varname" => self.slots.push(read_slot(value).ok_or_else(unreadable)?),
            _ => {}
        }
        Ok(())
    }

    pub fn case(&self) -> Result<Case, String> {
        let Some(steps) = self.steps.filter(|_| self.has_format) else {
            return Err("it lacks the leading comments that `tempter cnf` writes".into());
        };
        let maze = self.rows.parse().map_err(|error| format!("its `row:` comments: {error}"))?;
        Ok(Case { maze, steps })
    }
}

fn read_slot(text: &str) -> Option<Slot> {
    let (variable, name) = text.strip_suffix(']')?.split_once(" x[")?;
    let (second, place) = name.split_once(',')?;
    let (row, column) = place.split_once(',')?;
    let from_one = |number: &str| number.parse::<u32>().ok().filter(|&n| n > 0).map(|n| n as usize);
    let at = Position::new(from_one(row)?, from_one(column)?);
    Some(Slot { variable: from_one(variable)?, second: second.parse().ok()?, at })
}
