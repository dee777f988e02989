//! Reading other moves, loops and links, and graphs as JSON; and who refuses them.

use tempter::design::{self, DesignError, Style};
use tempter::grade::{GradeError, Marks, MarksError, PlayError};
use tempter::{Adjacency, Extension, Game, Limits, Notation, Puzzle};

use crate::common::reading::{MAZE, assert_refused, puzzles};
use crate::common::{Scratch, task, tempter};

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
            (r#"{"edges":[[1,2,5]]}"#, "weights are not read"),
            (r#"{"edges":[[1,-2]]}"#, "expected a node: a whole number from 0, or a string"),
            (r#"{"edges":[]}"#, "a graph has from 1 to"),
            ("rules: maze\nloop: true\nS.\n.D", "`loop` cannot go with a door"),
            ("rules: maze\nadjacency: knight\nS| .\n.  D", "`adjacency`: row 1, column 1 and"),
        ],
    );
}

#[test]
fn flags_act_before_the_clues_are_checked() {
    let diagonal = r#"{"rows":["..",".."],"adjacency":"knight","links":[[[1,1],[2,2]]]}"#;
    for (flags, input, expected) in [
        ("--adjacency king", diagonal, &*diagonal.replace("knight", "king")),
        ("--adjacency king", "links: [[[1,1],[2,2]]]\n..\n..", &diagonal.replace("knight", "king")),
        ("--adjacency knight", "..\n..", r#"{"rows":["..",".."],"adjacency":"knight"}"#),
        ("--loop", "2 2 4\nS.\n..", r#"{"rows":["S.",".."],"loop":true,"steps":4}"#),
        (
            "",
            "adjacency: king\nloop: true\n..",
            r#"{"rows":[".."],"adjacency":"king","loop":true}"#,
        ),
        (
            "--start 7 --door 1,2",
            r#"{"edges":[["1,2","7"]]}"#,
            r#"{"edges":[["1,2","7"]],"start":"7","doors":["1,2"]}"#,
        ),
        (
            r#"--start '"7"' --door 7"#,
            r#"{"edges":[[7,"7"]]}"#,
            r#"{"edges":[[7,"7"]],"start":"7","doors":[7]}"#,
        ),
    ] {
        assert_eq!(tempter(&format!("show --json {flags}"), input).expect(0).trim(), expected);
    }
    for (flags, input, message) in [
        ("--loop", "S.\n.D", "`loop` cannot go with a door"),
        ("--loop --door 1,1", r#"{"rows":[".."]}"#, "`loop` cannot go with a door"),
        ("--loop --rules numbrix", "1 . .\n. . .", "`loop` cannot go with `at`"),
        ("--adjacency knight", "+-+-+\n|S| |\n+ + +\n|  D|\n+-+-+", "a fence: row 1, column 1 and"),
        ("--adjacency sides", "S.\n..", "the maze has no door"),
        ("--start 1 --door 1", r#"{"edges":[[1,2]]}"#, "are both at node 1"),
        ("--strict --loop", "", "cannot be used with"),
    ] {
        tempter(&format!("show {flags}"), input).expect_error(message);
    }
}

#[test]
fn hidato_is_numbrix_with_a_kings_moves() {
    let json = r#"{"rows":["..X","..."],"adjacency":"king","fill":true,"at":[[0,1,1],[1,2,2]]}"#;
    let hidato = Notation { rules: Some(Game::Hidato), ..MAZE };
    let level = &puzzles(&hidato, "2 3\n1 - X\n- 2 -").unwrap()[0];
    assert_eq!((&*level.to_json(), level.game()), (json, Some(Game::Hidato)));
    assert_eq!(level.to_string(), "rules: hidato\n1 . X\n. 2 .\n");
    assert_eq!(json.replace("king", "knight").parse::<Puzzle>().unwrap().game(), None);
}

#[test]
fn the_rules_in_words_have_the_moves_and_the_loop() {
    let rules = |json: &str| json.parse::<Puzzle>().unwrap().rules();
    assert_eq!(
        rules(r#"{"rows":["S."],"adjacency":"king","loop":true,"fill":true}"#),
        "Draw one loop from S through every open cell, without entering a cell twice. \
         It moves as a king does: to any of the eight cells around."
    );
    assert_eq!(
        rules(r#"{"edges":[["a","b"]],"start":"a","fill":true}"#),
        "Draw one path from node a through every node, without entering a node twice. \
         It moves along the edges."
    );
}

#[test]
fn who_knows_only_four_moves_refuses_the_rest() {
    let (limits, scratch, knight) =
        (Limits::default(), Scratch::new(), Extension::Moves(Adjacency::Knight));
    for (json, extension) in [
        (r#"{"rows":["..",".."],"fill":true,"adjacency":"knight"}"#, knight),
        (r#"{"rows":["S.",".."],"fill":true,"loop":true}"#, Extension::Loop),
        (r#"{"rows":["S.","D."],"fill":true,"links":[[[1,1],[1,2]]]}"#, Extension::Links),
        (r#"{"edges":[[1,2]],"fill":true,"start":1,"doors":[2]}"#, Extension::Graph),
    ] {
        let (puzzle, marks) = (&json.parse().unwrap(), &Marks::default());
        let unplayable = MarksError::Extension(extension);
        assert_eq!(task(puzzle).grade(&limits), Err(GradeError::Extension(extension)));
        assert_eq!(task(puzzle).review(marks).err(), Some(unplayable.clone()));
        assert_eq!(task(puzzle).advise(marks, &limits).err(), Some(PlayError::Marks(unplayable)));
        let repaired = design::repair(puzzle, Style::default(), &limits);
        assert_eq!(repaired.err(), Some(DesignError::Extension(extension)));
        scratch.write("it", json);
        for command in ["dzn it", "grade it", "design --from it", "stress --input it -- none"] {
            scratch.tempter(command, "").expect_error(&extension.to_string());
        }
    }
    scratch.tempter("dzn --rules hidato", "1 .\n. 2").expect_error("a king's moves");
}

#[test]
fn paths_without_letters_print_as_cells_with_a_bar_between_them() {
    let printed =
        tempter("count --adjacency knight --steps 1 --limit 3 --path", "..X\nXX.").expect(0);
    let both = ["exactly 2 1,1 2,3 | 2,3 1,1\n", "exactly 2 2,3 1,1 | 1,1 2,3\n"];
    assert!(both.contains(&&*printed), "{printed}");
}
