//! Lengthening a path by two of the cells that it skips, however far apart they lie.
//!
//! Take a skipped cell of each colour, and a trail between them whose links are in turn off and
//! on the path. Flipping the trail gives each of the two a link and changes no other degree. After
//! a second such trail both are visited, and what is left is to merge any subtours that this made.
//! Local changes and SAT search both need very long to carry a gap across an open maze this way.

use crate::budget::{Budget, Context, Stop};
use crate::graph::{EdgeSet, Node, Onward, Route, Trails, TwoColoured};

/// Adds pairs of skipped cells to `route`, up to `most_steps` moves.
pub(super) fn fill(
    graph: TwoColoured,
    route: &mut Route,
    most_steps: usize,
    context: Context,
) -> Result<(), Stop> {
    let mut cover = EdgeSet::new(*graph, graph.edges_along(route));
    for hole in graph.nodes().filter(|&node| graph.colour(node) == 0) {
        if route.len() + 1 > most_steps {
            break;
        }
        if cover.is_visited(hole) {
            continue;
        }
        let (wanted, is_hole) = (context.tuning.hole_partners, |node| !cover.is_visited(node));
        let (first, partners) = search(graph, &cover, hole, wanted, is_hole, context.budget)?;
        for partner in partners {
            let mut attempt = cover.clone();
            first.flip(&mut attempt, partner);
            let (second, reached) =
                search(graph, &attempt, hole, 1, |node| node == partner, context.budget)?;
            if reached.is_empty() {
                continue;
            }
            second.flip(&mut attempt, partner);
            attempt.merge_cycles();
            context.budget.spend(graph.len())?;
            if let [longer] = &mut attempt.pieces()[..]
                && graph.obeys(longer)
            {
                (cover, *route) = (attempt, std::mem::take(longer));
                context.mark_if(true, "hole_filling");
                break;
            }
        }
    }
    Ok(())
}

/// The trails from a hole through visited cells, and the nearest `wanted` ends that they reach.
fn search<'g>(
    graph: TwoColoured<'g>,
    cover: &EdgeSet,
    hole: Node,
    wanted: usize,
    is_end: impl Fn(Node) -> bool,
    budget: &Budget,
) -> Result<(Trails<'g>, Vec<Node>), Stop> {
    let (mut trails, mut ends) = (Trails::new(graph), Vec::new());
    let work = trails.search(cover, hole, |node| {
        if !is_end(node) {
            return if cover.is_visited(node) { Onward::Pass } else { Onward::DeadEnd };
        }
        ends.push(node);
        if ends.len() == wanted { Onward::Finish } else { Onward::DeadEnd }
    });
    budget.spend(work + cover.graph.len() / 64)?;
    Ok((trails, ends))
}
