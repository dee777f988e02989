//! Random mazes and levels, saved in every way that people save them. Each gives the clean puzzle,
//! or an error before any puzzle.

use std::collections::BTreeMap;

use tempter::{Notation, Puzzle, Reader};

use crate::common::mazes::Dice;
use crate::common::reading::{MAZE, NUMBRIX, STROKE, ZIP, puzzles};

/// The sign of each cell. A blank cell has none.
type Rows = Vec<Vec<String>>;

fn random_grid(dice: &mut Dice) -> (Notation, Rows) {
    let (rows, columns) = (2 + dice.below(4), 2 + dice.below(4));
    let numbers = |count: usize| (1..=count).map(|it| it.to_string()).collect::<Vec<_>>();
    let (notation, mut signs) = match dice.below(4) {
        0 => (MAZE, vec!["S".into(), "D".into()]),
        1 => (STROKE, vec!["S".into()]),
        2 => (ZIP, numbers(2 + dice.below(2))),
        _ => (NUMBRIX, numbers(rows * columns - 1)),
    };
    if notation == NUMBRIX {
        let kept = signs[dice.below(signs.len())].clone();
        signs.retain(|sign| *sign == kept || dice.below(3) == 0);
    }
    signs.extend((dice.below(2) == 0).then(|| "X".into()));
    signs.resize(rows * columns, String::new());
    (1..signs.len()).for_each(|index| signs.swap(index, dice.below(index + 1)));
    (notation, signs.chunks(columns).map(<[_]>::to_vec).collect())
}

fn mapped(rows: &Rows, sign: impl Fn(&str) -> String) -> Rows {
    rows.iter().map(|row| row.iter().map(|cell| sign(cell)).collect()).collect()
}

fn with_blank(rows: &Rows, blank: &str) -> Rows {
    mapped(rows, |cell| if cell.is_empty() { blank } else { cell }.into())
}

fn lines(rows: &Rows, [before, between, after]: [&str; 3]) -> Vec<String> {
    rows.iter().map(|row| format!("{before}{}{after}", row.join(between))).collect()
}

fn with_labels(mut rows: Rows, first: usize, [on_top, on_left]: [bool; 2]) -> Rows {
    let labels = |count| (first..first + count).map(|it: usize| it.to_string());
    let mut top: Vec<String> = labels(rows[0].len()).collect();
    if on_left {
        labels(rows.len()).zip(&mut rows).for_each(|(label, row)| row.insert(0, label));
        top.insert(0, String::new());
    }
    on_top.then_some(top).into_iter().chain(rows).collect()
}

fn with_margins(mut rows: Rows, dice: &mut Dice) -> Rows {
    let [top, bottom, left, right] = [(); 4].map(|()| dice.below(2));
    for row in &mut rows {
        *row = [vec![String::new(); left], row.clone(), vec![String::new(); right]].concat();
    }
    let empty = |count| vec![vec![String::new(); rows[0].len()]; count];
    [empty(top), rows.clone(), empty(bottom)].concat()
}

/// The name of a way to save the grid, whether it must be read, and its lines.
fn saved(rows: &Rows, is_maze: bool, dice: &mut Dice) -> (&'static str, bool, Vec<String>) {
    let signs: &[&str] = if is_maze { &["."] } else { &[".", "0", "-", "_", "?"] };
    let signed = with_blank(rows, signs[dice.below(signs.len())]);
    let either = if dice.below(2) == 0 { &signed } else { rows };
    let delimiter = [",", ";", "\t", ", "][dice.below(4)];
    let sheet = |rows: &Rows| lines(rows, ["", delimiter, ""]);
    let nested = |rows: &Rows, [open, close]: [&str; 2], between| {
        vec![format!("{open}{}{close}", lines(rows, [open, ", ", close]).join(between))]
    };
    let floats = mapped(either, |it| it.parse::<u8>().map_or(it.into(), |it| format!("{it}.0")));
    let quoted = mapped(either, |cell| format!("\"{cell}\""));
    let markdown = |frame: [&str; 3]| {
        let mut all = lines(either, frame);
        all.insert(1, lines(&vec![vec!["---".into(); rows[0].len()]], frame).remove(0));
        all
    };
    let size = format!("{}x{}", rows.len(), rows[0].len());
    let title = format!("Weekly puzzle{}", delimiter.repeat(rows[0].len() - 1));
    match dice.below(19) {
        0 => ("typed", true, lines(&signed, ["", " ", ""])),
        1 => ("indented", true, lines(&signed, ["    ", " ", "  "])),
        2 => ("sheet", false, sheet(either)),
        3 => ("quoted sheet", false, sheet(&quoted)),
        4 => ("sized sheet", true, [vec![size], sheet(either)].concat()),
        5 => ("margins", false, sheet(&with_margins(either.clone(), dice))),
        6 => ("pandas", true, sheet(&with_labels(floats, 0, [true, true]))),
        7 => {
            let sides = [[true, false], [false, true], [true, true]][dice.below(3)];
            ("labels", false, sheet(&with_labels(floats, dice.below(2), sides)))
        }
        8 => ("strings", true, nested(&quoted, ["[", "]"], ",")),
        9 => ("nulls", true, nested(&with_blank(rows, "null"), ["[", "]"], ",\n ")),
        10 => ("holes", false, nested(rows, ["[", "]"], ", ")),
        11 => ("tuples", true, nested(&signed, ["(", ")"], ", ")),
        12 => ("a tuple a line", true, lines(&signed, ["(", ", ", ")"])),
        13 => ("markdown", false, markdown(["| ", " | ", " |"])),
        14 => ("bare markdown", false, markdown(["", " | ", ""])),
        15 => ("titled sheet", false, [vec![title], sheet(either)].concat()),
        16 => {
            let mut all =
                if dice.below(2) == 0 { sheet(either) } else { lines(&signed, ["", " ", ""]) };
            // Halves of equal height are two levels of Numbrix, if each has numbers that fit it.
            let at = if rows.len() % 2 == 1 { 1 + dice.below(rows.len() - 1) } else { 0 };
            all.insert(at, String::new());
            ("a stray empty line", false, all)
        }
        17 => ("a last delimiter", false, lines(either, ["", delimiter, delimiter])),
        _ => ("double spacing", false, sheet(either).into_iter().map(|it| it + "\n").collect()),
    }
}

fn as_bytes(lines: &[String], dice: &mut Dice) -> Vec<u8> {
    let ending = ["\n", "\r\n", "\r", "\r\r\n"][dice.below(4)];
    let text = (lines.join("\n") + &"\n".repeat(dice.below(3))).replace('\n', ending);
    match dice.below(4) {
        0 => format!("\u{FEFF}{text}").into_bytes(),
        1 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into_bytes(),
    }
}

#[test]
fn a_saved_grid_is_read_rightly_or_refused_before_any_answer() {
    let (mut dice, mut tally) = (Dice::new(30), BTreeMap::<_, [usize; 2]>::new());
    for _ in 0..30_000 {
        let (notation, rows) = random_grid(&mut dice);
        let typed = lines(&with_blank(&rows, "."), ["", " ", ""]).join("\n");
        // A few first rows can be taken for a size, and are refused however they are saved.
        let Ok(clean) = puzzles(&notation, &typed) else { continue };
        let (way, must_be_read, lines) = saved(&rows, notation == MAZE, &mut dice);
        let bytes = as_bytes(&lines, &mut dice);
        let read: Vec<Result<Puzzle, _>> =
            Reader::new(&bytes[..]).notation(notation.clone()).collect();
        let is_read = read.len() == 1 && read[0].as_ref().ok() == Some(&clean[0]);
        tally.entry(way).or_default()[usize::from(is_read)] += 1;
        let is_rightly_refused = !must_be_read && read[0].is_err();
        assert!(is_read || is_rightly_refused, "{way}: {lines:?} as {notation:?} gave {read:?}");
    }
    assert_eq!(tally.len(), 19);
    assert!(tally.values().all(|&[_, read]| read >= 50), "each way must often be read: {tally:?}");
}
