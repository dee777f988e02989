//! The check and the hint from a player's marks.

use std::collections::BTreeSet;

use tempter::design::Style;
use tempter::grade::{Fact, Marks, Role, Status};
use tempter::{Game, Limits, Position, Puzzle};

use crate::common::puzzles::{neighbours, solutions_of};
use crate::common::{Scratch, json_lines, task, tempter};
use crate::levels::{GAMES, graded, holds, pack, with_lengths};

/// Designed levels of each game and grade, and random puzzles with every rule, each with its only path.
fn levels() -> impl Iterator<Item = (Puzzle, Vec<Position>)> {
    let designed = GAMES.into_iter().flat_map(|game| pack(game, (6, 6), 12, Style::default()));
    let random = with_lengths(52, 4000).filter_map(|puzzle| {
        let [path] = solutions_of(task(&puzzle)).try_into().ok()?;
        Some((puzzle, path))
    });
    designed.map(|it| (it.puzzle, it.solution.positions().collect())).chain(random)
}

/// Each fact that can be stated of the grid, with numbers a little out of range too.
fn facts(puzzle: &Puzzle, cells: usize, random: &mut fastrand::Rng) -> Vec<Fact> {
    let mut facts = Vec::new();
    for at in puzzle.positions() {
        for next in puzzle.positions().filter(|next| neighbours(puzzle, at).contains(next)) {
            let fact = if random.u8(..8) > 0 { Fact::Link } else { Fact::NoLink };
            facts.push(fact(at, next));
        }
        let mut number = || random.u64(..cells as u64 + 2);
        facts.extend([Fact::Number(number(), at), Fact::Number(number(), at)]);
        let ends = [Fact::Start, Fact::NoStart, Fact::End, Fact::NoEnd].map(|fact| fact(at));
        let rare = [&[Fact::NoNumber(number(), at)], &ends[..]].concat();
        facts.extend(random.choice(rare));
    }
    facts
}

/// Some marks that are true of the path.
fn right_marks(puzzle: &Puzzle, path: &[Position], random: &mut fastrand::Rng) -> Vec<Fact> {
    let numbers = (1..).zip(path).map(|(number, &at)| Fact::Number(number, at));
    let mut marks = facts(puzzle, path.len(), random);
    marks.extend(numbers.filter(|_| matches!(puzzle.game(), Some(Game::Numbrix | Game::Hidato))));
    marks.retain(|&fact| holds(fact, path));
    random.shuffle(&mut marks);
    marks.truncate(random.usize(..=marks.len()) / random.usize(1..4));
    marks
}

#[test]
fn a_check_blames_every_wrong_mark_and_no_right_one() {
    let (random, mut rules, mut kinds) =
        (&mut fastrand::Rng::with_seed(1), BTreeSet::new(), BTreeSet::new());
    for (puzzle, path) in levels() {
        for strays in [0, 1, 1, 2, 3, 9] {
            let mut marks = right_marks(&puzzle, &path, random);
            marks.extend(random.fork().choose_multiple(facts(&puzzle, path.len(), random), strays));
            let given = Marks::from_iter(marks.clone());
            let check = task(&puzzle).check(&given, &Limits::default()).unwrap();
            let is_wrong = |&mark: &Fact| !holds(mark, &path);
            let wrong = Vec::from_iter(marks.iter().copied().filter(is_wrong));
            let blamed = Vec::from_iter(check.mistakes.iter().map(|it| it.mark));
            assert_eq!(blamed, wrong, "\n{puzzle}");
            assert_eq!(check.status == Status::Wrong, !wrong.is_empty());
            for breach in &check.breaches {
                assert!(breach.marks.iter().any(is_wrong), "{breach:?} {marks:?}\n{puzzle}");
                rules.insert(breach.rule);
            }
            let review = task(&puzzle).review(&given).unwrap();
            assert_eq!(review.is_solved, check.status == Status::Solved, "{marks:?}\n{puzzle}");
            kinds.extend(check.mistakes.iter().map(|it| it.breaks_rule));
        }
    }
    let all = "apart blocked count denied ends fork length loop order range twice";
    assert_eq!((Vec::from_iter(rules).join(" "), kinds.len()), (all.into(), 2));
}

#[test]
fn a_line_of_full_length_is_solved_or_breaks_a_rule() {
    let (random, mut lines) = (&mut fastrand::Rng::with_seed(2), [0, 0]);
    for (puzzle, path) in levels().filter(|(_, path)| (2..12).contains(&path.len())) {
        for _ in 0..20 {
            let mut line = vec![path[0]];
            while line.len() < path.len() {
                let around = neighbours(&puzzle, line[line.len() - 1]);
                let is_next = |at: &Position| around.contains(at) && !line.contains(at);
                let onward = Vec::from_iter(puzzle.positions().filter(is_next));
                let Some(next) = random.choice(onward) else { break };
                line.push(next);
            }
            let mut marks = Marks::default();
            marks.push_line(line.iter().copied());
            let review = puzzle.task().unwrap().review(&marks).unwrap();
            assert_eq!(review.is_solved, line == path, "{line:?}\n{puzzle}");
            if line.len() == path.len() {
                assert_eq!(review.breaches.is_empty(), review.is_solved, "{line:?}\n{puzzle}");
                lines[usize::from(review.is_solved)] += 1;
            }
        }
    }
    assert!(lines[0] > 100 && lines[1] > 100, "{lines:?}");
}

#[test]
fn hints_are_true_and_lead_from_any_marks_to_the_solution() {
    let (random, mut roles) = (&mut fastrand::Rng::with_seed(3), BTreeSet::new());
    for (index, (puzzle, path)) in levels().enumerate() {
        let (task, limits) = (task(&puzzle), Limits::default());
        let mut marks = right_marks(&puzzle, &path, random);
        marks.truncate(if index % 2 == 0 { 0 } else { usize::MAX });
        marks.extend(random.fork().choice(facts(&puzzle, path.len(), random)));
        while let Some(hint) = task.advise(&Marks::from_iter(marks.clone()), &limits).unwrap().hint
        {
            let context = format!("{hint}\n{marks:?}\n{puzzle}");
            assert!(!hint.steps.is_empty(), "{context}");
            assert_ne!(hint.adds.is_empty(), hint.removes.is_empty(), "{context}");
            let is_news = |it: &Fact| holds(*it, &path) && !marks.contains(it);
            assert!(hint.adds.iter().all(is_news), "{context}");
            for step in &hint.steps {
                let is_true = step.facts.iter().all(|&fact| holds(fact, &path));
                match step.role {
                    Role::Deduction => assert!(is_true, "{context}"),
                    Role::Mistake | Role::Supposition => assert!(!is_true, "{context}"),
                    _ => {}
                }
                roles.insert(format!("{:?}", step.role));
                assert_in_the_players_words(&step.caption, &puzzle);
            }
            marks.retain(|mark| !hint.removes.contains(mark));
            marks.extend(hint.adds);
        }
        let links = task.review(&Marks::from_iter(marks)).unwrap().links;
        assert_eq!(links.len() + 1, path.len());
        assert!(links.iter().all(|it| holds(Fact::Link(it.0, it.1), &path)));
    }
    assert_eq!(roles.len(), 5, "{roles:?}");
}

#[test]
fn next_moves_draw_one_line_from_the_start_by_true_steps_no_harder_than_the_level() {
    let mut longest = 0;
    for (puzzle, path) in levels().filter(|(_, path)| path.len() > 1) {
        let (task, limits, grade) =
            (task(&puzzle), Limits::default(), graded(&puzzle).unwrap().grade);
        let mut marks = Marks::default();
        while let Some(hint) = task.advise_next_move(&marks, &limits).unwrap().hint {
            let (known, context) =
                (task.review(&marks).unwrap(), format!("{hint}\n{marks:?}\n{puzzle}"));
            let has_link =
                |it: &&[Position]| known.links.contains(&(it[0].min(it[1]), it[0].max(it[1])));
            let next = match hint.adds[0] {
                Fact::Link(..) => {
                    path.windows(2).find(|it| !has_link(it)).map(|it| Fact::Link(it[0], it[1]))
                }
                _ => (1..)
                    .zip(path.clone())
                    .find(|it| !known.numbers.contains(it))
                    .map(|(n, at)| Fact::Number(n, at)),
            };
            assert_eq!(hint.adds, [next.unwrap()], "{context}");
            assert!(!hint.steps.is_empty() && hint.grade <= Some(grade), "{context}");
            let deductions = hint.steps.iter().filter(|step| step.role == Role::Deduction);
            assert!(deductions.flat_map(|it| &it.facts).all(|&it| holds(it, &path)), "{context}");
            longest = longest.max(hint.steps.len());
            marks.extend(hint.adds);
        }
        assert!(task.review(&marks).unwrap().is_solved, "\n{puzzle}");
    }
    assert!(longest > 5);
}

fn assert_in_the_players_words(caption: &str, puzzle: &Puzzle) {
    let most = match puzzle.game() {
        Some(Game::Zip | Game::Stroke) if !caption.contains("wrong") => puzzle.clues().count(),
        _ => usize::MAX,
    };
    for word in caption.split([' ', ',', '.', ':']) {
        let is_cell = word.starts_with('r') && word.contains(|it: char| it.is_ascii_digit());
        assert!(!["way", "ways", "link", "links"].contains(&word) && !is_cell, "{caption}");
        assert!(word.parse().unwrap_or(0_usize) <= most, "{caption}\n{puzzle}");
    }
}

#[test]
fn a_hint_is_no_harder_than_its_level_and_near_the_last_mark() {
    for (puzzle, _) in levels().take(48) {
        let (grade, mut marks) = (graded(&puzzle).unwrap().grade, Marks::default());
        while let Some(hint) = task(&puzzle).advise(&marks, &Limits::default()).unwrap().hint {
            assert!(hint.grade <= Some(grade), "{hint}\n{puzzle}");
            marks.extend(hint.adds);
        }
    }
    let level: Puzzle = include_str!("../../models/zip.txt").parse().unwrap();
    for corner in [Position::new(1, 6), Position::new(6, 1)] {
        let mut marks = Marks::default();
        marks.push_line([corner]);
        let hint = level.task().unwrap().advise(&marks, &Limits::default()).unwrap().hint;
        assert_eq!(hint.unwrap().steps[0].cells, [corner]);
    }
}

#[test]
fn the_command_takes_marks_as_people_save_them_and_names_what_is_wrong_with_a_file() {
    let scratch = Scratch::new();
    scratch.write("level.txt", "rules: numbrix\n1 . .\n. 5 .\n7 . .\n");
    let with =
        |marks: &[u8], flags| scratch.tempter(&format!("grade level.txt --marks - {flags}"), marks);
    let marks = r#"[{"fact": "number", "cells": [[1, 3]], "number": 9}, {"fact": "number", "cells": [[3, 3]], "number": 5}]"#;
    let said = "wrong\nThe 9 at r1c3 is wrong.\nThe 5 at r3c3 is wrong. 5 is there twice.\n";
    let utf16 =
        Vec::from_iter(format!("\u{FEFF}{marks}\r\n").encode_utf16().flat_map(u16::to_le_bytes));
    for saved in [marks.as_bytes(), format!("\u{FEFF}{marks}").as_bytes(), &utf16] {
        assert_eq!(with(saved, "").expect(0), said);
    }
    let json = &json_lines(&with(marks.as_bytes(), "--json").expect(0))[0];
    assert_eq!(json["mistakes"][0]["breaks_rule"], false);
    assert_eq!(json["mistakes"][1]["breaks_rule"], true);
    assert_eq!(json["hint"]["removes"][0], json["mistakes"][0]["mark"]);

    with(br#"[{"fact": "path", "cells": [[1, 1], [2, 2]]}]"#, "").expect_error("are no neighbours");
    with(br#"[{"fact": "path", "cells": [[1, 1], [1, 2], [1, 1]]}]"#, "")
        .expect_error("turns back");
    with(br#"[{"fact": "start", "cells": [[4, 1]]}]"#, "").expect_error("outside the grid");
    with(br#"[{"fact": "start", "cells": [["1", 1]]}]"#, "")
        .expect_error("expected a row or a column");
    with(br#"[{"fact": "lnik"}]"#, "").expect_error("line 1 column");
    tempter("grade --marks -", "").expect_error("cannot both");
    scratch.write("marks.json", "[]");
    let command = "grade --rules numbrix --marks marks.json";
    scratch.tempter(command, "1 . .\n. . 6\n. . .").expect_error("has several");
}
