//! Pictures that are true of every board, and that other programs can draw.

use std::process::Command;

use serde_json::{Value, json};
use tempter::draw::{Booklet, Scene};
use tempter::{Adjacency, Clue, Length, NodeName, Path, Position, Puzzle, Tile};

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

fn cells<const N: usize>(places: [(usize, usize); N]) -> [Position; N] {
    places.map(|(row, column)| Position::new(row, column))
}

fn board(side: usize, adjacency: Adjacency, is_loop: bool, clues: &[Clue]) -> Puzzle {
    let mut puzzle = Puzzle::new(side, side).unwrap();
    puzzle.set_adjacency(adjacency).and(puzzle.set_loop(is_loop)).unwrap();
    clues.iter().for_each(|&clue| puzzle.add(clue).unwrap());
    puzzle
}

fn path(puzzle: &Puzzle, cells: &[Position]) -> Path {
    Path::along(puzzle.with_steps(cells.len() as u64 - 1), cells).unwrap()
}

fn solved<'p>(puzzle: &'p Puzzle, cells: &[Position]) -> Scene<'p> {
    Scene::of_path(puzzle, "Solved", Some(path(puzzle, cells)))
}

/// The nodes in a line, in the order given.
fn chain(names: Vec<NodeName>) -> (Puzzle, Vec<Position>) {
    let edges = (1..names.len() as u32).map(|node| [node - 1, node]).collect();
    let graph = Puzzle::graph(names.clone(), edges).unwrap();
    let nodes = names.iter().map(|name| graph.node(name).unwrap()).collect();
    (graph, nodes)
}

#[test]
fn a_kings_path_is_numbered_and_leaves_a_gap_where_it_crosses_itself() {
    let [a, b, c, d] = cells([(1, 1), (1, 2), (2, 1), (2, 2)]);
    let puzzle = board(2, Adjacency::King, false, &[Clue::At(0, a), Clue::Visit(c)]);
    let scene = solved(&puzzle, &[a, d, b, c]);
    let text = "\
Solved
╔═══════════╗
║ [1]    3  ║
║           ║
║ 4*     2  ║
╚═══════════╝
Goal: a path of a king's moves.

";
    assert_eq!(scene.text().to_string(), text);
    let svg = scene.svg().to_string();
    let order = ["M5 5L15 15", r##"M11.61 8.39L8.39 11.61" stroke="#fff""##, "M15 5L5 15", ">3<"];
    assert!(order.map(|piece| svg.find(piece).expect(piece)).is_sorted(), "{svg}");
}

#[test]
fn a_loop_closes_and_its_links_are_no_stars() {
    let [a, b, c, d] = cells([(1, 1), (1, 2), (2, 1), (2, 2)]);
    let puzzle = board(2, Adjacency::Sides, true, &[Clue::Link(a, b), Clue::Link(d, b)]);
    let scene = solved(&puzzle, &[a, b, d, c, a]);
    let text = "\
Solved
╔═══════╗
║ ┌─═─┐ ║
║ │   ║ ║
║ └───┘ ║
╚═══════╝
Goal: a closed loop.
A double line is a link: a move that must be made.

";
    assert_eq!(scene.text().to_string(), text);
    let svg = scene.svg().to_string();
    assert_eq!(attribute(&svg, "points"), "5,5 15,5 15,15 5,15 5,5 15,5");
    assert!(!svg.contains("<circle") && !scene.dot().to_string().contains("dir="));
}

#[test]
fn a_loop_parts_from_another_by_a_move_wherever_they_begin() {
    let [a, b, c, d] = cells([(1, 1), (1, 2), (2, 1), (2, 2)]);
    let puzzle = board(2, Adjacency::King, true, &[]);
    let caption = |other: &[_]| {
        let scene = solved(&puzzle, &[a, b, d, a]).parting_from(&path(&puzzle, other), "the first");
        json!(scene)["caption"].clone()
    };
    assert_eq!(caption(&[d, b, a, d]), "");
    assert_eq!(
        caption(&[b, a, c, b]),
        "It moves between row 1, column 2 and row 2, column 2, and the first does not."
    );
}

#[test]
fn every_picture_of_an_unsolved_puzzle_has_its_moves_links_and_fences() {
    let [a, b, c] = cells([(1, 1), (2, 3), (3, 2)]);
    let puzzle = board(3, Adjacency::Knight, true, &[Clue::Link(a, b), Clue::Fence(a, c)]);
    let (scene, mut booklet) = (Scene::of_puzzle(&puzzle), Booklet::default());
    booklet.add(&puzzle, "", None);
    let (text, svg) = (scene.text().to_string(), scene.svg().to_string());
    let (dot, booklet) = (scene.dot().to_string(), booklet.to_string());
    for picture in [&text, &svg, &dot, &booklet] {
        assert!(picture.contains("Goal: a closed loop of a knight's moves."), "{picture}");
    }
    assert!(text.contains("Links: (1,1 2,3)\nFences: (1,1 3,2)\n"), "{text}");
    for picture in [svg, booklet] {
        assert!(picture.contains("M5 5L25 15") && picture.contains("M7.15 9.29L12.85 20.71"));
    }
    let edge = |ends| dot.lines().find(|line| line.trim().starts_with(ends)).unwrap();
    assert!(edge("0 -- 5").contains(":invis:") && edge("0 -- 7").contains("dotted"));
    let data = json!(scene);
    let shown = ["adjacency", "is_loop", "links", "fences"].map(|key| &data[key]);
    assert_eq!(json!(shown), json!(["knight", true, [[a, b]], [[a, c]]]));
}

#[test]
fn a_graph_is_shown_by_its_names() {
    let (mut graph, nodes) = chain(vec!["b".into(), "a  z".into(), 7.into()]);
    graph.set_tile(nodes[0], Tile::Start).and(graph.add(Clue::Link(nodes[0], nodes[1]))).unwrap();
    let scene = solved(&graph, &nodes);
    let text = r#"Solved
Goal: a path in a graph of 3 nodes and 2 edges.
Links: ("a  z" b)
Start: b
Path: b "a  z" 7

"#;
    assert_eq!(scene.text().to_string(), text);
    let svg = scene.svg().to_string();
    assert!([">b<", r#">"a  z"<"#, ">7<"].map(|name| svg.find(name).expect(name)).is_sorted());
    let data = json!(scene);
    assert_eq!(data["cells"][0][0]["name"], 7);
    assert_eq!(data["edges"], json!([[[1, 1], [1, 2]], [[1, 2], [1, 3]]]));
    // Graphviz knows the nodes by their places in the order of the names.
    let dot = scene.dot().to_string();
    let arrows = dot.lines().filter(|line| line.contains("dir=forward"));
    assert_eq!(Vec::from_iter(arrows.map(|line| &line.trim()[..6])), ["1 -- 0", "2 -- 1"]);
}

#[test]
fn a_huge_graph_says_that_only_some_nodes_are_drawn() {
    let (graph, nodes) = chain((0..20_000).map(NodeName::from).collect());
    let svg = solved(&graph, &nodes).svg().to_string();
    assert!(svg.contains("Only the first 100 nodes are drawn."));
    assert_eq!(svg.matches("rotate(").count(), 100);
}

/// The lines of text that Graphviz draws on the whole graph or on one node.
fn drawn_text(object: &Value) -> Vec<&str> {
    object["_ldraw_"].as_array().unwrap().iter().filter_map(|it| it["text"].as_str()).collect()
}

fn laid_out(scene: &Scene) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scene.dot");
    std::fs::write(&file, scene.dot().to_string()).unwrap();
    let output = Command::new("dot").arg("-Tjson").arg(file).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs dot, from Graphviz"]
fn graphviz_draws_a_users_text_as_it_is() {
    let long = "x".repeat(20_000);
    let texts =
        ["7", "node", "graph", "a\"b", "c\\", "d\ne", "\\N", "&amp;", "<b>", "", "Köln", &long];
    let (graph, nodes) = chain(texts.map(NodeName::from).into_iter().chain([7.into()]).collect());
    let title = r#"\G "a" &lt; <b> \"#;
    let drawn = laid_out(&Scene::of_path(&graph, title, None));
    assert_eq!(drawn_text(&drawn)[0], title);
    assert_eq!(drawn["objects"].as_array().unwrap().len(), nodes.len());
    for at in nodes {
        let name = graph.node_name(at).unwrap().to_string();
        assert_eq!(drawn_text(&drawn["objects"][at.column - 1]).concat(), name);
    }
}

#[test]
#[ignore = "needs dot, from Graphviz"]
fn graphviz_keeps_the_cells_of_a_grid_in_their_places() {
    let [a, b, c, d] = cells([(1, 1), (1, 2), (2, 1), (2, 2)]);
    let puzzle = board(2, Adjacency::King, false, &[Clue::Link(a, d), Clue::Fence(a, b)]);
    let drawn = laid_out(&solved(&puzzle, &[a, d, b, c]));
    let nodes = drawn["objects"].as_array().unwrap();
    assert_eq!(Vec::from_iter(nodes.iter().flat_map(drawn_text)), ["0", "2", "3", "1"]);
    let place = |node: usize| {
        let (x, y) = nodes[node]["pos"].as_str().unwrap().split_once(',').unwrap();
        [x, y].map(|it| it.parse::<f64>().unwrap().round())
    };
    let [x, y] = place(0);
    assert_eq!([1, 2, 3].map(place), [[x + 72.0, y], [x, y - 72.0], [x + 72.0, y - 72.0]]);
}
