//! Recognising how the rows of a grid are written. The first layout that fits is the only one tried.
//!
//! | layout | known by |
//! | --- | --- |
//! | drawing | a first line such as `+--+--+`, and some wall left out |
//! | barred: Markdown, or a boxed table | a `\|` before the first cell, or a line of dashes |
//! | spreadsheet | commas, semicolons or tabs that part single cells |
//! | words | blanks between cells |
//! | characters | none of these |

use super::array::Items;
use super::drawing::{self, Drawing};
use super::split::{Split, is_blank};
use super::{Crop, Row, Table};
use crate::input::block::Block;
use crate::input::error::{Fault, InputError};
use crate::input::lines::Line;
use crate::input::meaning::{Alphabet, Symbol};
use crate::input::parser::Parser;
use crate::input::words::{is_separator, plain, words};

fn whole(line: &Line) -> Row<'_> {
    Row { line, text: line.text() }
}

impl<'l> Table<'l> {
    fn new(rows: Vec<Row<'l>>, split: Split, alphabet: &'l Alphabet) -> Table<'l> {
        let may_have_margins = matches!(split, Split::Delimiter(_));
        Table { rows, split, may_have_margins, drawing: None, alphabet }
    }

    /// Some line must have a word.
    pub fn of_text(lines: &'l [Line], parser: &'l Parser) -> Result<Table<'l>, InputError> {
        let alphabet = &parser.alphabet;
        parser.room.check_copy(lines.len() * size_of::<Row>(), 0, lines[0].place)?;
        if let Some(drawing) = Drawing::of(lines, alphabet)? {
            let table = Table::new(drawing.rows().map(whole).collect(), drawing.split(), alphabet);
            return Ok(Table { drawing: Some(drawing), ..table });
        } else if let Some(table) = barred(lines, parser)? {
            return Ok(table);
        }
        let rows: Vec<Row> = lines.iter().map(whole).collect();
        if let Some(delimiter) = delimiter_of(&rows, alphabet) {
            return Ok(Table::new(rows, Split::Delimiter(delimiter), alphabet));
        }
        let table = typed(rows, alphabet)?;
        // Typed rows have labels only if the user says so.
        let is_cropped = parser.crop.is_some_and(|crop| crop != Crop::NONE);
        Ok(Table { may_have_margins: is_cropped && table.split == Split::Blanks, ..table })
    }

    pub fn of_array(block: &'l Block, parser: &'l Parser) -> Result<Table<'l>, InputError> {
        let lines = &block.held.lines;
        if !lines.iter().any(|line| line.has_word() || parser.alphabet.has(' ')) {
            return Err(lines[0].place.says("the array has no cells"));
        } else if block.array == Some(Items::Rows) {
            let table = Table::of_text(lines, parser)?;
            return Ok(Table { may_have_margins: false, ..table });
        }
        let mut rows: Vec<Row> = lines.iter().map(whole).collect();
        if !lines.iter().any(|line| line.text().contains(',')) {
            return Ok(Table::new(rows, Split::Blanks, &parser.alphabet));
        }
        // A comma may end a list. But where a blank cell is nothing at all, as in `[1,,3]`, a last
        // comma may stand before one.
        let shortened = |row: &Row<'l>| row.text.trim_end().strip_suffix(',').unwrap_or(row.text);
        let commas = |text: &str| text.matches(',').count();
        let has_hole = |row: &Row<'l>| {
            row.text.ends_with(", ") && !row.text.contains('\n')
                || shortened(row).split(',').any(|it| it.trim().is_empty())
        };
        let is_even = rows.iter().all(|row| commas(shortened(row)) == commas(shortened(&rows[0])));
        if is_even && !rows.iter().any(has_hole) {
            rows.iter_mut().for_each(|row| row.text = shortened(row));
        }
        let may_have_margins = rows.iter().all(|row| shortened(row).len() < row.text.len());
        Ok(Table { may_have_margins, ..Table::new(rows, Split::Delimiter(','), &parser.alphabet) })
    }
}

/// Markdown and boxed tables, without their lines of dashes.
fn barred<'l>(lines: &'l [Line], parser: &'l Parser) -> Result<Option<Table<'l>>, InputError> {
    let alphabet = &parser.alphabet;
    let lines = || lines.iter().filter(|line| line.has_word());
    let is_boxes =
        |line: &Line| drawing::is_rule(line.text(), alphabet) || is_box_rule(line.trimmed());
    if alphabet.has('|') || !lines().all(|line| line.text().contains('|') || is_boxes(line)) {
        return Ok(None);
    }
    let first = lines().find(|line| !is_boxes(line));
    let Some(first) = first else { return Ok(None) };
    let is_framed = first.trimmed().starts_with('|') && first.trimmed().ends_with('|');
    // Markdown has one line of dashes. If they are short, it may also be a row of blank cells.
    let is_rule = |line: &&Line| is_markdown_rule(line.trimmed()) && !lines().any(is_boxes);
    let is_long = |line: &&Line| line.text().contains("---") || line.text().contains(':');
    let long = lines().take(2).filter(is_rule).find(is_long);
    let short = lines().nth(1).filter(|_| long.is_none() && (is_framed || !alphabet.has_fences()));
    let short = short.filter(is_rule);
    let dashes = long.or(short);
    let is_row = |line: &&Line| !is_boxes(line) && dashes.is_none_or(|it| !std::ptr::eq(it, *line));
    let is_framed = dashes.map_or(is_framed, |line| line.trimmed().starts_with('|'));
    let inside = |line: &'l Line| {
        let text = line.trimmed();
        let inner = text.strip_prefix('|').map(|it| it.strip_suffix('|').unwrap_or(it));
        Row { line, text: inner.filter(|_| is_framed).unwrap_or(text) }
    };
    let rows: Vec<Row> = lines().filter(is_row).map(inside).collect();
    if rows.is_empty() {
        return Err(first.place.says("the table has no rows"));
    }
    let table = Table::new(rows, Split::Delimiter('|'), alphabet);
    let is_dash = |field| is_dashes(field) && alphabet.cell(field).is_some();
    if let Some(line) = short.filter(|_| table.rows().flatten().any(is_dash)) {
        return Err(line.place.says(
            "this line may be Markdown's rule, or a row of blank cells: \
             write `---` in a rule, and `.` for a blank",
        ));
    } else if is_framed || dashes.is_some() || !alphabet.has_fences() {
        return Ok(Some(table));
    }
    let is_all_bars =
        table.rows().flatten().all(|field| field.is_empty() || alphabet.cell(field).is_some());
    // No author draws a shape with a fence between all cells.
    if is_all_bars && alphabet.is_shapes() {
        return Ok(Some(table));
    }
    match is_all_bars && table.rows.len() > 1 && !parser.has_rules_line {
        true => Err(first.place.says(
            "a `|` between all cells may be fences, or may only part the columns: for fences put \
             a line `rules:` above the grid, and for columns write commas",
        )),
        false => Ok(None),
    }
}

/// The line below a boxed table's header: `|---+---|`.
fn is_box_rule(text: &str) -> bool {
    text.starts_with('|') && text.contains('+') && text.chars().all(|it| "|-+".contains(it))
}

fn is_dashes(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|it| it == '-')
}

fn is_markdown_rule(text: &str) -> bool {
    text.trim_matches('|').split('|').all(|field| is_dashes(field.trim().trim_matches(':')))
}

/// The spreadsheet's delimiter, unless its one filled column holds whole rows, or its tabs are
/// mere blanks.
fn delimiter_of(rows: &[Row], alphabet: &Alphabet) -> Option<char> {
    let has = |text: &str, delimiter| text.contains(|character| plain(character) == delimiter);
    let is_inside = |&it: &char| rows.iter().any(|row| has(row.line.trimmed(), it));
    let is_anywhere = |&it: &char| rows.iter().any(|row| has(row.text, it));
    // A sheet of one column has no delimiter, and an empty field in it is `""`.
    let has_empty_row = rows.iter().any(|row| !row.line.has_word() && row.text.contains('"'));
    let delimiters = || [';', ',', '\t'].into_iter();
    let delimiter = delimiters().find(is_inside).or_else(|| delimiters().find(is_anywhere));
    let delimiter = delimiter.or(has_empty_row.then_some(','))?;
    let split = &Split::Delimiter(delimiter);
    let filled = || {
        rows.iter()
            .flat_map(move |row| split.fields(row.text, alphabet).enumerate())
            .filter(|it| !it.1.is_empty())
    };
    let first_column = filled().next().map(|(column, _)| column);
    let holds_rows = filled().all(|(column, _)| Some(column) == first_column)
        && filled().any(|(_, field)| alphabet.cell(field).is_none());
    let is_spaced =
        |field: &str| field == "|" || (alphabet.cell(field).is_none() && field.contains(is_blank));
    let has_mere_blanks = delimiter == '\t' && filled().any(|(_, field)| is_spaced(field));
    (!holds_rows && !has_mere_blanks).then_some(delimiter)
}

/// Rows as people type them: words between blanks, or one character for each cell.
fn typed<'l>(mut rows: Vec<Row<'l>>, alphabet: &'l Alphabet) -> Result<Table<'l>, InputError> {
    let is_padding =
        |character| is_separator(character) && !(character == ' ' && alphabet.has(' '));
    rows.iter_mut().for_each(|row| row.text = row.text.trim_matches(is_padding));
    while rows.pop_if(|row| row.text.is_empty()).is_some() {}
    rows.drain(..rows.iter().take_while(|row| row.text.is_empty()).count());
    if let Some(row) = rows.iter().find(|row| row.text.is_empty()) {
        return Err(row.line.place.error(Fault::EmptyRow));
    }
    let is_spaced = |row: &Row| words(row.text).filter(|&word| word != "|").nth(1).is_some();
    // A column of numbers is told from rows of single digits by their size.
    let is_one_cell = |row: &Row| match alphabet.symbol(row.text) {
        Some(Symbol::Number(number)) => number <= rows.len() as u64 && !row.text.starts_with('0'),
        Some(Symbol::MinusOne) => rows.len() > 1,
        Some(_) => row.text.chars().nth(1).is_none() || alphabet.names(row.text),
        None => false,
    };
    let has_words =
        !alphabet.has(' ') && (rows.iter().any(is_spaced) || rows.iter().all(is_one_cell));
    let table =
        Table::new(rows, if has_words { Split::Blanks } else { Split::Characters }, alphabet);
    check_dashes(&table)?;
    if has_words {
        check_gaps(&table)?;
    }
    Ok(table)
}

/// A row of dashes may be a line across the table, if no other row has a dash. It is blank cells if
/// it is typed without wide gaps, and no blank has another sign.
fn check_dashes(table: &Table) -> Result<(), InputError> {
    let is_line = |row: &&Row| row.text.contains('-') && words(row.text).all(is_dashes);
    let Some(line) = table.rows.iter().find(is_line) else { return Ok(()) };
    let others = || table.rows.iter().filter(|row| !is_line(row));
    let has_sign = |row: &Row| table.fields(row.text).any(|it| table.alphabet.is_free(it));
    let may_be_line = others().next().is_some()
        && !table.alphabet.has('-')
        && others().all(|row| !row.text.contains('-'))
        && (line.text.contains("  ") || others().any(has_sign));
    let why =
        "these dashes may be blank cells, or only a line: delete a line, and write `.` for a blank";
    if may_be_line { Err(line.line.place.says(why)) } else { Ok(()) }
}

/// Where no free cell has a sign, a gap may be meant as one: before a row that begins beyond the
/// first cell of another, or in a maze between two cells that are far apart.
fn check_gaps(table: &Table) -> Result<(), InputError> {
    let Table { rows, alphabet, .. } = table;
    let is_blank_cell = |field| {
        alphabet.is_free(field)
            || matches!(alphabet.symbol(field), Some(Symbol::Empty | Symbol::MinusOne))
    };
    if table.rows().flatten().any(is_blank_cell) {
        return Ok(());
    }
    let indent = |row: &Row| row.line.place_of(row.text).column;
    let first_cell_end = |row: &Row| indent(row) + words(row.text).next().map_or(0, str::len);
    let least_end = rows.iter().map(first_cell_end).min().unwrap_or(0);
    let gap = |row: &Row| match row.text.find("   ").filter(|_| alphabet.is_judges()) {
        Some(at) => Some(row.line.place_of(&row.text[at..])),
        None => (indent(row) >= least_end).then_some(row.line.place),
    };
    rows.iter().find_map(gap).map_or(Ok(()), |place| Err(place.error(Fault::UnevenSpacing)))
}
