//! SVG that other programs can draw.

use crate::common::{open_grid, tempter};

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
    let picture = tempter("--svg -", open_grid(300, 60_000).to_string()).expect(0);
    assert!(picture.split('"').all(|value| value.len() < 1_000_000));
    let lines = picture.lines().filter(|line| line.starts_with("<polyline"));
    let stretches: Vec<Vec<&str>> =
        lines.map(|line| attribute(line, "points").split(' ').collect()).collect();
    assert!(stretches.len() > 1);
    assert!(stretches.windows(2).all(|pair| pair[0].ends_with(&pair[1][..2])));
    assert_eq!(stretches.iter().map(|points| points.len() - 2).sum::<usize>() + 2, 60_001);
}
