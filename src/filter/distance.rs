//! A path through a cell is at least as long as the cell's distance from the start plus its
//! distance to the door. So a cell where that sum exceeds T is on no path of T steps, and if the
//! door is such a cell, there is no path.

use crate::graph::{FAR, Graph, START};
use crate::reason::Reason;

/// Drops the cells that are too far out of the way.
pub(super) fn prune(graph: Graph, steps: u64) -> Result<Graph, Reason> {
    let from_start = graph.distances(START);
    match from_start[graph.door()] {
        FAR => return Err(Reason::Unreachable),
        shortest if shortest as u64 > steps => return Err(Reason::Distance { steps, shortest }),
        _ => {}
    }
    // No detour through a cell is much longer than going there, back, and then to the door.
    let farthest = from_start.iter().filter(|&&distance| distance != FAR).max().unwrap_or(&0);
    if 3 * *farthest as u64 <= steps {
        return Ok(graph);
    }
    let to_door = graph.distances(graph.door());
    let is_near = |&node: &usize| (from_start[node] + to_door[node]) as u64 <= steps;
    if graph.nodes().all(|node| is_near(&node)) {
        return Ok(graph);
    }
    Ok(graph.keep(&graph.nodes().filter(is_near).collect::<Vec<_>>()))
}
