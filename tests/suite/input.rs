//! Input as people have it: what is read, and what is refused with which words.

use std::fs;
use std::io::Read;

use tempter::{Notation, Note, Position, Puzzle, Reader};

use crate::common::mazes::Dice;
use crate::common::reading::{MAZE, assert_refused, assert_same, damaged, puzzles};
use crate::common::{data, files_in, tempter};

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'b>(&'b [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn cases(source: impl Read) -> Result<Vec<Puzzle>, String> {
    Reader::new(source).map(|puzzle| puzzle.map_err(|error| error.to_string())).collect()
}

fn with_ends(start: (usize, usize), door: (usize, usize)) -> Notation {
    let [start, door] = [start, door].map(|(row, column)| Some(Position::new(row, column)));
    Notation { start: start.map(Into::into), door: door.map(Into::into), ..Notation::default() }
}

#[track_caller]
fn assert_clean(bytes: &[u8]) {
    let clean = Ok(cases(data("forms/accept/clean.txt").as_bytes()).unwrap());
    assert_eq!(cases(bytes), clean, "{:?}", String::from_utf8_lossy(bytes));
    assert_eq!(cases(Trickle(bytes)), clean);
}

#[test]
fn every_accepted_form_gives_the_clean_cases() {
    let forms = files_in("tests/data/forms/accept");
    assert!(forms.len() >= 19);
    forms.iter().for_each(|form| assert_clean(&fs::read(form).unwrap()));
}

#[test]
fn forms_may_be_mixed_with_any_line_ending_encoding_title_and_fence() {
    for form in files_in("tests/data/forms/accept") {
        let Ok(body) = fs::read_to_string(form) else { continue };
        let text = format!("HDU 1010\n样例输入\n```text\n{}\n```\n", body.replace('\r', ""));
        for ending in ["\n", "\r\n", "\r", "\r\r\n", "\u{2028}"] {
            let text = text.replace('\n', ending);
            assert_clean(text.as_bytes());
            let units = || [0xFEFF].into_iter().chain(text.encode_utf16());
            assert_clean(&units().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
            assert_clean(&units().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
        }
    }
}

#[test]
fn kin_of_the_forms_are_read() {
    let clean = data("forms/accept/clean.txt");
    let commas = data("forms/accept/spreadsheet-commas.txt");
    assert_clean(commas.replace(',', ";").as_bytes());
    let quoted = commas.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\"")));
    assert_clean(quoted.collect::<String>().as_bytes());
    assert_clean(clean.replace("3 4 7", "03 004 07").as_bytes());
    assert_clean(clean.replace("3 4 7", "３，４，７").replace('.', "。").as_bytes());
    assert_clean(data("forms/accept/spaced-cells.txt").replace('\n', " ").as_bytes());
}

#[test]
fn bytes_that_are_no_utf8_do_no_harm_in_a_title_and_are_named_in_a_cell() {
    // A Chinese title in GBK, and a French one in Windows-1252.
    for title in [&b"\xB9\xC7\xCD\xB7\xB5\xC4\xD5\xD3\xBB\xF3\n"[..], b"Caf\xE9 no 1\n"] {
        assert_clean(&[title, data("forms/accept/clean.txt").as_bytes()].concat());
        assert_eq!(cases(&[title, b"S.\n.D\n"].concat()[..]), cases(&b"S.\n.D\n"[..]));
    }
    let in_cells = [
        &b"2 3 2\nSXD\n\x85\n"[..],
        b"2\xA03\xA02\nSXD\n...\n",
        b"S,\xD7,D\n.,.,.\n",
        b"rules: zip\n1 \x96\n2 \x96\n",
        b"{\"rows\": [\"S\x85D\"]}",
    ];
    for bytes in in_cells {
        let error = cases(bytes).unwrap_err();
        assert!(error.contains("save the file as UTF-8"), "{error}");
    }
    // An ellipsis in Windows-1252 may be the first row.
    assert!(cases(&b"\x85\nS.D\n"[..]).unwrap_err().contains("looks like the rows below"));
}

#[test]
fn a_binary_file_is_called_that() {
    let unmarked: Vec<u8> = "1 2 1\nSD\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let picture = fs::read(format!("{}/docs/page.png", crate::common::ROOT)).unwrap();
    for bytes in [&picture[..], b"PK\x03\x04\x14\x00\x06\x00[Content_Types].xml", &unmarked] {
        for flags in ["", "--rules zip", "--legend free=0"] {
            tempter(flags, bytes).expect_error("a picture or another binary file");
        }
    }
}

#[test]
fn every_refused_form_keeps_the_answer_before_it_and_names_the_fault() {
    let expected = [
        ("cut-off", "line 6, column 1: the input ends before row 2 of 3"),
        ("header-without-time", "line 4, column 4: the header needs three numbers"),
        ("missing-row", "line 7, column 1: expected row 3 of 3"),
        ("negative-time", "line 4, column 5: T must be a whole number from 0"),
        ("no-door", "line 4, column 1: the maze has no door"),
        ("no-header", "line 4, column 1: expected a header"),
        (
            "rows-and-columns-swapped",
            "line 5, column 1: rows have 3 cells but the header says 2: are N and M swapped?",
        ),
        ("short-row", "line 6, column 1: row 2 has 2 cells but the header says 3"),
        ("too-large", "line 4, column 1: the maze has more than the limit of 4000000 cells"),
        ("two-starts", "line 6, column 1: a second start"),
        ("unknown-cell", "line 5, column 2: '?' is no cell"),
    ];
    assert_eq!(files_in("tests/data/forms/refuse").len(), expected.len());
    for (name, message) in expected {
        let output = tempter(&format!("tests/data/forms/refuse/{name}.txt"), "");
        assert_eq!(output.expect_error(&format!("case 2, {message}")), "YES\n");
    }
}

#[test]
fn doubtful_input_is_refused_and_not_guessed_at() {
    let doubtful = [
        ("", "holds no maze"),
        ("Sample Input\n", "holds no maze"),
        (&("Title\n".repeat(6) + "1 2 1\nSD\n"), "line 6, column 1"),
        ("2 2 l\nSD\n..\n2 2 1\nSD\n..\n", "line 1, column 5: T must be a whole number"),
        ("S?\n1 2 1\nSD\n", "line 1, column 2: '?' is no cell"),
        ("SD\n..\n1 2 1\nSD\n", "the first header comes only on line 3"),
        ("3\n1 2 1\nSD\n", "M is missing"),
        ("1 2 1 5\nSD\n", "more than three numbers"),
        ("3 2 3 S.. ..D", "are N and M swapped?"),
        ("3 1 2\nS . D\n", "are N and M swapped?"),
        ("2 2 1\nSD..\n", "row 1 has 4 cells"),
        ("2 3 1\nS,D,.\n.,,.\n", "line 3, column 3: an empty field"),
        ("0 3 1\n", "at least one row"),
        ("1 2 18446744073709551616\nSD\n", "T is above the limit"),
        ("1 3 2\nＳ。？\n", "line 2, column 3"),
        ("####\n#S D#\n####\n", "a blank is no cell"),
        ("OOO\nS.D\n", "line 1, column 1: this looks like the rows below"),
        (".ooo\nS.X.D\n", "line 1, column 1: this looks like the rows below"),
        ("S,,X\n.,,.\nX,,D\n", "line 1, column 3: an empty field"),
        ("S,.\n,\n.,D\n", "line 3, column 1: blank lines part this row"),
        ("S   D\n", "a blank is no cell"),
        ("S.\n.D\n\n..\n..\n", "line 4, column 1: blank lines part this row"),
    ];
    assert_refused(&MAZE, &doubtful);
}

#[test]
fn titles_are_told_from_mistyped_headers_and_rows() {
    let below = |line: &str| cases(format!("{line}\n1 2 1\nSD\n").as_bytes());
    let titles = "HDU 1010|HDU 1010 / ZOJ 2110|1010 Tempter of the Bone|P1010|Sample Input|\
                  样例输入 1|### 样例|# HDU|Case 1:|N M T|-----|sep=;";
    let headers = "4 4|4|4 4 five|4 O 5|l 4 5|4x4 5|-4 4 5|N=4 M=4 T=5|Input: 4 4 5";
    let rows = "S.X.|S?X.|####|# . ? #|S000D|S * * D|…";
    titles.split('|').for_each(|line| assert!(below(line).is_ok(), "{line}"));
    headers.split('|').chain(rows.split('|')).for_each(|it| assert!(below(it).is_err(), "{it}"));
}

#[test]
fn an_empty_field_is_a_free_cell_where_none_has_a_sign() {
    assert_eq!(tempter("lengths", "S,X,D\n,,\n,X,\n").expect(0), "4\n");
    let same = [
        ("2x3\n\t\t\nS\t\tD\n", "...\nS.D\n"),
        ("My maze;;\nS;;\n;;\n;;D\n", "S..\n...\n..D\n"),
        ("S\n\"\"\n\"\"\nD\n", "S\n.\n.\nD\n"),
        ("2,3,4\nS,X,D\n,,\n2,2,2\n,,\nS,D,\n0,0,0\n", "2 3 4\nSXD\n...\n2 2 2\n..\nSD\n"),
        ("3 2 3\nS,,\n,,\n,D,\n", "3 2 3\nS.\n..\n.D\n"),
        // The header has no room for an empty row or column here.
        ("1,2,1\n,,\nS,D,\n,,\n", "1 2 1\nSD\n"),
        ("S,.,\n.,D,\n", "S.\n.D\n"),
    ];
    same.iter().for_each(|(table, signed)| assert_same(&MAZE, table, signed));
}

#[test]
fn a_mistyped_subcommand_gets_the_near_one() {
    tempter("lenghts models/gap.txt", "").expect_error("did you mean `tempter lengths`?");
    tempter("cuont", "").expect_error("did you mean `tempter count`?");
    tempter("count.txt", "").expect_error("cannot open");
}

#[test]
fn an_endless_line_is_refused() {
    let error = cases(std::io::repeat(b'.')).unwrap_err();
    assert!(error.contains("longer than the limit"), "{error}");
}

#[test]
fn the_largest_maze_fits_on_one_line() {
    let line = format!("2000 2000 1 Ｓ，Ｄ，{}", "．，".repeat(3_999_998));
    assert_eq!(cases(line.as_bytes()).unwrap()[0].cells(), 4_000_000);
}

#[test]
fn skipped_text_gets_one_note_each() {
    let mut reader = Reader::new(&b"HDU 1010\nSample\n\n1 2 1\nSD\n0 0 0\n\nYES\nNO\n"[..]);
    assert_eq!(reader.by_ref().map(Result::unwrap).count(), 1);
    assert_eq!(reader.take_notes(), [Note::Title(1, 2), Note::TextAfterEnd(8)]);
}

#[test]
fn a_bare_grid_needs_its_t_from_a_flag() {
    let grid = "My level\nS..\n.#.\nD..\n";
    assert_eq!(tempter("--steps 2 --path", grid).expect(0), "YES DD\n");
    assert_eq!(tempter("--fill --door 2,1 --path", grid).expect(0), "YES RRDDLLU\n");
    assert_eq!(tempter("lengths", grid).expect(0), "2, 6\n");
    tempter("", grid).expect_error("--steps T, or --fill");
    tempter("--steps 2 --start 2,2", grid).expect_error("row 2, column 2 is a wall");
    tempter("--steps 2 --start 9,1", grid).expect_error("outside the maze");
    tempter("--steps 2 --start 3,1", grid).expect_error("both at row 3, column 1");
    assert_eq!(tempter("--steps 7 models/sample.txt", "").expect(0), "YES\nYES\n");
}

#[test]
fn a_moving_ai_map_is_read_by_its_own_alphabet() {
    let map = "type octile\r\nheight 2\r\nwidth 5\r\nmap\r\n.SG@O\r\nTW...\r\n";
    assert_eq!(
        puzzles(&with_ends((1, 1), (2, 5)), map).unwrap(),
        ["S..XX\nXX..D".parse().unwrap()]
    );
    tempter("lengths", map).expect_error("--start, --door");
    let with_ends = |map: String| tempter("lengths --start 1,1 --door 2,5", map);
    with_ends(map.replace('G', "X")).expect_error("line 5, column 3: 'X' is no MovingAI cell");
    with_ends(map.replace("height 2", "height 3")).expect_error("ends before row 3");
    with_ends(map.replace("height 2", "height 1")).expect_error("more than the 1 rows");
    with_ends(map.replace("width 5", "width 9999999")).expect_error("limit of 4000000 cells");
}

#[test]
fn a_map_without_its_type_is_read_and_a_scenario_is_named() {
    for top in ["height 2\nwidth 3\nmap\n", "Arena\nwidth 3\nheight 2\nmap\n"] {
        let map = format!("{top}..T\nT..\n");
        assert_eq!(tempter("lengths --start 1,1 --door 2,3", &map).expect(0), "3\n");
        tempter("lengths", &map).expect_error("--start, --door");
    }
    for version in ["version 1\n", "version 1.0\n", ""] {
        let scenario = format!("{version}0\tmaps/arena.map\t49\t49\t1\t11\t0\t12\t1.41421\n");
        assert_refused(
            &MAZE,
            &[(&scenario, "MovingAI scenario"), (&scenario, "--start 12,2 --door 13,1")],
        );
    }
}

#[test]
fn an_end_mark_before_any_case_must_end_the_input() {
    for grid in ["0 0 0\n0 1 2\n", "0 0 0 1 2\n", "Title\n0,0,0\n\n1 2 1\nSD\n"] {
        assert_eq!(tempter("", grid).expect_error("no case comes before it"), "");
        assert!(Reader::new(Trickle(grid.as_bytes())).live().next().unwrap().is_err());
    }
    assert_eq!(tempter("", "0 0 0\n\n").expect(0), "");
    assert!(Reader::new(Trickle(b"0 0 0\nnever read")).typed().next().is_none());
}

#[test]
fn random_bytes_and_damaged_files_never_panic_the_reader() {
    let mut dice = Dice::new(4);
    let mut seeds: Vec<Vec<u8>> =
        files_in("tests/data/forms/accept").iter().map(|f| fs::read(f).unwrap()).collect();
    let map = "type octile\nheight 2\nwidth 2\nmap\n..\n@.\n";
    seeds.extend(["", "S..\n.X.\n..D\n", map].map(Vec::from));
    let mut refused = 0;
    for seed in seeds.iter().cycle().take(20_000) {
        let changes = if seed.is_empty() { 200 } else { 5 };
        let bytes = damaged(seed, changes, b"SDX.019 \n\r`-", &mut dice);
        for notation in [with_ends((1, 1), (2, 2)), MAZE] {
            refused += usize::from(puzzles(&notation, &bytes).is_err());
        }
    }
    assert!((10_000..39_000).contains(&refused), "both outcomes must be common: {refused}");
}
