//! Mazes with their walls drawn between the cells, as generators and micromouse archives have them.
//!
//! ```text
//! +--+--+--+
//! |S       |
//! +  +--+  +
//! |      D |
//! +--+--+--+
//! ```

use super::split::{Split, is_blank};
use crate::input::error::InputError;
use crate::input::lines::Line;
use crate::input::meaning::Alphabet;
use crate::input::words::is_separator;
use crate::maze::Position;

const POSTS: [char; 2] = ['+', 'o'];
const DASHES: [char; 2] = ['-', '='];
/// The widest cell of a drawing with one column. A wider box is more likely around a title.
const MAX_CELL_WIDTH: usize = 5;

/// Lines of posts and walls, with a row of cells between each two.
pub(super) struct Drawing<'l> {
    lines: &'l [Line],
    /// The columns of the text on which the posts stand, from 0.
    posts: Vec<usize>,
}

/// Whether the line has posts with dashes or blanks between them, and nothing else. A legend may
/// have taken those signs for cells.
pub(in crate::input) fn is_rule(line: &str, alphabet: &Alphabet) -> bool {
    let line = line.trim_matches(is_separator);
    let Some(post) = line.chars().next().filter(|it| POSTS.contains(it)) else { return false };
    let is_wall = |it: char| DASHES.contains(&it) || it == ':' || is_blank(it);
    let Some(inner) = line[1..].strip_suffix(post) else { return false };
    !alphabet.has(post)
        && (inner.contains(post) || inner.len() <= MAX_CELL_WIDTH)
        && inner.split(post).all(|wall| !wall.is_empty() && wall.chars().all(is_wall))
}

fn posts_of(line: &Line) -> impl Iterator<Item = usize> {
    line.text().chars().enumerate().filter(|(_, it)| POSTS.contains(it)).map(|(column, _)| column)
}

impl<'l> Drawing<'l> {
    /// `None` if the lines are no drawing. Nor are they if every wall is drawn: that is a boxed table.
    pub fn of(lines: &'l [Line], alphabet: &Alphabet) -> Result<Option<Drawing<'l>>, InputError> {
        let first = lines.iter().position(Line::has_word).unwrap_or(0);
        let last = lines.iter().rposition(Line::has_word).unwrap_or(0);
        let lines = &lines[first..=last];
        if !is_rule(lines[0].text(), alphabet) {
            return Ok(None);
        }
        let drawing = Drawing { lines, posts: posts_of(&lines[0]).collect() };
        let inner = &lines[1..lines.len().max(2) - 1];
        let has_every_wall = |line: &Line| match is_rule(line.text(), alphabet) {
            true => !line.trimmed().contains(is_blank),
            false => line.text().matches(['|', '+']).count() == drawing.posts.len(),
        };
        if inner.iter().all(has_every_wall) && !inner.is_empty() {
            return Ok(None);
        }
        drawing.check(alphabet).map(|()| Some(drawing))
    }

    fn check(&self, alphabet: &Alphabet) -> Result<(), InputError> {
        let (left, right) = (self.posts[0], self.posts[self.posts.len() - 1]);
        for line in self.lines.iter().step_by(2) {
            let is_whole = |wall: &str| {
                !wall.contains(DASHES) || wall.trim().chars().all(|it| DASHES.contains(&it))
            };
            if !is_rule(line.text(), alphabet) || !posts_of(line).eq(self.posts.iter().copied()) {
                let why = "expected posts and walls, with the posts of the first line";
                return Err(line.place.says(why));
            } else if let Some(wall) = line.trimmed().split(POSTS).find(|wall| !is_whole(wall)) {
                return Err(line.place_of(wall).says("this wall is only partly drawn"));
            }
        }
        for line in self.rows() {
            for (column, (offset, character)) in line.text().char_indices().enumerate() {
                let is_on_post = self.posts.binary_search(&column).is_ok();
                let is_in_cell = (left..right).contains(&column) && !is_on_post;
                let is_right = match character {
                    '|' => is_on_post,
                    _ => is_in_cell || is_separator(character),
                };
                if !is_right {
                    let why =
                        "this is out of line: a `|` stands between posts, and a cell between those";
                    return Err(line.place_of(&line.text()[offset..]).says(why));
                }
            }
        }
        let last = &self.lines[self.lines.len() - 1];
        match self.lines.len() > 1 && self.lines.len() % 2 == 1 {
            true => Ok(()),
            false => Err(last.place.says("the drawing ends here, without its bottom line")),
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &'l Line> + use<'l> {
        self.lines.iter().skip(1).step_by(2)
    }

    pub fn split(&self) -> Split {
        Split::Posts(self.posts.clone())
    }

    /// The pairs of cells with a wall between them.
    pub fn fences(&self) -> impl Iterator<Item = (Position, Position)> {
        let upright = (1..).zip(self.rows()).flat_map(move |(row, line)| {
            let bars = line.text().chars().enumerate().filter(|&(_, it)| it == '|');
            let posts = bars.filter_map(|(column, _)| self.posts.binary_search(&column).ok());
            posts.map(move |post| (Position::new(row, post), Position::new(row, post + 1)))
        });
        let level = self.lines.iter().step_by(2).enumerate().flat_map(|(row, line)| {
            let walls = line.text().split(POSTS).enumerate().filter(|(_, it)| it.contains(DASHES));
            walls.map(move |(column, _)| {
                (Position::new(row, column), Position::new(row + 1, column))
            })
        });
        upright.chain(level)
    }
}
