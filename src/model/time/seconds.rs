//! At which seconds a path of T steps can be on each cell. Each function narrows them by one fact.

use std::ops::Range;

use crate::graph::{Block, Graph, START};

/// For each node a range that begins on a second of its phase. `blocks` is the chain, or empty.
pub(super) fn possible(graph: &Graph, blocks: &[Block], steps: usize) -> Vec<Range<usize>> {
    let mut seconds = within_reach(graph, steps);
    narrow(&mut seconds[START], 0..1);
    narrow(&mut seconds[graph.door()], steps..steps + 1);
    graph.inner_doors().for_each(|door| narrow(&mut seconds[door], steps.saturating_sub(1)..steps));
    within_block_bounds(graph, blocks, steps, &mut seconds);
    by_clues_and_phase(graph, seconds)
}

/// The same for the first `steps` moves of a route of any length.
pub(super) fn up_to(graph: &Graph, steps: usize) -> Vec<Range<usize>> {
    let mut seconds: Vec<_> = graph.distances(START).into_iter().map(|t| t..steps + 1).collect();
    narrow(&mut seconds[START], 0..1);
    narrow(&mut seconds[graph.door()], steps..steps + 1);
    by_clues_and_phase(graph, seconds)
}

fn by_clues_and_phase(graph: &Graph, mut seconds: Vec<Range<usize>>) -> Vec<Range<usize>> {
    graph.timed().iter().for_each(|&(second, node)| narrow(&mut seconds[node], second..second + 1));
    for (node, range) in seconds.iter_mut().enumerate() {
        range.start += (range.start + graph.phase(node)) & (graph.period() - 1);
    }
    seconds
}

fn narrow(range: &mut Range<usize>, to: Range<usize>) {
    *range = range.start.max(to.start)..range.end.min(to.end);
}

/// There must be time to come from the start, and time to reach the door.
fn within_reach(graph: &Graph, steps: usize) -> Vec<Range<usize>> {
    let distances = graph.distances(START).into_iter().zip(graph.distances(graph.door()));
    distances.map(|(from_start, to_door)| from_start..(steps + 1).saturating_sub(to_door)).collect()
}

/// The steps before a cell, and those after it, are no more than the blocks on that side allow.
fn within_block_bounds(
    graph: &Graph,
    blocks: &[Block],
    steps: usize,
    seconds: &mut [Range<usize>],
) {
    let mut to_exit = 0;
    let mut from_exit: usize = blocks.iter().map(|&block| graph.most_steps_across(block)).sum();
    for &block in blocks {
        let most = graph.most_steps_across(block);
        (to_exit, from_exit) = (to_exit + most, from_exit - most);
        let between = |before: usize, after: usize| steps.saturating_sub(after)..before + 1;
        narrow(&mut seconds[block.exit], between(to_exit, from_exit));
        // An inner cell is a step past the entry at least, and a step short of the exit.
        for inner in &mut seconds[block.entry + 1..block.exit] {
            narrow(inner, between(to_exit - 1, from_exit + most - 1));
        }
    }
}
