//! Whether an exported file is of a given case.

use std::io::BufRead;

use super::header::{rules_as_json, two_cells};
use crate::maze::Task;

/// Whether the comments of an exported file, in DIMACS or OPB, state this puzzle and this T. The
/// encoding does not matter, and the clauses are not read.
pub fn states(Task { puzzle, steps }: Task, formula: impl BufRead) -> bool {
    let (mut has_steps, mut json, mut rows, mut fences) = (false, None, Vec::new(), Vec::new());
    for line in formula.lines().map_while(Result::ok) {
        let Some(comment) = line.strip_prefix(['c', '*']) else { break };
        match comment.trim().split_once(' ').unwrap_or_default() {
            ("steps:", value) => has_steps = value.parse() == Ok(steps),
            ("puzzle:", value) => json = Some(value.to_owned()),
            ("row:", value) => rows.push(value.to_owned()),
            ("fence:", value) => fences.extend(two_cells(value).map(|[one, other]| (one, other))),
            ("varname", _) => break,
            _ => {}
        }
    }
    let has_rows = || {
        puzzle.board().has_four_moves()
            && !puzzle.is_loop()
            && puzzle.required().next().is_none()
            && puzzle.row_texts().eq(rows)
            && puzzle.fences().eq(fences)
    };
    has_steps && json.map_or_else(has_rows, |json| json == rules_as_json(puzzle))
}
