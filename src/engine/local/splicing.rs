//! Splicing subtours into a route, at a small loss.
//!
//! A model of the edge formula is nearly as long as the bound, but its route may be a fraction of
//! it. Two bridges of skipped cells lead from the route to a cycle and back. The route between them
//! is given up, and so is the shorter way round the cycle.

use rustc_hash::FxHashMap;

use crate::budget::{Context, Stop};
use crate::graph::{Graph, Node, Route};

#[derive(Clone, Copy, PartialEq)]
enum NodeState {
    Skipped,
    OnRoute(usize),
    Barred,
}

/// Skipped cells, if any, that lead from the route to a cycle.
struct Bridge {
    on_route: usize,
    on_cycle: usize,
    /// The node next to the route, and the number of skipped cells.
    first: Node,
    cells: usize,
}

/// The first piece, with as many of the others as make it longer. `None` if that breaks a rule.
pub(crate) fn splice(
    graph: &Graph,
    mut pieces: Vec<Route>,
    context: Context,
) -> Result<Option<Route>, Stop> {
    if !context.tuning.splicing {
        return Ok(None);
    }
    let mut route = pieces.remove(0);
    let (partners, length_before) = (context.tuning.splice_partners, route.len());
    let mut states = vec![NodeState::Skipped; graph.len()];
    let closed = pieces.iter().flatten().copied().chain(graph.inner_doors());
    closed.for_each(|node| states[node] = NodeState::Barred);
    let number = |route: &Route, states: &mut [NodeState]| {
        (0..route.len()).for_each(|index| states[route[index]] = NodeState::OnRoute(index));
    };
    number(&route, &mut states);
    let mut before = usize::MAX;
    while pieces.len() < std::mem::replace(&mut before, pieces.len()) {
        pieces.retain(|cycle| {
            let Some((from, to, detour)) = best_detour(graph, cycle, &states, partners) else {
                return true;
            };
            let given_up = route.splice(from + 1..to, detour).chain(cycle.iter().copied());
            given_up.for_each(|node| states[node] = NodeState::Skipped);
            number(&route, &mut states);
            false
        });
        context.budget.spend(graph.len())?;
    }
    let obeys = graph.obeys(&route);
    context.mark_if(obeys && route.len() > length_before, "splicing");
    Ok(obeys.then_some(route))
}

/// Two indices of the route, and a longer way between them that runs along the cycle.
fn best_detour(
    graph: &Graph,
    cycle: &[Node],
    states: &[NodeState],
    partners: usize,
) -> Option<(usize, usize, Route)> {
    // One search from all of the cycle, so bridges to different cells of it share no cell.
    let mut toward_cycle = FxHashMap::default();
    let mut queue: Vec<_> =
        cycle.iter().enumerate().map(|(index, &node)| (node, index, 0)).collect();
    let (mut bridges, mut head) = (Vec::new(), 0);
    while let Some(&(node, on_cycle, cells)) = queue.get(head) {
        head += 1;
        for next in graph.neighbours(node) {
            match states[next] {
                NodeState::OnRoute(on_route) => {
                    bridges.push(Bridge { on_route, on_cycle, first: node, cells });
                }
                NodeState::Skipped if !toward_cycle.contains_key(&next) => {
                    toward_cycle.insert(next, node);
                    queue.push((next, on_cycle, cells + 1));
                }
                _ => {}
            }
        }
    }
    bridges.sort_by_key(|bridge| bridge.on_route);

    let size = cycle.len();
    let forwards = |out: &Bridge, back: &Bridge| (back.on_cycle + size - out.on_cycle) % size;
    let along = |out: &Bridge, back: &Bridge| forwards(out, back).max(size - forwards(out, back));
    let gain = |&(out, back): &(&Bridge, &Bridge)| {
        (out.cells + along(out, back) + back.cells + 2).saturating_sub(back.on_route - out.on_route)
    };
    let pairs = bridges.iter().enumerate().flat_map(|(index, out)| {
        bridges[index + 1..].iter().take(partners).map(move |back| (out, back))
    });
    let (out, back) = pairs
        .filter(|(out, back)| out.on_route < back.on_route && out.on_cycle != back.on_cycle)
        .max_by_key(gain)
        .filter(|pair| gain(pair) > 0)?;

    let cells_of = |bridge: &Bridge| -> Vec<Node> {
        let onward = |node: &Node| toward_cycle.get(node).copied();
        std::iter::successors(Some(bridge.first), onward).take(bridge.cells).collect()
    };
    let is_forwards = along(out, back) == forwards(out, back);
    let round = |step| cycle[(out.on_cycle + if is_forwards { step } else { size - step }) % size];
    let mut detour = cells_of(out);
    detour.extend((0..=along(out, back)).map(round).chain(cells_of(back).into_iter().rev()));
    Some((out.on_route, back.on_route, detour))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{graph_of, node_at};
    use crate::{Limits, Position, Puzzle};

    #[test]
    fn a_cycle_behind_two_doorways_joins_the_route() {
        let maze: Puzzle = "S...D\nX.X.X\n.....\n.XXX.\n.....".parse().unwrap();
        let graph = graph_of(&maze);
        let node = |(row, column)| node_at(&graph, Position::new(row, column));
        let across = |row| (1..=5).map(move |column| (row, column));
        let cycle = across(3).chain([(4, 5)]).chain(across(5).rev()).chain([(4, 1)]);
        let pieces = vec![across(1).map(node).collect(), cycle.map(node).collect()];
        let spliced = Limits::default().run(|context| splice(&graph, pieces.clone(), context));
        graph.path(maze.with_steps(16), &spliced.unwrap().unwrap());
    }
}
