//! `design --shape`, and booklets.

use std::collections::BTreeSet;

use tempter::design::{self, DesignError, Level, Shape, Style};
use tempter::grade::Grade;
use tempter::{Clue, Game, Limits, Position};

use crate::common::{Scratch, tempter};
use crate::levels::{GAMES, assert_unique, pack_on, runs, walls};

fn levels(game: Game, shape: &str, count: usize, style: Style) -> Vec<Level> {
    let levels = pack_on(game, &Shape::read(shape.as_bytes(), None).unwrap(), count, style);
    levels.iter().for_each(|level| assert_unique(game, level));
    levels
}

fn cells_with(sign: char, shape: &str) -> BTreeSet<Position> {
    let row = |(row, line): (usize, &str)| {
        Vec::from_iter(line.match_indices(sign).map(|(index, _)| Position::new(row, index + 1)))
    };
    (1..).zip(shape.lines()).flat_map(row).collect()
}

#[test]
fn levels_keep_their_shape_and_only_one_stroke_adds_walls() {
    // In the second, both ends of every path are caught in dead ends.
    let shapes =
        ["X....X\n......\n......\n......\nXX..XX", "X......X\n........\nX......X\nX......X"];
    for shape in shapes {
        // On a king's board, exhaustive search takes too long for shapes of this size.
        for game in GAMES.into_iter().filter(|&it| it != Game::Hidato) {
            for Level { puzzle, .. } in levels(game, shape, 2, Style::default()) {
                let (walls, outside) = (walls(&puzzle), cells_with('X', shape));
                assert!(walls == outside || game == Game::Stroke && walls.is_superset(&outside));
            }
        }
    }
    // No path fills this one, so the level needs a wall from the outset.
    levels(Game::Stroke, ".X...\n...X.\n.....\n.....\n.....", 1, Style::default());
}

#[test]
fn the_clues_stand_on_exactly_the_marked_cells_at_every_grade() {
    let (dense, sparse) =
        ("?.?.?\n.?.?.\n?...?\n.?.?.\n?.?.?", "??..??\n?....?\n..??..\n?....?\n??..??");
    for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
        let zip = if grade == Grade::Easy { dense } else { sparse };
        let numbrix = "?...?\n.....\n..?.?\n?....\n..?..";
        for (game, shape) in [(Game::Zip, zip), (Game::Numbrix, numbrix)] {
            let level = levels(game, shape, 1, Style::default().grade(grade)).remove(0);
            assert_eq!(level.grade, grade);
            let places = level.puzzle.clues().map(|clue| match clue {
                Clue::Waypoint(at) | Clue::At(_, at) => at,
                _ => panic!("{clue}"),
            });
            assert_eq!(BTreeSet::from_iter(places), cells_with('?', shape));
        }
    }
}

#[test]
fn a_hidato_keeps_a_shape_that_only_diagonals_fill_and_has_its_ends_on_a_pattern() {
    let (shape, style) = (".X...\nX....\n...X.", Style::default().grade(Grade::Easy));
    assert_eq!(walls(&levels(Game::Hidato, shape, 2, style)[0].puzzle), cells_with('X', shape));
    let pattern = "?..?\n.??.\n?..?";
    assert_eq!(levels(Game::Hidato, pattern, 2, style)[0].puzzle.clues().count(), 6);
}

#[test]
fn a_level_has_the_fences_of_its_shape_and_no_others() {
    let (bare, marked) = (
        ". ._ ._ . .\n. . . .| .\n. . . .| .\n. . . . .",
        "? ._ ?_ . ?\n. . . .| .\n. ? . ?| .\n? . . . ?",
    );
    let read = |text: &str| Shape::read(text.as_bytes(), None).unwrap();
    let drawn = runs(&format!("rules: numbrix\n{bare}").parse().unwrap());
    for (game, shape) in GAMES.map(|game| (game, bare)).into_iter().chain([(Game::Zip, marked)]) {
        for level in pack_on(game, &read(shape), 2, Style::default().grade(Grade::Easy)) {
            assert_eq!(runs(&level.puzzle), drawn, "\n{}", level.puzzle);
        }
    }
    assert_eq!(read(".|.|X\n.|.|."), read("..X\n..."));
}

#[test]
fn a_shape_that_no_level_can_have_is_refused_with_the_reason() {
    let refusals = [
        ("zip", "..X..\n..X..", "it falls apart"),
        ("zip", ".X.\n...\n.X.\n...\n.X.", "of one colour"),
        ("numbrix", ".X.X\n....\nX.X.", "dead ends"),
        ("stroke", "...X...", "even with walls added"),
        ("stroke", "?..\n...", "no clues to put on `?`"),
        ("zip", "?..\n...", "a `?` for each end"),
        ("zip", "?..\n.?.", "starts and ends on a `?`"),
        ("zip --symmetric", "X..\n...", "after half a turn"),
        ("zip --symmetric", ".| . .\n. . .", "after half a turn"),
        ("zip", ".| . .\n.| . .", "it falls apart"),
        ("hidato", "?..\n...", "a `?` for each end"),
        ("hidato", ".X.\nX.X\n.X.", "these are all dead ends"),
        ("zip", "...\n.S.", "a shape has `.` inside"),
        ("zip", "", "a shape is one grid"),
        ("zip", ".X..\n...X\n...X", "each dead end (row 1, column 1; row 1, column 4)"),
        ("zip", "XX\nX.", "at least 2 inside"),
    ];
    for (game, shape, reason) in refusals {
        tempter(&format!("design --rules {game} --shape - --seed 1"), shape).expect_error(reason);
    }
}

#[test]
fn a_grade_that_a_pattern_cannot_give_is_an_error_that_says_what_was_found() {
    let shortfall = |shape: &str, wanted| {
        let (shape, style) =
            (Shape::read(shape.as_bytes(), None).unwrap(), Style::default().grade(wanted));
        design::pack(Game::Numbrix, &shape, 1, style, &Limits::default()).unwrap().shortfall
    };
    let pattern = |wanted, found| Some(DesignError::Pattern { wanted, found });
    assert_eq!(shortfall("???\n???", Grade::Hard), pattern(Grade::Hard, Some(Grade::Easy)));
    assert_eq!(shortfall("...\n.?.\n...", Grade::Easy), pattern(Grade::Easy, None));
}

#[test]
fn a_booklet_has_each_level_and_its_solution_under_one_number() {
    let scratch = Scratch::new();
    let pack =
        scratch.tempter("design --rules zip --size 4x4 --count 2 --seed 1 --booklet made.html", "");
    let pack = pack.expect(0);
    assert_eq!(scratch.tempter("show --booklet shown.html", &pack).expect(0), "");
    let page = scratch.read("made.html");
    assert_eq!(page, scratch.read("shown.html"));
    let (levels, solutions) = page.split_once("<h2>Solutions").unwrap();
    assert!(levels.contains("from 1 to the last number"));
    assert!(levels.contains("<b>2</b> <i>medium</i>"));
    assert!(solutions.contains("<b>1</b>") && solutions.contains("<b>2</b>"));
    assert!(!page.contains("http"));

    let named = r#"{"rows": ["S.", ".."], "fill": true, "name": "<script>&"}"#;
    scratch.tempter("show --booklet odd.html", named).expect(0);
    assert!(scratch.read("odd.html").contains("</b> &lt;script&gt;&amp; <i>several solutions</i>"));
}

#[test]
fn the_picture_of_a_solved_level_is_titled_for_the_level() {
    let level = r#"{"rows": ["S.."], "fill": true, "name": "Lane"}"#;
    assert!(tempter("--svg -", level).expect(0).contains("<title>Lane, solved</title>"));
}
