//! `grade` and `design`.

use std::collections::BTreeSet;

use tempter::design::{self, Band, DesignError, Level, Shape, Style};
use tempter::grade::{Fact, Grade, Graded, Grading};
use tempter::{Adjacency, Clue, Game, Length, Limits, Position, Puzzle, Tile};

use crate::common::puzzles::{random_boards, random_puzzles, solutions_of};
use crate::common::{Scratch, data, json_lines, task, tempter};

pub const GAMES: [Game; 4] = [Game::Zip, Game::Numbrix, Game::Stroke, Game::Hidato];
const GRADES: [Grade; 3] = [Grade::Easy, Grade::Medium, Grade::Hard];

/// Random puzzles with every rule, and some small ones with a king's moves. Every other one has a small T, and the rest are to be filled.
pub fn with_lengths(seed: u64, count: usize) -> impl Iterator<Item = Puzzle> {
    let is_kings = |it: &Puzzle| {
        it.adjacency() == Some(Adjacency::King) && it.unplayable_extension().is_none()
    };
    let kings = random_boards(seed, 3 * count, 10).filter(is_kings);
    (0..).zip(random_puzzles(seed, count, 16).chain(kings)).map(|(index, mut puzzle)| {
        puzzle.set_length(Some(if index % 2 == 0 {
            Length::Steps(index % 9)
        } else {
            Length::Fill
        }));
        puzzle
    })
}

pub fn graded(puzzle: &Puzzle) -> Option<Graded> {
    match task(puzzle).grade(&Limits::default()).unwrap() {
        Grading::One(graded) => Some(graded),
        _ => None,
    }
}

pub fn pack(game: Game, (rows, columns): (usize, usize), count: usize, style: Style) -> Vec<Level> {
    pack_on(game, &Shape::rectangle(rows, columns).unwrap(), count, style)
}

pub fn pack_on(game: Game, shape: &Shape, count: usize, style: Style) -> Vec<Level> {
    let pack = design::pack(game, shape, count, style, &Limits::default()).unwrap();
    assert_eq!((pack.levels().len(), pack.shortfall), (count, None), "{game}");
    pack.levels().collect()
}

pub fn assert_unique(game: Game, Level { puzzle, solution, .. }: &Level) {
    let path = Vec::from_iter(solution.positions());
    if game == Game::Hidato {
        for end in [0, path.len() - 1] {
            assert!(puzzle.clues().any(|it| it == Clue::At(end as u64, path[end])), "\n{puzzle}");
        }
    }
    assert_eq!(solutions_of(task(puzzle)), [path], "\n{puzzle}");
    assert_eq!(puzzle.game(), Some(game));
}

pub fn walls(puzzle: &Puzzle) -> BTreeSet<Position> {
    puzzle.positions().filter(|&at| puzzle.tile(at) == Tile::Wall).collect()
}

pub fn holds(fact: Fact, path: &[Position]) -> bool {
    let joins = |one, other| path.windows(2).any(|it| it == [one, other] || it == [other, one]);
    match fact {
        Fact::Link(one, other) => joins(one, other),
        Fact::NoLink(one, other) => !joins(one, other),
        Fact::Number(number, at) => path.get((number as usize).wrapping_sub(1)) == Some(&at),
        Fact::NoNumber(number, at) => !holds(Fact::Number(number, at), path),
        Fact::Start(at) => path[0] == at,
        Fact::NoStart(at) => path[0] != at,
        Fact::End(at) => path.last() == Some(&at),
        Fact::NoEnd(at) => path.last() != Some(&at),
        _ => unreachable!(),
    }
}

#[test]
fn grade_counts_as_exhaustive_search_does_and_states_only_true_facts() {
    let mut seen = BTreeSet::new();
    for puzzle in with_lengths(51, 3000) {
        let task = task(&puzzle);
        match (task.grade(&Limits::default()).unwrap(), &solutions_of(task)[..]) {
            (Grading::NoSolution, []) | (Grading::Several, [_, _, ..]) => {}
            (Grading::One(graded), [path]) => {
                let mut facts = graded.deductions.iter().flat_map(|step| &step.facts);
                assert!(facts.all(|&fact| holds(fact, path)), "\n{puzzle}");
                seen.insert(graded.grade);
            }
            (grading, _) => panic!("{grading:?}\n{puzzle}"),
        }
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn a_level_has_the_same_grade_and_score_in_all_eight_orientations() {
    let levels = GAMES.into_iter().flat_map(|it| pack(it, (5, 6), 6, Style::default()));
    for Level { puzzle, grade, score, .. } in levels {
        let mut image = puzzle;
        for turn in 0..8 {
            let columns = image.columns();
            image = match turn % 2 {
                0 => mapped(&image, |at| Position::new(at.column, at.row)),
                _ => mapped(&image, |at| Position::new(at.row, columns + 1 - at.column)),
            };
            assert_eq!(
                graded(&image).map(|it| (it.grade, it.score)),
                Some((grade, score)),
                "\n{image}"
            );
        }
    }
}

fn mapped(puzzle: &Puzzle, to: impl Fn(Position) -> Position) -> Puzzle {
    let corner = puzzle.positions().map(&to).max().unwrap();
    let mut image = Puzzle::new(corner.row, corner.column).unwrap();
    image.set_length(puzzle.length());
    image.set_adjacency(puzzle.adjacency().unwrap()).unwrap();
    puzzle.positions().for_each(|at| image.set_tile(to(at), puzzle.tile(at)).unwrap());
    for clue in puzzle.clues() {
        let clue = match clue {
            Clue::Waypoint(at) => Clue::Waypoint(to(at)),
            Clue::At(second, at) => Clue::At(second, to(at)),
            Clue::Fence(one, other) => Clue::Fence(to(one), to(other)),
            _ => unreachable!(),
        };
        image.add(clue).unwrap();
    }
    image
}

#[test]
fn small_levels_have_one_solution_by_exhaustive_search_and_the_grade_asked_for() {
    for (game, grade) in GAMES.into_iter().flat_map(|game| GRADES.map(|grade| (game, grade))) {
        let size = match game {
            Game::Stroke => (5, 6),
            Game::Hidato => (3, 5),
            _ => (4, 5),
        };
        for level in pack(game, size, 3, Style::default().grade(grade)) {
            assert_unique(game, &level);
            let puzzle = level.puzzle;
            assert_eq!(graded(&puzzle).unwrap().grade, grade);
            assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap(), puzzle);
            assert!(10 * walls(&puzzle).len() <= 3 * puzzle.cells());
            assert!(game == Game::Zip || puzzle.doors().len() == 0);
        }
    }
}

#[test]
fn a_medium_or_hard_level_keeps_no_clue_that_it_could_lose() {
    let games = [Game::Zip, Game::Numbrix, Game::Hidato].into_iter();
    for (game, grade) in games.flat_map(|it| [(it, Grade::Medium), (it, Grade::Hard)]) {
        for Level { puzzle, .. } in pack(game, (6, 6), 3, Style::default().grade(grade).seed(2)) {
            let may_go = |clue: &Clue| match *clue {
                Clue::Waypoint(at) => puzzle.tile(at) == Tile::Free,
                Clue::At(second, _) => game == Game::Numbrix || ![0, 35].contains(&second),
                _ => false,
            };
            for clues in puzzle.clues().filter(may_go).map(|it| vec![it]).chain(runs(&puzzle)) {
                let mut fewer = puzzle.clone();
                assert!(clues.iter().all(|&clue| fewer.remove(clue)));
                assert!(graded(&fewer).is_none_or(|it| it.grade > grade), "{clues:?}\n{puzzle}");
            }
        }
    }
}

/// The fences, with those together that hang together at their ends.
pub fn runs(puzzle: &Puzzle) -> Vec<Vec<Clue>> {
    let corners = |clue: &Clue| match *clue {
        Clue::Fence(one, at) => vec![at, Position::new(one.row + 1, one.column + 1)],
        _ => Vec::new(),
    };
    let mut runs: Vec<Vec<Clue>> = Vec::new();
    for fence in puzzle.clues().filter(|it| matches!(it, Clue::Fence(..))) {
        let touches = |run: &mut Vec<Clue>| {
            run.iter().flat_map(corners).any(|at| corners(&fence).contains(&at))
        };
        let joined = runs.extract_if(.., touches).flatten().chain([fence]).collect();
        runs.push(joined);
    }
    runs
}

#[test]
fn a_zips_fences_come_in_runs() {
    for symmetric in [false, true] {
        let levels = pack(Game::Zip, (6, 7), 12, Style { symmetric, ..Style::default() });
        let runs = Vec::from_iter(levels.iter().flat_map(|level| runs(&level.puzzle)));
        assert!(runs.len() >= 12 && runs.iter().all(|run| run.len() >= 2), "{runs:?}");
    }
}

#[test]
fn symmetric_levels_look_the_same_after_half_a_turn() {
    let turned = |at: Position| Position::new(7 - at.row, 8 - at.column);
    let style = Style { symmetric: true, ..Style::default() };
    for Level { puzzle, .. } in GAMES.into_iter().flat_map(|it| pack(it, (6, 7), 3, style)) {
        let places = puzzle.clues().map(|clue| match clue {
            Clue::Waypoint(at) | Clue::At(_, at) => [at, at],
            Clue::Fence(one, other) => [one, other],
            _ => unreachable!(),
        });
        let places: BTreeSet<_> =
            places.chain(walls(&puzzle).into_iter().map(|at| [at, at])).collect();
        let has_twin =
            |&[one, other]: &[Position; 2]| places.contains(&[turned(other), turned(one)]);
        assert!(!places.is_empty() && places.iter().all(has_twin), "\n{puzzle}");
    }
}

#[test]
fn a_pack_rises_and_is_the_same_on_any_number_of_threads() {
    let command = "design --rules zip --size 5x5 --count 12 --no-fences --seed 7 --json";
    let on = |jobs| tempter(&format!("{command} -j{jobs}"), "").expect(0);
    let output = on(1);
    assert_eq!(on(5), output);
    assert!(!output.contains("fences"));
    let (levels, grades) =
        (json_lines(&output), json_lines(&tempter("grade --json", &output).expect(0)));
    let rank =
        |grade: &serde_json::Value| GRADES.iter().position(|it| *grade == it.to_string()).unwrap();
    let ranks: Vec<_> =
        grades.iter().map(|it| (rank(&it["grade"]), it["score"].as_u64())).collect();
    assert!(ranks.is_sorted() && (ranks[3].0, ranks[4].0, ranks[8].0) == (0, 1, 2), "{ranks:?}");
    for (level, graded) in levels.iter().zip(&grades) {
        assert_eq!(level["notes"]["solution"], graded["path"]);
        assert_eq!(level["notes"]["grade"], graded["grade"]);
    }
}

#[test]
fn grades_and_scores_rise_together() {
    for (game, seed) in GAMES.into_iter().flat_map(|game| (0..3).map(move |seed| (game, seed))) {
        let levels = pack(game, (5, 6), 15, Style::default().seed(seed));
        assert!(levels.is_sorted_by_key(|it| it.score), "{game} {seed}");
        let grades = Vec::from_iter(levels.iter().map(|it| it.grade));
        assert_eq!(grades, GRADES.map(|grade| [grade; 5]).concat(), "{game} {seed}");
    }
}

#[test]
fn every_level_has_a_score_in_the_band_at_any_grade_that_gives_it() {
    let mut grades = BTreeSet::new();
    for band in ["..35", "60..90", "200.."] {
        let style = Style { score: band.parse().ok(), ..Style::default() };
        let Band(low, high) = style.score.unwrap();
        for Level { puzzle, grade, .. } in pack(Game::Zip, (6, 6), 4, style) {
            assert!((low..=high).contains(&graded(&puzzle).unwrap().score), "{band}\n{puzzle}");
            grades.insert(grade);
        }
    }
    assert_eq!(grades.len(), 3);
    let with = |flags| tempter(&format!("design --rules zip --size 3x3 --seed 1 {flags}"), "");
    with("--score 500..600").expect_error("a score in 500..600: the search met scores in");
    with("--score 9..1").expect_error("such as 100..200");
}

#[test]
fn no_level_is_made_again_however_it_was_turned_and_whatever_the_seed() {
    let (style, shape) = (Style::default().grade(Grade::Easy), Shape::rectangle(4, 5).unwrap());
    let unnamed = |level: Level| mapped(&level.puzzle, |at| at);
    // They are more than the repeats that end a search.
    let first = Vec::from_iter(pack_on(Game::Zip, &shape, 150, style).into_iter().map(unnamed));
    let turned = Vec::from_iter(
        first.iter().map(|it| mapped(it, |at| Position::new(at.column, 5 - at.row))),
    );
    let second =
        design::pack_except(Game::Zip, &shape, 20, style, &turned, &Limits::default()).unwrap();
    assert_eq!((second.levels().len(), second.shortfall), (20, None));
    assert!(second.levels().map(unnamed).all(|level| !first.contains(&level)));

    let (scratch, command) =
        (Scratch::new(), "design --rules zip --size 1x4 --difficulty easy --seed 1");
    scratch.write("none.txt", "");
    scratch.write("others.jsonl", r#"{"edges": [[1, 2]]}"#);
    scratch.write("strip.txt", "2\n.\n.\n1\n");
    scratch.write("bad.txt", "1 . !\n");
    let except = |files| scratch.tempter(&format!("{command} {files}"), "");
    except("--except none.txt --except others.jsonl").expect(0);
    except("--except none.txt --except strip.txt").expect_error("no new easy level");
    except("--except bad.txt").expect_error("bad.txt: case 1, line 1");
}

#[test]
fn a_repaired_hidato_shows_its_first_and_last_numbers() {
    // The second has one solution already.
    for (grid, symmetric) in [
        (". . . .\n. 5 . .\n. . . .", false),
        (". 2 X\nX 3 4\nX X .", false),
        (". . .\n. . .", true),
    ] {
        let given: Puzzle = format!("rules: hidato\n{grid}").parse().unwrap();
        let style = Style { symmetric, ..Style::default() };
        let level = design::repair(&given, style, &Limits::default()).unwrap();
        assert_unique(Game::Hidato, &level);
        assert!(given.clues().all(|own| level.puzzle.clues().any(|it| it == own)));
    }
}

#[test]
fn a_request_that_cannot_be_met_is_an_error_and_keeps_the_levels_made() {
    for game in GAMES {
        let command = format!("design --rules {game} --size 2x2 --difficulty hard --seed 1");
        tempter(&command, "").expect_error("0 of 1 levels were made: no new hard level");
    }
    // Turned and mirrored, a strip has one Zip level: from one end to the other.
    let strip = tempter("design --rules zip --size 1x4 --difficulty easy --count 3 --seed 1", "");
    assert_eq!(strip.expect_error("1 of 3 levels were made").matches("rules: zip").count(), 1);
    let mixed = tempter("design --rules zip --size 3x4 --count 9 --seed 1", "");
    assert_eq!(mixed.expect_error("no new hard level").matches("rules: zip").count(), 6);
    tempter("design --rules stroke --size 6x6 --symmetric", "")
        .expect_error("an odd number of rows");
    tempter("design --rules zip --size 21x20", "").expect_error("from 2 to 400 cells");
    tempter("grade --fill", format!("S{}D", ".".repeat(2500))).expect_error("at most 2500 cells");

    let (shape, limits) = (Shape::rectangle(6, 6).unwrap(), Limits::default().work(3_000_000));
    let cut_short = design::pack(Game::Zip, &shape, 999, Style::default(), &limits).unwrap();
    assert_eq!(cut_short.shortfall, Some(DesignError::Stopped(tempter::Cause::Work)));
    assert!(cut_short.levels().len() > 0);
}

#[test]
fn a_repair_keeps_the_clues_and_leaves_one_solution() {
    for name in ["zip", "numbrix", "stroke"] {
        let (levels, counts) = (data(&format!("{name}.jsonl")), data(&format!("{name}.count")));
        let mut repaired = 0;
        for (line, count) in levels.lines().zip(counts.lines()) {
            let given: Puzzle = line.parse().unwrap();
            if given.cells() > 81 {
                continue;
            }
            let result = design::repair(&given, Style::default(), &Limits::default());
            if count == "0" {
                assert_eq!(result, Err(DesignError::NoSolution));
                continue;
            }
            let level = result.unwrap().puzzle;
            let mut kept = level.clues().filter(|clue| given.clues().any(|own| own == *clue));
            assert!(given.clues().all(|own| kept.next() == Some(own)), "\n{given}\n{level}");
            assert!(given.positions().all(|at| level.tile(at) == given.tile(at)
                || name == "stroke" && given.tile(at) == Tile::Free));
            assert!(graded(&level).is_some() && (level == given) == (count == "1"));
            repaired += usize::from(level != given);
        }
        assert!(repaired >= 2, "{name}: {repaired}");
    }
}

#[test]
fn each_level_and_its_solution_get_a_picture() {
    let scratch = Scratch::new();
    let command = "design --rules numbrix --size 4x4 --count 2 --seed 1 --svg-dir pack";
    scratch.tempter(command, "").expect(0);
    let files = ["level-1.svg", "level-2.svg", "solution-1.svg", "solution-2.svg"];
    assert_eq!(scratch.list("pack"), files);
    assert!(scratch.read("pack/level-1.svg").contains("Level 1: easy"));
}

#[test]
fn a_repair_goes_past_a_bad_level_and_keeps_no_stale_grade() {
    let hard =
        tempter("design --rules zip --size 5x5 --difficulty hard --seed 1 --json", "").expect(0);
    let input = format!("{}\n{hard}", r#"{"rows": ["S.", ".D"], "fill": true}"#);
    let output = tempter("design --from - --difficulty easy --seed 1 --json", input)
        .expect_error("case 1: this level has no solution");
    let level = &json_lines(&output)[0];
    assert_eq!(level["name"], "Level 1: easy");
    assert_eq!(level["notes"]["grade"], "easy");
    assert!(level["notes"].get("own").is_none());
}

#[test]
fn a_repair_needs_no_guessing() {
    for (side, seed) in [(6, 2), (6, 3), (7, 1)] {
        let row = |first: char| format!("{first}{}\n", ".".repeat(side - 1));
        let last = if side == 6 { row('2') } else { ".".repeat(side - 1) + "2\n" };
        let board = row('1') + &row('.').repeat(side - 2) + &last;
        let level = tempter(&format!("design --rules zip --from - --seed {seed}"), board).expect(0);
        let graded = &json_lines(&tempter("grade --json", &level).expect(0))[0];
        let steps = graded["deductions"].as_array().unwrap();
        assert!(steps.iter().all(|step| step["rule"] != "search"), "\n{level}");
    }
}

#[test]
fn a_repair_is_never_of_another_game_than_the_one_asked_for() {
    let blank = r#"{"rows": ["...", "...", "..."], "fill": true}"#;
    let refusal = tempter("design --rules zip --from - --seed 1", blank);
    assert_eq!(refusal.expect_error("a level of numbrix, not of zip"), "");
    let level = tempter("design --rules numbrix --from - --seed 1", blank).expect(0);
    assert_eq!(level.parse::<Puzzle>().unwrap().game(), Some(Game::Numbrix));
}
