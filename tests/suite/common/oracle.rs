//! Every length of a maze's paths, by a sweep that shares nothing with the library but the maze.
//!
//! It passes every cell of the rectangle, with no pruning. A state has a label for each edge
//! across the frontier: 0 if it is unused, and else one that the edges of a piece have in common.

use std::collections::HashMap;

use tempter::{Position, Puzzle};

/// The labels of the pieces that hold the start and the door.
const START: u8 = 1;
const DOOR: u8 = 2;

/// For mazes of fewer than 128 cells.
pub fn lengths(maze: &Puzzle) -> Vec<u64> {
    // The edge down into each column, and last the edge from the left. Values: a bit for each length.
    let (side, ends) = (maze.columns(), maze.judge_ends().unwrap());
    let mut states = HashMap::from([(vec![0_u8; side + 1], 1_u128)]);
    let mut finished = 0;
    for at in maze.positions() {
        let end = ends.into_iter().zip([START, DOOR]).find(|end| end.0 == at);
        let below = maze.is_free(Position::new(at.row + 1, at.column)).then_some(at.column - 1);
        let right = maze.is_free(Position::new(at.row, at.column + 1)).then_some(side);
        let mut next: HashMap<Vec<u8>, u128> = HashMap::new();
        for (mut state, lengths) in states {
            let arriving = [at.column - 1, side].map(|edge| std::mem::take(&mut state[edge]));
            let used = arriving.into_iter().filter(|&label| label != 0);
            let pieces: Vec<u8> = used.chain(end.map(|end| end.1)).collect();
            let mut keep = |edges: &[usize], label: u8, mut state: Vec<u8>| {
                edges.iter().for_each(|&edge| state[edge] = label);
                *next.entry(relabelled(state)).or_default() |= lengths << edges.len();
            };
            match pieces[..] {
                [] => {
                    if let Some(both) = below.zip(right).filter(|_| maze.is_free(at)) {
                        keep(&[both.0, both.1], u8::MAX, state.clone());
                    }
                    keep(&[], 0, state);
                }
                [label] => {
                    below.iter().chain(&right).for_each(|&e| keep(&[e], label, state.clone()))
                }
                [START, DOOR] | [DOOR, START] => {
                    let is_alone = state.iter().all(|&label| label == 0);
                    finished |= if is_alone { lengths } else { 0 };
                }
                [one, other] if one != other => {
                    let join = |label| if label == one.max(other) { one.min(other) } else { label };
                    keep(&[], 0, state.into_iter().map(join).collect());
                }
                _ => {}
            }
        }
        states = next;
    }
    (0..128).filter(|steps| finished >> steps & 1 == 1).collect()
}

/// Numbers the other pieces in the order in which they appear, so that like states are equal.
fn relabelled(mut state: Vec<u8>) -> Vec<u8> {
    let mut seen = vec![0, START, DOOR];
    for label in &mut state {
        if !seen.contains(label) {
            seen.push(*label);
        }
        *label = seen.iter().position(|known| known == label).unwrap() as u8;
    }
    state
}
