//! From the table of one grid to its puzzle: first its margins, and then the meaning of each field.

use super::error::{Fault, InputError};
use super::meaning::{Alphabet, Cells, Overrides, Symbol};
use super::room::Room;
use super::size::Size;
use super::table::{Crop, Table, Window};
use crate::maze::{Clue, Length, Puzzle, Tile};

/// All that reading a grid depends on.
#[derive(Clone, Default)]
pub(super) struct Parser {
    pub alphabet: Alphabet,
    pub crop: Option<Crop>,
    pub overrides: Overrides,
    pub room: Room,
    /// Whether a line `rules:` stands above the grid, as in the text form.
    pub has_rules_line: bool,
}

impl Parser {
    pub fn puzzle(&self, table: &Table, size: Option<&Size>) -> Result<Puzzle, InputError> {
        let window = table.window(size, self.crop)?;
        let mut puzzle = self.finish(self.cells(table, &window)?, table, &window)?;
        if let Some(steps) = size.and_then(|size| size.steps) {
            puzzle.set_length(Some(Length::Steps(steps)));
        }
        Ok(puzzle)
    }

    /// A graph that has been read, with what the caller chose.
    pub fn overridden(&self, mut graph: Option<Puzzle>) -> Result<Option<Puzzle>, InputError> {
        if let Some(graph) = &mut graph {
            self.overrides.put_moves(graph, None).map_err(Fault::Other)?;
            self.overrides.put_ends(graph).map_err(Fault::Other)?;
        }
        Ok(graph)
    }

    pub fn cells(&self, table: &Table, window: &Window) -> Result<Cells<'_>, InputError> {
        let mut cells = Cells::new(self, window.rows.len(), window.columns.len(), table.top());
        cells.may_have_many_doors |= table.is_drawing();
        for (line, field) in table.within(window) {
            let pushed = match (self.alphabet.cell(field), field) {
                (Some(cell), _) => cells.push_cell(cell),
                (None, "E" | "G") if table.is_drawing() && !self.alphabet.has_numbers() => {
                    cells.push(Symbol::Tile(Tile::Door))
                }
                // Walls show where each cell is, so here an empty one needs no sign.
                (None, "") if table.is_drawing() => cells.push(Symbol::Tile(Tile::Free)),
                (None, "") => cells.push(self.alphabet.empty()),
                (None, _) => Err(self.alphabet.refusal(field)),
            };
            pushed.map_err(|fault: Fault| table.place_of(line, field).error(fault))?;
        }
        Ok(cells)
    }

    pub fn finish(
        &self,
        cells: Cells,
        table: &Table,
        window: &Window,
    ) -> Result<Puzzle, InputError> {
        let mut puzzle = cells.puzzle(|rank| table.place_of_cell(window, rank))?;
        for (turn, (one, other)) in table.drawn_fences().enumerate() {
            if puzzle.is_free(one) && puzzle.is_free(other) {
                let added = puzzle.add(Clue::Fence(one, other));
                added.map_err(|error| table.top().says(format!("a fence: {error}")))?;
                self.room.check_turn(turn, table.top())?;
            }
        }
        Ok(puzzle)
    }
}
