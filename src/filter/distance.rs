//! A path through a cell is at least as long as the cell's distance from the start plus its
//! distance to the door. So a cell where that sum exceeds T is on no path of T steps, and if the
//! door is such a cell, there is no path.

use crate::graph::{FAR, Graph, START};
use crate::maze::Task;
use crate::reason::Argument;
use crate::tuning::Tuning;

/// Drops the cells that are too far out of the way.
pub(super) fn prune(
    graph: Graph,
    Task { puzzle, steps }: Task,
    tuning: &Tuning,
) -> Result<Graph, Argument> {
    let (most, span) = (graph.route_steps(steps), puzzle.rows() + puzzle.columns());
    let is_ample =
        (tuning.ample_steps * span..graph.len()).contains(&most) && graph.virtual_ends() == 0;
    if is_ample && graph.has_route_within(most / tuning.ample_steps) {
        return Ok(graph);
    }
    let from_start = graph.distances(START);
    let shortest = from_start[graph.door()];
    if shortest > most {
        return Err(match puzzle.doors().len() {
            // With a free end, only a start without neighbours has nowhere to go.
            0 => Argument::UsableCells { steps, usable: 1 },
            // The graph has only the doors of one colour.
            2.. if graph.two_coloured().is_some() => Argument::NoDoorInReach { steps },
            _ if shortest == FAR => Argument::Unreachable,
            _ => Argument::Distance { steps, shortest: graph.path_steps(shortest) as usize },
        });
    }
    // No detour through a cell is much longer than going there, back, and then to the door.
    let farthest = from_start.iter().filter(|&&distance| distance != FAR).max().unwrap_or(&0);
    if 3 * farthest <= most {
        return Ok(graph);
    }
    let to_door = graph.distances(graph.door());
    let is_near = |&node: &usize| from_start[node] + to_door[node] <= most;
    if graph.nodes().all(|node| is_near(&node)) {
        return Ok(graph);
    }
    Ok(graph.keep(&graph.nodes().filter(is_near).collect::<Vec<_>>()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;
    use crate::testing::graph_of;

    #[test]
    fn an_ample_t_skips_the_search_only_if_a_route_is_found() {
        let (first_row, open) = (".".repeat(59), vec![".".repeat(60); 58].join("\n"));
        for (tile, has_route) in [(".", true), ("X", false)] {
            let rows = format!("S{first_row}\n{}\n{}D", tile.repeat(60), &open[..open.len() - 1]);
            let maze: Puzzle = rows.parse().unwrap();
            let few_steps = 3000 / Tuning::DEFAULT.ample_steps;
            assert_eq!(graph_of(&maze).has_route_within(few_steps), has_route);
            let pruned = prune(graph_of(&maze), maze.with_steps(3000), &Tuning::DEFAULT);
            assert_eq!(pruned.err(), (!has_route).then_some(Argument::Unreachable));
        }
    }
}
