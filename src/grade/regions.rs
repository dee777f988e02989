//! A look at the whole: can the route still get everywhere that it must?

use super::board::Board;
use super::lines::Lines;
use super::step::{Fault, Region, Step, Why};
use crate::graph::{Node, START};

/// A node's subtree in a depth-first search from the start.
#[derive(Clone, Copy, Default)]
struct Subtree {
    /// When the node was found, from 1, and the earliest that the subtree has a way to.
    found: usize,
    earliest: usize,
    is_needed: bool,
    reaches_door: bool,
}

/// Finds a region that is cut off, or else a pocket that the route must end in.
///
/// A pocket has one gate. The route cannot pass that twice, so if it must enter, it ends inside.
pub(super) fn survey(board: &Board, lines: &Lines) -> Result<Option<Step>, Fault> {
    let graph = &board.graph;
    let ways = |node| lines.unclosed_exits(board, node);
    let mut trees = vec![Subtree::default(); graph.len()];
    let (mut stack, mut count, mut pocket) = (vec![(START, ways(START))], 1, None);
    trees[START].found = 1;
    while let Some((node, onward)) = stack.last_mut() {
        let node = *node;
        match onward.next() {
            Some((_, next)) if next == graph.door() => trees[node].reaches_door = true,
            Some((_, next)) if trees[next].found > 0 => {
                trees[node].earliest = trees[node].earliest.min(trees[next].found);
            }
            Some((_, next)) => {
                count += 1;
                let is_needed = lines.spots[next].is_needed;
                trees[next] =
                    Subtree { found: count, earliest: count, is_needed, reaches_door: false };
                stack.push((next, ways(next)));
            }
            None => {
                stack.pop();
                let Some(&(gate, _)) = stack.last() else { break };
                let (tree, above) = (trees[node], &mut trees[gate]);
                above.earliest = above.earliest.min(tree.earliest);
                above.is_needed |= tree.is_needed;
                above.reaches_door |= tree.reaches_door;
                if tree.is_needed && tree.earliest >= above.found {
                    // Pockets come innermost first, so any other must hold the first.
                    let region = Region { inside: node, gate };
                    let (_, inside) = pocket.get_or_insert((region, tree.found..=count));
                    if !tree.reaches_door || *inside.start() < tree.found {
                        return Err(Fault::CutOff(region));
                    }
                }
            }
        }
    }
    let is_lost = |&node: &Node| lines.spots[node].is_needed && trees[node].found == 0;
    if let Some(node) = (START..graph.door()).find(is_lost) {
        return Err(Fault::CutOff(Region { inside: node, gate: START }));
    }
    stops_are_joined(board, lines)?;
    let Some((region, inside)) = pocket else { return Ok(None) };
    let is_outside = |node: Node| !inside.contains(&trees[node].found);
    Ok(lines.rule_out_ends(board, is_outside, Why::Pocket(region)))
}

/// From each stop the route goes to the next without passing any other.
fn stops_are_joined(board: &Board, lines: &Lines) -> Result<(), Fault> {
    if board.stops.len() <= 2 {
        return Ok(());
    }
    let graph = &board.graph;
    let beside = |node| lines.unclosed_exits(board, node).map(|(_, next)| next);
    // A stop is a region by itself.
    let mut regions: Vec<_> = graph.nodes().map(|node| board.ranks[node].map(|_| node)).collect();
    let mut stack = Vec::new();
    for first in graph.nodes() {
        stack.push(first);
        while let Some(node) = stack.pop() {
            if regions[node].is_none() {
                regions[node] = Some(first);
                stack.extend(beside(node));
            }
        }
    }
    let is_joined = |pair: &&[Node]| {
        let shares = |node: Node| {
            board.ranks[node].is_none() && beside(pair[1]).any(|it| regions[it] == regions[node])
        };
        beside(pair[0]).any(|node| node == pair[1] || shares(node))
    };
    let parted = board.stops.windows(2).find(|pair| !is_joined(pair));
    parted.map_or(Ok(()), |pair| Err(Fault::Parted(pair[0], pair[1])))
}
