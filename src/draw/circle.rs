//! A graph as SVG, with no program to lay it out: its nodes lie on a circle, clockwise from the top. Those
//! of the path come first, so that it runs along the rim and no edge crosses it.

use std::f64::consts::TAU;
use std::fmt::{self, Display, Formatter};

use super::heat::Heat;
use super::scene::{Scene, Shade, printable};
use super::strokes::{self, Point, line, rounded};
use super::svg::{CELL, EDGE, INK, LINK, badge, crosses, escape, fill, path, ring, width_in_title};
use crate::Position;

/// With more nodes, the edges inside the circle are one blot.
const MOST_NODES: usize = 100;
/// A longer name is cut short, or it would leave the circle no room.
const LONGEST_NAME: usize = 24;

/// These are in the units of [`CELL`].
const NODE_RADIUS: f64 = 3.8;
const NODE_SPACING: f64 = 12.0;
const LEAST_RADIUS: f64 = 36.0;
const NAME_GAP: f64 = 6.5;
/// The most that a name may take and still stand upright. Longer ones point away from the centre.
const UPRIGHT_NAME: f64 = 10.0;

pub(super) struct Circle<'s> {
    scene: &'s Scene<'s>,
    /// Each with its name. The first `on_path` are the path's.
    nodes: Vec<(Position, String)>,
    on_path: usize,
    radius: f64,
    widest_name: f64,
}

impl<'s> Circle<'s> {
    /// `None` for a grid.
    pub fn of(scene: &'s Scene<'s>) -> Option<Self> {
        let puzzle = Some(scene.puzzle).filter(|puzzle| puzzle.is_graph())?;
        let path = Vec::from_iter(scene.numbered_cells().map(|(at, _)| at).take(MOST_NODES));
        let others = puzzle.positions().filter(|at| puzzle.is_free(*at) && !path.contains(at));
        let named = |at| (at, shortened(printable(&scene.name(at))));
        let nodes = Vec::from_iter(path.iter().copied().chain(others).take(MOST_NODES).map(named));
        // Names are a fifth of the title's size.
        let width = |name: &str| name.chars().map(width_in_title).sum::<usize>() as f64 / 5.0;
        let widest_name = nodes.iter().map(|(_, name)| width(name)).fold(0.0, f64::max);
        let radius = (nodes.len() as f64 * NODE_SPACING / TAU).max(LEAST_RADIUS);
        Some(Circle { scene, nodes, on_path: path.len(), radius, widest_name })
    }

    /// The side of the square that holds it, in cells.
    pub fn side(&self) -> usize {
        (2.0 * (self.radius + NAME_GAP + self.widest_name) / CELL as f64).ceil() as usize
    }

    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let has_direction = self.on_path > 1 && !self.scene.puzzle.is_loop();
        let is_cut = self.nodes.len() < self.scene.puzzle.free_cells();
        let direction = has_direction.then(|| "The path runs clockwise from the top.".into());
        direction
            .into_iter()
            .chain(is_cut.then(|| format!("Only the first {MOST_NODES} nodes are drawn.")))
    }

    /// The share of a full turn at which a node lies.
    fn turn(&self, node: usize) -> f64 {
        node as f64 / self.nodes.len() as f64
    }

    /// The point so far beyond a node.
    fn beyond(&self, node: usize, distance: f64) -> Point {
        let (sin, cos) = (TAU * self.turn(node)).sin_cos();
        let (centre, radius) = ((CELL * self.side()) as f64 / 2.0, self.radius + distance);
        rounded((centre + radius * sin, centre - radius * cos))
    }

    /// The lines between those nodes that pass a test.
    fn chords(
        &self,
        test: impl Fn(Position, Position) -> bool,
    ) -> impl Iterator<Item = [Point; 2]> {
        let pairs = (0..self.nodes.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
        pairs
            .filter(move |&[one, other]| test(self.nodes[one].0, self.nodes[other].0))
            .map(|pair| pair.map(|node| self.beyond(node, 0.0)))
    }

    fn write_node(&self, node: usize, f: &mut Formatter) -> fmt::Result {
        let (scene, at, centre @ (x, y)) = (self.scene, self.nodes[node].0, self.beyond(node, 0.0));
        let shade = scene.shade(at);
        let inside = scene.heat(at).map_or_else(|| fill(shade).into(), Heat::fill);
        let paint = format!(r#"fill="{inside}" stroke="{INK}" stroke-width="0.3""#);
        writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{NODE_RADIUS}" {paint}/>"#)?;
        if let Some(heat) = scene.heat(at) {
            return heat.write_number((x, y + 1.2), 3.4, f);
        }
        crosses(f, (shade == Shade::Unusable).then_some(centre))?;
        // A badge leaves a rim of the node's shade, if it has one.
        let radius = if shade == Shade::Free { NODE_RADIUS } else { 2.7 };
        // The circle shows the order, and a number could be taken for a name. Only a numbered level has them.
        let numbered = scene.numbered_cells().nth(node).map(|(_, number)| {
            let text = if scene.puzzle.is_numbered() { number.to_string() } else { String::new() };
            badge(centre, radius, scene.path_colour(), &text)
        });
        f.write_str(&scene.labelled(at, centre, radius).or(numbered).unwrap_or_default())?;
        if scene.ringed.contains(&at) { ring(f, centre) } else { Ok(()) }
    }

    fn write_name(&self, node: usize, f: &mut Formatter) -> fmt::Result {
        let degrees = 360.0 * self.turn(node);
        let (gap, angle, anchor) = match degrees < 180.0 {
            _ if self.widest_name <= UPRIGHT_NAME => {
                (NAME_GAP + self.widest_name / 3.0, 0.0, "middle")
            }
            true => (NAME_GAP, degrees - 90.0, "start"),
            false => (NAME_GAP, degrees + 90.0, "end"),
        };
        let ((x, y), name) = (self.beyond(node, gap), escape(&self.nodes[node].1));
        writeln!(
            f,
            r#"<text transform="translate({x} {y}) rotate({angle:.1})" y="1.4" font-size="4" text-anchor="{anchor}">{name}</text>"#
        )
    }
}

impl Display for Circle<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let scene = self.scene;
        let edges = self.chords(|one, other| scene.puzzle.are_joined(one, other));
        path(f, edges.map(line), &format!(r#"stroke="{EDGE}" stroke-width="0.3""#))?;
        strokes::links(f, self.chords(|one, other| scene.is_linked(one, other)), 4.0, LINK)?;
        let steps = Vec::from_iter(scene.steps().take(MOST_NODES));
        let taken = self.chords(|a, b| steps.contains(&(a, b)) || steps.contains(&(b, a)));
        path(
            f,
            taken.map(line),
            &format!(r#"stroke="{}" stroke-width="1.8""#, scene.path_colour()),
        )?;
        (0..self.nodes.len())
            .try_for_each(|node| self.write_node(node, f).and_then(|()| self.write_name(node, f)))
    }
}

fn shortened(name: String) -> String {
    name.char_indices()
        .nth(LONGEST_NAME)
        .map(|(end, _)| format!("{}…", &name[..end]))
        .unwrap_or(name)
}
