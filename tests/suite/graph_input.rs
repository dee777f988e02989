//! Reading graphs from TSPLIB, DIMACS and lists of edges, and writing them for Graphviz.

use tempter::{Notation, Puzzle};

use crate::common::mazes::Dice;
use crate::common::reading::{MAZE, assert_refused, damaged, puzzles};
use crate::common::{open_case, tempter};

const EDGES: Notation = {
    let mut notation = MAZE;
    notation.edges = true;
    notation
};

const HCP: &str = "NAME : kite\nCOMMENT : a: b\nTYPE : HCP\nDIMENSION : 4\n\
                   EDGE_DATA_FORMAT : EDGE_LIST\nEDGE_DATA_SECTION\n1 2\n 3  2 \n1 3\n-1\nEOF\n";
const COL: &str = "c A kite\nc\np edge 4 3\ne 1 2\nc between\ne 3 2\ne 1 3\nl 2\nt 3 1\n";
const CSV: &str = "Source,Target\nNew York,\"Washington, \"\"DC\"\"\"\n7,New York\n007,7\n";

/// Each text must give this puzzle, however it was saved.
#[track_caller]
fn assert_read(notation: &Notation, texts: &[&str], json: &str) {
    let expected = Ok(vec![json.parse::<Puzzle>().unwrap()]);
    for text in texts {
        let on_windows = format!("\u{FEFF}{}\r\n", text.replace('\n', "\r\n"));
        let utf_16 = Vec::from_iter(on_windows.encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [text.as_bytes(), text.trim_end().as_bytes(), on_windows.as_bytes(), &utf_16] {
            assert_eq!(puzzles(notation, bytes), expected, "{text:?}");
        }
    }
}

#[test]
fn tsplib_asks_for_a_loop_through_every_node() {
    let json = r#"{"edges":[[1,2],[1,3],[2,3]],"nodes":[4],"loop":true,"fill":true,"name":"kite"}"#;
    let adjacent = "NAME: kite\nDIMENSION:4\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n\
                    1 2\n3 -1\n2 1 3 -1\n4 -1\n-1\n";
    assert_read(&MAZE, &[HCP, &HCP.replace("EOF\n", ""), &HCP.replace("-1\n", ""), adjacent], json);
    let fixed = ["FIXED_EDGES :", "FIXED_EDGES_SECTION"]
        .map(|it| HCP.replace("EOF", &format!("{it}\n3 1\n-1")));
    assert_read(&MAZE, &[&fixed[0], &fixed[1]], &json.replace('}', r#","links":[[1,3]]}"#));
    assert_eq!(puzzles(&MAZE, HCP.repeat(2)).unwrap().len(), 2);
    assert_refused(
        &MAZE,
        &[
            (
                &HCP.replace("HCP", "TSP"),
                "line 3, column 1: this TSPLIB file is of the type \"TSP\"",
            ),
            (&HCP.replace("HCP", "TOUR"), "a tour is a solution"),
            (&HCP.replace(": 4", ": 2"), "line 8, column 2: there is no node 3"),
            (&HCP.replace(": 4", ": 99999999999"), "a graph has from 1 to 1000000 nodes"),
            (&HCP.replace("DIMENSION : 4\n", ""), "`DIMENSION : N`"),
            (&HCP.replace("1 3", "0 3"), "by the header they are 1 to 4"),
            (&HCP.replace("1 3", "1 3 5"), "weights are not read"),
            (&HCP.replace("1 3", "1"), "expected the two nodes"),
            (&HCP.replace("EOF", "2 4"), "expected FIXED_EDGES or EOF"),
            (&HCP.replace("-1\nEOF\n", ""), "is it cut short?"),
        ],
    );
}

#[test]
fn dimacs_has_the_contests_length_and_ends() {
    let json = r#"{"edges":[[1,2],[1,3],[2,3]],"nodes":[4],"start":3,"doors":[1],"steps":2}"#;
    let forms =
        [COL.replace("edge ", ""), COL.replace("edge", "col"), COL.replace("l 2", "e 2 1\nl 2")];
    assert_read(&MAZE, &[COL, &forms[0], &forms[1], &forms[2]], json);
    assert_eq!(puzzles(&MAZE, COL.repeat(2)).unwrap().len(), 2);
    let free = tempter("show", COL.replace("t 3 1", "")).stderr;
    assert!(free.contains("a path and its reverse count as two"), "{free}");
    assert_refused(
        &MAZE,
        &[
            (
                &COL.replace("4 3", "4 4"),
                "line 3, column 1: the header says 4 edges, but there are 3",
            ),
            (&COL.replace("4 3", "2 3"), "there is no node 3"),
            (&COL.replace("4 3", "4 4000001"), "at most 4000000 edges"),
            (&COL.replace("p edge 4 3\n", ""), "expected `p edge N M`"),
            (&COL.replace("e 1 3", "e 1 3 2.5"), "this edge has a weight"),
            (&COL.replace("e 1 3", "a 1 3"), "directions are not read"),
            (&COL.replace("t 3 1", "t 3 3"), "the two ends are one node"),
            (&COL.replace("t 3 1", "l 3"), "once each"),
            ("p sp 2 1\na 1 2 7\n", "this graph has arcs"),
            ("c format: tempter-cnf 1\np cnf 1 1\n1 0\n", "this is a formula"),
        ],
    );
}

#[test]
fn a_title_that_only_begins_like_a_graph_stays_a_title() {
    assert_read(&MAZE, &["NAME: mine\ncase one\n1 2 1\nSD\n"], "1 2 1\nSD");
}

#[test]
fn a_list_of_edges_is_read_as_programs_and_people_write_it() {
    let texts = [
        "a b\nb 7\n",
        "# by hand\n\n  a   b # the first, of two\nb\t7\n",
        "a b {}\nb 7 {}\n",
        "a,b,{}\nb,7,{}\n",
        "a\tb\t\nb\t7\t\n",
        "To;From\na; b;;\n;;\n\"b\";\"7\"\n",
        "source target\n\"a\" b\nb 7\nb a\n7 7\n",
    ];
    assert_read(&EDGES, &texts, r#"{"edges":[["a","b"],["b",7]]}"#);
    let cities = r#"{"edges":[["New York","Washington, \"DC\""],[7,"New York"],["007",7]]}"#;
    assert_read(&EDGES, &[CSV], cities);
    assert_read(&EDGES, &["Gate #1,C#"], r#"{"edges":[["Gate #1","C#"]]}"#);
    assert_read(&EDGES, &["x y\na b\nb c"], r#"{"edges":[["x","y"],["a","b"],["b","c"]]}"#);
    assert!(
        tempter("show --edges", CSV).stderr.contains("skipped line 1 as the names of the columns")
    );
    assert_refused(
        &EDGES,
        &[
            ("# none\n", "the input holds no edge"),
            ("a b\nb c 2.5\n", "line 2, column 1: this line has 3 fields"),
            ("source,target,weight\na,b,1\n", "weights are not read"),
            ("a b {'weight': 1, 'red': True}\n", "this edge has attributes"),
            ("a -> b\n", "directions are not read"),
            ("a,b\nNew York\n", "expected two names with ','"),
            ("a,\"b\n", "a closing `\"` is missing"),
            ("Stadt,Nachbar\na,b\nb,c\n", "or the names of the columns"),
            ("u v\n1 2\n2 3\n", "or the names of the columns"),
            ("source,target\nsource,a\n", "or the names of the columns"),
        ],
    );
    assert!(puzzles(&EDGES, b"K\xF6ln Bonn").unwrap_err().contains("save the file as UTF-8"));
    for list in [
        "1 2\n2 3\n3 1\n",
        "0 1\n1 2\n",
        "0 1 {}\n1 2 {}\n",
        "2,5\n5,7\n7,9\n",
        "source,target\n1,2\n2,3\n",
        "Oslo,Bergen\nBergen,Molde\n",
        "a b\nb c\n",
    ] {
        tempter("longest", list).expect_error("--edges");
    }
}

#[test]
fn damaged_graphs_never_panic_the_readers() {
    let mut dice = Dice::new(1);
    let mut read = 0;
    for (notation, text) in [(&MAZE, HCP), (&MAZE, COL), (&EDGES, CSV)].repeat(2000) {
        let bytes = damaged(text.as_bytes(), 5, b"012-1 ,\"#:\n\n{}", &mut dice);
        read += usize::from(puzzles(notation, bytes).is_ok());
    }
    assert!((1000..5000).contains(&read), "{read}");
}

#[test]
fn dot_takes_the_place_of_the_answer_and_keeps_its_exit_code() {
    let (bare, solved) = (tempter("show --dot", COL).expect(0), tempter("--dot", COL).expect(0));
    for dot in [&bare, &solved] {
        assert!(
            dot.starts_with("graph ") && dot.ends_with("}\n") && dot.matches(" -- ").count() == 3
        );
    }
    assert!(solved.contains("YES") && !bare.contains("YES"));
    let unknown = tempter("--dot --plain --memory 10MB", open_case(30, 600)).expect(3);
    assert!(unknown.contains("UNKNOWN") && unknown.ends_with("}\n"));
}

#[test]
fn a_tuple_is_one_name_and_a_contests_first_line_is_no_edge() {
    let json = r#"{"edges": [["(0, 0)", "(0, (1, 2))"], ["(0, 0)", "x"]]}"#;
    assert_read(
        &EDGES,
        &["(0, 0) (0, (1, 2)) {}\n(0, 0) x {}\n", "(0, 0),(0, (1, 2))\nx,(0, 0)\n"],
        json,
    );
    assert_refused(&EDGES, &[("4 3\n1 2\n2 3\n1 4\n", "or the numbers of nodes and edges")]);
    assert_read(&EDGES, &["4 2\n1 2\n2 5\n"], r#"{"edges": [[4, 2], [1, 2], [2, 5]]}"#);
}
