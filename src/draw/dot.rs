//! A scene in DOT, the language of Graphviz.
//!
//! A node's identifier is its index, so a user's text stands only in labels. Shape tells everything apart,
//! and colour only helps.

use std::fmt::{self, Display, Formatter};

use rustc_hash::{FxHashMap, FxHashSet};

use super::scene::{Scene, Shade, printable};
use super::svg::{EDGE, INK, RING, fill};
use super::{Lazy, wrap};
use crate::{Position, Tile};

/// The most characters in one line of a label. Graphviz refuses very long strings and very wide nodes.
const LONGEST_LINE: usize = 100;

impl Scene<'_> {
    /// The picture as a file for Graphviz: `dot -Tpng` draws it. A grid's cells keep their places.
    ///
    /// The path is bold, its nodes are numbered, and unless it is a loop it has arrowheads. The start and
    /// the doors are boxes. A link is a double line, and a fence a dotted one.
    pub fn dot(&self) -> impl Display {
        Lazy(|f: &mut Formatter| self.write_dot(f))
    }

    fn write_dot(&self, f: &mut Formatter) -> fmt::Result {
        let puzzle = self.puzzle;
        writeln!(f, "graph tempter {{")?;
        writeln!(
            f,
            "  graph [label={}, labelloc=t, fontname=Helvetica, pad=0.2]",
            quoted(self.dot_heading())
        )?;
        writeln!(f, "  node [style=filled, fillcolor=white, fontname=Helvetica]")?;
        writeln!(f, "  edge [color=\"{EDGE}\"]")?;
        if !puzzle.is_graph() {
            writeln!(f, "  graph [layout=neato, outputorder=edgesfirst]")?;
            writeln!(
                f,
                "  node [shape=circle, width=0.5, height=0.5, fixedsize=shape, fontsize=12]"
            )?;
        }
        let numbers = self.numbered_labels();
        for at in puzzle.positions().filter(|&at| puzzle.is_free(at) || !puzzle.is_graph()) {
            writeln!(f, "  {} [{}]", puzzle.index(at), self.dot_node(at, &numbers).join(", "))?;
        }
        let steps = FxHashSet::from_iter(self.steps());
        for (one, other) in puzzle.joined_pairs().chain(puzzle.fences()) {
            // Not `dir=back`, with which a double line loses its arrowhead.
            let (from, to) =
                if steps.contains(&(other, one)) { (other, one) } else { (one, other) };
            write!(f, "  {} -- {}", puzzle.index(from), puzzle.index(to))?;
            match self.dot_edge(from, to, steps.contains(&(from, to))).join(", ") {
                looks if looks.is_empty() => writeln!(f)?,
                looks => writeln!(f, " [{looks}]")?,
            }
        }
        writeln!(f, "}}")
    }

    fn dot_heading(&self) -> Vec<String> {
        let mut sentences = self.remarks("A double line", "A dotted line");
        if self.puzzle.is_graph() && self.path.is_some() {
            sentences.push("Below a name is its number along the bold line.".into());
        }
        sentences.push(self.caption.clone());
        let look = |shade| match shade {
            Shade::Light => "Pale",
            Shade::Dark => "Dark",
            _ => "Dashed",
        };
        sentences
            .extend(self.legend().map(|(shade, meaning)| format!("{}: {meaning}.", look(shade))));
        [vec![self.title.clone()], wrap(&sentences.join(" "), 60)].concat()
    }

    fn dot_node(&self, at: Position, numbers: &FxHashMap<Position, String>) -> Vec<String> {
        let (puzzle, shade) = (self.puzzle, self.shade(at));
        let name = puzzle.node_name(at).map(ToString::to_string);
        let mark = numbers.get(&at).map(String::as_str).or(self.label(at));
        // Brackets tell a mark from a name, which may be a number too.
        let mark = mark.map(|it| if name.is_some() { format!("({it})") } else { it.into() });
        let heat = self.heat(at);
        let share = heat.map(|heat| heat.percent() + "%");
        let looks = [
            Some(format!("label={}", quoted(name.into_iter().chain(mark).chain(share)))),
            heat.map(|heat| format!("fillcolor=\"{}\", fontcolor=\"{}\"", heat.fill(), heat.ink())),
            (!puzzle.is_graph()).then(|| format!("pos=\"{},-{}!\"", at.column, at.row)),
            (puzzle.tile(at) != Tile::Free).then(|| "shape=box".into()),
            (shade != Shade::Free).then(|| format!("fillcolor=\"{}\"", fill(shade))),
            (shade == Shade::Unusable).then(|| "style=\"filled,dashed\"".into()),
            self.ringed
                .contains(&at)
                .then(|| format!("peripheries=2, penwidth=2, color=\"{RING}\"")),
        ];
        looks.into_iter().flatten().collect()
    }

    fn dot_edge(&self, from: Position, to: Position, is_taken: bool) -> Vec<String> {
        let (is_link, is_fence) = (self.is_linked(from, to), self.puzzle.is_fenced(from, to));
        let colour = if is_taken { self.path_colour() } else { INK };
        let lines = if is_link { format!("{colour}:invis:{colour}") } else { colour.into() };
        let looks = [
            (is_taken || is_link || is_fence).then(|| format!("color=\"{lines}\"")),
            is_taken.then(|| "penwidth=3".into()),
            (is_taken && !self.puzzle.is_loop()).then(|| "dir=forward".into()),
            is_fence.then(|| "style=dotted, dir=both, arrowhead=tee, arrowtail=tee".into()),
        ];
        looks.into_iter().flatten().collect()
    }
}

/// Lines as a label. Graphviz would give a meaning to a backslash, and to an entity such as `&amp;`.
fn quoted(lines: impl IntoIterator<Item = String>) -> String {
    let escaped = |piece: &[char]| {
        String::from_iter(piece).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    let mut pieces = Vec::new();
    for line in lines {
        pieces.extend(Vec::from_iter(printable(&line).chars()).chunks(LONGEST_LINE).map(escaped));
    }
    format!("\"{}\"", pieces.join(r#"\n" + ""#))
}
