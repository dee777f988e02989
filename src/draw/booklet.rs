//! Levels and their solutions as one HTML page to print.

use std::fmt::{self, Formatter};

use super::Lazy;
use super::scene::{Scene, printable, sentence};
use super::svg::{FONTS, escape};
use crate::{Game, Length, Path, Puzzle};

/// A level with a longer side than this gets a sheet of its own, or its cells are too small to write in.
const LONGEST_SMALL_SIDE: usize = 12;

/// Numbered levels, several to a sheet, with their solutions at the back. It prints as a page of HTML
/// that needs no other file, and fits A4 and Letter in black and white.
///
/// ```
/// use tempter::design::{self, Shape, Style};
/// use tempter::draw::Booklet;
/// use tempter::{Game, Limits};
///
/// let mut booklet = Booklet::default();
/// let (shape, limits) = (Shape::rectangle(5, 5)?, Limits::default());
/// for level in design::pack(Game::Zip, &shape, 3, Style::default(), &limits)?.levels() {
///     booklet.add(&level.puzzle, level.grade, Some(&level.solution));
/// }
/// assert_eq!(booklet.to_string().matches("<figure").count(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Booklet {
    /// The name of each game in it, with its rules.
    games: Vec<(String, String)>,
    count: usize,
    levels: String,
    solutions: String,
}

impl Booklet {
    /// Adds the next level. Its grade, or any other remark, stands after its number and name.
    pub fn add(&mut self, puzzle: &Puzzle, grade: impl fmt::Display, solution: Option<&Path>) {
        self.count += 1;
        let (number, grade) = (self.count, grade.to_string());
        let game = match puzzle.game() {
            Some(Game::Stroke) => "One stroke".into(),
            Some(game) => sentence(game).replace('.', ""),
            None if puzzle.is_graph() => "Graph".into(),
            None => "Maze".into(),
        };
        let game = (game, puzzle.rules());
        let is_kin = |it: &str| it.starts_with(&game.1) || game.1.starts_with(it);
        match self.games.iter_mut().find(|it| it.0 == game.0 && is_kin(&it.1)) {
            // The rules of a level with fences include those of one without.
            Some(known) => *known = game.max(known.clone()),
            None => self.games.push(game),
        }

        // A designed level's name has only its grade, and its number in some pack.
        let name =
            puzzle.name().map(|name| name.strip_suffix(&format!(": {grade}")).unwrap_or(name));
        let is_number =
            |name: &str| name.strip_prefix("Level ").is_some_and(|it| it.parse::<usize>().is_ok());
        let name = name.filter(|&name| Some(name) == puzzle.name() || !is_number(name));
        let name = name.map(|name| format!(" {}", escape(&printable(name)))).unwrap_or_default();
        let length = match puzzle.length() {
            Some(Length::Steps(steps)) => format!(" T = {steps}"),
            _ => String::new(),
        };
        let caption = format!("<b>{number}</b>{name}{length}");
        let grade = escape(&printable(&grade));
        let level = Scene::of_path(puzzle, "", None);
        // A game's rules stand once, at the top. Other levels may differ in their moves.
        let kind = level.kind().filter(|_| puzzle.game().is_none());
        let kind = kind.map(|kind| format!("<br>{kind}")).unwrap_or_default();
        self.levels += &figure(&format!("{caption} <i>{grade}</i>{kind}"), &level);
        if solution.is_some() {
            self.solutions += &figure(&caption, &Scene::of_path(puzzle, "", solution.cloned()));
        }
    }
}

fn figure(caption: &str, scene: &Scene) -> String {
    let is_large = scene.puzzle.rows().max(scene.puzzle.columns()) > LONGEST_SMALL_SIDE;
    let class = if is_large { r#" class="large""# } else { "" };
    let picture = Lazy(|f: &mut Formatter| scene.write_figure(f));
    format!("<figure{class}><figcaption>{caption}</figcaption>\n{picture}</figure>\n")
}

impl fmt::Display for Booklet {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Booklet { games, levels, solutions, .. } = self;
        let named = |(name, rules): &(String, String)| format!("<p><b>{name}.</b> {rules}</p>\n");
        let (title, rules) = match &games[..] {
            [(name, rules)] => (&name[..], format!("<p>{rules}</p>\n")),
            _ => ("Puzzles", games.iter().map(named).collect()),
        };
        write!(
            f,
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
html {{ font-family: {FONTS}; }}
{}</style>
<header><h1>{title}</h1>
{rules}</header>
<section>
{levels}</section>
"#,
            include_str!("booklet.css"),
        )?;
        if !solutions.is_empty() {
            writeln!(f, "<h2>Solutions</h2>")?;
            writeln!(f, "<section class=\"solutions\">\n{solutions}</section>")?;
        }
        writeln!(f, "</html>")
    }
}
