//! Puzzles as people have them: what is read, and what is refused with which words.

use tempter::{Length, Notation, Puzzle, Reader};

use crate::common::mazes::Dice;
use crate::common::puzzles::random_puzzles;
use crate::common::reading::{
    MAZE, NUMBRIX, STROKE, ZIP, assert_refused, damaged, legend, puzzles,
};
use crate::common::{data, read, tempter};

#[track_caller]
fn assert_all_read_as(notation: &Notation, texts: &[&str], json: &str) {
    for text in texts {
        assert_eq!(puzzles(notation, text), puzzles(&MAZE, json), "{text:?}");
    }
    assert!(puzzles(&MAZE, json).is_ok());
}

#[test]
fn what_is_printed_is_read_back() {
    let sets = ["zip", "numbrix", "stroke"].map(|name| data(&format!("{name}.jsonl"))).concat();
    let mut all = puzzles(&MAZE, sets).unwrap();
    for (index, mut puzzle) in random_puzzles(7, 6000, 20).enumerate() {
        puzzle.set_length([None, Some(Length::Steps(7)), Some(Length::Fill)][index % 3]);
        if index % 5 == 0 {
            puzzle.set_name(Some("a \"b\"\n\u{2028}\u{85}{[ 迷".into()));
            puzzle.set_notes(Some("{\"k\": [1,\n 1e400, \"}\"]}")).unwrap();
        }
        all.push(puzzle);
    }
    for print in [Puzzle::to_string, Puzzle::to_json] {
        for puzzle in &all {
            assert_eq!(puzzles(&MAZE, print(puzzle)), Ok(vec![puzzle.clone()]), "\n{puzzle}");
        }
        let file: Vec<String> = all.iter().map(print).collect();
        assert!(puzzles(&MAZE, file.join("\n")).unwrap() == all);
    }
}

#[test]
fn json_may_be_in_lines_spread_out_or_in_one_array() {
    let texts = [
        "{\"rows\":[\"S.\"],\n  \"steps\": 1\n}{\"rows\":[\".D\"],\"fill\":true}",
        "[{\"rows\":[\"S.\"],\"steps\":1}, {\"rows\":[\".D\"],\"fill\":true}]",
        "\u{FEFF}[\r\n  {\"rows\":[\"S.\"],\"steps\":1},\r\n  {\"rows\":[\".D\"],\"fill\":true}\r\n]\r\n",
        "My levels\n```json\n{\"rows\":[\"S.\"],\"steps\":1}\n\n{\"rows\":[\".D\"],\"fill\":true}\n```",
    ];
    let lines = "{\"rows\":[\"S.\"],\"steps\":1}\n{\"rows\":[\".D\"],\"fill\":true}\n";
    assert_all_read_as(&MAZE, &texts, lines);
    assert_all_read_as(&ZIP, &texts, lines);
}

#[test]
fn faults_in_json_name_the_puzzle_the_place_and_the_cause() {
    let deep = format!("{{\"notes\": {}", "[".repeat(100_000));
    let large =
        format!("{{\"rows\": [{}\".\"]}}", format!("\"{}\",", ".".repeat(2001)).repeat(2000));
    let faults = [
        (
            "{\"rows\":[\"S\"]}\n {\"rows\":[\"S\"],\n\"step\":1}",
            "case 2, line 3, column 6: unknown key `step`",
        ),
        (r#"{"minefield":1}"#, "unknown key `minefield`, expected"),
        (r#"{"steps":"a variant u64"}"#, "found string \"a variant u64\", expected a whole"),
        (r#"{"rows":["S."],"visit":[[1,3]]}"#, "`visit`: row 1, column 3 is outside"),
        (r#"{"rows":["SX"],"at":[[0,1,2]]}"#, "`at`: row 1, column 2 is a wall"),
        (r#"{"rows":["S."],"order":[[1,2],[1,2]]}"#, "comes twice"),
        (r#"{"rows":["S.."],"fences":[[[1,1],[1,3]]]}"#, "are no neighbours"),
        (r#"{"rows":["S.","."]}"#, "row 2 has 1 cells"),
        (r#"{"rows":["SS"]}"#, "a second `S`"),
        (r#"{"rows":["S?"]}"#, "'?' at row 1, column 2"),
        (r#"{"rows":["S."],"steps":1,"fill":true}"#, "give one"),
        (r#"{"rows":["S."],"steps":1,"steps":2}"#, "duplicate key"),
        (r#"{"rows":["S."],"steps":-1}"#, "a whole number from 0"),
        (r#"{"rows":3}"#, "found the number `3`, expected a list"),
        ("{\"rows\":[\"S.\n", "a closing `\"` is missing"),
        (r#"{"rows":["S."]"#, "cut short"),
        (r#"[{"rows":["S."]}"#, "no closing `]`"),
        (r#"{"rows":["S."]} x"#, "line 1, column 17: expected `{`"),
        (&deep, "nested deeper than the limit of 32"),
        (&large, "4000000 cells"),
    ];
    assert_refused(&MAZE, &faults);
    let output = tempter("", "{\"rows\":[\"S.\"],\"steps\":1}\n{\"rows\":3}");
    assert_eq!(output.expect_error("case 2"), "YES\n");
}

#[test]
fn a_level_is_read_as_its_players_type_it() {
    let numbrix = [
        "1 . .\n6 . 4\n",
        "1,0,0\r\n6,0,4\r\n",
        "1 ? ?\n6 ? 4",
        "1.0,,\n6.0,,4.0",
        "1,0;0,0;0,0\n6,0;0,0;4,0",
        ",0,1,2\n0,1.0,,\n1,6.0,,4.0\n",
        "1 | 0 | 0\n--- | --- | ---\n6 | 0 | 4",
        "|   |   |   |\n|---|:-:|--:|\n| 1 | . | . |\n| 6 | . | 4 |",
        "| 1 |   |   |\n|-|-|-|\n| 6 |   | 4 |",
        "+---+---+---+\n| 1 |   |   |\n+---+---+---+\n| 6 |   | 4 |\n+---+---+---+",
        r#"[["1","",""],["6","","4"]]"#,
        "[['1' ' ' ' ']\n ['6' ' ' '4']]",
        "[[1,null,null],[6,null,4]]",
        "[[1, , ],[6, , 4]]",
        "[[1,0,0,],[6,0,4,],]",
        "((1, 0, 0), (6, 0, 4))",
        "(1, 0, 0)\n(6, 0, 4)",
        "(easy)\n[(1, None, None), (6, None, 4)]",
        "array([[1., 0., 0.],\n       [6., 0., 4.]], dtype=float32)",
        "2 3\n[[1, 0, 0], [6, 0, 4]]",
        " 1\t--\t__\n06\t_\t4",
        "1..\n6.4",
        "100\n604",
        "2 3\n1 . .\n6 . 4",
        "Level 1\n3x2\n\n1 - -\n6 - 4",
        "1 . .\n\n6 . 4\n\n",
        "[[1, 0, 0], [6, 0, 4]]",
        "[1, 0, 0]\n[6, 0, 4]",
        "１ ． ．\n６ ． ４",
    ];
    let json = r#"{"rows":["...","..."],"fill":true,"at":[[0,1,1],[5,2,1],[3,2,3]]}"#;
    assert_all_read_as(&NUMBRIX, &numbrix, json);
    let several = ["1 . .\n6 . 4\n\n\nNext\n1 . .\n6 . 4", "2 3\n1..\n6.4\n2 3\n1..\n6.4\n0 0"];
    assert_all_read_as(&NUMBRIX, &several, &json.repeat(2));
    let json = r#"{"rows":["S..","X.D"],"fill":true,"order":[[1,1],[2,3]],"fences":[[[1,2],[1,3]],[[1,2],[2,2]]]}"#;
    assert_all_read_as(&ZIP, &["1 ._| .\nX . 2", "1 0_ | 0\n# 0 2", "1,-_|,-\nX,-,2"], json);
    let json = r#"{"rows":["S..","X.."],"fill":true}"#;
    assert_all_read_as(&STROKE, &["S_0\n#.-", "2 3\ns . .\nx . ."], json);
}

#[test]
fn a_row_of_spaces_is_a_row_where_a_space_is_a_cell() {
    let ask = |grid| tempter("--steps 4 --legend 'free=space wall=#'", grid);
    assert_eq!(ask("S#D\n   \n").expect(0), "YES\n");
    assert_eq!(ask("   \nS#D\n").expect(0), "YES\n");
    assert_eq!(ask("S  \n   \n  D\n").expect(0), "YES\n");
    ask("S#D\n  \n").expect_error("row 2 has 2 cells");
}

#[test]
fn an_array_may_hold_several_grids() {
    let levels = r#"{"rows":["..",".."],"fill":true,"at":[[0,1,1],[2,2,2]]}
                    {"rows":["..",".."],"fill":true,"at":[[0,1,1],[1,1,2]]}"#;
    let texts = [
        "[[[1,0],[0,3]],[[1,2],[0,0]]]",
        "[\n [\n  [1,0],\n  [0,3]\n ],\n [\n  [1,2],\n  [0,0]\n ]\n]\n",
        r#"levels = [["1.", ".3"], ["12", ".."]];"#,
    ];
    assert_all_read_as(&NUMBRIX, &texts, levels);
}

#[test]
fn a_long_line_of_json_is_read_in_pieces_and_keeps_its_columns() {
    let one = r#"{"rows":["S."],"name":"迷, 宫"},"#;
    let line = format!("[{}?]", one.repeat(20_000));
    let mut all: Vec<_> = Reader::new(line.as_bytes()).collect();
    let place = all.pop().unwrap().unwrap_err().line_and_column();
    assert_eq!(place, Some((1, line.chars().count() - 1)));
    assert_eq!(all.iter().flatten().filter(|it| it.name() == Some("迷, 宫")).count(), 20_000);
}

#[test]
fn a_doubtful_level_is_refused() {
    let faults = [
        ("3 3\n1 . .\n6 . 4", "it says 3x3, but the grid below is 2x3"),
        ("1 . .\n6 4\n. . .", "row 2 has 2 cells"),
        ("1 two .\n6 . 4", "line 1, column 3: \"two\" is no cell"),
        ("1,,3\n6,0,4", "line 1, column 3: an empty field"),
        (",2,0\n6,5,4", "line 1, column 1: an empty field"),
        ("X\n\t\t2\n\t3", "row 2 has 3 cells"),
        ("1,,\n,,2\n\n,4,3\n5,,\n", "line 3, column 1: this empty row"),
        ("1 . .\n. . 4\n\n. . 9\n", "line 3, column 1: this empty row"),
        ("1,,\n\n,,4\n", "line 2, column 1: this empty row"),
        ("1 | 0 | 0\n6 | 0 | 4", "may be fences, or may only part the columns"),
        ("[[1,null],[0,3]]", "an empty field"),
        ("a,b,c\n1,0,0\n6,0,4", "this looks like the rows below"),
        ("1,0,0\n,,\n0,0,6\n", "line 2, column 1: this empty row"),
        ("1,,3\n,,\nNext,,\n1,,", "the last row is empty"),
        ("1 -1\n0 3", "line 1, column 3: beside other blanks, `-1` may be a wall"),
        ("3 3\n1 1 1\n2 2 5\n3 3 9\n", "a list of clues"),
        ("4\n2\n1 0 0\n16 3 0\n", "in `at`"),
        ("[[[1,0]],[[1,0]]", "no closing `]`"),
        ("1 . 1", "column 5: a second 1"),
        ("1 . .\n. . 9", "there is a 9, but the grid has 6 cells"),
        ("3 2\n. .\n. 1\n. .", "may be a row or the size"),
        ("1 . |", "outside the grid"),
        ("rules: zip\n1 2", "not the ones that the flag gives"),
        ("rules: numbrix\nvisit: here\n1 2", "line 2"),
    ];
    assert_refused(&NUMBRIX, &faults);
    assert_refused(&ZIP, &[("1 . 3", "there is a 3, but no 2"), (". 1 .", "1 and 2 at least")]);
    assert_refused(&STROKE, &[("..\n..", "no `S`"), ("S1\n11", "--legend")]);
}

#[test]
fn a_legend_reads_any_alphabet() {
    let json = r#"{"rows":["S..",".DX"]}"#;
    let numbers = [
        "[[2,0,0],[0,3,-1]]",
        "grid = [\n  [2, 0, 0],\n  [0, 3, 1]\n]",
        "[\n[\"2\",\"0\",\"0\"],\n[\"0\",\"3\",\"1\"]]",
        "['200', '031']",
        "2 0 0\n0 3 -1",
        "3 2\n2 0 0\n0 3 1\n0 0",
        "2 3\n200\n031",
    ];
    assert_all_read_as(&legend("free=0 wall=1,-1 start=2 door=3"), &numbers, json);
    assert_all_read_as(&legend("free=.,<,>,^,v wall=#"), &["S>v\n^D#"], json);
    assert_all_read_as(&legend("free=space wall=+ door=E"), &["S  \n E+"], json);
    let words = legend("free=grass wall=rock start=me door=goal");
    assert_all_read_as(&words, &["me grass grass\ngrass goal rock"], json);
    let faults = [("me grass\nrokc goal", "\"rokc\" is no cell"), ("me grass", "has none")];
    assert_refused(&words, &faults);
    let slopes = "lengths --legend 'free=.,> wall=#' --start 1,2 --door 2,3";
    assert_eq!(tempter(slopes, "#.#\n#>.\n").expect(0), "2\n");
    for bad in ["", "floor=0", "free=", "free=0 wall=0"] {
        tempter(&format!("--legend '{bad}'"), "").expect_error("--legend");
    }
}

#[test]
fn a_legend_adds_to_the_signs_of_a_game() {
    let json = r#"{"rows":["..X","..."],"fill":true,"at":[[0,1,1],[4,2,3]]}"#;
    let with = |signs| Notation { rules: NUMBRIX.rules, ..legend(signs) };
    assert_all_read_as(&with("wall=-1"), &["1 0 -1\n0 0 5", "rules: numbrix\n1 . -1\n. . 5"], json);
    assert_all_read_as(&with("free=* wall=0"), &["1 * 0\n* . 5"], json);
    assert_refused(&with("start=A"), &[("1 .", "only `free` and `wall`")]);
    assert_eq!(tempter("count --rules zip --legend free=o", "1 o\n2 o\n").expect(0), "1\n");
}

#[test]
fn keys_are_read_as_a_spreadsheet_saves_them() {
    let json = r#"{"rows":["S..","..D"],"steps":3,"visit":[[2,1]],"name":"Foo"}"#;
    let sheets = [
        "rules: maze,,\nsteps: 3,,\nname: Foo,,\n\"visit: [[2,1]]\",,\nS,.,.\n.,.,D\n",
        "steps: 3;;\n\"name: \"\"Foo\"\"\";;\nvisit: [[2,1]];;\nS;;\n;;D\n",
        "name: Foo\t\t\nsteps:\t3\t\nvisit: [[2,1]]\t\t\nS\t\t\n\t\tD\n",
    ];
    assert_all_read_as(&MAZE, &sheets, json);
}

#[test]
fn walls_drawn_between_cells_are_fences() {
    let drawn =
        "+--+--+--+\n|S       |\n+  +--+  +\n|        |\n+  +  +  +\n|       D|\n+--+--+--+\n";
    assert_eq!(tempter("count --all", drawn).expect(0), "7\n");
    let json = r#"{"rows":["S.D",".XD"],"fences":[[[1,1],[1,2]],[[1,3],[2,3]]]}"#;
    let mouse =
        "Japan 1999\no---o---o---o\n| S |     G |\no   o---o---o\n      X | E\no---o---o---o";
    assert_all_read_as(&MAZE, &[mouse], json);
    let zip = r#"{"rows":["S.","D."],"fill":true,"order":[[1,1],[2,1]],"fences":[[[1,1],[2,1]]]}"#;
    assert_all_read_as(&ZIP, &["+-+-+\n|1  |\n+-+ +\n|2  |\n+-+-+"], zip);
    // With every wall drawn, the lines only frame a table.
    assert_all_read_as(&MAZE, &["+-+-+\n|S|.|\n+-+-+\n|.|D|\n+-+-+"], "S.\n.D");
    let faults: [(&str, &str); _] = [
        (&drawn.replace("|S  ", "|S| "), "line 2, column 3: this is out of line"),
        (&drawn.replace("+  +--+  +", "+  +--+ +"), "line 3, column 1: expected posts"),
        (&drawn.replace('D', " "), "no door"),
        (&drawn[..drawn.len() - 11], "without its bottom line"),
    ];
    assert_refused(&MAZE, &faults);
}

#[test]
fn without_a_flag_the_error_names_the_flag() {
    let faults = [
        ("S..\n...", "--rules stroke"),
        ("2 2 1\n..\n.D", "--legend"),
        ("SD\n.D", "--legend"),
        ("1 0 0 0\n0 0 0 4", "--rules numbrix"),
        ("1 2 3\n6 5 4\n7 8 9", "--rules numbrix"),
        ("0 0 0\n0 1 2", "--rules zip"),
        ("1 . .\n. . 2", "--rules zip"),
        (". . .\n. . .\n1 . 2", "--rules zip"),
        ("1 2\n4 3", "--rules zip"),
        ("[[1,0],[0,2]]", "--legend"),
    ];
    assert_refused(&MAZE, &faults);
}

#[test]
fn random_bytes_and_damaged_files_never_panic_the_readers() {
    let mut dice = Dice::new(8);
    let notations = [MAZE, ZIP, NUMBRIX, STROKE, legend("free=0,space wall=1 start=2")];
    let mut seeds =
        ["zip", "numbrix", "stroke"].map(|game| read(&format!("models/{game}.txt"))).to_vec();
    seeds.extend(data("rules.jsonl").lines().take(3).map(|line| format!("[{line},\n{line}]")));
    seeds.extend(["", "[[2,0],\n['0',1]]", "2 2\n2 0\n0 0\n0 0", "1 .|\n._ 2"].map(String::from));
    let tables = ["+-+-+\n|S  |\n+-+ +\n|D  |\n+-+-+", ",0,1\n0,1,\n1,,3", "3x2,,\n,,\n1,,\n,2,"];
    seeds.extend(tables.map(String::from));
    seeds.extend(["|1| |\n|-|-|\n| |2|", "([1,0],(0,2))"].map(String::from));
    let mut accepted = 0;
    for seed in seeds.iter().cycle().take(100_000) {
        let signs = b"SDX.0129 +()\n\t,[]{}\"'|_-:x\\";
        let bytes =
            damaged(seed.as_bytes(), if seed.is_empty() { 30 } else { 4 }, signs, &mut dice);
        accepted += usize::from(puzzles(&notations[dice.below(notations.len())], bytes).is_ok());
    }
    assert!((5_000..90_000).contains(&accepted), "both outcomes must be common: {accepted}");
}
