//! Reading other moves, loops and links, and graphs as JSON.

use tempter::Puzzle;

use crate::common::reading::{MAZE, assert_refused};

#[test]
fn each_board_reads_back_from_its_json_and_its_text() {
    for json in [
        r#"{"rows":["S..","..D"],"adjacency":"knight","steps":1,"fences":[[[1,1],[2,3]]]}"#,
        r#"{"rows":["..",".."],"adjacency":"king","fill":true,"at":[[0,1,1]],"links":[[[1,1],[2,2]]]}"#,
        r#"{"rows":["..",".."],"adjacency":"king","loop":true,"fences":[[[1,2],[2,1]]]}"#,
        r#"{"rows":["S.",".."],"loop":true,"fill":true,"fences":[[[1,1],[1,2]]]}"#,
        r#"{"rows":["S.",".."],"fill":true,"links":[[[1,2],[2,2]]]}"#,
        r#"{"edges":[[7,"7"],["7","a b"]],"nodes":[0],"start":7,"doors":["a b"],"at":[[1,"7"]]}"#,
        r#"{"edges":[[1,2]],"loop":true,"fill":true,"visit":[1],"links":[[1,2]],"name":"a"}"#,
        r#"{"edges":[],"nodes":["a","b"],"order":["b","a"]}"#,
    ] {
        let puzzle: Puzzle = json.parse().unwrap();
        assert_eq!(puzzle.to_json(), json);
        assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap(), puzzle, "{puzzle}");
    }
}

#[test]
fn bad_combinations_name_the_key() {
    assert_refused(
        &MAZE,
        &[
            (r#"{"rows":["SD"],"loop":true}"#, "`loop` cannot go with a door"),
            (r#"{"rows":[".."],"loop":true,"order":[[1,1]]}"#, "`loop` cannot go with `order`"),
            (r#"{"rows":[".."],"loop":true,"at":[[0,1,1]]}"#, "`loop` cannot go with `at`"),
            (r#"{"rows":["..",".."],"links":[[[1,1],[2,2]]]}"#, "`links`: row 1, column 1 and"),
            (r#"{"rows":[".."],"adjacency":"queen"}"#, "expected one of `sides`, `king`, `knight`"),
            (r#"{"rows":[".."],"start":[1,1]}"#, "`start` needs `edges`"),
            (r#"{"rows":[".."],"edges":[]}"#, "`rows` cannot go with `edges`"),
            (r#"{"edges":[[1,2]],"adjacency":"sides"}"#, "`adjacency` cannot go with `edges`"),
            (r#"{"edges":[[1,2]],"fences":[]}"#, "`fences` cannot go with `edges`"),
            (r#"{"edges":[[1,2]],"doors":[2],"loop":true}"#, "`loop` cannot go with a door"),
            (r#"{"edges":[[1,2]],"doors":[2],"start":2}"#, "`start`: node 2 is also in `doors`"),
            (r#"{"edges":[[1,2]],"visit":["1"]}"#, r#"`visit`: the graph has no node "1""#),
            (r#"{"edges":[[1,2],[2,3]],"links":[[1,3]]}"#, "node 1 and node 3 are no neighbours"),
            (r#"{"edges":[[1,2,5]]}"#, "has no weight"),
            (r#"{"edges":[[1,-2]]}"#, "expected a node: a whole number from 0, or a string"),
            (r#"{"edges":[]}"#, "a graph has from 1 to"),
            ("rules: maze\nloop: true\nS.\n.D", "`loop` cannot go with a door"),
            ("rules: maze\nadjacency: knight\nS| .\n.  D", "`adjacency`: row 1, column 1 and"),
        ],
    );
}
