//! SVG that other programs can draw.

use tempter::draw::Booklet;
use tempter::{Clue, Length, Position, Puzzle, Tile};

use crate::common::{Scratch, open_case, tempter};

fn picture_named(name: &str) -> String {
    let puzzle = format!(r#"{{"rows": ["SD"], "steps": 1, "name": "{name}"}}"#);
    tempter("show --svg -", puzzle).expect(0)
}

fn attribute<'s>(svg: &'s str, name: &str) -> &'s str {
    svg.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

#[test]
fn the_fonts_of_a_plain_linux_are_named() {
    let picture = picture_named("A");
    let fonts = attribute(&picture, "font-family");
    assert!(fonts.contains("Liberation Sans") && fonts.contains("DejaVu Sans"), "{fonts}");
}

#[test]
fn a_title_of_wide_letters_fits() {
    // In DejaVu Sans Bold at 18 pixels a W is 19.9 wide, and a Chinese character is square.
    for (letter, pixels) in [("W", 19.9), ("迷", 18.0)] {
        let width: f64 = attribute(&picture_named(&letter.repeat(40)), "width").parse().unwrap();
        assert!(width > 40.0 * pixels, "{letter}: {width}");
    }
}

#[test]
fn a_long_path_is_drawn_whole_in_short_attributes() {
    let picture = tempter("--svg -", open_case(300, 60_000)).expect(0);
    assert!(picture.split('"').all(|value| value.len() < 1_000_000));
    let lines = picture.lines().filter(|line| line.starts_with("<polyline"));
    let stretches: Vec<Vec<&str>> =
        lines.map(|line| attribute(line, "points").split(' ').collect()).collect();
    assert!(stretches.len() > 1);
    assert!(stretches.windows(2).all(|pair| pair[0].ends_with(&pair[1][..2])));
    assert_eq!(stretches.iter().map(|points| points.len() - 2).sum::<usize>() + 2, 60_001);
}

#[test]
fn a_large_picture_is_left_out_whole_when_the_time_is_up() {
    let (scratch, large) = (Scratch::new(), open_case(500, 998));
    let numbers = Vec::from_iter((1..=40_000).map(|number| number.to_string())).join(" ");
    for (arguments, input, printed) in [
        ("show", &large, ""),
        ("show --rules numbrix", &numbers, ""),
        ("show --rules numbrix --svg out.svg", &numbers, ""),
        ("--steps 1 --svg out.svg --show", &large, "NO\n"),
    ] {
        let output = scratch.tempter(&format!("{arguments} --timeout 0.000001"), input);
        assert!(output.stderr.contains("it is not drawn"), "{arguments}: {}", output.stderr);
        assert_eq!(output.expect(3), printed);
        assert!(scratch.list("").is_empty());
    }
    assert_eq!(tempter("show --timeout 600", &large).expect(0), tempter("show", &large).expect(0));
}

/// With a pass over the grid for each clue or wall, these would take hours.
#[test]
fn a_level_with_a_million_clues_or_walls_is_drawn() {
    let cells = 1_000_000;
    let mut numbered = Puzzle::new(1, cells).unwrap();
    numbered.set_length(Some(Length::Fill));
    let mut walled = numbered.clone();
    for column in 1..=cells {
        let at = Position::new(1, column);
        numbered.add(Clue::At(column as u64 - 1, at)).unwrap();
        walled.set_tile(at, if column == 1 { Tile::Start } else { Tile::Wall }).unwrap();
    }
    assert!(numbered.to_string().starts_with("rules: numbrix\n"));
    let mut booklet = Booklet::default();
    booklet.add(&walled, "easy", None);
    assert_eq!(booklet.to_string().matches("h10v10").count(), 1);
}
