//! Spreadsheets: empty fields, margins and labels, and what settles a doubt about them.

use tempter::Notation;

use crate::common::reading::{MAZE, NUMBRIX, STROKE, ZIP, assert_same};
use crate::common::tempter;

#[test]
fn no_field_is_dropped() {
    let same = [
        (ZIP, "1\t\t\t\n\t\t\t2\n\t\t\t\n\t3\t\t\n", "1...\n...2\n....\n.3..\n"),
        (NUMBRIX, "1,,3\r\r\n,,\r\r\n,,9\r\r\n", "1.3\n...\n..9\n"),
        (NUMBRIX, "\"1\",\"\"\n\"\",\"3\"\n\n,1\n2,\n", "1.\n.3\n\n.1\n2.\n"),
        (ZIP, "2|,\n,1\n", "2|.\n. 1\n"),
        // A size decides, either way round.
        (NUMBRIX, "3x2,,,\n1,,,\n,,4,\n,,,\n", "1..\n..4\n"),
        (ZIP, "2,2,\n1,,\n2,,\n2,3,\n,,\n1,,2\n", "1.\n2.\n\n...\n1.2\n"),
        // With a sign for blanks, empty fields around the grid are no cells.
        (NUMBRIX, "1,0,\n0,3,\n,,\n1,0,\n4,0,\n", "1.\n.3\n\n1.\n4.\n"),
        (NUMBRIX, ",,\n,1,0\n,0,3\n", "1.\n.3\n"),
        (NUMBRIX, "\t1\t0\n\t0\t3\n", "1.\n.3\n"),
        (ZIP, "1 -1\n2 -1\n", "1.\n2.\n"),
        // Labels on both sides give the size, and in a maze no label can be a cell.
        (NUMBRIX, ",0,1\n0,1.0,\n1,,\n", "1.\n..\n"),
        (MAZE, ",0,1,2\n0,S,X,D\n1,,,\n", "SXD\n...\n"),
        (MAZE, "0,1,2\nS,X,D\n.,.,.\n", "SXD\n...\n"),
        (MAZE, "0,S,X,D\n1,.,.,.\n", "SXD\n...\n"),
        // One column may hold whole rows.
        (MAZE, "2,3,4\nSXD,,\n...,,\n", "2 3 4\nSXD\n...\n"),
    ];
    same.iter().for_each(|(notation, saved, typed)| assert_same(notation, saved, typed));
    assert_eq!(tempter("--rules zip", r#"[["1","",""],["","",""],["","2",""]]"#).expect(0), "NO\n");
}

#[test]
fn what_programs_print_is_read() {
    let cropped = Notation { crop: "top".parse().ok(), ..NUMBRIX };
    let case = "2 3 4\nSXD\n...\n";
    let same: &[(Notation, &str, &str)] = &[
        // A missing value is no title.
        (ZIP, "nan,nan,nan\n1,2,3\n", "...\n123\n"),
        (ZIP, "| 1 | None |\n|---|---|\n| NA | 2 |\n", "1.\n.2\n"),
        // Labels.
        (MAZE, "A,B,C,D\n,X,,S\nX,D,,\n", ".X.S\nXD..\n"),
        (ZIP, ",A,B,C\n1,1,,\n2,,2,\n", "1..\n.2.\n"),
        (ZIP, "| A | B |\n|:-|--:|\n| 1 | 0 |\n| 0 | 2 |\n", "1.\n.2\n"),
        (ZIP, "|:--|:-|\n| 1 | 0 |\n| 0 | 2 |\n", "1.\n.2\n"),
        (MAZE, "2x3\n,0,1,2\n0,S,X,D\n1,,,\n", "SXD\n...\n"),
        (cropped, "0 1 2\n0 0 0\n0 5 0\n", "...\n.5.\n"),
        // Below a judge's header.
        (MAZE, &"2,3,4\n0,1,2\nS,X,D\n.,.,.\n".repeat(2), &case.repeat(2)),
        (MAZE, &"2 3 4\n,0,1,2\n0,S,X,D\n1,,,\n".repeat(2), &case.repeat(2)),
        (MAZE, &"2 3 4\n[['S','X','D'],['','','']]\n".repeat(2), &case.repeat(2)),
        (MAZE, &"2 3 4\n['S','X','D']\n['.','.','.']\n".repeat(2), &case.repeat(2)),
        // Several grids.
        (STROKE, &"2 2\nS.\n..\n".repeat(2), &"S.\n..\n\n".repeat(2)),
        (ZIP, &"2 2\n[1, 0]\n[0, 2]\n".repeat(2), "1.\n.2\n\n1.\n.2\n"),
        (ZIP, &"1x2\n+---+---+\n| 1 | 2 |\n+---+---+\n".repeat(2), "1x2\n1 2\n1x2\n1 2\n"),
        (NUMBRIX, ",0,1\n0,3,\n1,,1\n\n,0,1\n0,,\n1,,2\n", "3.\n.1\n\n..\n.2\n"),
        (NUMBRIX, "2x2\n,\n1,2\n\n2x2\n,\n2,1\n", "..\n12\n\n..\n21\n"),
        (ZIP, "1 2 3\n- - -\n", "123\n...\n"),
    ];
    same.iter().for_each(|(notation, saved, typed)| assert_same(notation, saved, typed));
    assert_eq!(tempter("--legend door=E", "2 3 3\nS..\n..E\n").expect(0), "YES\n");
    assert_eq!(tempter("lengths --legend wall=null", "[['S',null],['.','D']]").expect(0), "2\n");
    let sheets = ",\nS,X\n\n,\nX,S\n\n,\nS,\n";
    assert_eq!(tempter("--rules stroke --crop none", sheets).expect(0), "YES\nYES\nYES\n");
}

#[test]
fn what_may_be_cells_or_mere_layout_is_refused() {
    let refused = [
        ("zip", "-  -\n2  1\n4  3\n-  -\n", "or only a line"),
        ("numbrix", "1..\n..4\n---\n.2.\n...\n", "or only a line"),
        ("zip", "| 1 | - |\n| - | - |\n| - | 2 |\n", "Markdown's rule"),
        ("zip", "|1|2\n|3|4\n", "may be fences"),
        ("zip", "[1 0 0; 0 0 2]\n", "one row or several"),
        ("zip", "[1, 0, 0,\n 0, 0, 2]\n", "one row or several"),
        ("zip", "1  \n2  \n  4\n  3\n", "odd gap"),
        ("zip", "1,,,\n,,,3\n\n,2,,\n,,,4\n", "this empty row"),
        ("stroke", "2 3\nS..\n...\n...\n", "it says 2x3"),
    ];
    for (game, text, why) in refused {
        assert_eq!(tempter(&format!("--rules {game}"), text).expect_error(why), "", "{text:?}");
    }
}

#[test]
fn a_doubt_names_both_readings_and_a_flag_or_a_size_settles_it() {
    let (zip, numbrix) = ("--rules zip", "--rules numbrix");
    // The flags, the sheet, the sides in doubt, and the grid with and without them.
    let doubts = [
        ("", "S,X,D\n,X,\n,,\n", "bottom", "SXD\n.X.\n...", "SXD\n.X."),
        ("", ",,\nS,X,D\n,X,\n", "top", "...\nSXD\n.X.", "SXD\n.X."),
        (zip, ",,,\n,,,1\n,2,4,\n,,3,5\n", "top,left", "....\n...1\n.24.\n..35", "..1\n24.\n.35"),
        (zip, "rules: zip\n1,,\n,2,\n", "right", "1..\n.2.", "1.\n.2"),
        (numbrix, "0,1,2\n0,0,0\n0,5,0\n0,0,9\n", "top", ".12\n...\n.5.\n..9", "...\n.5.\n..9"),
        (numbrix, "0,0,0\n1,0,5\n2,0,0\n", "left", "...\n1.5\n2..", "..\n.5\n.."),
        (numbrix, "1,2,3\n6,5,4\n0,0,0\n", "top", "123\n654\n...", "654\n..."),
    ];
    for (flags, sheet, sides, whole, cropped) in doubts {
        let show = |more: &str, input: &str| tempter(&format!("show {flags} {more}"), input);
        for (flag, typed) in [("--crop none".into(), whole), (format!("--crop {sides}"), cropped)] {
            assert_eq!(show("", sheet).expect_error(&format!("`{flag}`")), "");
            let expected = show("", typed).expect(0);
            assert_eq!(show(&flag, sheet).expect(0), expected, "{sheet:?} with {flag}");
            let size = format!("{}x{}", typed.lines().count(), typed.find('\n').unwrap());
            let sized = format!("{size}\n{}", sheet.trim_start_matches("rules: zip\n"));
            assert_eq!(show("", &sized).expect(0), expected, "{sized:?}");
        }
    }
    assert_eq!(tempter("lengths", "Maze,,\n,,\nS,X,D\n,X,\n").expect_error("--crop top"), "");
    let gapped = ",,1\n,,2\n\n,4,3\n\n";
    assert_eq!(tempter("count --rules zip", gapped).expect_error("--crop left"), "");
    assert_eq!(tempter("count --rules zip --crop none", gapped).expect_error("this empty row"), "");
    assert_eq!(tempter("lengths", "S\n\n\nD\n").expect_error("this empty row"), "");
    let spare_row = "2 3 4\n,,\nS,X,D\n,,\n";
    assert_eq!(tempter("", spare_row).expect_error("`--crop top` or `--crop bottom`"), "");
    assert_eq!(tempter("--crop top --path", spare_row).expect(0), "YES DRRU\n");
    for flag in ["--rules numbrix --from", "--rules zip --shape"] {
        let design = |crop| {
            tempter(&format!("design {flag} - --seed 1 --difficulty easy {crop}"), "X,,\n,,\n,,\n")
        };
        design("").expect_error("`--crop none`");
        design("--crop none").expect(0);
    }
    tempter("--crop middle", "").expect_error("top, bottom, left or right");
}
