//! Lengthening a path by two of the cells that it skips, however far apart they lie.
//!
//! Take a skipped cell of each colour, and a trail between them whose links are in turn off and
//! on the path. Flipping the trail gives each of the two a link and changes no other degree. After
//! a second such trail both are visited, and what is left is to merge any cycles that came loose.
//! Local changes and SAT search both need very long to carry a gap across an open maze this way.

use super::cover::Cover;
use crate::budget::{Budget, Stop};
use crate::graph::{Graph, Node, Route};
use crate::maze::Move;

/// How many of the nearest partners a skipped cell tries.
const PARTNERS: usize = 3;

/// Adds pairs of skipped cells to `route`, up to `most_steps` moves.
pub(super) fn fill(
    graph: &Graph,
    route: &mut Route,
    most_steps: usize,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut cover = Cover::of_route(graph, route);
    for hole in graph.nodes().filter(|&node| graph.colour(node) == 0) {
        if route.len() + 1 > most_steps {
            break;
        }
        if cover.is_visited(hole) {
            continue;
        }
        let trails = Trails::search(graph, &cover, hole, PARTNERS, |node| !cover.is_visited(node));
        budget.spend(trails.work)?;
        for &partner in &trails.ends {
            let mut attempt = cover.clone();
            trails.flip(graph, &mut attempt, partner);
            let second = Trails::search(graph, &attempt, hole, 1, |node| node == partner);
            budget.spend(second.work)?;
            if second.ends.is_empty() {
                continue;
            }
            second.flip(graph, &mut attempt, partner);
            attempt.merge_cycles();
            budget.spend(graph.len())?;
            if let [longer] = &mut attempt.pieces()[..] {
                (cover, *route) = (attempt, std::mem::take(longer));
                break;
            }
        }
    }
    Ok(())
}

/// Shortest alternating trails from one cell of colour 0, through visited cells.
struct Trails {
    way_back: Vec<Option<Move>>,
    ends: Vec<Node>,
    work: usize,
}

impl Trails {
    fn search(
        graph: &Graph,
        cover: &Cover,
        source: Node,
        wanted: usize,
        is_end: impl Fn(Node) -> bool,
    ) -> Trails {
        let (mut way_back, mut ends) = (vec![None; graph.len()], Vec::new());
        let (mut queue, mut head) = (vec![source], 0);
        while let Some(&node) = queue.get(head).filter(|_| ends.len() < wanted) {
            head += 1;
            let leaves_by_link = graph.colour(node) == 1;
            for (way, next) in graph.exits(node) {
                let is_new = next != source && way_back[next].is_none();
                if is_new && cover.has(node, way) == leaves_by_link {
                    way_back[next] = Some(way.opposite());
                    if is_end(next) {
                        ends.push(next);
                    } else if cover.is_visited(next) {
                        queue.push(next);
                    }
                }
            }
        }
        Trails { way_back, ends, work: head + graph.len() / 64 }
    }

    fn flip(&self, graph: &Graph, cover: &mut Cover, mut node: Node) {
        while let Some(way) = self.way_back[node] {
            cover.flip(node, way);
            node = graph.step(node, way).expect("the search came this way");
        }
    }
}
