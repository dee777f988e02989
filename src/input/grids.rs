//! A file of grids: where each begins and ends, and whether its first line is a size or a row.

use std::collections::VecDeque;
use std::io::Read;

use super::Note;
use super::block::{Block, is_judges_header};
use super::error::{Fault, InputError, Place};
use super::heading::{Heading, is_key_line};
use super::lines::{Line, Lines};
use super::meaning::{Cells, Signs};
use super::parser::Parser;
use super::size::{self, Size};
use super::table::array::{self, Arrays};
use super::table::{Crop, Table};
use super::title::{could_be_row, is_title};
use crate::maze::Puzzle;

#[derive(Default)]
pub(super) struct Grids {
    /// The signs that the caller chose.
    chosen: Signs,
    arrays: Arrays,
    /// What has been read ahead for the next grid.
    heading: Option<Heading>,
    block: Option<Result<Block, InputError>>,
    /// The rest of a block, which begins with the size line of its next grid.
    rest: VecDeque<Line>,
    was_sized: bool,
}

impl Grids {
    /// For a file whose first heading has been read.
    pub fn below(heading: Heading, chosen: Signs) -> Grids {
        Grids { chosen, heading: Some(heading), ..Grids::default() }
    }

    /// The next puzzle, or `None` after the last.
    pub fn read<R: Read>(
        &mut self,
        lines: &mut Lines<R>,
        parser: &mut Parser,
        notes: &mut Vec<Note>,
    ) -> Result<Option<Puzzle>, InputError> {
        let heading = self.read_heading(lines, parser, notes)?;
        parser.has_rules_line = heading.has_rules;
        let mut block = match self.block.take() {
            Some(block) => block?,
            None if !self.rest.is_empty() => Block::default(),
            None => Block::read(lines, &parser.alphabet, &mut self.arrays)?,
        };
        let mut rows = block.held.lines.iter().chain(&self.rest).filter(|line| line.has_word());
        let may_end = self.was_sized && heading.is_empty();
        let mut puzzle = match (rows.next(), rows.next()) {
            _ if block.array.is_some() => {
                let table = Table::of_array(&block, parser)?;
                parser.puzzle(&table, block.size_of_array.as_ref())?
            }
            (None, _) if heading.is_empty() => return Ok(None),
            (None, _) => return Err(lines.end().says("the input ends where a grid should be")),
            (Some(line), None) if may_end && size::is_end_mark(line) => {
                notes.extend(lines.next_with_word()?.map(|it| Note::TextAfterEnd(it.place.line)));
                return Ok(None);
            }
            _ if !self.rest.is_empty() => {
                let (puzzle, taken) = below_size(self.rest.make_contiguous(), parser)?;
                self.rest.drain(..taken);
                puzzle
            }
            _ => self.read_text(&mut block, &heading, lines, parser)?,
        };
        heading.apply(&mut puzzle, parser)?;
        Ok(Some(puzzle))
    }

    fn read_heading<R: Read>(
        &mut self,
        lines: &mut Lines<R>,
        parser: &mut Parser,
        notes: &mut Vec<Note>,
    ) -> Result<Heading, InputError> {
        if let Some(heading) = self.heading.take() {
            return Ok(heading);
        } else if self.block.is_some()
            || !self.rest.is_empty()
            || self.arrays.list_goes_on(lines)?
        {
            return Ok(Heading::default());
        }
        let heading = Heading::read(lines, &mut parser.alphabet, self.chosen)?;
        notes.extend(heading.note());
        Ok(heading)
    }

    /// The first puzzle of a block. A first line of up to three numbers can be a size or a row, and
    /// it is an error if both make a puzzle.
    fn read_text<R: Read>(
        &mut self,
        block: &mut Block,
        heading: &Heading,
        lines: &mut Lines<R>,
        parser: &Parser,
    ) -> Result<Puzzle, InputError> {
        let all = &block.held.lines[..];
        let empty = all.iter().take_while(|line| !line.has_word()).count();
        let size = Size::of(&all[empty], &parser.alphabet).filter(|_| all.len() > empty + 1);
        self.was_sized = false;
        let Some(size) = size else { return self.read_unsized(block, heading, lines, parser) };
        let as_row = || {
            let table = Table::of_text(all, parser)?;
            let with = |crop| Parser { crop: parser.crop.or(Some(crop)), ..parser.clone() };
            // As a row it may be cells, or the labels 1, 2.
            with(Crop::TOP).puzzle(&table, None).or_else(|_| with(Crop::NONE).puzzle(&table, None))
        };
        let prefers_row =
            parser.crop == Some(Crop::NONE) || (heading.has_rules && !all[empty].has_delimiter());
        match (below_size(&all[empty..], parser), as_row()) {
            (Ok(_), Ok(_)) if !size.is_certain && !prefers_row => Err(size.place.says(format!(
                "this line may be a row or the size: `--crop none` reads it as a row, \
                 and a size can be written as `{}x{}`",
                size.rows, size.columns
            ))),
            (Ok((puzzle, taken)), as_row) if size.is_certain || as_row.is_err() => {
                self.rest = block.held.lines.split_off(empty + taken).into();
                self.was_sized = true;
                Ok(puzzle)
            }
            (Err(as_size), Err(as_row)) => {
                let is_no_row = matches!(as_row.fault(), Fault::Ragged { row: 2, .. })
                    || as_row.line_and_column().is_some_and(|(line, _)| line == size.place.line);
                match size::clue_list(all).or((size.is_certain || is_no_row).then_some(as_size)) {
                    Some(error) => Err(error),
                    None => self.read_unsized(block, heading, lines, parser),
                }
            }
            (Err(as_size), _) if size.is_certain => Err(as_size),
            _ => self.read_unsized(block, heading, lines, parser),
        }
    }

    /// Without a size, the lines around a grid could belong to it. That is ruled out first.
    fn read_unsized<R: Read>(
        &mut self,
        block: &Block,
        heading: &Heading,
        lines: &mut Lines<R>,
        parser: &Parser,
    ) -> Result<Puzzle, InputError> {
        let table = Table::of_text(&block.held.lines, parser)?;
        let window = table.window(None, parser.crop)?;
        let cells = parser.cells(&table, &window)?;
        let (top, columns) = (table.top(), window.columns.len());
        let title = heading.last_title_line().filter(|title| title.place.line + 1 == top.line);
        if let Some(title) = title.filter(|title| could_be_row(title, &table, columns)) {
            return Err(Place::start_of(title.place.line).error(Fault::TitleOrRow));
        }
        let numbers = || block.held.lines.iter().map(|line| line.place.line);
        let gap = numbers().zip(numbers().skip(1)).find(|(upper, lower)| upper + 1 < *lower);
        if let Some((line, _)) =
            gap.filter(|_| !cells.has_signed_blank && table.may_lack_empty_rows())
        {
            return Err(Place::start_of(line + 1).error(Fault::EmptyRow));
        }
        self.check_below(&cells, block, lines, parser)?;
        parser.finish(cells, &table, &window)
    }

    /// Refuses a gap that may be an empty row, or a slip, in the middle of one grid.
    fn check_below<R: Read>(
        &mut self,
        upper: &Cells,
        block: &Block,
        lines: &mut Lines<R>,
        parser: &Parser,
    ) -> Result<(), InputError> {
        let (alphabet, ahead) = (&parser.alphabet, lines.through_next_word()?);
        let last = block.held.lines.last().map_or(upper.top, |line| line.place);
        let gap = || Place::start_of(last.line + 1).error(Fault::EmptyRow);
        let Some(next) = ahead.last().filter(|line| line.has_word()) else {
            let may_be_cells = !upper.has_signed_blank && ahead.iter().any(Line::has_delimiter);
            return if may_be_cells && upper.has_empty_field() { Err(gap()) } else { Ok(()) };
        };
        if alphabet.is_judges() && is_judges_header(next) {
            let why = "this looks like a row, but the first header comes only on line";
            return Err(upper.top.says(format!("{why} {}", next.place.line)));
        } else if alphabet.is_judges() {
            let why = "blank lines part this row from the rest, but a file without headers holds one maze";
            return Err(next.place.says(why));
        }
        let is_apart = is_key_line(next)
            || is_title(next, alphabet)
            || array::start_in(next.text(), alphabet).is_some();
        lines.put_back(ahead);
        if is_apart {
            return Ok(());
        }
        // A fault below is that grid's own, and must not cost this one its answer.
        let lower = self.block.insert(Block::read(lines, alphabet, &mut self.arrays));
        let goes_on =
            lower.as_ref().is_ok_and(|it| could_go_on(upper, &it.held.lines, parser).is_some());
        if goes_on { Err(gap()) } else { Ok(()) }
    }
}

/// Two grids are not one if they differ in width, share a start or a number, or if the lower has
/// labels or a frame above it. Nor are they if each is a puzzle, they have the same size, and blank
/// cells have a sign.
fn could_go_on(upper: &Cells, lower: &[Line], parser: &Parser) -> Option<()> {
    let table = Table::of_text(lower, parser).ok()?;
    let window = table.window(None, parser.crop.or(Some(Crop::NONE))).ok()?;
    let (first_row, _) = table.within(&window).next()?;
    let has_top = lower.iter().find(|line| line.has_word())?.place.line < first_row.place.line;
    let lower = parser.cells(&table, &window).ok()?;
    if has_top || upper.columns != lower.columns || upper.shares_a_mark_with(&lower) {
        return None;
    }
    let is_twin =
        upper.len() == lower.len() && !upper.has_empty_field() && !lower.has_empty_field();
    (!is_twin || parser.finish(lower, &table, &window).is_err()).then_some(())
}

/// The puzzle below a size line, and how many lines the two take. The grid ends where its size says,
/// if another size stands there, and else with the block.
fn below_size(lines: &[Line], parser: &Parser) -> Result<(Puzzle, usize), InputError> {
    let size = Size::of(&lines[0], &parser.alphabet);
    let size = size.ok_or_else(|| lines[0].place.says("expected the size of the next grid"))?;
    let begins_next =
        |line: &Line| Size::of(line, &parser.alphabet).is_some() || size::is_end_mark(line);
    let ends = size.shapes().filter_map(|(rows, _)| {
        let below = rows.checked_add(1)?;
        let end = below + lines.get(below..)?.iter().position(Line::has_word)?;
        begins_next(&lines[end]).then_some(end)
    });
    // A last row such as `0,0` is a row if it can be, and only then the next size.
    let is_short = lines.len() <= size.rows.max(size.columns).saturating_add(2);
    let [first, last] =
        if is_short { [Some(lines.len()), None] } else { [None, Some(lines.len())] };
    let ends = first.into_iter().chain(ends).chain(last);
    let mut first_error = None;
    for end in ends.filter(|&end| lines[1..end].iter().any(Line::has_word)) {
        match Table::of_text(&lines[1..end], parser).and_then(|it| parser.puzzle(&it, Some(&size)))
        {
            Ok(puzzle) => return Ok((puzzle, end)),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    Err(first_error.unwrap_or_else(|| size.place.says("no grid stands below this size")))
}
